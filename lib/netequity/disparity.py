"""Disparity Seeding (Teng et al. 2021), and the baselines that rank by in-degree.

Each method takes `(cascade, k, target, tolerance, rng)` and returns the positions of `k` seeds.
`select_seeds` calls them by name, and scores their seeds on fresh cascades.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import ranking
from .core import checks
from .core.chance import Rng, states
from .core.network import FOCAL, OTHER, UNKNOWN, Network
from .core.pairing import by_node
from .diffusion.cascade import Cascade, Spread

__all__ = [
    "Omega",
    "degree",
    "disparity",
    "disparity_embedding",
    "disparity_hi",
    "diversity",
    "learn_omega",
    "parity",
    "ranked",
    "seed_by",
    "top_of_each",
]

_RATIOS = 11  # the seeding ratios tried: 0, 0.1, ..., 1
_CORRECTIONS = 6


class Omega(NamedTuple):
    """The learned map from a target share to a seeding ratio: call it with a target.

    Attributes
    ----------
    ratios, shares : array
        The focal group's share of each trial's seeds, and of those whom they reached.
    intercept, slope : float
        The least-squares line of ratio on share. Calling clips it to between 0 and 1.
    """

    ratios: np.ndarray
    shares: np.ndarray
    intercept: float
    slope: float

    def __call__(self, target: ArrayLike) -> np.ndarray:
        return np.clip(self.intercept + self.slope * np.asarray(target), 0, 1)


def ranked(net: Network, score: ArrayLike, *, rng: Rng = None) -> np.ndarray:
    """All node positions, from the highest `score` down. Ties go by in-degree, then by lot."""
    score = checks.scores(by_node("score", score, net.ids)).astype(float)
    return np.lexsort((states(rng, net.n_nodes), -ranking.in_degree(net), -score.round(12)))


def top_of_each(net: Network, order: np.ndarray, k: int, ratio: float) -> np.ndarray:
    """The first `ratio * k` focal nodes in `order`, and the rest of `k` from the other group.

    If a group runs out, the next nodes in `order` fill its places, whatever their group.

    >>> net = Network(np.empty((0, 2), int), group=np.array([0, 0, 0, 1, 1]))
    >>> top_of_each(net, np.arange(5), k=3, ratio=1 / 3)
    array([0, 1, 3])
    """
    k = checks.count("k", k, most=net.n_nodes)
    n_focal, group = round(checks.share("ratio", ratio) * k), net.group[order]
    taken = np.zeros(len(order), bool)
    taken[np.flatnonzero(group == FOCAL)[:n_focal]] = True
    taken[np.flatnonzero(group == OTHER)[: k - n_focal]] = True
    taken[np.flatnonzero(~taken)[: k - taken.sum()]] = True
    return order[taken]


def learn_omega(cascade: Cascade, order: np.ndarray, size: int, *, rng: Rng = None) -> Omega:
    """Learn ω for the ranking `order`, from cascades of `size` seeds at eleven seeding ratios.

    >>> net = Network(np.empty((0, 2), int), group=np.arange(40) % 2)
    >>> omega = learn_omega(Cascade(net), np.arange(40), size=10, rng=1)
    >>> float(omega(0.3).round(6))  # without edges, the audience is the seeds
    0.3
    """
    net, luck = cascade.net, _luck(rng)
    size = checks.count("size", size, most=net.n_nodes)
    trials = [top_of_each(net, order, size, r) for r in _ratios(0, 1, size)]
    ratios = np.array([(net.group[seeds] == FOCAL).mean() for seeds in trials])
    # The line pools the trials, so each needs few runs.
    shares = np.array([cascade.spread_from(s, _runs(size) // 5, rng=luck).share for s in trials])
    if not np.ptp(shares) > 1e-9:  # the seeds make no difference, so there is nothing to learn
        return Omega(ratios, shares, 0.0, 1.0)
    slope, intercept = np.polyfit(shares, ratios, 1)
    return Omega(ratios, shares, float(intercept), float(slope))


def seed_by(
    cascade: Cascade, scores: Iterable[ArrayLike], k: int, target: float, tolerance: float, rng: Rng
) -> np.ndarray:
    """Disparity Seeding with any rankings, each given as one score for each node.

    For each ranking, learn ω on `k / 5` seeds and take the top of each group in the ratio
    ω(`target`). Where the paper stops, we go on: if that misses by more than `tolerance`, the
    ratio is corrected at full size. Of all sets tried, the one that spreads furthest within
    `tolerance` is returned, or else the closest.
    """
    net, luck = cascade.net, _luck(rng)
    k = checks.count("k", k, most=net.n_nodes)
    target, tolerance = checks.share("target", target), checks.share("tolerance", tolerance)
    tried: list[tuple[np.ndarray, Spread]] = []
    for score in scores:
        order = ranked(net, score, rng=luck)
        omega = learn_omega(cascade, order, max(k // 5, min(k, 10)), rng=luck)
        slope = np.copysign(max(abs(omega.slope), 1), omega.slope)  # heterophily can reverse it
        low, high, guess = 0, k, k * float(omega(target))
        for _ in range(1 + _CORRECTIONS):
            n_focal = min(max(round(guess), low), high)
            seeds = top_of_each(net, order, k, n_focal / k)
            spread = cascade.spread_from(seeds, _runs(k), rng=luck)
            tried.append((seeds, spread))
            move = k * slope * (target - spread.share)
            low, high = (n_focal + 1, high) if move > 0 else (low, n_focal - 1)
            if np.isnan(spread.share) or not _miss(spread, target, tolerance) or low > high:
                break
            guess = n_focal + move
    if not tried:
        raise ValueError("scores must hold at least one ranking, but is empty")
    return min(tried, key=lambda trial: (_miss(trial[1], target, tolerance), -trial[1].total))[0]


def disparity_hi(cascade: Cascade, k: int, target: float, tolerance: float, rng: Rng) -> np.ndarray:
    """Disparity Seeding by the Target HI-index, in the better of its two readings."""
    return seed_by(cascade, _by_hi(cascade.net, target), k, target, tolerance, rng)


def disparity_embedding(
    cascade: Cascade, k: int, target: float, tolerance: float, rng: Rng
) -> np.ndarray:
    """Disparity Seeding by the Embedding index. Each network is trained on only once."""
    return seed_by(cascade, _by_embedding(cascade.net, target), k, target, tolerance, rng)


def disparity(cascade: Cascade, k: int, target: float, tolerance: float, rng: Rng) -> np.ndarray:
    """The whole of Disparity Seeding: the better of `disparity_hi` and `disparity_embedding`."""
    scores = chain(_by_hi(cascade.net, target), _by_embedding(cascade.net, target))
    return seed_by(cascade, scores, k, target, tolerance, rng)


def diversity(cascade: Cascade, k: int, target: float, tolerance: float, rng: Rng) -> np.ndarray:
    """Diversity seeding, as Teng et al. adapt it. It ignores `tolerance`.

    Take the top of each group by in-degree, in the ratio that spreads furthest among those
    between `target` and the focal group's share of the overall top `k`.
    """
    net, luck = cascade.net, _luck(rng)
    target, top = checks.share("target", target), degree(cascade, k, rng=luck)
    natural = (net.group[top] == FOCAL).sum() / max((net.group[top] != UNKNOWN).sum(), 1)
    order = _by_degree(net, luck)
    trials = [top_of_each(net, order, k, ratio) for ratio in _ratios(target, natural, k)]
    return max(trials, key=lambda seeds: cascade.spread_from(seeds, _runs(k), rng=luck).total)


def parity(cascade: Cascade, k: int, target: float, tolerance: float, rng: Rng) -> np.ndarray:
    """The top of each group by in-degree, in the ratio `target`. It ignores `tolerance`."""
    target = checks.share("target", target)
    return top_of_each(cascade.net, _by_degree(cascade.net, rng), k, target)


def degree(
    cascade: Cascade, k: int, target: float | None = None, tolerance: float = 0, rng: Rng = None
) -> np.ndarray:
    """The `k` nodes with the most supporters. It ignores `target` and `tolerance`."""
    return _by_degree(cascade.net, rng)[: checks.count("k", k, most=cascade.net.n_nodes)]


def _by_degree(net: Network, rng: Rng) -> np.ndarray:
    return ranked(net, np.zeros(net.n_nodes), rng=rng)


def _by_hi(net: Network, target: float) -> Iterator[np.ndarray]:
    for count in ranking.HI_COUNTS:
        yield ranking.target_hi_index(net, target, count)


def _by_embedding(net: Network, target: float) -> Iterator[np.ndarray]:
    from . import embedding  # the other methods need not wait for autograd to load

    yield embedding.embedding_index(net, target)


def _miss(spread: Spread, target: float, tolerance: float) -> float:
    """How far outside the margin a trial may be, allowing one standard error for its noise."""
    error = np.nan_to_num(abs(spread.share - target) + spread.share_stderr, nan=1.0)
    return max(round(error - tolerance, 12), 0)


def _ratios(start: float, stop: float, k: int) -> np.ndarray:
    """Evenly spaced seeding ratios that give different whole numbers of focal seeds."""
    return np.unique(np.round(k * np.linspace(start, stop, _RATIOS))) / k


def _runs(k: int) -> int:
    """Cascades for one trial. Many seeds average out each other's luck, and so need fewer."""
    return min(max(100_000 // k, 100), 2000)


def _luck(rng: Rng) -> int:
    """One random seed for all of a method's trials, so that they break ties in the same way."""
    return int(states(rng))

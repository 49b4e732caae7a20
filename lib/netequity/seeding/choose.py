"""Choose the seeds of a cascade, by any method, and score them on fresh cascades."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .. import disparity
from ..core import checks
from ..core.chance import Rng, states
from ..core.network import FOCAL, OTHER
from ..diffusion.cascade import Cascade, Spread, checked_runs
from . import reverse, targeted

METHODS = (
    "targeted",
    "imm",
    "disparity",
    "disparity_hi",
    "disparity_embedding",
    "diversity",
    "im_balanced",
    "parity",
    "degree",
)
_UNAIMED = ("imm", "degree")


@dataclass(frozen=True, eq=False)
class Selection:
    """Chosen seeds, and how they do on cascades that played no part in the choice.

    Attributes
    ----------
    seeds, positions : array
        The seeds' ids, and their positions in the network.
    target, tolerance : float
        What was asked for.
    reachable : (float, float) or None
        When "targeted" misses, the lowest and highest share that it can reach with as many seeds.
    guaranteed : bool or None
        For "imm", whether the sample that its guarantee needs fitted the memory limit.
    """

    seeds: np.ndarray
    positions: np.ndarray
    target: float | None
    tolerance: float
    _score: Callable[[], Spread]
    reachable: tuple[float, float] | None = None
    guaranteed: bool | None = None

    @cached_property
    def spread(self) -> Spread:
        """The mean outcome. Its cascades can take longer than the choice, so run on first use."""
        return self._score()

    @cached_property
    def reached(self) -> bool:
        """Whether `spread.share` is within the tolerance of the target, if there is one."""
        return self.target is None or bool(abs(self.spread.share - self.target) <= self.tolerance)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"spread": self.spread, "_score": None}  # a pickle omits the network

    def __repr__(self) -> str:
        names = "spread", "reached", "reachable", "guaranteed"
        return f"Selection({', '.join(f'{name}={getattr(self, name)}' for name in names)})"


def select_seeds(
    cascade: Cascade,
    k: int = 100,
    target: float | None = None,
    method: str = "targeted",
    tolerance: float = 0.01,
    *,
    runs: int = 10_000,
    epsilon: float = 0.1,
    rng: Rng = None,
) -> Selection:
    """Choose `k` seeds that reach many people, a share `target` of them in the focal group.

    Parameters
    ----------
    cascade : Cascade
    k : int
        The number of seeds.
    target : float, optional
        The focal share wanted among those reached, seeds included. Without one, "targeted" is
        "imm".
    method : str
        "targeted" seeks the furthest spread within `tolerance` of the target, or else the closest
        mix. "imm" and "degree" ignore the target. "disparity_hi" and "disparity_embedding" are
        Disparity Seeding with one ranking, and "disparity" keeps the better of the two.
        "diversity", "im_balanced" and "parity" are its baselines.
    tolerance : float
        How far the share may be from the target, as a difference of shares.
    runs : int
        The number of fresh cascades that score the answer. The fewer there are, the further inside
        the tolerance "targeted" aims.
    epsilon : float
        From 0.01 to 0.5. "imm" is within 1 - 1/e - epsilon of the best spread with probability
        1 - 1/n. Its sample, which "targeted" and "im_balanced" share, grows as 1 / epsilon², up
        to 20 million sets or 100 million members (under 2 GB).
    rng : int or numpy.random.Generator, optional
        The same value gives the same seeds, on any number of threads.

    Examples
    --------
    >>> import netequity as ne
    >>> cascade = ne.Cascade(ne.grow([ne.Phase(500, homophily=0.8, minority=0.3)], rng=1))
    >>> chosen = select_seeds(cascade, k=10, target=0.5, tolerance=0.02, rng=1)
    >>> len(chosen.seeds), chosen.reached, round(chosen.spread.share, 1)
    (10, True, 0.5)
    """
    chooser = _Chooser(cascade, k, runs, epsilon, rng)
    chooser.check(method, target, tolerance)
    chosen = chooser.select(method, target, tolerance)
    if method == "targeted" and not chosen.reached:
        ends = [chooser.select(method, end, 0).spread.share for end in (0, 1)]
        shares = [*ends, chosen.spread.share]
        reachable = float(np.nanmin(shares)), float(np.nanmax(shares))
        return replace(chosen, reachable=reachable, _score=lambda: chosen.spread)  # scored already
    return chosen


def frontier(
    cascade: Cascade,
    k: int,
    targets: ArrayLike,
    methods: str | Iterable[str] = "targeted",
    tolerance: ArrayLike = 0.01,
    *,
    runs: int = 10_000,
    epsilon: float = 0.1,
    rng: Rng = None,
) -> pd.DataFrame:
    """`select_seeds` for each method and target, drawing the reverse-reachable sets only once.

    `tolerance` is one number, or one for each target. The table has the columns method, target,
    the fields of `Spread`, error (the distance from the target), reached and seeds. Targets of 0
    and 1 give the ends of the range of shares that can be reached.

    Examples
    --------
    >>> import netequity as ne
    >>> cascade = ne.Cascade(ne.grow([ne.Phase(500, homophily=0.8, minority=0.3)], rng=1))
    >>> frontier(cascade, 10, [0.2, 0.5], rng=1).share.round(1).tolist()
    [0.2, 0.5]
    """
    chooser = _Chooser(cascade, k, runs, epsilon, rng)
    methods = [methods] if isinstance(methods, str) else list(methods)
    goals = [checks.share("each target", target) for target in np.ravel(targets).tolist()]
    if np.size(tolerance) not in (1, len(goals)):
        raise ValueError(f"tolerance must be one number, or one for each target, not {tolerance!r}")
    aims = list(zip(goals, np.resize(tolerance, len(goals)).tolist(), strict=True))
    jobs = [(method, *aim) for method in methods for aim in aims]
    for job in jobs:
        chooser.check(*job)
    rows, first = [], dict[bytes, Selection]()
    for method, target, margin in jobs:
        chosen = chooser.select(method, target, margin)
        spread = first.setdefault(np.sort(chosen.positions).tobytes(), chosen).spread  # score once
        error = abs(spread.share - target)
        rows.append((method, target, *spread, error, error <= margin, chosen.seeds))
    return pd.DataFrame(
        rows, columns=["method", "target", *Spread._fields, "error", "reached", "seeds"]
    )


class _Chooser:
    """Answers several requests on one cascade, and shares the work that they have in common."""

    def __init__(self, cascade: Cascade, k: int, runs: int, epsilon: float, rng: Rng) -> None:
        checks.instance("cascade", cascade, Cascade)
        self.cascade, self.epsilon = cascade, checks.number("epsilon", epsilon, 0.01, 0.5)
        self.k = checks.count("k", k, most=cascade.net.n_nodes)
        self.runs = checked_runs(runs)
        # Every request starts these streams afresh, so its answer does not depend on the others.
        self.sampling, self.choosing, self.scoring = states(rng, 3).tolist()

    def check(self, method: str, target: float | None, tolerance: float) -> None:
        checks.choice("method", method, METHODS)
        checks.share("tolerance", tolerance)
        if target is not None or method not in ("targeted", *_UNAIMED):
            checks.share("target", target)
            net = self.cascade.net
            for code, label in zip((FOCAL, OTHER), net.labels, strict=True):
                if code not in net.group:
                    raise ValueError(f"target {target} needs both groups, but {label!r} is empty")

    @cached_property
    def imm(self) -> tuple[reverse.Cover, bool]:
        sample = reverse.Sample(self.cascade, np.random.default_rng(self.sampling))
        return reverse.imm(sample, self.k, self.epsilon)

    @cached_property
    def finer(self) -> reverse.Sample:
        sample = reverse.Sample(self.cascade, np.random.default_rng([self.sampling, 1]))
        sample.grow(8 * len(self.imm[0].sample))
        return sample

    def samples(self) -> Iterator[reverse.Sample]:
        """IMM's sample suits the best seeds. The weak ones of an extreme mix may need a finer."""
        cover, fitted = self.imm
        yield cover.sample
        if fitted:
            yield self.finer

    def select(self, method: str, target: float | None, tolerance: float) -> Selection:
        rng, guaranteed = np.random.default_rng(self.choosing), None
        if method == "imm" or (method == "targeted" and target is None):
            cover, guaranteed = self.imm
            positions = np.flatnonzero(cover.chosen)
        elif method == "targeted" and target is not None:
            positions = targeted.targeted(
                self.cascade, self.samples(), self.k, target, tolerance, self.runs, rng
            )
        elif method == "im_balanced" and target is not None:
            positions = targeted.im_balanced(self.imm[0].sample, self.k, target)
        else:
            positions = getattr(disparity, method)(self.cascade, self.k, target, tolerance, rng)
        score = partial(self.cascade.spread_from, positions.copy(), self.runs, rng=self.scoring)
        ids = self.cascade.net.ids[positions]
        return Selection(ids, positions, target, tolerance, score, guaranteed=guaranteed)

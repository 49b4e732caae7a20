"""Search a sample of reverse-reachable sets for seeds whose audience has a given mix."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from ..core.compiled import kernel
from ..core.network import FOCAL, OTHER
from ..diffusion.cascade import Cascade, Spread
from .reverse import EVERYONE, Cover, Sample, greedy

_HALVINGS = 8
_MILD, _STRICT = (1e2, 1e3, 1e4), (1e5, 1e7, 1e12)  # penalties on a squared miss
_PASSES = 3
_TRIALS = 6
_SETS_PER_SEED = 200  # with fewer, the search mostly finds seeds that were lucky in the sample
_FAR = 0.02  # a change of share too large to leave to swaps


class _Trial(NamedTuple):
    miss: float
    seeds: np.ndarray
    hoped: float  # the share in the sample
    true: Spread


def targeted(
    cascade: Cascade,
    samples: Iterable[Sample],
    k: int,
    target: float,
    tolerance: float,
    runs: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The seeds that spread furthest within `tolerance` of the target share, or else closest to it.

    The search uses the first of `samples` that is fine enough. Seeds fitted to a sample do worse
    outside it, so each answer is tried on cascades, which correct the aim. The aim keeps clear of
    the edge by the noise of that trial, and of a final score on `runs` cascades.
    """
    room = tolerance - min(tolerance / 4, 0.001)
    band = np.array([target - room, target + room])
    for sample in samples:
        cover, weights = _tilted(sample, k, *band)
        if cover.covered.sum() >= _SETS_PER_SEED * k:
            break
    cover = _improved(cover, weights, band, rng)
    tried: list[_Trial] = []
    while True:
        seeds, hoped = np.flatnonzero(cover.chosen), _share(cover)
        trial_runs = int(np.clip(4e6 / max(cover.reach.sum(), k), 200, max(2 * runs, 200)))
        true = cascade.spread_from(seeds, trial_runs, rng=rng)
        noise = true.share_stderr * np.sqrt(1 + trial_runs / max(runs, 100))
        miss = abs(true.share - target) - max(tolerance - 2.5 * noise, noise)
        tried.append(_Trial(max(np.nan_to_num(miss, nan=1), 0), seeds, hoped, true))
        at_limit = (np.clip(hoped, *band) - hoped) * np.sign(target - true.share) > noise
        if not miss > 1e-12 or np.isnan(hoped) or at_limit or len(tried) == _TRIALS:
            return min(tried, key=lambda trial: (trial.miss, -trial.true.total)).seeds
        room = max(tolerance - 3.5 * noise, 0)
        goal = np.clip(true.share, target - room, target + room)
        step = (goal - true.share) / _slope(tried)
        band = hoped + step + target - goal + np.array([-room, room])
        if abs(step) > _FAR:
            cover, weights = _tilted(sample, k, *band)
            cover = _improved(cover, weights, band, rng)
        else:
            _swap(cover, weights, band, _STRICT)


def im_balanced(sample: Sample, k: int, target: float) -> np.ndarray:
    """The furthest spread that keeps `target` times the most that the focal group could get.

    This floor on one group's reach is how Teng et al. adapt the method. It is not a share.
    """

    def cover_at(tilt: float) -> Cover:
        return greedy(sample, k, np.array([1 - tilt, 1, 1 - tilt]))

    floor = target * cover_at(1).reach[FOCAL]
    cover = cover_at(0)
    if cover.reach[FOCAL] < floor:
        cover = cover_at(_least(lambda tilt: cover_at(tilt).reach[FOCAL] >= floor))
    return np.flatnonzero(cover.chosen)


def _share(cover: Cover) -> float:
    known = cover.reach[FOCAL] + cover.reach[OTHER]
    return cover.reach[FOCAL] / known if known else np.nan


def _slope(tried: list[_Trial]) -> float:
    """How much of a change in the sample's share came true, over the last two trials."""
    if len(tried) < 2 or abs(change := tried[-1].hoped - tried[-2].hoped) < _FAR:
        return 1.0
    return float(np.clip((tried[-1].true.share - tried[-2].true.share) / change, 0.3, 2))


def _least(enough: Callable[[float], bool]) -> float:
    """The least tilt from 0 to 1 that is enough, by bisection, or 1 if none is."""
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def _tilted(sample: Sample, k: int, low: float, high: float) -> tuple[Cover, np.ndarray]:
    """Greedy seeds under the mildest group weights that carry the share into a band."""
    cover = greedy(sample, k, EVERYONE)
    if low <= _share(cover) <= high:
        return cover, EVERYONE
    aim, side = (high, -1) if _share(cover) > high else (low, 1)

    def weights_at(tilt: float, aim: float) -> np.ndarray:
        """(1 - λ aim, 1 + λ (1 - aim), 1) for λ = ±tilt / (1 - tilt), scaled to stay finite."""
        return 1 - tilt + side * tilt * np.array([-aim, 1 - aim, 0])

    tilt = _least(lambda t: side * (_share(greedy(sample, k, weights_at(t, aim))) - aim) >= 0)
    cover = greedy(sample, k, weights := weights_at(tilt, aim))
    # Out of reach: to push a ratio to its limit, keep aiming at its last value (Dinkelbach).
    while side * (aim - _share(cover)) > 0:
        further = greedy(sample, k, weights := weights_at(1, _share(cover)))
        if not side * (_share(further) - _share(cover)) > 1e-4:
            break
        cover = further
    return cover, weights


def _improved(
    cover: Cover, weights: np.ndarray, band: np.ndarray, rng: np.random.Generator
) -> Cover:
    """Swap seeds. A few seeds make a lumpy problem, so then try some random starts as well."""
    sample, k = cover.sample, cover.chosen.sum()
    merit = _swap(cover, weights, band, _MILD + _STRICT)
    for _ in range(min(60 // k if k <= 20 else 0, 10**7 // len(sample.members))):
        rival = Cover(sample)
        for node in rng.choice(rival.shortlist(weights * sample.worth), k, replace=False):
            rival.toggle(node)
        if (rival_merit := _swap(rival, weights, band, _STRICT)) > merit:
            cover, merit = rival, rival_merit
    return cover


def _swap(cover: Cover, weights: np.ndarray, band: np.ndarray, penalties: tuple) -> tuple:
    """Replace each seed in turn by the best other node, while missing the band grows dearer.

    A mild penalty lets one swap leave the band and the next return to it with a larger spread.
    Return the merit of the result: minus its distance from the band, then its spread.
    """
    worth, (low, high) = cover.sample.worth, band.tolist()
    for penalty in penalties:
        price = penalty * max(cover.reach.sum(), 1)
        for _ in range(_PASSES):
            seeds = np.flatnonzero(cover.chosen)
            nodes = np.concatenate([seeds, cover.shortlist(weights * worth)])
            for seed in seeds.tolist():
                cover.toggle(seed)
                state = cover.chosen, cover.gain, cover.covered, worth
                cover.toggle(_best(seed, nodes, *state, low, high, price))
            if cover.chosen[seeds].all():
                break
    miss = abs(_share(cover) - np.clip(_share(cover), *band))
    return -np.nan_to_num(miss, nan=2), cover.reach.sum()


@kernel
def _best(
    old: int,
    nodes: np.ndarray,
    chosen: np.ndarray,
    gain: np.ndarray,
    covered: np.ndarray,
    worth: np.ndarray,
    low: float,
    high: float,
    price: float,
) -> int:
    """The node to add for the most spread, less `price` times the squared miss. Ties keep `old`."""
    best, most = old, -np.inf
    for v in nodes:
        if not chosen[v]:
            other, focal = (
                (covered[0] + gain[v, 0]) * worth[0],
                (covered[1] + gain[v, 1]) * worth[1],
            )
            known = other + focal
            miss = max(low - focal / known, focal / known - high, 0.0) if known else 2.0
            value = known + (covered[2] + gain[v, 2]) * worth[2] - price * miss**2
            if value > most or (value == most and v == old):
                best, most = v, value
    return best

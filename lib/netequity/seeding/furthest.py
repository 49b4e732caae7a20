"""Greedy seeds for the furthest spread, on a sample large enough to guarantee them."""

from math import ceil, e, lgamma, log, sqrt

import numpy as np

from .cover import Cover, greedy
from .limits import Limits
from .reverse import MOST_SETS, Sample

_GREEDY = 1 - 1 / e  # of the best cover, at the least
_HALVINGS = 8
_SETS_PER_SEED, _SETS_BESIDES = 150, 3000  # to cover at epsilon = 0.1, for about 99% of the spread


def imm(sample: Sample, limits: Limits, epsilon: float) -> tuple[Cover, bool]:
    """Grow `sample` until greedy seeds are within 1 - 1/e - epsilon of the best, except once in n.

    This is IMM (Tang, Shi and Xiao 2015). It halves a guess at the best spread until greedy seeds
    confirm it, and that bound sets the size. The size thus depends on the sample (Chen 2018), so
    the chance of failure is shared out over every size that the sample could have. Return the
    seeds, and whether the sample that the guarantee needs fitted in memory.
    """
    n, k = len(sample.round), max(limits.places, 1)
    choices, rare = _log_choices(n, k), log(2 * n * MOST_SETS)
    loose = sqrt(2) * epsilon
    to_confirm = (2 + 2 * loose / 3) * (choices + log(2 * n * n.bit_length())) * n / loose**2
    guess = n / 2
    while True:
        sample.grow(to_confirm / guess)
        cover = greedy(sample, limits)
        bound = cover.covered.sum() * n / len(sample) / (1 + loose)
        if bound >= guess or guess <= k:
            break
        guess /= 2 ** ceil(log(guess / max(bound, k), 2))
    width = _GREEDY * sqrt(rare) + sqrt(_GREEDY * (choices + rare))
    size = len(sample)
    fitted = sample.grow(to_confirm / guess)
    fitted &= sample.grow(2 * n * (width / epsilon) ** 2 / (max(bound, k) if bound >= guess else k))
    return cover if len(sample) == size else greedy(sample, limits), fitted


def certified(sample: Sample, limits: Limits, epsilon: float) -> tuple[Cover, bool]:
    """Grow `sample` only until it proves that its greedy seeds have the guarantee of `imm`.

    As in OPIM-C (Tang, Tang, Xiao and Yuan 2018), a lower limit on our spread is set against an
    upper limit on the best. Our lower limit holds for all sets of seeds at once, and so needs no
    second sample. The proof can come while the seeds still owe much to luck, so we also wait until
    they cover enough sets. Return the seeds, and whether they were certified within the memory.
    """
    n, k = len(sample.round), limits.places
    enough = (_SETS_PER_SEED * k + _SETS_BESIDES) * (0.1 / epsilon) ** 2
    rare = log(2 * n * MOST_SETS)  # shared out over both limits, and every size of the sample
    size = enough / 2
    while True:
        fitted = sample.grow(size)
        cover = greedy(sample, limits)
        if sample.exact and fitted:
            return cover, True
        covered = int(cover.covered.sum())
        doubt = _log_choices(n, k) + rare
        ours = max(sqrt(covered + 2 * doubt / 9) - sqrt(doubt / 2), 0) ** 2 - doubt / 18
        best = (sqrt(_most_covered(cover, limits) + rare / 2) + sqrt(rare / 2)) ** 2
        proved = not k or ours >= (_GREEDY - epsilon) * best
        if not fitted or not k or (proved and covered >= 0.8 * enough):
            return cover, proved
        # A small sample flatters its seeds, so the next is a little larger than this one suggests.
        size = len(sample) * min(max(1.1 * enough / max(covered, 1), 1.5), 32)


def im_balanced(sample: Sample, limits: Limits, focal: np.ndarray, target: float) -> np.ndarray:
    """The furthest spread that keeps `target` times the most that the `focal` columns could get.

    This floor on one group's reach is how Teng et al. adapt the method. It is not a share.
    """

    def cover_at(tilt: float) -> Cover:
        return greedy(sample, limits, np.where(focal, 1, 1 - tilt))

    floor = target * (cover_at(1).reach @ focal)
    if (plain := cover_at(0)).reach @ focal >= floor:
        return plain.seeds
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if cover_at(middle).reach @ focal >= floor:
            high = middle
        else:
            low = middle
    return cover_at(high).seeds


def _most_covered(cover: Cover, limits: Limits) -> float:
    """A limit on what any seeds cover: ours, and the best of the others added as if one by one."""
    gains = (cover.gain @ np.ones(len(cover.covered)))[limits.free]
    k, covered = max(limits.places, 1), cover.covered.sum()
    more = np.partition(gains, -k)[-k:].sum() if len(gains) else 0
    return min(covered + more, covered / _GREEDY, len(cover.sample))


def _log_choices(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)

"""Greedy seeds for the furthest spread, on a sample large enough to guarantee them."""

from math import ceil, e, lgamma, log, sqrt

import numpy as np

from .cover import Cover, greedy
from .limits import Limits
from .reverse import MOST_SETS, Sample

_GREEDY = 1 - 1 / e  # of the best cover, at the least
_HALVINGS = 8
# At epsilon = 0.1: the sets that each seed usually needs to cover, and the part of the spread that
# may be put down to luck. The true loss is about half of that.
_SETS_PER_SEED, _LOSS = 110, 0.017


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
    few rivals are within the noise of being chosen. Return the seeds, and whether they were
    certified within the memory.
    """
    effort = (0.1 / epsilon) ** 2
    usual = _SETS_PER_SEED * (limits.places + 10) * effort
    size = usual / 3
    while True:
        fitted = sample.grow(size)
        cover = greedy(sample, limits, shortlist=4 * limits.places)
        if not fitted:
            return cover, _is_proved(cover, limits, epsilon)
        covered = max(cover.covered.sum(), 1)
        wanted = 1.2 * usual  # so small a sample flatters its seeds
        if covered >= usual / 2:
            wanted = np.clip(_lost_to_luck(cover, limits) * effort / _LOSS, usual / 2, 4 * usual)
        if sample.exact or (covered >= wanted and _is_proved(cover, limits, epsilon)):
            return cover, True
        size = len(sample) * min(max(wanted / covered, 1.25), 32)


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


def _lost_to_luck(cover: Cover, limits: Limits) -> float:
    """Roughly how many more sets the truly best nodes would cover, than those that look best."""
    gains = (cover.gain @ np.ones(len(cover.covered)))[limits.free]
    noise = np.sqrt(gains.max())
    return np.count_nonzero(gains > gains.max() - noise) * noise / 2


def _is_proved(cover: Cover, limits: Limits, epsilon: float) -> bool:
    """Whether the lower limit on these seeds' spread is enough of the upper limit on the best."""
    sample, k = cover.sample, limits.places
    n, covered = len(sample.round), int(cover.covered.sum())
    rare = log(2 * n * MOST_SETS)  # shared out over both limits, and every size of the sample
    doubt = _log_choices(n, k) + rare
    ours = max(sqrt(covered + 2 * doubt / 9) - sqrt(doubt / 2), 0) ** 2 - doubt / 18

    def is_enough(most_covered: float) -> bool:
        return ours >= (_GREEDY - epsilon) * (sqrt(most_covered + rare / 2) + sqrt(rare / 2)) ** 2

    def added_up(sizes: np.ndarray) -> int:
        """No seeds cover more than they would if they never met in a set."""
        return np.partition(sizes[limits.free], -k)[-k:].sum() + sizes[limits.committed].sum()

    sizes = np.diff(sample.first)
    with_ours = covered + added_up(cover.gain @ np.ones(len(cover.covered)))
    if is_enough(min(covered / _GREEDY, len(sample), added_up(sizes), with_ours)):
        return True
    # A closer limit: grant any seeds the sets in which ours meet, and add up over the other sets.
    crowded = cover.times > 1
    members = sample.members[np.repeat(crowded, np.diff(sample.ends))]
    return is_enough(crowded.sum() + added_up(sizes - np.bincount(members, minlength=sample.n)))


def _log_choices(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)

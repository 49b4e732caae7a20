"""How far the mixing of two groups can move their chances of a top place.

If both groups weigh their own by the same h, members of one gain links faster than members of the
other. What that does to the top depends on feedback. With none, the slower group simply loses a
fraction of its links. If links bring links, as in the book's model, the loss compounds.
"""

import numpy as np
from scipy.special import expit
from scipy.stats import binom

from .. import theory
from ..core.network import FOCAL, UNKNOWN, Network
from ..fit.estimate import Z, reach
from .traits import Traits


class Mixing:
    """The effect of mixing: the logarithm of a factor on the focal group's chance of a top place.

    Each array has the value for the data, and then one for each of `replicates` resamples.
    """

    def __init__(
        self, net: Network, traits: Traits, k: int, replicates: int, random: np.random.Generator
    ) -> None:
        log_odds, error = _odds_ratio(net.group, traits)
        h = expit((log_odds + error * np.append(0, random.standard_normal(replicates))) / 2)
        self.is_inward = log_odds > 0
        counted = net.present & (net.group != UNKNOWN)
        is_focal, count = net.group[counted] == FOCAL, traits.tally[counted]
        made = np.ones(len(count)) if traits.made is None else traits.made[counted] + 0.01
        received = count
        if not net.directed:
            own = count.mean() / 2 if traits.made is None else made
            received = np.rint(count - own).clip(min=0)
        in_top = count >= np.sort(count)[-min(k, len(count))]
        spare = count[in_top] - count[in_top].min()

        def both_ways(making: float) -> tuple[np.ndarray, np.ndarray]:
            ratio = _rate_without_feedback(h, is_focal.mean(), making)
            beta_a, beta_b = theory.exponents(h.clip(0.01, 0.99), making)
            mean_beta = is_focal.mean() * beta_a + (1 - is_focal.mean()) * beta_b
            # A group's fraction above any degree is that of all, to the power mean β / its β.
            compounded = np.log(in_top.mean()) * mean_beta * (1 / beta_a - 1 / beta_b)
            return _after_losing(ratio, received[in_top], spare), compounded

        self._as_observed = both_ways(made[is_focal].sum() / made.sum())
        self._equally_active = both_ways(is_focal.mean())

    def effect(self, feedback: np.ndarray, equally_active: bool = False) -> np.ndarray:
        """The effect with this much `feedback`, from 0 to 1."""
        without, with_feedback = self._equally_active if equally_active else self._as_observed
        return (without + feedback * (with_feedback - without)).clip(-8, 8)

    def nearest_feedback(self, effect: float) -> float:
        """The feedback with which the data's mixing comes nearest to giving this effect."""
        without, with_feedback = (ends[0] for ends in self._as_observed)
        return float(np.clip((effect - without) / (with_feedback - without or 1), 0, 1))


def _odds_ratio(group: np.ndarray, traits: Traits) -> tuple[float, float]:
    """The logarithm of (h / (1 - h))², and its standard error.

    It is Mantel and Haenszel's odds ratio over tables of links by the maker's and the target's
    group, with a table for each pair of their cohorts and strata.
    """
    links = traits.links[(group[traits.links] != UNKNOWN).all(axis=1)]
    peers = np.zeros(len(group), np.int64)
    for levels in (traits.cohort, traits.stratum):
        if levels is not None:
            peers = peers * (levels.max() + 1) + levels
    table = np.unique(peers[links] @ [peers.max() + 1, 1], return_inverse=True)[1]
    cell = group[links] @ [2, 1]  # the cells 0 and 3 are within a group, and 1 and 2 between
    counts = np.bincount(4 * table + cell, minlength=4 * table.max(initial=0) + 4).reshape(-1, 4)
    total = counts.sum(axis=1).clip(min=1)
    inside, across = counts[:, 0] * counts[:, 3] / total, counts[:, 1] * counts[:, 2] / total
    sums = np.array([inside.sum(), across.sum()]) + 0.25  # which keeps the ratio finite
    # What each link adds to the logarithm: through its own cell, and through its table's total.
    influence = counts[table, 3 - cell] * np.array([1, -1, -1, 1])[cell] / sums[[0, 1, 1, 0]][cell]
    influence = (influence - (inside / sums[0] - across / sums[1])[table]) / total[table]
    by_node = np.bincount(links.ravel(), influence.repeat(2), len(group))
    independent = max(influence @ influence, (0.25 / sums**2).sum())
    return np.log(sums[0] / sums[1]), reach(by_node, influence @ influence, independent) / Z


def _rate_without_feedback(h: np.ndarray, size: float, making: float) -> np.ndarray:
    """A focal member's links received over another's, if all of a group are equally likely."""
    by_focal = making / (h * size + (1 - h) * (1 - size))
    by_others = (1 - making) / ((1 - h) * size + h * (1 - size))
    return (h * by_focal + (1 - h) * by_others) / ((1 - h) * by_focal + h * by_others)


def _after_losing(ratio: np.ndarray, received: np.ndarray, spare: np.ndarray) -> np.ndarray:
    """The effect if the slower group keeps each link with that chance, and has `spare` to lose."""
    some = slice(None, None, 1 + len(received) // 500)
    lost = 1 - np.minimum(ratio, 1 / ratio)
    stays = binom.cdf(spare[some], received[some], lost[:, None]).mean(axis=1)
    return np.sign(1 - ratio) * np.log(stays.clip(min=1e-4))

"""Split a group's gap at the top into the parts that go with four differences between groups.

A person's chance of a top place is fitted as a product of factors: one for their cohort of arrival,
one for their stratum, one for the links that they make, and one for their group. Mixing is credited
with as much of the group's factor as it could produce. Each difference is then switched on in every
possible order, and its part is the mean change that it makes (its Shapley value).
"""

from collections.abc import Callable
from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import logit

from .. import measures
from ..core import checks
from ..core.chance import Rng, generator
from ..core.network import FOCAL, OTHER, UNKNOWN, Network
from ..fit import estimate_homophily
from ..fit.estimate import Z
from . import traits
from .mixing import Mixing
from .top import ranked

CAUSES = ("arrival", "strata", "making links", "mixing")
_STEPS = 120


def explain(
    net: Network,
    k: int | None = None,
    *,
    rank_by: str | None = None,
    by: str | None = None,
    replicates: int = 200,
    rng: Rng = 0,
) -> pd.DataFrame:
    """Split the focal group's gap, its share of the top less its share of the network, into parts.

    The parts are associations, and no proof of cause. They add up to the gap, in any order.

    - "arrival": the group came later, or earlier. This needs times of arrival.
    - "strata": it sits in strata with fewer top places. `by` names their column in `net.nodes`.
    - "making links": it makes fewer links than others of the same cohort and stratum. An arc is
      made by its source, and any other link by the later of its ends to arrive.
    - "mixing": links stay within groups, which costs the group that makes fewer of them, or cross
      between groups, which helps it. This is the mixing that cohorts and strata do not account for.
    - "unexplained": all else, such as chance, and everyone's favouring one group.

    Returns
    -------
    DataFrame
        A row for each part and one for the "gap", with its `part` of the top and a 95% interval
        from `low` to `high`. They are NaN for a difference that the data does not show, whose part
        then lies in the others. The `pattern` says which way the group differs on average:
        "earlier" or "later", "fewer" or "more", and "within" or "across".

    Examples
    --------
    >>> import netequity as ne
    >>> late = ne.grow([ne.Phase(500, 0.5, 0.05), ne.Phase(1500, 0.5, 0.5)], rng=1)
    >>> explain(late).part.drop("gap").idxmin()
    'arrival'
    """
    score, k = ranked(net, k, rank_by)
    random, replicates = generator(rng), checks.count("replicates", replicates, 40, 10_000)
    places = np.zeros(net.n_nodes)
    places[net.present] = measures.top_places(score, k)
    counted = net.present & (net.group != UNKNOWN)
    if not places[counted].any():
        raise ValueError(f"nobody in the top {k:,} has a label, so there is no gap to explain")
    found = traits.of(net, k, by, random)
    known = zip(CAUSES, found.levels(), strict=False)
    factors = {name: levels[counted] for name, levels in known if levels is not None}
    cells = _Cells(factors, net.group[counted] == FOCAL, places[counted], replicates, random)

    counts_choices = rank_by not in ("out_degree", "sent")  # which mixing cannot move
    mixing = Mixing(net, found, k, replicates, random) if counts_choices else None
    # Each resample has its own view of the feedback, and of what else may favour a group.
    feedback = np.append(0.5, np.arange(replicates) % 2)
    otherwise = _favour(net, k, np.append(0, random.standard_normal(replicates)))
    rates, of_group = cells.fit(otherwise + (mixing.effect(feedback) if mixing else 0))
    if mixing:
        feedback[0] = mixing.nearest_feedback(of_group[0])

    def share(switched_on: frozenset[str]) -> np.ndarray:
        rate = np.prod(
            [np.ones_like(cells.size), *(rates[x] for x in rates if x in switched_on)], 0
        )
        if mixing and "mixing" in switched_on:
            effect = mixing.effect(feedback, equally_active="making links" not in switched_on)
            rate[cells.is_focal] *= np.exp(effect)
        return cells.focal_share(cells.size * rate)

    parts = _shapley([*factors, *(["mixing"] if mixing else [])], share)
    gap = cells.focal_share(cells.places) - cells.focal_share(cells.size)
    parts |= {"unexplained": gap - sum(parts.values()), "gap": gap}
    rows = {name: _with_interval(draws) for name, draws in parts.items()}
    table = pd.DataFrame(rows, ["part", "low", "high"]).T
    table = table.reindex([*CAUSES, "unexplained", "gap"]).rename_axis("goes with")
    patterns = _patterns(found, counted, net.group)
    if mixing:
        patterns["mixing"] = "within" if mixing.is_inward else "across"
    return table.assign(pattern=pd.Series(patterns, dtype=object))


def _patterns(found: traits.Traits, counted: np.ndarray, group: np.ndarray) -> dict[str, str]:
    """Which way the focal group differs from the others."""
    patterns, made = {}, found.levels()[2]
    for name, values, words in (
        ("arrival", found.cohort, ("earlier", "later")),
        ("making links", None if made is None else np.sqrt(2) ** made, ("fewer", "more")),
    ):
        if values is not None:
            focal, other = (values[counted & (group == code)].mean() for code in (FOCAL, OTHER))
            patterns[name] = words[int(focal > other)]
    return patterns


def _favour(net: Network, k: int, errors: np.ndarray) -> np.ndarray:
    """What to expect of the group's own factor (its logarithm), if both groups favour one of them.

    This matters where a trait is the same as the group, as when all its members make three links.
    """
    fit = estimate_homophily(net)
    ends = logit([(h.low, h, h.high) for h in (fit.minority, fit.majority)])
    if not np.isfinite(ends).all():
        return errors
    favour, error = (ends[0, 1] - ends[1, 1]) / 2, np.hypot(*(ends[:, 2] - ends[:, 0])) / (4 * Z)
    leverage = np.log(net.present.sum() / k)  # the smaller the top, the more a slight favour does
    return leverage * favour + errors * min(np.hypot(leverage * error, 0.2), 1)


class _Cells:
    """People who are alike in group and in every factor, as rows.

    The first column of `size` and `places` is the data, and each other column is a resample of it.
    """

    def __init__(
        self,
        factors: dict[str, np.ndarray],
        is_focal: np.ndarray,
        places: np.ndarray,
        replicates: int,
        random: np.random.Generator,
    ) -> None:
        people = pd.DataFrame({**factors, "focal": is_focal, "places": places})
        cells = people.groupby([*factors, "focal"]).places.agg(["sum", "size"]).reset_index()
        self.levels = {name: cells[name].to_numpy() for name in factors}
        self.is_focal = cells.focal.to_numpy()
        inside, outside = cells["sum"], (cells["size"] - cells["sum"]).clip(lower=0)
        # Half a place more for each group: if it has none, that too may be chance.
        least = 0.5 * cells["size"] / cells.groupby("focal")["size"].transform("sum")
        self.places, rest = (
            np.column_stack([count, random.gamma(count + extra, size=(replicates, len(cells))).T])
            for count, extra in ((inside, least), (outside, 0))
        )
        self.size = self.places + rest

    def focal_share(self, amount: np.ndarray) -> np.ndarray:
        return amount[self.is_focal].sum(axis=0) / amount.sum(axis=0)

    def fit(self, expected_of_group: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Each factor's rate in each cell, and the logarithm of the focal group's own factor.

        All factors move together, so that their order cannot matter. The group's starts from what
        is expected and moves last: a gap that another factor can account for is left to that one.
        """
        rows = np.arange(len(self.size))
        adders = {x: sparse.csr_array((rows >= 0, (self.levels[x], rows))) for x in self.levels}
        rates = {name: np.ones_like(self.size) for name in adders}
        held = {name: adder @ self.places for name, adder in adders.items()}
        of_group = prior = np.exp(expected_of_group.clip(-8, 8))
        for step in range(_STEPS):
            fitted = np.prod([self.size, *rates.values()], axis=0)
            without_group = fitted[self.is_focal].sum(axis=0)
            fitted[self.is_focal] *= of_group
            scale = self.places.sum(axis=0) / fitted.sum(axis=0)
            for name, adder in adders.items():
                misfit = (held[name] + 1e-6) / (adder @ fitted * scale + 1e-6)
                rates[name] *= (misfit ** (1 / len(adders)))[self.levels[name]]
            if step >= _STEPS // 3:  # the prior weighs as much as one place
                in_top = self.places[self.is_focal].sum(axis=0)
                of_group = (in_top + 1) / (without_group * scale + 1 / prior)
        return rates, np.log(of_group)


def _shapley(players: list[str], value: Callable[[frozenset[str]], np.ndarray]) -> dict:
    """Each player's mean addition to the value, over all the orders in which they could join."""
    value, orders = cache(value), list(permutations(players))

    def added(player: str, order: tuple[str, ...]) -> np.ndarray:
        before = frozenset(order[: order.index(player)])
        return value(before | {player}) - value(before)

    return {player: np.mean([added(player, order) for order in orders], 0) for player in players}


def _with_interval(draws: np.ndarray) -> tuple[float, float, float]:
    """The interval holds under either view of the feedback, which alternate in the resamples.

    It is rounded outwards to a tenth of a point, below which resampling is not to be trusted.
    """
    ends = [np.quantile(draws[first::2], [0.025, 0.975], method="weibull") for first in (1, 2)]
    thousandths = (1000 * np.append(ends, draws[0])).round(6)
    return draws[0], np.floor(thousandths.min()) / 1000, np.ceil(thousandths.max()) / 1000

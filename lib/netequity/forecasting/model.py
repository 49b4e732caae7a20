"""A model of growth that is fitted to a timed network, and its forecasts."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core import checks
from ..core.chance import Rng, generator, states
from ..core.network import FOCAL, OTHER, Network
from ..growth.phase import Phase
from . import history, intakes, naive, outcomes, periods
from .future import simulate
from .people import UNLABELLED, People
from .rules import TERMS, Rules, learn

WINDOW = 10  # the periods that the rules are learnt from
_REMEMBERED = 60  # anything earlier counts as one period
_FEWEST_LINKS = 20
_AT_ONCE = 30_000  # people in all the runs that go side by side, which then fit the cache


class ShortHistory(ValueError):
    """A network has too little past to learn from."""


def fit_growth(net: Network, period: Any = None, *, rank_by: str = "degree") -> "GrowthModel":
    """Learn from a timed network who gains links, who makes them, and who leaves.

    Whom a link goes to is a conditional logit on the target's degree, recent gains, idleness,
    tenure and group, and on the chooser's group. An arc is chosen by its source, and an undirected
    link by its later arrival. The last ten periods count, and the latest most.

    Parameters
    ----------
    net : Network
        With times, and at least two periods of them.
    period : number or str, optional
        The model's step: a length in the network's own times or, if they are dates, "year",
        "quarter", "month", "week", "day", "hour", "minute" or "second". By default a year, if
        there are five or more, and otherwise a round length that gives 15 or more periods.
        Periods are counted back from the last link, and each is named by its end.
        Where activity comes in cycles, such as days and nights, make it a whole cycle.
    rank_by : {"degree", "in_degree", "received"}
        The ranking whose top is forecast. Its score is the "degree" of the model's rules.

    Examples
    --------
    >>> import netequity as ne
    >>> model = fit_growth(ne.grow(ne.Phase(10_000, homophily=0.8, minority=0.3), rng=1))
    >>> model.period, np.round(model.homophily, 1).tolist()
    (500, [0.8, 0.8])
    """
    period = periods.length(net, period)
    return fit_until(net, periods.last_moment(net), period, rank_by)


def fit_until(net: Network, end: Any, period: Any, rank_by: str) -> "GrowthModel":
    """`fit_growth`, with periods that are counted back from `end`."""
    checks.choice("rank_by", rank_by, history.RANKINGS)
    for code, label in zip((FOCAL, OTHER), net.labels, strict=True):
        if not (net.group == code).any():
            raise ValueError(f"a forecast needs two groups, but nobody in net is in {label!r}")
    recent: deque[history.Period] = deque(maxlen=WINDOW)
    cohorts: deque[history.Period] = deque(maxlen=WINDOW)
    for one in history.replay(net, periods.past_ends(net, end, period, _REMEMBERED), rank_by):
        if one.before.present.any():
            recent.append(one)
        if len(one.gained) > one.n_old:
            cohorts.append(one)
    if len(cohorts) > 1 and not cohorts[0].n_old:
        cohorts.popleft()  # those who were there when the record began are not typical newcomers
    if not recent:
        raise ShortHistory(
            f"the history up to {end} is too short: it fills one period of {period!r}, "
            "and a forecast needs two or more"
        )
    links = sum(p.received[:, : p.n_old][:, p.before.present].sum() for p in recent)
    if links < _FEWEST_LINKS:
        raise ShortHistory(
            f"the history up to {end} is too short: a forecast needs {_FEWEST_LINKS} recent links "
            f"to nodes from an earlier period, and with periods of {period!r} there are {links:.0f}"
        )
    rules = learn(list(recent), list(cohorts), history.making_counts(net, rank_by))
    arrived = [p.after.group[p.n_old :] for p in recent]
    return GrowthModel(period, end, rank_by, one.after, rules, arrived)


@dataclass(frozen=True, eq=False, repr=False)
class GrowthModel:
    """The rules that `fit_growth` learnt, and the network from which they go on.

    Attributes
    ----------
    period : number or str
        The length of a step.
    end : number or date
        The end of the last period that was seen.
    rank_by : str
    """

    period: Any
    end: Any
    rank_by: str
    _people: People
    _rules: Rules
    _arrived: list[np.ndarray]  # the groups of each recent period's newcomers

    def __repr__(self) -> str:
        return f"<GrowthModel of {self.rank_by}, up to {self.end} in periods of {self.period!r}>"

    @property
    def coefficients(self) -> pd.DataFrame:
        """What draws a link: each term's `estimate`, with a 95% interval from `low` to `high`.

        A target's weight is the product of its first six traits, each raised to its coefficient,
        so the paper's model has 1 for "degree" and 0 for the rest. The last three are logarithms
        of factors: for the minority against the majority in the eyes of the average chooser, for
        the unlabelled, and for the odds ratio of choosing one's own group.
        """
        value, spread, _ = self._rules.choice.coefficients
        margin = 1.96 * np.linalg.norm(spread, axis=1)
        columns = {"estimate": value, "low": value - margin, "high": value + margin}
        return pd.DataFrame(columns, pd.Index(TERMS, name="term"))

    @property
    def homophily(self) -> tuple[float, float]:
        """The minority's homophily and the majority's, between targets of the same traits."""
        choice = self._rules.choice
        liking = choice.liking(choice.coefficients.value)[:2, :2]
        h_a, h_b = (liking.diagonal() / liking.sum(axis=1)).tolist()
        return h_a, h_b

    @property
    def caution(self) -> float:
        """How far a forecast is pulled towards the naive ones, from 0 to 1.

        It is the part of the variance in a person's gains that the rules and chance leave
        unexplained, where one link is expected. It is near 0 if the rules are the true ones.
        """
        return float(1 - 1 / (1 + self._rules.burstiness.sum()))

    def intake(self, horizon: int | None = None, minority: float | None = None) -> pd.DataFrame:
        """An intake that continues the recent past, for `horizon` periods.

        Each period has the median number of newcomers of the last three, and the mix of the
        latest ones unless `minority` gives another. The default horizon is as many periods as
        the model was learnt from, which is at most ten.
        """
        horizon = len(self._arrived) if horizon is None else horizon
        horizon = checks.count("horizon", horizon, most=intakes.MOST_PERIODS)
        ends = periods.ends(self.end, self.period, range(1, horizon + 1))
        n, share = intakes.recent(self._arrived, self._people.group)
        if minority is not None:
            share = checks.share("minority", minority)
        return pd.DataFrame({"n": n, "minority": share}, pd.Index(ends, name="period"))

    def forecast(
        self,
        intake: pd.DataFrame | None = None,
        k: int = 100,
        homophily: Any = None,
        replicates: int = 200,
        *,
        rng: Rng = None,
    ) -> pd.DataFrame:
        """The minority's share of the top `k` at the end of each coming period.

        Each run draws its own coefficients, so the band holds the uncertainty of the fit as well
        as chance. It takes the intake as certain, and the rules as lasting. A back-test can check
        that; it cannot check what another intake or behaviour would have done.

        Where the runs' share lies outside the range of three naive forecasts (no change, same
        ratio and same gap, as in `backtest`), it is moved back by the part `caution` of the way,
        and its band moves with it.

        Parameters
        ----------
        intake : DataFrame, optional
            A row for each coming period, with the number of newcomers, `n`, and the `minority`'s
            share of those with a label. Its index is the periods' ends, or counts from 0 or 1.
            The default is `intake()`.
        homophily : float or pair of floats, optional
            A behaviour for all new links, in place of the fitted one.
        replicates : int
            The number of runs. The band needs 40 or more.

        Returns
        -------
        DataFrame
            By period: the `share`, which is the mean of the middle half of the runs, with its 95%
            band from `low` to `high`; the share of the top held by the intake's `newcomers`, of
            any group; the minority's `overall` share of those present; the share of that period's
            new links `crossing` between the groups; and the `pull` that `share` includes.

        Examples
        --------
        >>> import netequity as ne
        >>> model = fit_growth(ne.grow(ne.Phase(2000, homophily=0.8, minority=0.2), rng=1))
        >>> future = model.forecast(model.intake(10, minority=0.8), k=50, rng=1)
        >>> print(future.index[-1], future.overall.round(1).iloc[-1])
        3000 0.4
        """
        intake = self.intake() if intake is None else intake
        sizes, shares = intakes.checked(intake)
        intakes.check_index(intake.index, self.end, self.period)
        n_old = len(self._people.group)
        n_all = n_old + int(sizes.sum())
        checks.fits_in_memory(f"a forecast for {n_all:,} nodes", 250 * n_all)
        k = checks.count("k", k, most=int(self._people.present.sum()))
        replicates = checks.count("replicates", replicates, most=1_000_000)
        if homophily is not None:
            homophily = Phase(0, homophily, 0.5).homophilies

        seed = states(rng)
        unlabelled = (self._rules.arrivals.group == UNLABELLED).mean()
        cohorts = intakes.cohorts(sizes, shares, unlabelled)
        result = usual = self._outcomes(cohorts, k, None, replicates, seed)
        if homophily is not None:
            result = self._outcomes(cohorts, k, homophily, replicates, seed)
        # The pull comes from the fitted behaviour, so it takes nothing from another one's effect.
        top, _, overall = outcomes.of_people(self._people.copies(1), n_old, k)[:, 0]
        step = naive.way_back(usual.share.to_numpy(), top, overall, usual.overall.to_numpy())
        result["pull"] = self.caution * step
        result["share"] = (result.share + result.pull).clip(0, 1)
        places = np.trunc(result.pull * k) / k  # a band's ends are shares that can really occur
        result["low"] = np.minimum(result.low + places, result.share).clip(lower=0)
        result["high"] = np.maximum(result.high + places, result.share).clip(upper=1)
        return result.set_axis(intake.index.rename("period"))

    def _outcomes(
        self, cohorts: list[np.ndarray], k: int, homophily: Any, replicates: int, seed: int
    ) -> pd.DataFrame:
        """What the rules alone give."""
        random, n_old, blocks = generator(seed), len(self._people.group), []
        at_once = max(1, _AT_ONCE // (n_old + sum(map(len, cohorts))))
        for done in range(0, replicates, at_once):
            runs = min(at_once, replicates - done)
            future = simulate(self._people, self._rules, cohorts, homophily, runs, random)
            blocks.append(
                [
                    np.vstack([outcomes.of_people(people, n_old, k), outcomes.crossing(links)])
                    for people, links in future
                ]
            )
        share, *others = np.concatenate(blocks, axis=-1).swapaxes(0, 1)
        result = outcomes.summary(share)
        for name, values in zip(["newcomers", "overall", "crossing"], others, strict=True):
            result[name] = pd.DataFrame(values).mean(axis=1)
        return result

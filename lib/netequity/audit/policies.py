"""The mildest policies that a tested forecast says would bring a group to a goal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from ..core import checks
from ..core.chance import Rng, generator
from ..core.network import UNKNOWN, Network
from ..forecasting.model import GrowthModel, fit_growth
from ..forecasting.scoring import backtest
from .top import ranked, usual_ranking

MOST_INTAKE = 0.8  # beyond this, a quota shuts the others out
_PERSON_RUNS = 800_000  # in one forecast, which then takes about half a second
_BASELINES = ["no change", "proportional", "same ratio", "same gap"]


@dataclass(frozen=True)
class Outlook:
    """What a forecast says of the focal group's share of the top, if there is one to trust.

    Attributes
    ----------
    goal : float
    obstacle : {None, "no times", "no model", "failed"}
        Why there is no forecast: the data has no times, no model could be fitted (`detail` says
        why), or the model failed its back-test on this network.
    detail : str
    scores : DataFrame
        The back-test, as `backtest` gives it.
    policies : DataFrame
        Empty if there is an obstacle. The first row is "nothing". If that misses the goal, the
        mildest "quota" and "mixing" that reach it follow, or for each the closest that was tried,
        and "both" if neither is enough. The columns are the group's `intake`, the `homophily` (NaN
        for today's), the share of new links `crossing` between groups, the top `share` with its
        band from `low` to `high`, the group's `overall` share, and whether it `reaches` the goal.
    horizon, period, end
        The forecast looks `horizon` steps of `period` ahead, to the time `end`.
    """

    goal: float
    obstacle: str | None = None
    detail: str = ""
    scores: pd.DataFrame = field(default_factory=pd.DataFrame)
    policies: pd.DataFrame = field(default_factory=pd.DataFrame)
    horizon: int = 0
    period: Any = None
    end: Any = None


def outlook(
    net: Network,
    k: int | None = None,
    *,
    rank_by: str | None = None,
    goal: float | None = None,
    horizon: int | None = None,
    growth: float | None = None,
    replicates: int = 100,
    rng: Rng = 0,
) -> Outlook:
    """Back-test a forecast on this network and, if it passes, find the mildest policies for a goal.

    It passes if its bands held the truth from two origins in three, and its mean error exceeds the
    best naive baseline's by less than a quarter of a band's width. The policies raise the group's
    intake in tenths, up to 8 in 10, or make more links cross between groups. None lowers the
    intake, or leaves the group a smaller part of the network than doing nothing would.

    Parameters
    ----------
    goal : float, optional
        The share of the top to reach. By default it is the group's share of the network today.
    horizon : int, optional
        The periods to look ahead, by default up to ten, or five for over 100,000 people.
    growth : float, optional
        In place of `horizon`: look ahead until this multiple of today's people has arrived.
    """
    k, rank_by, group = ranked(net, k, rank_by)[1], rank_by or usual_ranking(net), net.group
    overall = group[net.present & (group != UNKNOWN)].mean()
    goal = float(overall) if goal is None else checks.share("goal", goal)
    if horizon is not None and growth is not None:
        raise ValueError("give horizon= or growth=, not both")
    if net.edge_time is None:
        return Outlook(goal, "no times")
    seed = int(generator(rng).integers(2**32))
    # A large network gets fewer runs, but never too few for a 95% band.
    affordable = _PERSON_RUNS // net.n_nodes
    runs = int(np.clip(affordable, 40, checks.count("replicates", replicates, least=40)))
    try:
        model = fit_growth(net, rank_by=rank_by)
        scores = backtest(net, k=k, rank_by=rank_by, replicates=runs, paper=False, rng=seed)
    except ValueError as error:
        return Outlook(goal, "no model", str(error))
    if not _passes(scores):
        return Outlook(goal, "failed", scores=scores)
    if growth is not None:
        newcomers = checks.number("growth", growth, 0, 10) * net.present.sum()
        horizon = int(np.clip(np.ceil(newcomers / max(model.intake(1).n.iloc[0], 1)), 1, 100))
    intake = model.intake(horizon)
    if horizon is None and net.n_nodes > 100_000:
        intake = intake.iloc[:5]
    policies = _mildest(model, intake, k, goal, runs, int(np.clip(affordable // 4, 3, runs)), seed)
    return Outlook(goal, None, "", scores, policies, len(intake), model.period, intake.index[-1])


def _passes(scores: pd.DataFrame) -> bool:
    ours, errors = scores[scores.method == "fitted model"], scores.groupby("method").error.mean()
    allowance = (ours.high - ours.low).mean() / 4
    is_accurate = errors["fitted model"] <= errors[_BASELINES].min() + allowance
    return bool(is_accurate and ours.covered.mean() >= 2 / 3 - 1e-9)


def _mildest(
    model: GrowthModel,
    intake: pd.DataFrame,
    k: int,
    goal: float,
    runs: int,
    search_runs: int,
    seed: int,
) -> pd.DataFrame:
    today = float(intake.minority.iloc[0])

    @cache
    def outcome(share: float, homophily: float | None, runs: int) -> pd.Series:
        future = model.forecast(intake.assign(minority=share), k, homophily, runs, rng=seed)
        result = future.iloc[-1][["share", "low", "high", "overall"]].to_dict()
        setting = {"intake": share, "homophily": homophily, "crossing": future.crossing.mean()}
        return pd.Series(setting | result, dtype=float)

    nothing = outcome(today, None, runs)
    rows = {"nothing": nothing}
    for name, path in _paths(model, intake).items():
        needless = ["nothing", "quota", "mixing"] if name == "both" else ["nothing"]
        if not path or any(rows[x].share >= goal for x in needless if x in rows):
            continue
        step = _first_to_reach(path, lambda *setting: outcome(*setting, search_runs).share, goal)
        hoped = outcome(*path[step], search_runs).share
        if hoped <= nothing.share:
            continue
        best = outcome(*path[step], runs)
        if best.share < goal <= hoped and path[step + 1 :]:
            best = outcome(*path[step + 1], runs)  # the search's few runs were too hopeful
        mixes_more = np.isnan(best.homophily) or best.crossing > nothing.crossing
        if best.share > nothing.share and best.overall >= nothing.overall - 1e-3 and mixes_more:
            rows[name] = best
    table = pd.DataFrame(rows).T.rename_axis("policy")
    return table.assign(reaches=table.share >= goal)


def _paths(model: GrowthModel, intake: pd.DataFrame) -> dict[str, list[tuple]]:
    """Each kind of policy as settings of intake and homophily, from the mildest on."""
    today, tenths = float(intake.minority.iloc[0]), np.arange(1, 10) / 10
    quotas = tenths[(tenths > today + 0.02) & (tenths <= MOST_INTAKE) & intake.n.any()].tolist()
    behaviours = tenths[tenths < np.mean(model.homophily)][::-1].tolist()
    steps = np.linspace(0, 1, max(len(quotas), len(behaviours)) if quotas and behaviours else 0)
    return {
        "quota": [(quota, None) for quota in quotas],
        "mixing": [(today, h) for h in behaviours],
        "both": [
            (quotas[round(x * (len(quotas) - 1))], behaviours[round(x * (len(behaviours) - 1))])
            for x in steps
        ],
    }


def _first_to_reach(path: Sequence[tuple], share_at: Callable[..., float], goal: float) -> int:
    """The place of the first setting that reaches the goal, or else of the best that was tried.

    A stronger setting is usually better, so bisect. It need not be: with a high quota, links that
    cross go mostly to the others.
    """
    low, high, tried = 0, len(path), {}
    while low < high:
        middle = (low + high) // 2
        tried[middle] = share_at(*path[middle])
        low, high = (low, middle) if tried[middle] >= goal else (middle + 1, high)
    return low if low < len(path) else max(tried, key=tried.__getitem__)

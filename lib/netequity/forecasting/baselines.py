"""The simpler forecasts that a fitted model has to beat."""

from typing import Any

import numpy as np
import pandas as pd

from ..core.chance import generator
from ..core.network import UNKNOWN, Network
from ..fit import estimate_homophily
from ..growth.phase import MOST_LINKS, Phase
from ..growth.simulate import grow
from ..measures import top_share
from . import history, naive, periods
from .outcomes import summary


def top(
    score: np.ndarray, group: np.ndarray, is_new: np.ndarray, present: np.ndarray, k: int
) -> tuple[float, float]:
    """The minority's share of the top `k` of those present, and the newcomers' share of it."""
    score, k = score[present], min(k, int(present.sum()))
    if not k:
        return np.nan, np.nan
    contenders = score >= np.partition(score, -k)[-k]
    share, newcomers = (
        top_share(score[contenders], members[present][contenders], k) for members in (group, is_new)
    )
    return share, newcomers


def by_arithmetic(
    known: Network, score: np.ndarray, intake: pd.DataFrame, k: int
) -> dict[str, float]:
    """The naive forecasts for the end of an intake. They suppose that nobody leaves."""
    share = top_share(score[known.present], known.group[known.present], k)
    labelled = known.group[known.present & (known.group != UNKNOWN)]
    before = labelled.mean()
    new = intake.n * (known.group != UNKNOWN).mean()
    after = (labelled.sum() + new @ intake.minority) / (len(labelled) + new.sum())
    return {name: float(v) for name, v in naive.forecasts(share, before, after).items()}


def paper(
    known: Network,
    score: np.ndarray,
    intake: pd.DataFrame,
    k: int,
    rank_by: str,
    since: Any,
    replicates: int,
    seed: int,
) -> dict[str, float]:
    """Grow the network on by the paper's rules, and add the new links to each `score`."""
    start, random = known.simple(), generator(seed)
    arrival, made = periods.times(start)
    since = max(since, arrival.min())
    links_each = (made > since).sum() / max((arrival > since).sum(), 1)
    m = min(max(round(links_each), 1), MOST_LINKS, int(np.count_nonzero(start.degree)))
    if not m:  # everyone with a link has left, so these rules have nobody to choose
        return {}
    homophily = estimate_homophily(known).pair
    phases = [Phase(n, homophily, f) for n, f in zip(intake.n, intake.minority, strict=True)]

    newcomers = np.ones(intake.n.sum(), bool)
    present = np.concatenate([known.present, newcomers])
    is_new = np.arange(len(present)) >= known.n_nodes
    before = np.concatenate([score, newcomers * m * history.making_counts(known, rank_by)])
    runs = []
    for _ in range(replicates):
        net = grow(phases, m, start=start, rng=random)
        targets = np.minimum(*net.edges[start.n_edges :].T)
        after = before + np.bincount(targets, minlength=net.n_nodes)
        runs.append(top(after, net.group, is_new, present, k))
    shares, of_newcomers = np.transpose(runs)
    return summary(shares[None]).iloc[0].to_dict() | {"newcomers": of_newcomers.mean()}

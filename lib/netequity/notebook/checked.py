"""Forecasts of the top, with the simulations that check them."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ..core.chance import Rng
from ..growth.phase import Phase
from ..growth.sweeps import sweep
from ..theory import top_share
from .runs import summarise


def checked_forecasts(
    cases: Mapping[tuple[Any, ...], list[Phase]],
    names: Sequence[str],
    *,
    every: int = 1,
    replicates: int = 100,
    m: int = 2,
    k: int = 100,
    rng: Rng = None,
) -> pd.DataFrame:
    """A row for each case: its key under `names`, `forecast`, `simulated` and its `margin`.

    Cases whose keys differ only in the last place form a series, of which the first and then
    `every` so many are simulated.

    >>> cases = {(h,): [Phase(2000, h, 0.2)] for h in (0.2, 0.5, 0.8)}
    >>> checked_forecasts(cases, ["h"], every=2, rng=1).round(1)
         h  forecast  simulated  margin
    0  0.2       0.6        0.6     0.0
    1  0.5       0.2        NaN     NaN
    2  0.8       0.1        0.1     0.0
    """
    data, scenarios = pd.DataFrame(list(cases), columns=list(names)), list(cases.values())
    data["forecast"] = [top_share(phases, m, k) for phases in scenarios]
    series = pd.Series([key[:-1] for key in cases])
    chosen = data.index[series.groupby(series).cumcount() % every == 0]
    runs = sweep([scenarios[i] for i in chosen], replicates, m, k, rng=rng)
    found = summarise(runs, "scenario", "after").set_axis(chosen)
    return data.assign(simulated=found["after"], margin=found["margin"])

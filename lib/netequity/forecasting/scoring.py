"""Back-tests: forecast from a moment in the past, and compare with what happened."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from .. import ranking
from ..core import checks
from ..core.chance import Rng, generator, states
from ..core.network import Network
from . import baselines, history, intakes, periods
from .model import WINDOW, ShortHistory, fit_until

_ORIGINS = 3  # by default
_WORK = 10_000_000  # nodes times runs, beyond which the default is fewer runs


def backtest(
    net: Network,
    origins: Any = None,
    horizon: int | None = None,
    k: int = 100,
    *,
    period: Any = None,
    rank_by: str = "degree",
    replicates: int | None = None,
    paper: bool = True,
    rng: Rng = None,
) -> pd.DataFrame:
    """Forecast the minority's share of the top `k` from past moments, and score each method.

    A method sees the network up to the origin and, of the time after it, only each period's
    number and mix of newcomers. So this tests predictions, and not the effects of policies.

    - "fitted model" is `fit_growth` and its `forecast`.
    - "paper's model" is `grow`, with the homophily and the links a head of the past.
    - "no change" keeps the share of the top, and "proportional" is the minority's overall share.
    - "same ratio" and "same gap" keep the ratio, or the difference, of those two.

    Parameters
    ----------
    origins : time or list of times, optional
        By default up to three, half a horizon apart, of which the last is as late as it can be.
    horizon : int, optional
        How many periods ahead to look. By default a quarter of the history, and at most ten.
    period, rank_by
        As in `fit_growth`.
    replicates : int, optional
        Runs of each model. By default 200, falling to 40 for very large networks.
    paper : bool
        Whether to score the paper's model too, which takes about half of the time.

    Returns
    -------
    DataFrame
        A row for each `origin` and `method`: the forecast `share` for the time `end`, the `real`
        one, and the `error` between them, without its sign. The two models also have a 95% band
        from `low` to `high`, `covered` (1 if it held the real share, else 0), and the share of
        the top that they give to `newcomers`, beside `real_newcomers`.

    Examples
    --------
    >>> import netequity as ne
    >>> net = ne.grow(ne.Phase(2000, homophily=0.8, minority=0.2), rng=1)
    >>> scores = backtest(net, origins=[1000], horizon=10, rng=1).set_index("method")
    >>> bool(scores.error["fitted model"] < scores.error["proportional"])
    True
    """
    period = periods.length(net, period)
    checks.choice("rank_by", rank_by, history.RANKINGS)
    checks.count("k", k, most=net.n_nodes)
    past = periods.past_ends(net, periods.last_moment(net), period, intakes.MOST_PERIODS)
    if horizon is None:
        horizon = int(np.clip(len(past) // 4, 1, WINDOW))
    horizon = checks.count("horizon", horizon, most=intakes.MOST_PERIODS)
    if replicates is None:
        replicates = int(np.clip(_WORK // net.n_nodes, 40, 200))
    seed = states(rng)  # one for all origins, so that no origin's result depends on the others

    if origins is None:
        starts = range(len(past) - 1 - horizon, -1, -max(1, horizon // 2))[:_ORIGINS]
        spans = [past[start : start + horizon + 1] for start in reversed(starts)]
    else:
        spans = _spans(net, origins, horizon, period)
    tables = []
    refusal = ShortHistory(
        f"the history is too short for a back-test: it has {len(past)} periods of {period!r}, "
        f"and a horizon of {horizon} needs {horizon + 2}"
    )
    for span in spans:
        try:
            tables.append(
                _scores(net, span[0], span[1:], k, period, rank_by, replicates, seed, paper)
            )
        except ShortHistory as error:
            if origins is not None:
                raise
            refusal = error
    if not tables:
        raise refusal
    return pd.concat(tables, ignore_index=True)


def _spans(net: Network, origins: Any, horizon: int, period: Any) -> list[np.ndarray]:
    """Each origin, followed by the ends of the periods in its horizon."""
    many = isinstance(origins, Iterable) and not isinstance(origins, str)
    moments = [periods.moment(net, origin) for origin in (origins if many else [origins])]
    checks.count("the number of origins", len(moments))
    spans = [periods.ends(origin, period, range(horizon + 1)) for origin in moments]
    last = periods.last_moment(net)
    for span in spans:
        if span[-1] - last > (span[-1] - span[-2]) / 2:  # a last year may end some days early
            raise ValueError(
                f"origins must leave a horizon of {horizon} periods of {period!r} before the "
                f"network ends at {last}, and {span[0]} does not"
            )
    return spans


def _scores(
    net: Network,
    origin: Any,
    ends: np.ndarray,
    k: int,
    period: Any,
    rank_by: str,
    replicates: int,
    seed: int,
    paper: bool,
) -> pd.DataFrame:
    """Every method's row for one origin."""
    if origin < periods.times(net)[1].min():
        raise ShortHistory(f"the history up to {origin} is too short: it has no links")
    known, intake = net.at(origin), intakes.real(net, origin, ends)
    if (present := known.present.sum()) < k:
        raise ShortHistory(
            f"the history up to {origin} is too short for a top {k}: it has {present} nodes; "
            "choose a smaller k="
        )
    model = fit_until(known, origin, period, rank_by)
    fitted = model.forecast(intake, k, replicates=replicates, rng=generator(seed))
    score = ranking.by(known, rank_by)
    since = periods.ends(origin, period, [-WINDOW])[0]
    rows = {"fitted model": fitted.iloc[-1][["share", "low", "high", "newcomers"]].to_dict()}
    if paper:
        row = baselines.paper(known, score, intake, k, rank_by, since, replicates, seed)
        rows["paper's model"] = row
    for name, share in baselines.by_arithmetic(known, score, intake, k).items():
        rows[name] = {"share": share}
    table = pd.DataFrame([{"method": name} | row for name, row in rows.items()])

    later = net.at(ends[-1])
    is_new = periods.times(later)[0] > origin
    real, real_newcomers = baselines.top(
        ranking.by(later, rank_by), later.group, is_new, later.present, k
    )
    held = table.low.le(real + 1e-9) & table.high.ge(real - 1e-9)
    table = table.assign(origin=origin, end=ends[-1], real=real, real_newcomers=real_newcomers)
    table["error"] = (table.share - real).abs()
    table["covered"] = held.astype(float).where(table.low.notna())
    forecast = ["origin", "end", "method", "share", "low", "high"]
    return table[[*forecast, "real", "error", "covered", "newcomers", "real_newcomers"]]

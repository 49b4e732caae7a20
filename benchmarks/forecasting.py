"""Fitting growth, forecasting and back-testing."""

from pathlib import Path

import netequity as ne

from .timing import Work


def calls(net: ne.Network, _folder: Path) -> dict[str, Work]:
    model = ne.fit_growth(net)
    return {
        "fit_growth": lambda: ne.fit_growth(net),
        "intake": model.intake,
        "forecast": lambda: model.forecast(rng=1),
        "backtest": lambda: ne.backtest(net, rng=1),
    }

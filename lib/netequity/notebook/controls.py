"""Sliders and menus that choose which rows a chart shows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from .figures import rounded


class Control(NamedTuple):
    """Let the reader choose one value of a `column`, opening at the value nearest to `start`.

    Evenly spaced numbers get a slider, and other values a menu.
    """

    column: str
    title: str
    start: Any = None


def bind(control: Control, field: str, values: pd.Series) -> tuple[Any, str]:
    """A control's Altair parameter, and the test for rows whose `field` matches it."""
    if values.dtype.kind in "iuf":
        grid = np.unique(values.dropna().round(10))
        wanted = grid[0] if control.start is None else control.start
        steps = np.diff(grid)
        # Stored numbers are rounded, so a slider finds them only if they are short.
        if len(steps) and np.allclose(steps, steps[0]) and all(rounded(v) == v for v in grid):
            return slider(field, grid.tolist(), wanted, control.title)
        options: list[Any] = [rounded(value) for value in grid]
        start = options[np.abs(grid - wanted).argmin()]
    else:
        options = list(values.dropna().astype(str).unique())
        start = str(control.start) if str(control.start) in options else options[0]
    menu = alt.binding_select(options=options, name=f"{control.title} ")
    parameter = alt.param(name=f"chosen_{field}", value=start, bind=menu)
    return parameter, f"datum.{field} === chosen_{field}"


def slider(field: str, values: Sequence[float], start: float, label: str) -> tuple[Any, Any]:
    """A slider over evenly spaced `values`, and the test for rows whose `field` matches it.

    Use them in plain Altair, as `chart.transform_filter(test).add_params(control)`. The slider
    opens at the value nearest to `start`.
    """
    grid = [round(float(value), 10) for value in values]
    step = round(grid[1] - grid[0], 10)
    control = alt.param(
        name=f"chosen_{field}",
        value=min(grid, key=lambda value: abs(value - start)),
        bind=alt.binding_range(min=grid[0], max=grid[-1], step=step, name=f"{label} "),
    )
    return control, f"abs(datum.{field} - chosen_{field}) < {step / 2}"

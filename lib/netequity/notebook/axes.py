"""An axis: the column that it shows, its title, and how its numbers read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .figures import rounded


@dataclass(frozen=True)
class Axis:
    """A column, and how to show it. Tooltips use the same title and format.

    Parameters
    ----------
    column, title : str
        The title is the column's name unless given.
    format : str
        A d3 format, such as "%" for shares, or "d" for years.
    log : bool
        A logarithmic scale, on which values of 0 or less are not drawn.
    domain : (low, high)
        Where the axis ends. By default it holds all the data, at every position of a slider.
    zero : bool
        Whether the axis reaches 0. By default only the axis of values does.
    ticks : list of numbers
        Where to put the labels. With an empty list, the axis is not drawn.
    discrete : bool
        Treat numbers as categories. Text always is.
    free : bool
        Let each panel, and each position of a slider, have its own range.
    """

    column: str
    title: str | None = None
    format: str | None = None
    log: bool = False
    domain: Sequence[float] | None = None
    zero: bool | None = None
    ticks: Sequence[float] | None = None
    discrete: bool = False
    free: bool = False

    @property
    def heading(self) -> str:
        return self.column if self.title is None else self.title


def percent(column: str, title: str | None = None, **options: Any) -> Axis:
    """An `Axis` that shows fractions as percentages."""
    return Axis(column, title, "%", **options)


def as_axis(axis: Axis | str) -> Axis:
    return axis if isinstance(axis, Axis) else Axis(axis)


def is_numeric(values: pd.Series) -> bool:
    return values.dtype.kind in "iuf"


def in_order(values: pd.Series) -> list[Any]:
    """The distinct values: numbers rising, categories in their order, and text as it appears."""
    distinct = values.dropna().drop_duplicates()
    ordered = is_numeric(values) or isinstance(values.dtype, pd.CategoricalDtype)
    return list(distinct.sort_values() if ordered else distinct)


def as_label(value: Any) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def tooltip(axis: Axis, field: str, numeric: bool = True, title: str | None = None) -> Any:
    """One line of a tooltip, which reads like its axis."""
    # Vega-Lite pastes a title into an expression, where a backslash would be an escape.
    title = " ".join((title or axis.heading or axis.column).replace("\\", "⧵").split())
    if not numeric:
        return alt.Tooltip(field=field, type="nominal", title=title)
    shares = ".3~p" if axis.log else ".1%"
    style = shares if axis.format == "%" else axis.format or ",.10~r"
    return alt.Tooltip(field=field, type="quantitative", title=title, format=style)


def numeric_scale(axis: Axis, values: pd.Series, *, zero: bool, fixed: bool) -> dict[str, Any]:
    """The scale and labels of an axis that holds `values`, and stays still if `fixed`."""
    zero = (zero if axis.zero is None else axis.zero) and axis.domain is None
    # The padding keeps a point at the end of the axis from being clipped.
    scale: dict[str, Any] = {"nice": False, "padding": 8}
    scale |= {"type": "log"} if axis.log else {"zero": zero}
    labels: dict[str, Any] = {"format": axis.format} if axis.format else {}
    ends = [values.min(), values.max()] if len(values) else [1, 1]
    if axis.domain is not None:
        ends = list(axis.domain)
    if axis.domain is not None or (fixed and not axis.free):
        scale["domain"] = [rounded(end) for end in ends]
    if axis.log:
        labels["format"] = "~p" if axis.format == "%" else axis.format or ",~g"
        if ticks := _log_ticks(*ends):
            labels["values"] = ticks
    elif len(values) and (values % 1 == 0).all() and ends[1] - ends[0] > 1 and axis.format != "%":
        labels["tickMinStep"] = 1
    if axis.ticks is not None:
        labels["values"] = [rounded(tick) for tick in axis.ticks]
    hidden = labels.get("values") == []
    return {"type": "quantitative", "scale": scale, "axis": None if hidden else labels}


def discrete_scale(axis: Axis, values: pd.Series, *, upright: bool) -> dict[str, Any]:
    """The scale and labels of an axis of categories. Upright numbers rise from the bottom."""
    order = in_order(values)
    if is_numeric(values):
        order = [rounded(value) for value in (order[::-1] if upright else order)]
    labels: dict[str, Any] = {"labelAngle": 0, "labelOverlap": not upright and is_numeric(values)}
    if axis.format and is_numeric(values):
        labels["format"] = "~%" if axis.format == "%" else axis.format
    return {"type": "ordinal", "sort": order, "axis": labels}


def _log_ticks(low: float, high: float) -> list[float]:
    """A few round values between the ends, or none if the range is too short to hold them."""
    decades = np.log10(high / low)
    steps = (1,) if decades > 3 else (1, 3) if decades > 1.8 else (1, 2, 5)
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    ticks = [rounded(step * 10.0**power) for power in powers for step in steps]
    inside = [tick for tick in ticks if 0.95 * low <= tick <= 1.05 * high]
    return inside if len(inside) > 1 else []

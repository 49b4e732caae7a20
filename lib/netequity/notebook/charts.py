"""The book's usual charts, each from one call. All of them return plain Altair charts."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd

from .axes import Axis, as_axis, discrete_scale, is_numeric, tooltip
from .controls import Control
from .figures import rounded
from .layers import Layers
from .marks import Mark, band, line
from .sheet import PANEL_WIDTH, Sheet, column_of, flat
from .styles import Style


def plot(
    data: pd.DataFrame,
    x: Axis | str,
    y: Axis | str,
    *marks: Mark,
    by: Axis | str | None = None,
    style: Style | str = "minority",
    styles: Mapping[Any, Style | str] | None = None,
    controls: Sequence[Control] = (),
    panels: Axis | str | None = None,
    columns: int | None = None,
    details: Sequence[Axis | str] = (),
    dodge: bool = False,
    legend: bool = True,
    width: int | None = None,
    height: int | None = None,
) -> Any:
    """Draw `marks` on one pair of axes, the later ones on top.

    Parameters
    ----------
    data : DataFrame
    x, y : Axis or str
        Values run along y, unless y holds categories and x numbers.
    *marks
        Any of `line`, `points`, `band`, `error_bars`, `bars`, `ticks`, `text`, `level` and
        `diagonal`. The default is a line, with a band if the data has an interval.
    by : Axis or str
        The column that splits the marks into series. An `Axis` gives the legend a title.
    style : str or Style
        The style of marks that are not split. Use "plain" for what is not about the minority.
    styles : dict
        Styles for series that are not in `STYLES`, such as `group_styles(net.labels)`.
    controls : list of Control
        Sliders and menus. The axes stay still while they move.
    panels : Axis or str
        The column that splits the chart into panels, `columns` in a row. An `Axis`'s title goes
        before each panel's value.
    details : list of Axis or str
        More columns for the tooltips.
    dodge : bool
        Set the series side by side within each category, as bars always are.
    legend : bool
    width, height : int
        The size in pixels, of each panel if there are panels.

    Examples
    --------
    >>> data = pd.DataFrame({"h": [0.2, 0.8], "share": [0.5, 0.1], "margin": 0.02})
    >>> chart = plot(data, Axis("h", "Homophily, h"), "share", band(), line())
    >>> type(chart).__name__
    'LayerChart'
    """
    data = flat(data)
    for mark in marks:
        if not isinstance(mark, Mark):
            raise ValueError(f"marks must be calls such as line() or points(), not {mark!r:.60}")
    if not marks:
        has_interval = "margin" in data or {"low", "high"} <= set(data)
        marks = (band(), line()) if has_interval else (line(),)
    sheet = Sheet(controls, None if panels is None else as_axis(panels))
    axes = {"x": as_axis(x), "y": as_axis(y)}
    layers = Layers(
        sheet,
        data,
        axes,
        by=None if by is None else as_axis(by),
        style=style,
        styles=styles or {},
        details=[as_axis(detail) for detail in details],
        dodge=dodge,
        legend=legend,
    )
    chart = sheet.chart(layers.draw(marks), columns, width=width, height=height)
    free = {name: "independent" for name, axis in axes.items() if axis.free}
    return chart.resolve_scale(**free) if free and panels is not None else chart


def heat_map(
    data: pd.DataFrame,
    x: Axis | str,
    y: Axis | str,
    value: Axis | str,
    *,
    diverging: bool = False,
    controls: Sequence[Control] = (),
    panels: Axis | str | None = None,
    columns: int | None = None,
    details: Sequence[Axis | str] = (),
) -> Any:
    """A grid of cells, each shaded by its `value` and with that number written in it.

    Shares are written as whole percentages, without the sign. A `diverging` scale is purple below
    0 and green above. Controls over x and y outline a cell. The rest is as in `plot`.
    """
    data, value = flat(data), as_axis(value)
    axes = {"x": as_axis(x), "y": as_axis(y)}
    sheet = Sheet(controls, None if panels is None else as_axis(panels))
    cell = {
        name: {"field": sheet.store(data, axis.column), "title": axis.heading or None}
        | discrete_scale(axis, column_of(data, axis.column), upright=name == "y")
        for name, axis in axes.items()
    }
    tooltips = [
        tooltip(axis, sheet.store(data, axis.column), is_numeric(column_of(data, axis.column)))
        for axis in (*axes.values(), value, *map(as_axis, details))
    ]
    field, values = sheet.store(data, value.column), column_of(data, value.column).fillna(0)
    limit = values.abs().max() or 1
    ends = value.domain or ((-limit, limit) if diverging else (min(0, values.min()), limit))
    low, high = (rounded(end) for end in ends)
    shade = alt.Color(
        f"{field}:Q",
        title=value.heading,
        scale=alt.Scale(scheme="purplegreen" if diverging else "oranges", domain=[low, high]),
        legend=alt.Legend(format=value.format or "~g", titleLimit=PANEL_WIDTH),
    )
    if value.format == "%":
        number = f"format(100 * datum.{field}, '.0f')"
    else:
        number = f"format(datum.{field}, {value.format or '.2~r'!r})"
    dark = rounded(0.6 * high if diverging else low + 0.65 * (high - low))
    is_dark = f"abs(datum.{field}) > {dark}" if diverging else f"datum.{field} > {dark}"
    ink = alt.when(is_dark).then(alt.value("white")).otherwise(alt.value("black"))

    on_axes = [axis.column for axis in axes.values()]
    cells = sheet.shown(alt.Chart(), data, ignoring=on_axes).encode(**cell, tooltip=tooltips)
    cells = cells.transform_filter(f"isValid(datum.{field})")
    numbers = cells.transform_calculate(Number=number).mark_text(fontSize=10)
    layers = [cells.mark_rect().encode(color=shade), numbers.encode(text="Number:N", color=ink)]
    if any(control.column in on_axes for control in controls):
        outline = sheet.shown(alt.Chart(), data).encode(**cell)
        layers.append(outline.mark_rect(filled=False, stroke="black", strokeWidth=3))
    return sheet.chart(layers, columns, height=PANEL_WIDTH)


def side_by_side(*charts: Any, titles: Sequence[str] = (), height: int = 240) -> Any:
    """Set charts with different axes in a row that wraps on a phone. They share their controls."""
    width = PANEL_WIDTH if len(charts) != 3 else 180
    panels = []
    controls: dict[str, Any] = {}
    headings: Sequence[Any] = titles or [alt.Undefined] * len(charts)
    for chart, title in zip(charts, headings, strict=True):
        panel = chart.properties(width=width, height=height)
        panel.title = title
        if panel.params is not alt.Undefined:
            controls |= {control.name: control for control in panel.params}
            panel.params = alt.Undefined
        panels.append(panel)
    row = alt.concat(*panels, columns=3 if len(charts) == 3 else 2)
    row.params = list(controls.values()) or alt.Undefined
    return row.resolve_scale(color="independent", shape="independent", strokeDash="independent")

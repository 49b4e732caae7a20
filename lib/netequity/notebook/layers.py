"""Turn the marks of one plot into Altair layers, which share its axes and its legend."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .axes import Axis, as_label, discrete_scale, in_order, is_numeric, numeric_scale, tooltip
from .marks import Mark
from .sheet import Sheet, column_of, flat
from .styles import DASHES, Style, as_style, styles_for

_LEGEND_LINE = "M-2,0L2,0"  # stands among the shapes, for a series that has no points
_TINY = 1e-10  # anything less is stored as 0, which a logarithmic axis cannot show
_LINES = ("line", "level", "diagonal")


@dataclass
class Placed:
    """A mark with its rows, and with the fields that give its position (x, y, x2 or y2)."""

    mark: Mark
    rows: pd.DataFrame
    along: str
    fields: dict[str, str]
    series: list[str]  # its entries in the legend
    split: bool


@dataclass
class Layers:
    """The arguments of `plot`, and the steps that draw them."""

    sheet: Sheet
    data: pd.DataFrame
    axes: dict[str, Axis]
    by: Axis | None
    style: Style | str
    styles: Mapping[str, Style | str]
    details: Sequence[Axis]
    dodge: bool
    legend: bool

    def __post_init__(self) -> None:
        self.sheet.part(self.data)
        self.discrete = {
            name: axis.discrete
            or (axis.column in self.data and not is_numeric(column_of(self.data, axis.column)))
            for name, axis in self.axes.items()
        }
        self.value_axis = "x" if self.discrete["y"] and not self.discrete["x"] else "y"

    def draw(self, marks: Sequence[Mark]) -> list[Any]:
        placed = [self._place(mark) for mark in marks]
        self.scales = {name: self._scale(name, placed) for name in self.axes}
        self.key = self._key(placed)
        self.with_points = {name for p in placed if p.mark.kind == "point" for name in p.series}
        self.with_lines = {name for p in placed if p.mark.kind in _LINES for name in p.series}
        return [layer for one in placed for layer in self._layers(one)]

    def _place(self, mark: Mark) -> Placed:
        along = mark.along or self.value_axis
        across = "x" if along == "y" else "y"
        rows = self.data if mark.data is None else flat(mark.data)
        column = self.axes[along].column if mark.column is None else mark.column
        if mark.kind == "level":
            rows = self._level_rows(rows, column)
            fields = {along: self._position(rows, along, "level")}
        elif mark.kind == "diagonal":
            ends = self.axes["x"].domain or rows[self.axes["x"].column].agg(["min", "max"])
            rows = pd.DataFrame({"from": list(ends), "to": np.multiply(list(ends), column)})
            fields = {"x": self._position(rows, "x", "from"), "y": self._position(rows, "y", "to")}
        else:
            fields = {across: self._position(rows, across, self.axes[across].column)}
            if mark.kind in ("band", "error"):
                fields |= self._interval(mark, rows, along, str(column))
            else:
                fields[along] = self._position(rows, along, str(column))
            if mark.kind == "bar" and mark.extra:
                fields[f"{across}2"] = self._position(rows, across, mark.extra)
        series = [mark.label] if mark.label else []
        split = self.by is not None and self.by.column in rows and mark.style is None
        if self.by is not None and split:
            series = [as_label(value) for value in in_order(column_of(rows, self.by.column))]
        elif self.by is not None and mark.style is None and mark.data is None:
            column_of(rows, self.by.column)  # names the columns that there are
        return Placed(mark, rows, along, fields, series, split)

    def _level_rows(self, rows: pd.DataFrame, at: str | float) -> pd.DataFrame:
        if not isinstance(at, str):
            return pd.DataFrame({"level": [at]})
        choosers = [*self.sheet.controls, self.sheet.panels]
        keys = [chooser.column for chooser in choosers if chooser and chooser.column in rows]
        return rows[keys].assign(level=column_of(rows, at)).drop_duplicates()

    def _position(self, rows: pd.DataFrame, axis: str, column: str) -> str:
        values = column_of(rows, column)
        if self.axes[axis].log:
            values = values.where(values > _TINY)
        return self.sheet.store(rows, column, values)

    def _interval(self, mark: Mark, rows: pd.DataFrame, along: str, around: str) -> dict[str, str]:
        usual = mark.margin is None and mark.column is None and {"low", "high"} <= set(rows)
        if ends := mark.ends or (("low", "high") if usual else None):
            low, high = (column_of(rows, end) for end in ends)
        else:
            margin = mark.margin or "margin"
            ends = (f"{around} - {margin}", f"{around} + {margin}")
            low = column_of(rows, around) - column_of(rows, margin)
            high = column_of(rows, around) + column_of(rows, margin)
        if self.axes[along].log:  # an interval that reaches 0 runs to the bottom of the axis
            high = high.where(high > _TINY)
            drawn = [low, high, *([column_of(rows, around)] if around in rows else [])]
            values = pd.concat(drawn)
            low = low.mask(low <= _TINY, values[values > _TINY].min())
        return {
            along: self.sheet.store(rows, ends[0], low),
            f"{along}2": self.sheet.store(rows, ends[1], high),
        }

    def _scale(self, name: str, placed: list[Placed]) -> dict[str, Any]:
        axis = self.axes[name]
        columns = [
            self.sheet.parts[self.sheet.part(one.rows)][field]
            for one in placed
            for channel, field in one.fields.items()
            if channel.startswith(name)
        ]
        values = pd.concat(columns or [pd.Series(dtype=float)]).dropna()
        if self.discrete[name]:
            scale = discrete_scale(axis, values, upright=name == "y")
        else:
            fixed = bool(self.sheet.controls)
            scale = numeric_scale(axis, values, zero=name == self.value_axis, fixed=fixed)
        return scale | {"title": axis.heading or None}

    def _key(self, placed: list[Placed]) -> dict[str, Style]:
        """The legend: each series' name and style."""
        given = {as_label(name): style for name, style in self.styles.items()}
        split = [name for one in placed if one.split for name in one.series]
        names = [name for name in given if name in split] + split
        for one in placed:
            if one.series and not one.split:
                names += one.series
                if one.mark.style is not None or one.mark.dash is not None:
                    given[one.series[0]] = self._own_style(one.mark)
        return styles_for(list(dict.fromkeys(names)), given)

    def _own_style(self, mark: Mark) -> Style:
        style = as_style(mark.style or self.style)
        return as_style(style._replace(dash=mark.dash or style.dash))

    def _layers(self, one: Placed) -> list[Any]:
        mark, across = one.mark, "x" if one.along == "y" else "y"
        on_axes = [] if mark.chosen else [axis.column for axis in self.axes.values()]
        base = self.sheet.shown(alt.Chart(), one.rows, ignoring=on_axes)
        if one.series:
            base = base.transform_calculate(series=self._series(one))
        position = self._encoded_position(one)
        beside = self.dodge or mark.kind == "bar"
        on_axis = self.by is not None and self.by.column == self.axes[across].column
        if beside and one.split and self.discrete[across] and not on_axis:
            offset = {"field": "series", "type": "nominal", "sort": list(self.key)}
            position[f"{across}Offset"] = offset
        base = base.encode(**position)

        shade = "bar" if self.discrete[across] else "area"
        kinds: dict[str, Any] = dict(band=shade, error="rule", level="rule", diagonal="line")
        look, encodings = self._look(one)
        if mark.kind == "text":
            encodings["text"] = f"{self.sheet.store(one.rows, str(mark.extra))}:N"
        drawn = base.encode(**encodings)
        drawn.mark = alt.MarkDef(kinds.get(mark.kind, mark.kind), **look | mark.look)
        if mark.kind in ("diagonal", "text"):
            return [drawn]
        if mark.kind == "line":  # a line has one tooltip, so unseen points give one for each row
            hover = base.mark_circle(size=120, opacity=0, clip=True)
            return [drawn, hover.encode(tooltip=self._tooltips(one))]
        if drawn.mark.type == "area":
            return [drawn]
        return [drawn.encode(tooltip=self._tooltips(one))]

    def _series(self, one: Placed) -> str:
        """A Vega expression for the series of each row."""
        if self.by is None or not one.split:
            return json.dumps(one.series[0], ensure_ascii=False)
        labels = column_of(one.rows, self.by.column).map(as_label, na_action="ignore")
        return "datum." + self.sheet.store(one.rows, f"{self.by.column} as text", labels)

    def _encoded_position(self, one: Placed) -> dict[str, Any]:
        position: dict[str, Any] = {}
        for channel, field in one.fields.items():
            position[channel] = {"field": field} | self.scales.get(channel, {})
            if channel == one.along and one.mark.kind == "bar":
                position[channel]["stack"] = None
        if one.mark.kind == "bar" and one.mark.extra:
            position[f"{one.along}2"] = alt.datum(0)
        return position

    def _look(self, one: Placed) -> tuple[dict[str, Any], dict[str, Any]]:
        """What is the same for the whole mark, and what varies by series."""
        mark, own = one.mark, self._own_style(one.mark)
        look: dict[str, Any] = {"clip": mark.kind != "text"}
        encodings = {}
        if mark.kind == "band" and not self.discrete["y"]:
            look["orient"] = "vertical" if one.along == "y" else "horizontal"
        if one.series:
            encodings["color"] = self._keyed([style.color for style in self.key.values()])
        elif mark.kind != "text" or mark.style:
            look["color"] = own.color
        if mark.kind == "point" and one.series:
            only_line = self.with_lines - self.with_points
            shapes = [_LEGEND_LINE if n in only_line else s.shape for n, s in self.key.items()]
            encodings["shape"] = self._keyed(shapes)
        elif mark.kind == "point":
            look["shape"] = own.shape
        elif mark.kind in _LINES and one.series and not (one.split and mark.dash):
            # Points already tell their series apart, and a solid line is easier to follow.
            dashes = ["solid" if n in self.with_points else s.dash for n, s in self.key.items()]
            encodings["strokeDash"] = self._keyed([DASHES[dash] for dash in dashes])
        elif mark.kind in _LINES:
            look["strokeDash"] = DASHES[own.dash]
        return look, encodings

    def _keyed(self, looks: list[Any]) -> dict[str, Any]:
        legend: dict[str, Any] = {"title": self.by.title if self.by else None}
        if self.with_points:
            legend |= {"symbolSize": 70, "symbolStrokeWidth": 1.5, "labelOffset": 7}
        elif self.with_lines:
            legend |= {"symbolType": "stroke", "symbolSize": 500, "symbolStrokeWidth": 2}
        if sum(len(name) + 6 for name in self.key) > 70:
            legend["columns"] = 3 if max(map(len, self.key)) < 22 else 2
        return {
            "field": "series",
            "type": "nominal",
            "scale": {"domain": list(self.key), "range": looks},
            "legend": legend if self.legend else None,
        }

    def _tooltips(self, one: Placed) -> list[Any]:
        lines = []
        if one.series:
            named = self.by if self.by and one.split else Axis("Series")
            heading = named.title or named.column.capitalize()
            lines.append(tooltip(named, "series", numeric=False, title=heading))
        for channel, field in one.fields.items():
            axis = self.axes[channel[0]]
            heading = axis.heading or axis.column.capitalize()
            if f"{channel[0]}2" in one.fields:
                heading += ", to" if channel.endswith("2") else ", from"
            elif channel == one.along and one.split and one.mark.label:
                heading += f" ({one.mark.label})"
            values = self.sheet.parts[self.sheet.part(one.rows)][field]
            lines.append(tooltip(axis, field, is_numeric(values), heading))
        for detail in self.details:
            if detail.column in one.rows:
                numeric = is_numeric(column_of(one.rows, detail.column))
                lines.append(tooltip(detail, self.sheet.store(one.rows, detail.column), numeric))
        return lines

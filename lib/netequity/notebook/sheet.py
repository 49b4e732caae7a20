"""The one table behind a chart, to which each of its marks adds the columns that it needs."""

import json
import re
from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..core import checks
from .axes import Axis, as_label, in_order, is_numeric
from .controls import Control, bind

PANEL_WIDTH = 250  # what a phone can show


def column_of(rows: pd.DataFrame, name: str) -> pd.Series:
    """A column as a chart holds it: finite numbers, or else text."""
    if name not in rows:
        checks.choice("column", name, map(str, rows.columns))
    values = rows[name].infer_objects()
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values.cat.rename_categories(as_label)
    if is_numeric(values):
        return values.astype(float).replace([np.inf, -np.inf], np.nan)
    return values.map(as_label, na_action="ignore")


def flat(data: pd.DataFrame) -> pd.DataFrame:
    """The same rows, with a named index as columns."""
    checks.instance("data", data, pd.DataFrame)
    named = [name for name in data.index.names if name is not None and name not in data]
    return (data.reset_index(named) if named else data).reset_index(drop=True)


class Sheet:
    """Vega-Lite splits only one table into panels, so the marks' tables are stacked as parts.

    Columns are stored under plain field names, because Vega reads dots, brackets and quotes in a
    name as syntax.
    """

    def __init__(self, controls: Sequence[Control], panels: Axis | None) -> None:
        self.controls = controls
        self.panels = panels
        self.sources: list[pd.DataFrame] = []
        self.parts: list[dict[str, pd.Series]] = []
        self.fields: dict[str, str] = {}

    def part(self, rows: pd.DataFrame) -> int:
        """The number of the part that holds these rows."""
        for number, source in enumerate(self.sources):
            if source is rows:
                return number
        self.sources.append(rows)
        self.parts.append({})
        return len(self.sources) - 1

    def store(self, rows: pd.DataFrame, name: str, values: pd.Series | None = None) -> str:
        """Keep a column of `rows`, or `values` that go with them, and return the field's name."""
        plain = re.fullmatch(r"[a-z][a-z0-9_]*", name) and name not in ("part", "panel", "series")
        field = self.fields.setdefault(name, name if plain else f"F{len(self.fields)}")
        self.parts[self.part(rows)][field] = column_of(rows, name) if values is None else values
        return field

    def everywhere(self, name: str) -> pd.Series:
        """A column's values in all the parts that have it."""
        having = [rows for rows in self.sources if name in rows] or self.sources[:1]
        return pd.concat([column_of(rows, name) for rows in having])

    def shown(self, chart: Any, rows: pd.DataFrame, ignoring: Sequence[str] = ()) -> Any:
        """Limit a layer to its own `rows`, and to those that the controls choose."""
        tests = [f"datum.part == {self.part(rows)}"] if len(self.sources) > 1 else []
        for control in self.controls:
            if control.column in rows and control.column not in ignoring:
                tests.append(self._bound(control, rows)[1])
        return chart.transform_filter(" && ".join(tests)) if tests else chart

    def chart(self, layers: list[Any], columns: int | None, **size: Any) -> Any:
        """The layers over this table, split into panels and with their controls."""
        parameters = [self._bound(control)[0] for control in self.controls]
        parts = [pd.DataFrame(part) for part in self.parts]
        if len(parts) > 1:
            parts = [part.assign(part=number) for number, part in enumerate(parts)]
        size = {name: value for name, value in size.items() if value is not None}
        if self.panels is None:
            chart = alt.layer(*layers, data=pd.concat(parts)).properties(**size)
        else:
            chart = self._in_panels(self.panels, layers, parts, columns, size)
        return chart.add_params(*parameters)

    def _bound(self, control: Control, rows: pd.DataFrame | None = None) -> tuple[Any, str]:
        values = self.everywhere(control.column)
        if rows is None:
            rows = next(source for source in self.sources if control.column in source)
        return bind(control, self.store(rows, control.column), values)

    def _in_panels(
        self,
        panels: Axis,
        layers: list[Any],
        parts: list[pd.DataFrame],
        columns: int | None,
        size: dict[str, Any],
    ) -> Any:
        values = in_order(self.everywhere(panels.column))
        number = {value: i for i, value in enumerate(values)}
        stacked = []
        for rows, part in zip(self.sources, parts, strict=True):
            if panels.column in rows:
                panel = column_of(rows, panels.column).astype(object).map(number)
                stacked.append(part.assign(panel=panel).dropna(subset="panel"))
            else:
                stacked += [part.assign(panel=i) for i in number.values()]
        columns = columns or (2 if len(values) in (1, 2, 4) else 3)
        size = {"width": PANEL_WIDTH if columns < 3 else 180, "height": 200} | size
        titles = json.dumps([_panel_title(panels, value) for value in values], ensure_ascii=False)
        header = alt.Header(labelExpr=f"{titles}[datum.value]")
        return (
            alt.layer(*layers, data=pd.concat(stacked))
            .properties(**size)
            .facet(alt.Facet("panel:O", title=None, header=header), columns=columns)
        )


def _panel_title(panels: Axis, value: Any) -> str:
    is_share = panels.format == "%" and isinstance(value, float)
    label = f"{100 * value:.4g}%" if is_share else as_label(value)
    return f"{panels.title} {label}" if panels.title else label

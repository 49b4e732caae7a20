"""What `plot` can draw: lines, points, bands, bars and reference lines.

Each function only describes a mark. All of them take these options:

data : DataFrame
    Rows to draw in place of the plot's own.
label : str
    An entry in the legend, or, if the mark is split into series, its name in the tooltip.
style : str or Style
    A name in `STYLES`, a colour, or a `Style`. The mark is then not split into series.
dash : str
    "solid", "dashed", "dotted", "dash-dot" or "long".
chosen : bool
    Draw only where a control over the plot's own x or y column stands.

Any other option goes to Altair's mark, such as ``size=100`` or ``opacity=0.5``.
"""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from .styles import Style


@dataclass(frozen=True, eq=False)
class Mark:
    kind: str
    column: str | float | None  # None stands for the plot's own column of values
    look: dict[str, Any]
    data: pd.DataFrame | None = None
    label: str | None = None
    style: Style | str | None = None
    dash: str | None = None
    chosen: bool = False
    ends: tuple[str, str] | None = None
    margin: str | None = None
    along: str | None = None  # "x" or "y", if not the plot's axis of values
    extra: str | None = None  # the column of a text's words, or of a bar's far edge


_OWN = set(Mark.__dataclass_fields__)


def _mark(kind: str, column: Any, options: dict[str, Any], **defaults: Any) -> Mark:
    options = defaults | options
    look = {name: value for name, value in options.items() if name not in _OWN}
    return Mark(kind, column, look, **{name: options[name] for name in options.keys() & _OWN})


def line(column: str | None = None, *, steps: bool = False, **options: Any) -> Mark:
    """A line through the plot's values, or another `column`. With `steps`, a CCDF's staircase."""
    if steps:
        options["interpolate"] = "step-before"
    return _mark("line", column, options, strokeWidth=2)


def points(column: str | None = None, **options: Any) -> Mark:
    """A point at each of the plot's values, or of another `column`."""
    return _mark("point", column, options, filled=True, size=55, opacity=1)


def ticks(column: str | None = None, **options: Any) -> Mark:
    """A short stroke across each category, at a value to compare with."""
    return _mark("tick", column, options, thickness=2, size=24, opacity=1)


def bars(column: str | None = None, *, until: str | None = None, **options: Any) -> Mark:
    """A bar for each category. In a histogram, each bar runs from x to the column `until`."""
    return _mark("bar", column, options, extra=until, opacity=0.65)


def band(low: str | None = None, high: str | None = None, **options: Any) -> Mark:
    """Shading between two columns.

    Without them, the columns are "low" and "high" if the data has both, and otherwise the values
    plus and minus "margin". The options `margin` and `around` name other columns for those two.
    """
    return _interval("band", low, high, options, opacity=0.22)


def error_bars(low: str | None = None, high: str | None = None, **options: Any) -> Mark:
    """A stroke over each interval, given as for `band`. ``along="x"`` lays the strokes flat."""
    return _interval("error", low, high, options, strokeWidth=1.2)


def level(at: float | str, **options: Any) -> Mark:
    """A dotted reference line at a value, or at a column's. ``along="x"`` makes it upright."""
    return _mark("level", at, options, style="neutral", strokeWidth=1.5)


def diagonal(slope: float = 1, **options: Any) -> Mark:
    """A dotted reference line, y = `slope` × x."""
    return _mark("diagonal", slope, options, style="neutral", strokeWidth=1.5)


def text(words: str, column: str | None = None, **options: Any) -> Mark:
    """The column `words`, written just above each of the plot's values, or of another `column`."""
    return _mark("text", column, options, extra=words, dy=-10, fontSize=11)


def _interval(
    kind: str, low: str | None, high: str | None, options: dict[str, Any], **defaults: Any
) -> Mark:
    if (low is None) != (high is None):
        raise ValueError(f"low and high must be given together, not as {low!r} and {high!r}")
    ends = None if low is None else (low, high)
    return _mark(kind, options.pop("around", None), options, ends=ends, **defaults)

"""A table of cells: its columns by name, and their numbers and dates."""

import re
import warnings
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from ..core.labels import listed, text

COMMENT = re.compile(r"[#%]+(\s|$)|```")  # so that #metoo and C# stay ordinary ids


def key(name: Any) -> str:
    """A column's name without case, spaces or a comment mark."""
    return re.sub(r"[\s_]", "", text(name)).lstrip("#").casefold()


@dataclass(frozen=True)
class Table:
    """Cells whose index is their line in the file. Until `headed`, a file's header is one row."""

    origin: str
    cells: pd.DataFrame
    names: list[str] = field(default_factory=list)
    at: dict[str, Any] = field(default_factory=dict)  # each role's column, or None
    sep: str = ","
    skipped: int = 0
    is_file: bool = True

    def headed(self, header: bool) -> "Table":
        """Name the columns from the first row, or else number them from 1."""
        if not self.is_file:
            return self
        names = [text(cell) for cell in self.cells.iloc[0]]
        if not header:
            names = [str(i + 1) for i in range(len(names) - 1)] + [""]
        elif self.sep == " " and names[0] == "#":
            names = [*names[1:], ""]
        table = replace(self, cells=self.cells.iloc[int(header) :], names=names)
        for row in np.flatnonzero(table.cells.iloc[:, -1].to_numpy(bool)):  # the spare column
            if not COMMENT.match(table.cells.iat[row, 0]):
                table.fail(row, "there are more cells than in the first row")
        return table

    def find(self, option: str, given: Any, usual: tuple[str, ...] = ()) -> int | None:
        """The position of the column that `option` names, or of the one with a usual name."""
        wanted = usual if given is None else (key(given),) if given != "" else ()
        found = [i for i, name in enumerate(self.names) if key(name) in wanted]
        if len(found) > 1:
            choices = listed(self.names[i] for i in found)
            raise ValueError(f"{self.origin}: {option} could be any of {choices}; set {option}")
        if not found and given not in (None, ""):
            raise ValueError(
                f"{option} is {given!r}, but the columns of {self.origin} are "
                f"{listed(filter(None, self.names))}"
            )
        return found[0] if found else None

    def column(self, role: str, dtype: type | None = None) -> np.ndarray:
        return self.cells.iloc[:, self.at[role]].to_numpy(dtype)

    def fail(self, row: Any, cause: str) -> NoReturn:
        cells = ", ".join(text(cell) for cell in self.cells.iloc[row]).rstrip(", ")
        raise ValueError(f"{self.origin}, row {self.cells.index[row]} ({cells!r:.100}): {cause}")

    def refuse(self, bad: np.ndarray, cause: str) -> None:
        if bad.any():
            self.fail(bad.argmax(), cause)

    def numbers(self, role: str, decimal: str | None) -> np.ndarray:
        """A column as floats, with NaN for whatever is not a number."""
        if self.column(role).dtype.kind in "biuf":
            return self.column(role).astype(float)
        cells = texts(self.column(role))
        lines = "\0".join(cells)
        if " " in lines:  # as in 1 234,5
            lines = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", lines)
            cells = lines.split("\0")
        usual, unusual = ",." if self.sep == ";" else ".,"
        if decimal is None:
            decimal = usual
            if _misplaced(unusual, lines):
                decimal = unusual
            elif unusual in lines and not _misplaced(usual, lines):
                self.refuse(
                    np.array([unusual in cell for cell in cells]),
                    f"{unusual!r} could mark decimals or thousands; set decimal to '.' or ','",
                )
        thousands = "," if decimal == "." else "."
        if "," in lines or thousands in lines:
            if _misplaced(thousands, lines):
                cells = ["" if _misplaced(thousands, cell) else cell for cell in cells]
                lines = "\0".join(cells)
            cells = lines.replace(thousands, "").replace(",", ".").split("\0")
        try:
            return np.array(cells, object).astype(float)
        except ValueError:
            return pd.to_numeric(np.array(cells, object), errors="coerce").astype(float)

    def times(self, role: str, decimal: str | None, date_format: str | None) -> np.ndarray:
        """A column as numbers or dates, with NaN or NaT for empty cells."""
        column = self.cells.iloc[:, self.at[role]]
        if column.dtype.kind == "M":
            return pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy()
        first = next(filter(None, map(text, column)), "0")
        if date_format is None and re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", first, re.I):
            times = self.numbers(role, decimal)
            bad = ~np.isfinite(times)
            bad[bad] = [text(cell) not in ("", "NA") for cell in column[bad]]
            self.refuse(bad, "the time is not a number, as the first one is")
            return times
        code, spellings = pd.factorize(column.to_numpy(), use_na_sentinel=False)
        cells = np.array(texts(spellings), object)
        with warnings.catch_warnings(action="ignore"):  # pandas warns of the order that it tries
            guesses = {guess_datetime_format(first, dayfirst) for dayfirst in (False, True)}
        formats = sorted(form for form in guesses if form) or ["%Y-%m-%d"]
        if date_format or re.match(r"\d{4}\D", first):
            formats = [date_format or "ISO8601"]
        elif re.search(r"%[bB].*%Y", formats[0]):  # a month's name leaves no doubt
            formats = ["mixed"]
        readings = [pd.to_datetime(cells, format=f, utc=True, errors="coerce") for f in formats]
        best, *others = sorted(readings, key=lambda dates: dates.isna().sum())
        bad = best.isna() & (cells != "") & (cells != "NA")
        self.refuse(
            bad[code], "the date cannot be read; set date_format, for example to '%d/%m/%y'"
        )
        if others and others[0].isna().sum() == best.isna().sum():
            cause = f"the day or the month could come first; set date_format to {formats[0]!r} or "
            self.refuse(((best != others[0]) & best.notna())[code], cause + repr(formats[1]))
        return best.tz_localize(None).to_numpy()[code]


def texts(cells: np.ndarray) -> list[str]:
    """`text` of each cell, several times faster where all are plain."""
    plain = pd.api.types.infer_dtype(cells, skipna=False) == "string" and "".join(cells).isascii()
    return list(map(str.strip if plain else text, cells.tolist()))


def _misplaced(mark: str, lines: str) -> bool:
    """Whether `mark` occurs anywhere other than between groups of thousands."""
    pattern = rf"\{mark}(?!\d{{3}}(?!\d))|(?:(?<!\d)0|\d{{4}}|(?<!\d))\{mark}"
    return mark in lines and re.search(pattern, lines) is not None

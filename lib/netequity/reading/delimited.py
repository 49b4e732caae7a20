"""The cells of delimited text, exactly as they are written. pandas does the parsing."""

import csv
from typing import IO

import numpy as np
import pandas as pd

_WORD = 8  # bytes in a 64-bit integer
_MOST_ROW_BYTES = 512  # for a row of cells that are all as wide as the longest line


def line_lengths(data: bytes) -> np.ndarray:
    """The bytes in each line."""
    newline = ord("\n" if b"\n" in data else "\r")
    breaks = np.flatnonzero(np.frombuffer(data, np.uint8)[:-1] == newline)
    return np.diff(breaks, prepend=0, append=len(data))


def read_cells(
    file: IO[str], lengths: np.ndarray, sep: str, width: int, quotes: bool | None, compact: bool
) -> pd.DataFrame:
    """The rest of `file`, whose lines have these `lengths`, as `width` columns of text.

    Most of pandas' time goes into making a Python string of each cell, though a list of links
    repeats the same ids. A `compact` table is read as bytes, and makes one string for each id.
    """
    start = file.tell()

    def read(dtype: str) -> pd.DataFrame:
        file.seek(start)
        return pd.read_csv(
            file,
            sep=r"\s+" if sep == " " else sep,
            names=range(width),
            dtype=dtype,
            quoting=csv.QUOTE_NONE if quotes is False else csv.QUOTE_MINIMAL,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )

    room = (lengths.max() // _WORD + 1) * _WORD
    if compact and room * width <= _MOST_ROW_BYTES:
        grid = read(f"S{room}")
        if len(grid) == len(lengths):  # no cell spans lines, so none was cut short
            return pd.DataFrame({i: _as_category(np.asarray(grid[i], f"S{room}")) for i in grid})
    return read("object")


def swallowed_rows(grid: pd.DataFrame, sep: str) -> np.ndarray:
    """Whether each row has a cell of several lines, one of which looks like a row of the table.

    That is what two stray quotation marks make of the rows between them.
    """
    values = [set(grid[i]) - {""} for i in grid]

    def holds_a_row(cell: str, column: int) -> bool:
        first, *others = (line.split(sep) for line in cell.split("\n"))
        rows = [[""] * column + first, *others] if others else []
        return any(
            piece.strip() in values[i]
            for row in rows
            if max(column, 1) < len(row) <= len(values)
            for i, piece in enumerate(row)
            if i != column
        )

    found = np.zeros(len(grid), bool)
    for i in grid:
        suspects = [cell for cell in values[i] if "\n" in cell and holds_a_row(cell, i)]
        found |= grid[i].isin(suspects).to_numpy()
    return found


def _as_category(cells: np.ndarray) -> pd.Categorical:
    """Cells of bytes as text. They are grouped as integers, which is far faster."""
    words = [word for word in cells.view(np.uint64).reshape(len(cells), -1).T if word.any()]
    if not words:
        return pd.Categorical.from_codes(np.zeros(len(cells), np.int8), pd.Index([""], object))
    code = pd.Series(0, range(len(cells))).groupby(words, sort=False).ngroup().to_numpy()
    example = np.zeros(code.max() + 1, int)
    example[code] = np.arange(len(cells))
    names = list(map(bytes.decode, cells[example].tolist()))
    return pd.Categorical.from_codes(code, pd.Index(names, object))

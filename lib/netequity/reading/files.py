"""Open a text file, a workbook or a DataFrame as a table, and a GraphML or GEXF file as two.

The line that holds the expected column names settles both where a table starts and its separator.
pandas' own `sep=None` guesses wrongly when a title, a comment or an empty row comes first.
"""

import csv
import zipfile
from collections import Counter
from collections.abc import Callable
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import ParseError

import pandas as pd

from ..core.labels import listed, text
from .tables import COMMENT, Table, key

Source: TypeAlias = str | PathLike[str] | pd.DataFrame
Score: TypeAlias = Callable[[set[str]], int]  # how well a row's cells fit as the columns' names
_Row: TypeAlias = tuple[int, str, list[str]]  # a line's number, a separator, and the cells it gives

_SEPARATORS = "\t;,| "
_HEAD = 100  # the header must be among this many lines


def read_table(source: Source, role: str, score: Score, encoding: str, option: str) -> Table:
    """Read from the line whose cells have the best `score` as names, or else the first full one."""
    if isinstance(source, pd.DataFrame):
        if source.index.name is not None or source.index.dtype.kind not in "iu":
            source = source.reset_index(drop=source.index.name in source.columns)
        names = [text(name) for name in source.columns]
        return Table(f"the {role} table", source, names, is_file=False)
    path = Path(source)
    try:
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            return _workbook(path, score)
        return _text_file(path, score, encoding)
    except (UnicodeError, LookupError):
        raise ValueError(
            f"{path.name} is not text in the encoding {encoding!r}; set "
            f"{option}, for example to 'cp1252' (Excel's CSV) or 'utf-16' (its Unicode text)"
        ) from None
    except (pd.errors.ParserError, csv.Error, zipfile.BadZipFile) as error:
        raise ValueError(f"{path.name} is not one table: {str(error).strip()}") from None


def _text_file(path: Path, score: Score, encoding: str) -> Table:
    with path.open(encoding=encoding) as file:
        head = [row.strip("\ufeff\n") for row in islice(file, _HEAD)]
        if "\0" in "".join(head):
            raise UnicodeError
        rows = [
            (line, sep, next(csv.reader([row], delimiter=sep, skipinitialspace=True)))
            for sep in _SEPARATORS
            for line, row in enumerate(head)
        ]
        start, sep, first = _header(path.name, rows, score)
        file.seek(0)
        skipped = sum(bool(file.readline().strip(_SEPARATORS + "\n")) for _ in range(start))
        cells = pd.read_csv(
            file,
            sep=r"\s+" if sep == " " else sep,
            names=range(len(list(filter(None, first)) if sep == " " else first) + 1),
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    cells.index += start + 1
    return Table(path.name, cells, sep=sep, skipped=skipped)


def _workbook(path: Path, score: Score) -> Table:
    sheets = pd.read_excel(
        path, None, header=None, dtype=object, na_filter=False, engine="openpyxl"
    )
    grids = [sheet.map(text).astype(object) for sheet in sheets.values() if sheet.shape[1] > 1]
    named = [g for g in grids if any(score(set(map(key, row))) for row in g[:_HEAD].to_numpy())]
    if len(named or grids) != 1:
        raise ValueError(f"{path.name} must have one sheet with this table, among {listed(sheets)}")
    [cells] = named or grids
    rows = [(line, ",", list(row)) for line, row in enumerate(cells[:_HEAD].to_numpy())]
    start = _header(path.name, rows, score)[0]
    cells[cells.shape[1]] = ""
    cells.index += 1
    return Table(path.name, cells[start:], skipped=int((cells[:start] != "").any(axis=1).sum()))


def _header(origin: str, rows: list[_Row], score: Score) -> _Row:
    def merit(row: _Row) -> tuple[int, bool, bool]:
        _, sep, cells = row
        usual = 2 * splits[sep] > max(splits.values())
        return score(set(map(key, cells)) - {""}), not COMMENT.match(cells[0].lstrip()), usual

    full = [row for row in rows if sum(bool(text(cell)) for cell in row[2]) > 1]
    if not full:
        raise ValueError(f"{origin} has no row with two or more cells")
    splits = Counter(sep for _, sep, _ in full)
    return max(full, key=merit)  # the first of equals: by separator, then by line


def read_graph(path: Path, directed: bool | None) -> tuple[pd.DataFrame, pd.DataFrame, bool]:
    """The edges and nodes of a GraphML or GEXF file as tables, and whether it is directed."""
    import networkx as nx

    try:
        graph = (nx.read_gexf if path.suffix.lower() == ".gexf" else nx.read_graphml)(path)
    except (ParseError, nx.NetworkXError, KeyError) as error:
        raise ValueError(f"{path.name} cannot be read as {path.suffix[1:]}: {error}") from None
    if directed and not graph.is_directed():
        raise ValueError(f"directed is True, but {path.name} holds an undirected network")
    node, edge = (graph.graph.get(f"{part}_default", {}) for part in ("node", "edge"))
    links = [edge | data | {"source": u, "target": v} for u, v, data in graph.edges(data=True)]
    people = [node | data | {"id": u} for u, data in graph.nodes(data=True)]
    edges = pd.DataFrame(links or {"source": [], "target": []}).fillna({"weight": 1})
    nodes = pd.DataFrame(people or {"id": []})
    return edges, nodes, graph.is_directed() and directed is not False

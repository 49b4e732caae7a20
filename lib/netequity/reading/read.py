"""Read a network from an edge list and a node table, or from GraphML or GEXF."""

from collections import Counter
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..core import checks
from ..core.assemble import assemble
from ..core.labels import NO_LABEL, folded, grouped, listed, text
from ..core.network import Network
from .files import Source, read_graph, read_table
from .tables import COMMENT, Table, key, texts

_ENDS = [("source", "target"), ("from", "to"), ("src", "dst"), ("fromnodeid", "tonodeid"),
         ("sender", "recipient"), ("sender", "receiver"), ("caller", "callee")]  # fmt: skip
_ID = ("id", "nodeid", "node")
_HEADER_OR_DATA = (
    "this could be a header or an edge; set header to True or False, or delete a title"
)
_USUAL = {
    "weight": ("weight", "weights"),
    "time": ("time", "timestamp", "date", "datetime", "year"),
    "kind": ("kind", "type", "interaction"),
}


def read_network(
    edges: Source,
    nodes: Source | None = None,
    *,
    group: str,
    focal: Any,
    directed: bool | None = None,
    source_column: str | None = None,
    target_column: str | None = None,
    weight: str | None = None,
    time: str | None = None,
    kind: str | None = None,
    node_id: str | None = None,
    node_time: str | None = None,
    profiles: list[str] | None = None,
    unknown: list[str] | None = None,
    header: bool | None = None,
    node_header: bool = True,
    encoding: str = "utf-8",
    node_encoding: str | None = None,
    decimal: str | None = None,
    date_format: str | None = None,
) -> Network:
    """Read a network from an edge list and a node table, or from one GraphML or GEXF file.

    Ids are text, so 007 and 7 differ. Repeated edges add up as weight, and isolated nodes stay.
    The result's `summary` counts what was merged, dropped, left unlabelled or not read. An
    ambiguous file raises a ValueError that names the option that settles it.

    Parameters
    ----------
    edges, nodes : path or DataFrame
        Workbooks (xlsx), or text separated by commas, semicolons, tabs, bars or spaces.
    group, focal : str
        The column of labels, and the label to set against the rest, in any letter case.
    directed : bool, optional
        Whether a row means that its source endorses its target. By default it does not, unless
        the file itself says so.
    source_column, target_column, node_id : str, optional
        Columns, if they are neither source and target, from and to, or id, nor the first ones.
    weight, time, kind, node_time : str, optional
        Columns, if they are not called weight; time, timestamp, date or year; kind, type or
        interaction; and, in the node table, time, arrival or joined. "" ignores a column.
    profiles : list of str, optional
        Columns of the node table to keep as features.
    unknown : list of str, optional
        Labels that, like an empty cell, mean "not known". By default NA, N/A, #N/A, NaN, null,
        unknown, ? and -.
    header, node_header : bool, optional
        Whether the first row names the columns. If not, they are called "1", "2" and so on.
    encoding, node_encoding, decimal, date_format : str, optional
        Such as "cp1252", "," and "%d/%m/%Y". `encoding` serves both files unless the node table
        has its own.

    Examples
    --------
    >>> links = pd.DataFrame({"from": ["Ann", "Bo", "Bo"], "to": ["Bo", "Ann", "Cy"]})
    >>> people = pd.DataFrame({"id": ["Ann", "Bo", "Cy"], "gender": ["F", "M", "M"]})
    >>> net = read_network(links, people, group="gender", focal="F")
    >>> net, net.summary["rows merged"]
    (<Network: 3 nodes (1 F, 0 unknown), 2 edges>, 1)
    """
    if decimal is not None:
        checks.choice("decimal", decimal, ".,")
    for name, given in (("edges", edges), ("nodes", "" if nodes is None else nodes)):
        if not isinstance(given, str | PathLike | pd.DataFrame):
            raise ValueError(f"{name} must be a path or a DataFrame, not a {type(given).__name__}")
    in_graph: list[str] = []
    if not isinstance(edges, pd.DataFrame) and Path(edges).suffix.lower() in (".graphml", ".gexf"):
        edges, attributes, directed = read_graph(Path(edges), directed)
        nodes, in_graph = attributes if nodes is None else nodes, list(attributes["id"])
        source_column, target_column = "source", "target"
    if nodes is None:
        raise ValueError(f"nodes must be a table with the column {group!r}, not None")
    profiles = [profiles] if isinstance(profiles, str) else profiles or []
    node_as = dict(group=group, id=node_id, time=node_time, profiles=profiles)
    edge_as = dict(source=source_column, target=target_column, weight=weight, time=time, kind=kind)

    people = _open_nodes(nodes, node_as, node_header, encoding, node_encoding)
    links, doubt = _open_edges(edges, people, edge_as, header, encoding)
    links, ends_guessed = _edge_columns(links, edge_as)

    people, links, ids, person, ends = _number_nodes(people, links, in_graph)
    _check_ids(people, links, ids, person, ends, doubt, ends_guessed)
    row = _row_of_each_node(people, person, len(ids))
    labelled = pd.Series(people.column("group", object), dtype=object).reindex(row).to_numpy()
    groups, pooled = grouped(labelled, focal, unknown)

    fields = _edge_fields(links, directed, decimal, date_format)
    if people.at["time"] is not None:
        arrivals = pd.Series(people.times("time", decimal, date_format))
        if fields.get("time", arrivals).dtype.kind != arrivals.dtype.kind:
            people.fail(0, "one table has dates and the other numbers; set node_time or time to ''")
        fields["node_time"] = arrivals.groupby(person).min().reindex(range(len(ids))).to_numpy()
    if profiles:
        features = {name: _feature(people, f"profile {name}", decimal) for name in profiles}
        fields["profiles"] = pd.DataFrame(features).reindex(row).reset_index(drop=True)
    summary = pooled | _summary(people, links, row, doubt is not None)
    return assemble(ends, names=ids, summary=summary, **groups, **fields)


def _open_nodes(
    nodes: Source, given_as: dict[str, Any], header: bool, shared: str, own: str | None
) -> Table:
    """The node table with its roles, read in its `own` encoding or else the `shared` one."""
    group, node_id = given_as["group"], given_as["id"]

    def score(names: set[str]) -> int:
        return header and key(group) in names and 1 + len(names & {*_ID, key(node_id)})

    option = "node_encoding" if own else "encoding (or node_encoding, for this file alone)"
    people = read_table(nodes, "node", score, own or shared, option).headed(header)
    try:
        at = {"group": people.find("group", group or "?")}
    except ValueError as error:
        hint = "; if that row is not a header, set node_header to False and group to a number"
        raise ValueError(f"{error}{hint * (header and people.is_file)}") from None
    at["time"] = people.find("node_time", given_as["time"], ("time", "arrival", "joined"))
    at |= {f"profile {name}": people.find("profiles", name or "?") for name in given_as["profiles"]}
    at["id"] = people.find("node_id", node_id, _ID[:1])
    if at["id"] is None:
        at["id"] = people.find("node_id", None, _ID)
    return _with_roles(people, at, ["id"], "node_id")


def _open_edges(
    edges: Source, people: Table, given_as: dict[str, Any], header: bool | None, encoding: str
) -> tuple[Table, Table | None]:
    """The edge table, and the same with its first row if the ids must confirm that as a header."""
    named = {key(given_as["source"]), key(given_as["target"])} - {""}

    def names_ends(names: set[str]) -> bool:
        return header is not False and any(map(names.issuperset, [named] if named else _ENDS))

    links = read_table(edges, "edge", names_ends, encoding, "encoding")
    if header is not None or not links.is_file:
        return links.headed(bool(header)), None
    first = [cell for cell in map(text, links.cells.iloc[0]) if cell]
    keys = set(map(key, first))
    if names_ends(keys):
        return links.headed(True), None
    known = set(first).intersection(texts(people.column("id")))
    if set(first[:2]) <= known:
        return links.headed(False), None
    if known or not any(character.isalpha() for character in first[0] + first[1]):
        links.fail(0, _HEADER_OR_DATA)
    expected = {name for role, usual in _USUAL.items() for name in (*usual, key(given_as[role]))}
    return links.headed(True), None if (keys & expected) - {""} else links


def _edge_columns(links: Table, given_as: dict[str, Any]) -> tuple[Table, bool]:
    """The table with its roles, and whether an end had neither an option nor a usual name."""
    at = {role: links.find(role, given_as[role], usual) for role, usual in _USUAL.items()}
    keys = set(map(key, links.names))
    source, target = next(filter(keys.issuperset, _ENDS), _ENDS[0])
    at["source"] = links.find("source_column", given_as["source"], (source,))
    at["target"] = links.find("target_column", given_as["target"], (target,))
    guessed = None in (at["source"], at["target"])
    return _with_roles(links, at, ["source", "target"], "source_column and target_column"), guessed


def _with_roles(table: Table, at: dict[str, Any], id_roles: list[str], option: str) -> Table:
    """Give ids that lack a column the first ones not taken. Row numbers are the last resort."""
    free = [i for i in range(len(table.names)) if i not in at.values()]
    free.sort(key=lambda i: key(table.names[i]) in ("", "id", "unnamed:0"))
    at = at | {role: free.pop(0) for role in id_roles if at[role] is None and free}
    if len({at[role] for role in id_roles} - {None}) < len(id_roles):
        raise ValueError(f"{table.origin} has no columns left for ids; set {option}")
    return replace(table, at=at)


def _number_nodes(
    people: Table, links: Table, in_graph: list[str]
) -> tuple[Table, Table, np.ndarray, np.ndarray, np.ndarray]:
    """Both tables' rows of data, all ids, each node row's node, and each link's two nodes."""
    columns = [people.column("id"), links.column("source"), links.column("target")]
    codes, ids = _distinct(np.concatenate([*columns, np.array(in_graph, object)], dtype=object))
    person, *ends, extra = np.split(codes, np.cumsum([len(column) for column in columns]))
    people, [person] = _data_rows(people, ["id"], [person], ids)
    links, ends = _data_rows(links, ["source", "target"], ends, ids)
    used = np.zeros(len(ids), bool)  # the cells of dropped rows were numbered too
    used[person] = used[ends[0]] = used[ends[1]] = used[extra] = True
    place = np.cumsum(used, dtype=np.int32) - 1
    return people, links, ids[used], place[person], place[np.column_stack(ends)]


def _distinct(cells: np.ndarray, any_case: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct cells. Tidying each spelling once, not each cell, makes this fast."""
    codes, spellings = pd.factorize(cells)
    tidy = np.array(texts(spellings) + [""] * int((codes < 0).any()), object)
    if not any_case and np.array_equal(tidy, spellings):
        return codes, tidy
    again = pd.factorize(np.array([*map(folded, tidy)], object) if any_case else tidy)[0]
    return again[codes], tidy[np.unique(again, return_index=True)[1]]


def _data_rows(
    table: Table, id_roles: list[str], codes: list[np.ndarray], ids: np.ndarray
) -> tuple[Table, list[np.ndarray]]:
    """Drop empty rows, comments and repeats of the header, and refuse rows with a broken id."""
    at = [table.at[role] for role in id_roles]
    odd = np.array([not name or name[0] in "#%`" or "\n" in name for name in ids], bool)
    suspect = odd[codes[0]] | odd[codes[-1]] | (ids == table.names[at[0]])[codes[0]]
    keep, skipped = np.ones(len(suspect), bool), table.skipped
    for row, cells in zip(np.flatnonzero(suspect), table.cells[suspect].to_numpy(), strict=True):
        tidy = [text(cell) for cell in cells]
        if not any(tidy) or tidy == table.names or (table.is_file and COMMENT.match(tidy[0])):
            keep[row], skipped = False, skipped + any(tidy)
        elif not all(tidy[i] and "\n" not in tidy[i] for i in at):
            table.fail(row, "an id is missing, or a stray quotation mark joins several lines")
    if keep.all():  # spares a copy of a large table
        return table, codes
    return replace(table, cells=table.cells[keep], skipped=skipped), [code[keep] for code in codes]


def _check_ids(
    people: Table,
    links: Table,
    ids: np.ndarray,
    person: np.ndarray,
    ends: np.ndarray,
    doubt: Table | None,
    ends_guessed: bool,
) -> None:
    """Refuse a row of totals, a header that could be an edge, and ends that match no node."""
    if len(person) and folded(ids[person[-1]]) == "total" and person[-1] not in ends:
        people.fail(-1, "this looks like a row of totals, not a node; delete it")
    in_table = np.bincount(person, minlength=len(ids)) > 0
    if doubt is not None and not all(name.isdigit() for name in ids[~in_table]):
        doubt.fail(0, _HEADER_OR_DATA)
    matched = [in_table[end].any() for end in ends.T]
    if len(ends) and not (all if ends_guessed else any)(matched):  # a guess has more to prove
        column = links.at["target" if matched[0] else "source"] + 1
        links.fail(
            0,
            f"no id in column {column} is in {people.origin}, which has "
            f"{listed(ids[person[:3]]) or 'none'}; set source_column, target_column or node_id",
        )


def _row_of_each_node(people: Table, person: np.ndarray, n_nodes: int) -> np.ndarray:
    """Each node's first row, with a label if any has one, or -1. Refuse conflicting labels."""
    code, labels = _distinct(people.column("group"), any_case=True)
    blank = (labels == "")[code]
    best = pd.Series(blank).groupby(person).idxmin()
    rows = best.reindex(range(n_nodes), fill_value=-1).to_numpy(int)
    first = rows[person]
    for row in np.flatnonzero(~blank & (code != code[first])):
        earlier = f"{labels[code[first[row]]]!r} in row {people.cells.index[first[row]]}"
        people.fail(row, f"this node's label conflicts with {earlier}")
    return rows


def _edge_fields(
    links: Table, directed: bool | None, decimal: str | None, date_format: str | None
) -> dict[str, Any]:
    """The links' weights, times, kinds and direction, as `assemble` takes them."""
    fields: dict[str, Any] = {}
    if links.at["weight"] is not None:
        weights = fields["weight"] = links.numbers("weight", decimal)
        links.refuse(~(np.isfinite(weights) & (weights >= 0)), "weight must be a number, 0 or more")
    if links.at["time"] is not None and len(links.cells):
        fields["time"] = links.times("time", decimal, date_format)
        links.refuse(pd.isna(fields["time"]), "the time is missing; set time to '' to ignore times")
    if links.at["kind"] is not None:
        code, kinds = _distinct(links.column("kind"), any_case=True)
        if [name.lower() for name in kinds] in (["directed"], ["undirected"]):  # as Gephi writes
            directed = kinds[0].lower() == "directed" if directed is None else directed
        else:
            fields["kind"] = np.where(kinds == "", "untyped", kinds)[code]
    return fields | {"directed": bool(directed)}


def _feature(people: Table, role: str, decimal: str | None) -> pd.Series:
    """A profile column: numbers if most filled cells are, and otherwise text."""
    cells = pd.Series([text(cell) or None for cell in people.column(role)])
    filled = (cells.notna() & ~cells.map(folded).isin([*map(folded, NO_LABEL)])).to_numpy()
    numbers = people.numbers(role, decimal)
    if np.isfinite(numbers).sum() <= filled.sum() / 2:
        return cells
    people.refuse(filled & ~np.isfinite(numbers), "this profile column mixes numbers and text")
    return pd.Series(numbers)


def _summary(people: Table, links: Table, row: np.ndarray, header_guessed: bool) -> dict[str, int]:
    """What was skipped, merged, missing or not read, where there was any."""
    counts = Counter[str]()  # both tables may come from one workbook
    for table in (people, links):
        counts[f"titles, comments and repeated headers skipped in {table.origin}"] += table.skipped
    counts[f"rows taken as the header ({listed(filter(None, links.names))})"] = int(header_guessed)
    counts["node rows merged"] = len(people.cells) - int((row >= 0).sum())
    counts["nodes missing from the node table"] = int((row < 0).sum())
    for table in (links, people):
        unread = [name for i, name in enumerate(table.names) if name and i not in table.at.values()]
        counts[f"columns of {table.origin} not read ({listed(unread)})"] += len(unread)
    return {what: count for what, count in counts.items() if count}

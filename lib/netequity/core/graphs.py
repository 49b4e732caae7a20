"""Conversion to and from networkx."""

from collections.abc import Iterable
from datetime import date
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from .assemble import assemble
from .labels import grouped, listed, text
from .network import FOCAL, OTHER, UNKNOWN, Network

_NUMBER = (int, float, Real)  # Real alone would do, but is several times slower to check


def from_networkx(
    graph: nx.Graph,
    *,
    group: str,
    focal: Any,
    weight: str | None = "weight",
    kind: str | None = "kind",
    time: str | None = "time",
    profiles: Iterable[str] = (),
    unknown: Iterable[Any] | None = None,
) -> Network:
    """See `Network.from_networkx`."""
    if not isinstance(graph, nx.Graph):
        raise ValueError(f"graph must be a networkx graph, not a {type(graph).__name__}")
    nodes = [data for _, data in graph.nodes(data=True)]
    links = sorted(graph.edges(data=True), key=_order)
    on_nodes, on_links = set().union(*nodes), set().union(*(data for *_, data in links))
    profiles = [profiles] if isinstance(profiles, str) else list(profiles)
    for option, name, present in [
        ("group", group, on_nodes), ("weight", weight, on_links), ("kind", kind, on_links),
        ("time", time, on_links | on_nodes), *(("profiles", name, on_nodes) for name in profiles),
    ]:  # fmt: skip
        if name not in {None, option, *present}:
            raise ValueError(
                f"{option} is {name!r}, but the attributes found are "
                f"{listed(sorted(present, key=str)) or 'none'}"
            )

    values = [data.get(group) for data in nodes]
    labels, summary = (graph.graph.get("focal"), graph.graph.get("others")), dict[str, int]()
    if labels[0] == focal and set(values) <= {*labels, None}:  # ours, where a group may be empty
        code = {labels[0]: FOCAL, labels[1]: OTHER, None: UNKNOWN}
        groups: dict[str, Any] = {
            "group": np.array([code[value] for value in values]),
            "labels": labels,
        }
    else:
        groups, summary = grouped(values, focal, unknown)

    position = {node: i for i, node in enumerate(graph)}
    ends, weights, kinds, times = [], [], [], []
    has_events = (time, weight) == ("time", "weight") and {time, weight} <= on_links
    for u, v, data in links:
        events = data.get("events") if has_events and isinstance(data.get("events"), list) else []
        for when, amount in events or [(data.get(time), data.get(weight, 1))]:
            if not isinstance(amount, _NUMBER) or not 0 <= float(amount) < np.inf:
                raise ValueError(f"edge {u!r}, {v!r}: weight must be 0 or more, not {amount!r}")
            if time in on_links and pd.isna(when):
                raise ValueError(f"edge {u!r}, {v!r} has no {time!r}, although other edges do")
            ends.append((position[u], position[v]))
            weights.append(amount)
            kinds.append(data.get(kind))
            times.append(when)
    pairs = np.array(ends, np.int32).reshape(-1, 2)
    numbered = all(type(node) is int and node == i for node, i in position.items())
    return assemble(
        pairs if graph.is_directed() else np.sort(pairs)[:, ::-1],  # the later node first
        directed=graph.is_directed(),
        weight=np.array(weights, float) if weight in on_links else None,
        kind=np.fromiter(map(text, kinds), object) if kind in on_links else None,
        time=_times(times) if time in on_links else None,
        node_time=_times([data.get(time) for data in nodes]) if time in on_nodes else None,
        names=None if numbered else np.fromiter(graph, object),
        profiles=_profiles(nodes, profiles, graph.graph.get("profile_width")),
        summary=summary,
        **groups,
    )


def to_networkx(net: Network) -> nx.Graph:
    """See `Network.to_networkx`."""
    types = [[nx.Graph, nx.DiGraph], [nx.MultiGraph, nx.MultiDiGraph]]
    graph = types[net.kind is not None][net.directed](focal=net.labels[0], others=net.labels[1])
    profiles = None
    if sparse.issparse(net.profiles):
        rows = net.profiles.tolil()
        profiles = [dict(zip(*row, strict=True)) for row in zip(rows.rows, rows.data, strict=True)]
        graph.graph["profile_width"] = rows.shape[1]
    elif net.profiles is not None:
        profiles = pd.DataFrame(net.profiles).to_dict("records")
    label = np.array([net.labels[1], net.labels[0], None], object)[net.group]
    ids = net.ids.tolist()
    nodes = _attributes(net.n_nodes, group=label, time=net.node_time, profile=profiles)
    graph.add_nodes_from(zip(ids, nodes, strict=True))

    order = None if net.edge_time is None else range(net.n_edges)
    links = _attributes(
        net.n_edges, weight=net.weight, kind=net.kind, time=net.edge_time, order=order
    )
    if net.events is not None:
        for edge, *event in zip(*(pd.Series(column) for column in net.events), strict=True):
            links[edge].setdefault("events", []).append(tuple(event))
    graph.add_edges_from(
        (ids[u], ids[v], data) for (u, v), data in zip(net.edges.tolist(), links, strict=True)
    )
    return graph


def _order(link: tuple) -> Any:
    """The place that `to_networkx` gave an edge. A user's own "order" may be no number."""
    order = link[2].get("order", 0)
    return order if isinstance(order, _NUMBER) else 0


def _attributes(n: int, **columns: Any) -> list[dict[str, Any]]:
    """One dict for each of `n` rows, in plain Python types and without the missing values."""
    rows: list[dict[str, Any]] = [{} for _ in range(n)]
    for name, column in columns.items():
        if column is not None:
            for row, value in zip(rows, pd.Series(column, dtype=object), strict=True):
                if value is not None:
                    row[name] = value.item() if isinstance(value, np.number) else value
    return rows


def _times(values: list[Any]) -> np.ndarray:
    if all(value is None or isinstance(value, _NUMBER) for value in values):
        return pd.Series(values).to_numpy()
    dates = pd.to_datetime(pd.Series(values), format="ISO8601", utc=True, errors="coerce")
    for value, unread in zip(values, dates.isna(), strict=True):
        if value is not None and (unread or not isinstance(value, (str, date, np.datetime64))):
            raise ValueError(
                f"times must all be numbers or all dates such as 2020-12-31, not {value!r}"
            )
    return dates.dt.tz_localize(None).to_numpy()


def _profiles(nodes: list[dict[str, Any]], names: list[str], width: int | None) -> Any:
    if names:
        return pd.DataFrame(nodes, columns=names)
    if not any(isinstance(data.get("profile"), dict) for data in nodes):
        return None
    rows = [data.get("profile", {}) for data in nodes]
    if width is None:
        return pd.DataFrame(rows)
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter((column for row in rows for column in row), np.int32)
    values = np.fromiter((value for row in rows for value in row.values()), float)
    return sparse.csr_array((values, columns, starts), shape=(len(rows), width))

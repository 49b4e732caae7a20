"""The network that every other module reads."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import checks

if TYPE_CHECKING:
    import networkx as nx

FOCAL, OTHER, UNKNOWN = 1, 0, -1


def pair_numbers(edges: np.ndarray, n_nodes: int, directed: bool = False) -> np.ndarray:
    """One number for each edge, which is the same for all edges between the same two nodes."""
    u, v = edges.T.astype(np.int64)
    return u * n_nodes + v if directed else np.minimum(u, v) * n_nodes + np.maximum(u, v)


def first_of_pair(edges: np.ndarray, n_nodes: int) -> np.ndarray:
    """Whether each edge is the first between its two nodes, in either direction."""
    first = np.zeros(len(edges), bool)
    first[np.unique(pair_numbers(edges, n_nodes), return_index=True)[1]] = True
    return first


class Events(NamedTuple):
    """The timed rows that were added up into edges: each row's edge, time and weight."""

    edge: np.ndarray
    time: np.ndarray
    weight: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Nodes in two groups, and the edges between them. No function changes a network.

    Get one from `grow`, `read_network`, `datasets.load` or `Network.from_networkx`.

    Attributes
    ----------
    edges : (E, 2) int32 array
        Node positions, in order of creation where that is known. There are no loops, and a pair
        occurs once for each `kind`. If `directed`, the row (u, v) means that u endorses v.
    group : int8 array
        1 for the minority (the focal group), 0 for the others, -1 where unknown.
    weight, kind, edge_time : array or None
        Each edge's total weight, interaction type and time of first occurrence.
    node_time : array or None
        Each node's time of arrival.
    profiles : DataFrame, sparse matrix or None
        One row of features for each node.
    labels : (str, str)
        What the focal group and the others are called.
    summary : dict
        What a reader merged, dropped or could not label, as counts.
    grown_from : int or None
        In a grown network, the size from which nodes arrived one at a time.
    """

    edges: np.ndarray
    group: np.ndarray
    directed: bool = False
    names: np.ndarray | None = None  # read through `ids`, which numbers nodes without names
    weight: np.ndarray | None = None
    kind: np.ndarray | None = None
    edge_time: np.ndarray | None = None
    node_time: np.ndarray | None = None
    events: Events | None = None
    profiles: Any = None
    labels: tuple[str, str] = ("minority", "majority")
    summary: dict[str, int] = field(default_factory=dict)
    grown_from: int | None = None

    def __post_init__(self) -> None:
        if self.grown_from is not None:
            return  # sound by construction, and a check would slow growth down
        # Compiled loops trust these arrays, and would read past their ends.
        edges, n = np.asarray(self.edges), len(self.group)
        if edges.ndim != 2 or edges.shape[1] != 2 or edges.dtype.kind not in "iu":
            raise ValueError(f"edges must be pairs of whole numbers, not {self.edges!r:.60}")
        for extreme in (edges.min(), edges.max()) if edges.size else ():
            checks.count("each end in edges", extreme, least=0, most=n - 1)
        object.__setattr__(self, "edges", edges)
        object.__setattr__(self, "group", checks.groups(self.group).astype(np.int8, copy=False))

    def __repr__(self) -> str:
        focal, unknown = (int((self.group == g).sum()) for g in (FOCAL, UNKNOWN))
        return (
            f"<Network: {self.n_nodes:,} nodes ({focal:,} {self.labels[0]}, {unknown:,} unknown), "
            f"{self.n_edges:,} {'arcs' if self.directed else 'edges'}>"
        )

    @property
    def n_nodes(self) -> int:
        """The number of nodes."""
        return len(self.group)

    @property
    def n_edges(self) -> int:
        """The number of edges or arcs."""
        return len(self.edges)

    @cached_property
    def ids(self) -> np.ndarray:
        """The id that each node was read with, or else its position."""
        return np.arange(self.n_nodes) if self.names is None else self.names

    @cached_property
    def degree(self) -> np.ndarray:
        """Each node's number of distinct partners, in either direction."""
        degree = np.zeros(self.n_nodes, np.int64)
        np.add.at(degree, self.simple().edges.ravel(), 1)  # bincount would copy the edges
        return degree

    def arcs(self) -> Any:
        """A sparse (CSR) matrix of how much each row's node endorses each column's.

        Interaction types are added up, and an undirected edge counts in both directions.
        """
        from scipy import sparse

        weight = np.ones(self.n_edges) if self.weight is None else np.asarray(self.weight, float)
        if (bad := weight[~np.isfinite(weight) | (weight < 0)]).size:
            raise ValueError(f"net must have finite weights of at least 0, but has {bad[0]}")
        matrix = sparse.csr_array((weight, tuple(self.edges.T)), shape=(self.n_nodes,) * 2)
        matrix.eliminate_zeros()
        return matrix if self.directed else matrix + matrix.T

    def simple(self) -> Network:
        """The same nodes, with one undirected, unweighted edge for each pair of partners."""
        repeats = self.directed or self.kind is not None
        net = self._with_edges(first_of_pair(self.edges, self.n_nodes)) if repeats else self
        return replace(net, directed=False, weight=None, kind=None, events=None)

    def only(self, kind: str) -> Network:
        """The same nodes, with the edges of one interaction type."""
        if self.kind is None:
            raise ValueError(f"kind is {kind!r}, but this network has no interaction types")
        checks.choice("kind", kind, sorted(set(self.kind)))
        return replace(self._with_edges(self.kind == kind), kind=None)

    def at(self, time: Any) -> Network:
        """The network as it stood at `time`, which in a grown network is a number of nodes.

        >>> import netequity as ne
        >>> ne.grow([ne.Phase(100, homophily=0.8, minority=0.2)], rng=1).at(10).n_edges
        17
        """
        if self.grown_from is not None:
            n = checks.count("time", time, self.grown_from, self.n_nodes)
            present = np.arange(self.n_nodes) < n
            return self._with_edges(np.maximum(*self.edges.T) < n)._with_nodes(present)
        if self.edge_time is None or self.node_time is None:
            raise ValueError(f"time is {time!r}, but this network has no times")
        if self.edge_time.dtype.kind == "M":
            if isinstance(time, Real):
                raise ValueError(f"time must be a date such as '2020-12-31', not {time}")
            time = np.datetime64(time)
        elif not isinstance(time, Real) or np.isnan(float(time)):
            raise ValueError(f"time must be a number, not {time!r}")
        net = self._with_edges(self.edge_time <= time)._with_nodes(self.node_time <= time)
        if net.events is None:
            return net
        past = Events(*(column[net.events.time <= time] for column in net.events))
        return replace(net, events=past, weight=np.bincount(past.edge, past.weight, net.n_edges))

    @staticmethod
    def from_networkx(graph: nx.Graph, *, group: str, focal: Any, **columns: Any) -> Network:
        """Convert a networkx graph whose nodes have the attribute `group`.

        Nodes whose value is `focal` form the minority, and all keep their ids. The attributes
        "weight", "kind" and "time" are used if present; arguments of those names choose others,
        or with None ignore them. `profiles` and `unknown` are as in `read_network`.

        >>> import networkx as nx
        >>> Network.from_networkx(nx.karate_club_graph(), group="club", focal="Officer")
        <Network: 34 nodes (17 Officer, 0 unknown), 78 edges>
        """
        from .graphs import from_networkx

        return from_networkx(graph, group=group, focal=focal, **columns)

    def to_networkx(self) -> nx.Graph:
        """Convert to a networkx graph, with each node's label in the attribute "group".

        Weights, times and profiles become attributes too, and `from_networkx` restores them.
        A network with interaction types becomes a multigraph, with an edge for each type.
        """
        from .graphs import to_networkx

        return to_networkx(self)

    def _with_edges(self, keep: np.ndarray) -> Network:
        events = self.events
        if events is not None:
            edge, time, weight = (column[keep[events.edge]] for column in events)
            events = Events((np.cumsum(keep) - 1)[edge], time, weight)
        kept = self._rows(keep, "edges", "weight", "kind", "edge_time")
        return replace(self, events=events, summary={}, **kept)

    def _with_nodes(self, keep: np.ndarray) -> Network:
        position = np.cumsum(keep, dtype=np.int32) - 1
        kept = self._rows(keep, "group", "names", "node_time", "profiles")
        if self.names is None and self.grown_from is None:
            kept["names"] = self.ids[keep]
        return replace(self, edges=position[self.edges], **kept)

    def _rows(self, keep: np.ndarray, *names: str) -> dict[str, Any]:
        columns = {name: getattr(self, name) for name in names}
        return {name: column[keep] for name, column in columns.items() if column is not None}

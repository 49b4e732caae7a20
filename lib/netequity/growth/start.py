"""A given network, as the beginning of a grown one."""

from typing import NamedTuple

import numpy as np

from ..core import checks
from ..core.network import FOCAL, UNKNOWN, Network, pair_numbers


class Start(NamedTuple):
    """All that growth needs to know of a network. Groups are numbered as in `World`."""

    edges: np.ndarray
    group: np.ndarray
    present: np.ndarray
    n_focal: int  # how many of the minorities make up the focal group


class Past(NamedTuple):
    """A start's times on the clock of a grown network, which is the number of nodes."""

    begins: int
    edge_time: np.ndarray
    departure: np.ndarray | None


NOTHING = Start(np.empty((0, 2), np.int32), np.empty(0, np.uint8), np.empty(0, bool), 1)
NO_PAST = Past(0, np.empty(0, np.int64), None)


def as_start(net: Network | None, n_groups: int, m: int, directed: bool) -> Start:
    """`net` as a start, if rules for `n_groups` with `m` links each can continue it."""
    if net is None:
        return NOTHING
    checks.instance("start", net, Network)
    edges, present = net.edges.take(_distinct_links(net, directed), axis=0), net.present
    if directed and not net.directed:
        edges[1::2] = edges[1::2, ::-1].copy()
    can_be_chosen = present if directed else net.degree > 0
    if (found := can_be_chosen.sum()) < m:
        which = "nodes" if directed else "nodes with a link"
        which += "" if present.all() else " who have not left"
        raise ValueError(f"start needs at least m = {m} {which}, and has {found}")

    codes, n_focal = 1 - net.group, 1
    if n_groups > 2:
        category = net.category
        if len(category.categories) != n_groups:
            raise ValueError(
                f"phases have {n_groups} groups, but start has {len(category.categories)} labels, "
                f"{list(category.categories)!r:.200}; give rules for each, or for the focal group "
                "and the rest"
            )
        codes = category.codes
        n_focal = int(codes[net.group == FOCAL].max(initial=0)) + 1
    group = np.where(net.group == UNKNOWN, n_groups, n_groups - 1 - codes).astype(np.uint8)
    return Start(edges, group, present, n_focal)


def past_of(net: Network, directed: bool) -> Past:
    """A grown network keeps its history. Any other is there at once, at the time of its size."""
    begins, n, rows = net.grown_from, net.n_nodes, _distinct_links(net, directed)
    departure = net.departure
    if begins is None or net.edge_time is None:
        departure = None if departure is None else np.where(net.present, np.nan, n)
        return Past(n, np.broadcast_to(n, len(rows)), departure)
    departure = None if departure is None else departure.clip(max=n)
    return Past(begins, net.edge_time[rows].clip(max=n), departure)


def ids_after(net: Network, n_nodes: int) -> np.ndarray | None:
    """The ids of `net`, if it has any, and then free ones for the newcomers."""
    if net.names is None:
        return None
    taken = set(net.names.tolist())
    free = [name for number in range(n_nodes) if (name := f"new {number + 1}") not in taken]
    return np.concatenate([net.names.astype(object), np.array(free, object)])[:n_nodes]


def _distinct_links(net: Network, directed: bool) -> np.ndarray:
    """A row of `net.edges` for each link. If `directed`, an undirected edge is two arcs."""
    rows = np.arange(net.n_edges)
    if net.kind is not None or (net.directed and not directed):
        pairs = pair_numbers(net.edges, net.n_nodes, directed and net.directed)
        rows = np.sort(np.unique(pairs, return_index=True)[1])
    return rows.repeat(2) if directed and not net.directed else rows

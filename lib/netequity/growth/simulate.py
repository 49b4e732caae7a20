"""Grow a network by preferential attachment with homophily."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from ..core import checks
from ..core.chance import Rng, states
from ..core.network import Network, trusted
from .attach import attach, found_clique, list_ends
from .phase import Phase, checked

MOST_NODES = 2**31 - 1  # positions are 32-bit


def grow(
    phases: Phase | Iterable[Phase], m: int = 2, *, start: Network | None = None, rng: Rng = None
) -> Network:
    """Grow a network through one or more phases.

    Each newcomer links to `m` distinct nodes, each chosen in proportion to its degree times h
    (same group), 1 - h (other group) or 1/2 (unknown label). If too few nodes have any weight,
    the remaining links go to the other group in proportion to degree.

    Parameters
    ----------
    phases : list of Phase
        Without `start`, the first m + 1 nodes of the first phase form a clique.
    m : int
        Links for each newcomer, from 1 to 1,000.
    start : Network, optional
        A network to continue, taken as undirected and unweighted. It is left unchanged.
    rng : int or numpy.random.Generator, optional
        The same value gives the same network.

    Examples
    --------
    >>> net = grow([Phase(2500, 0.8, 0.2), Phase(2500, 0.2, 0.8)], m=2, rng=1)
    >>> net.n_nodes, net.n_edges
    (5000, 9997)
    """
    phases = checked(phases, m, fresh=start is None)
    if extensions := [name for phase in phases for name in phase.extensions]:
        raise ValueError(f"phases must follow the paper's rules, but have {extensions[0]}")
    m = int(m)
    sizes = [phase.n for phase in phases]
    if start is None:
        node, n_old_edges = m + 1, m * (m + 1) // 2
        sizes[0] -= node
    else:
        checks.instance("start", start, Network)
        start = start.simple()
        node, n_old_edges = start.n_nodes, start.n_edges
    n_nodes, n_edges = node + sum(sizes), n_old_edges + m * sum(sizes)
    check_size(n_nodes, n_edges)

    edges, group = np.empty((n_edges, 2), np.int32), np.empty(n_nodes, np.int8)
    ends = np.empty((3, 2 * n_edges), np.int32)  # the unused two thirds are never paged in
    state = states(rng)
    if start is None:
        state = found_clique(edges, group, m, phases[0].minority, state)
    else:
        edges[:n_old_edges], group[:node] = start.edges, start.group
    tally = list_ends(edges[:n_old_edges], group[:node], ends)
    if start is not None and (linked := tally[1].sum()) < m:
        raise ValueError(f"start needs at least m = {m} nodes with a link, and has {linked}")

    for phase, size in zip(phases, sizes, strict=True):
        stop, rules = node + size, phase.rules
        while node < stop:
            node, state = attach(edges, group, ends, tally, node, stop, m, rules, np.uint64(state))
    first = 0 if start is None else start.n_nodes if start.grown_from is None else start.grown_from
    return trusted(
        edges=edges,
        group=group.astype(np.int64),
        node_time=partial(_arrivals, n_nodes, first),
        edge_time=partial(_link_times, edges, first),
        **({} if start is None else _carried_over(start, n_nodes)),
    )


def check_size(n_nodes: int, n_edges: int) -> None:
    """Refuse a network too large to grow."""
    checks.fits_in_memory(f"a network of {n_nodes:,} nodes", 16 * n_edges + 9 * n_nodes)
    checks.count("the number of nodes", n_nodes, most=MOST_NODES)


def _arrivals(n_nodes: int, first: int) -> np.ndarray:
    """Time is the number of nodes, and the `first` nodes were there together."""
    return np.arange(1, n_nodes + 1).clip(min=first)


def _link_times(edges: np.ndarray, first: int) -> np.ndarray:
    return (np.maximum(*edges.T).astype(np.int64) + 1).clip(min=first)


def _carried_over(start: Network, n_nodes: int) -> dict[str, Any]:
    """The labels and ids of `start`, with ids that are free for the newcomers."""
    names = None
    if start.names is not None:
        taken = set(start.names.tolist())
        free = [name for number in range(n_nodes) if (name := f"new {number + 1}") not in taken]
        names = np.concatenate([start.names.astype(object), np.array(free, object)])[:n_nodes]
    return {"names": names, "labels": start.labels}

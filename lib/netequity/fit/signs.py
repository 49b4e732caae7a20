"""What a network's degrees show of how it grew."""

from typing import Any

import numpy as np

from ..core.network import FOCAL, OTHER, UNKNOWN, Network
from ..growth.phase import MOST_LINKS, Phase


def minority_share(net: Network) -> float:
    """The minority's share of the labelled nodes that have a link."""
    linked = net.group[(net.degree > 0) & (net.group != UNKNOWN)]
    return float(linked.mean()) if len(linked) else 0.0


def links_made(net: Network) -> np.ndarray | None:
    """The links that each group's newcomers made, if the degrees show it, as the model's do.

    In the model a group's commonest degree is that of its newcomers, nobody has less, and those
    numbers account for all links but the founders'. Hardly any other network passes that test.
    """
    degree = np.bincount(net.edges.ravel(), minlength=net.n_nodes)
    held = np.bincount(net.edges[:, 0], minlength=net.n_nodes) if net.directed else degree
    made, explained, fewer = [], 0, 0
    for code in (FOCAL, OTHER, UNKNOWN):
        some = held[(net.group == code) & (degree > 0)]
        counts = np.bincount(some, minlength=2)
        # The fewest that is at all common: where m is large, the next degree is nearly as common.
        made.append(np.argmax(counts >= counts.max() / 2))
        explained += int(made[-1]) * len(some)
        fewer += counts[: made[-1]].sum()
    founders = max(made) + 1
    if abs(net.n_edges - explained) > founders**2 + np.sqrt(net.n_edges) / 10:
        return None
    is_grown = min(made[:2]) > 0 and fewer <= founders and (degree > 0).sum() >= 10 * founders
    return np.array(made[:2]) if is_grown and founders <= MOST_LINKS else None


def growth_like(net: Network, n: int, pair: Any) -> tuple[Phase, int]:
    """The phase and the m that give `n` nodes with the mix and the mean degrees of `net`."""
    made, share = links_made(net), minority_share(net)
    if made is None:
        mean = net.n_edges / max(1, (net.degree > 0).sum())
        return Phase(n, pair, share), int(np.clip(round(mean), 1, MOST_LINKS))
    m = int(made.max())
    return Phase(n, pair, share, activity=1 if made[0] == made[1] else tuple(made / m)), m


def grew_by_degree(net: Network, m: int) -> bool:
    """Whether as many nodes of a directed network have no supporter as in the model.

    If links go in proportion to m plus the links received, and a group receives μ a head, the
    fraction of it that receives none is (μ + m) / (μ + m + μ m).
    """
    expected = found = 0.0
    for received in _received(net, net.degree > 0):
        mean = received.mean()
        expected += len(received) * (mean + m) / (mean + m + mean * m)
        found += (received == 0).sum()
    return abs(found - expected) <= 3 * np.sqrt(expected) + 0.05 * expected


def has_hubs(net: Network) -> bool:
    """Whether the links received within a group vary more than choice by lot could make them.

    Even if the early nodes have had longer to collect them, the variance is then μ (1 + μ).
    """
    groups = _received(net, np.ones(net.n_nodes, bool))
    found = sum(len(received) * received.var() for received in groups)
    by_lot = sum(received.sum() * (1 + received.mean()) for received in groups)
    return found > 1.25 * by_lot


def _received(net: Network, counted: np.ndarray) -> list[np.ndarray]:
    received = np.bincount(net.edges[:, 1], minlength=net.n_nodes)
    return [received[counted & (net.group == code)] for code in (FOCAL, OTHER)]

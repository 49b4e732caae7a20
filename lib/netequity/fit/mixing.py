"""Homophily from the numbers of links within and between the groups, without times."""

from typing import Any

import numpy as np
import pandas as pd

from ..core.network import UNKNOWN, Network
from ..growth.phase import MOST_LINKS, Phase
from ..growth.simulate import grow
from .estimate import Estimate, Z

_RESAMPLES, _RESAMPLED_LINKS = 200, 50_000


def link_counts(net: Network) -> np.ndarray:
    """The numbers of links from each group (rows) to each group (columns), majority first."""
    source, target = net.group[net.edges.T] + 1
    return np.bincount(3 * source + target, minlength=9).reshape(3, 3)[1:, 1:]


def minority_share(net: Network) -> float:
    """The minority's share of the labelled nodes that have a link."""
    linked = net.group[(net.degree > 0) & (net.group != UNKNOWN)]
    return float(linked.mean()) if len(linked) else 0.0


def _solve(counts: np.ndarray, made: np.ndarray) -> np.ndarray:
    """Invert: links kept in the group / links made = h own / (h own + (1 - h) other)."""
    own, kept = (counts + counts.T).sum(axis=1), counts.diagonal()
    inside, outside = kept * own[::-1], np.maximum(made - kept, 0) * own
    return inside / np.where(inside + outside > 0, inside + outside, np.nan)


def by_mixing(
    net: Network, counts: np.ndarray, share: float, random: np.random.Generator
) -> list[Estimate]:
    """Each group's homophily, majority first, less the bias that regrown networks show."""

    def raw(counts: np.ndarray, share: float) -> np.ndarray:
        return _solve(counts, counts.sum() * np.array([1 - share, share]))

    first = raw(counts, share)
    m = min(links_each(net), 50)
    n = max(m + 2, min(counts.sum(), _RESAMPLED_LINKS) // m)
    phase = Phase(n, tuple(np.nan_to_num(first[::-1], nan=0.5)), share)
    copies = (grow(phase, m, rng=random) for _ in range(_RESAMPLES))
    again = pd.DataFrame([raw(link_counts(copy), copy.group.mean()) for copy in copies])
    scale = min(1, np.sqrt(n * m / counts.sum()))  # a large network is imitated by smaller ones
    value = first - scale * (again.mean() - first)
    return _intervals(value, scale * again.std(), counts.sum() * np.array([1 - share, share]))


def by_ends(counts: np.ndarray, directed: bool, random: np.random.Generator) -> list[Estimate]:
    """Each group's homophily, majority first, if a link is made by its source or by both ends."""

    def made(counts: np.ndarray) -> np.ndarray:
        return (counts if directed else (counts + counts.T) / 2).sum(axis=1)

    draws = random.multinomial(counts.sum(), counts.ravel() / counts.sum(), 5 * _RESAMPLES)
    again = pd.DataFrame([_solve(draw, made(draw)) for draw in draws.reshape(-1, 2, 2)])
    return _intervals(_solve(counts, made(counts)), again.std(), made(counts))


def _intervals(value: Any, error: Any, links: np.ndarray) -> list[Estimate]:
    """Resampling shows no error at 0 or 1, where the rule of three sets the least width."""
    reach = np.maximum(Z * error, 3 / np.maximum(links, 1))
    return [
        Estimate(*np.clip([h, h - r, h + r], 0, 1)) if np.isfinite(h + r) else Estimate()
        for h, r in zip(value, reach, strict=True)
    ]


def links_each(net: Network) -> int:
    """The m that gives the linked nodes about their mean degree."""
    linked = max(1, int((net.degree > 0).sum()))
    return int(np.clip(round(net.n_edges / linked), 1, MOST_LINKS))

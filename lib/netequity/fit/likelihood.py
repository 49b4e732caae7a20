"""Homophily from the choices that newcomers made, where the order of links is known."""

from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from ..core.compiled import kernel
from ..core.network import FOCAL, OTHER, UNKNOWN, Network
from .estimate import Estimate, Z

_FAR = 40.0  # a logit that stands for certainty


def choices(net: Network, after: Any) -> list[np.ndarray]:
    """For each group, its newcomers' links: did each stay in the group, and at what odds?"""
    counted = np.ones(net.n_edges, bool)
    if net.grown_from is None:
        when = np.unique(np.asarray(net.edge_time), return_inverse=True)[1]
    else:
        later = np.maximum(*net.edges.T).astype(np.int64)
        when = np.maximum(later, net.grown_from - 1)
        counted = np.bincount(later)[later] < later  # a founder links to all, so makes no choice
    order = np.argsort(when, kind="stable")
    counted = counted[order]
    if after is not None:
        counted[: net.at(after).n_edges] = False
    made = _replay(net.edges[order].astype(np.int32), when[order], net.group, counted)
    return [made[1:, made[0] == g] for g in (FOCAL, OTHER)]


def most_likely(stayed: np.ndarray, odds: np.ndarray) -> Estimate:
    """Maximise the likelihood in x = logit h, and keep every h that it does not rule out."""
    if not len(stayed):
        return Estimate()
    stays = stayed.sum()

    def log_likelihood(x: float) -> float:
        return stays * x - np.log1p(np.exp(x) * odds).sum()

    def slope(x: float) -> float:
        return stays - (odds / (odds + np.exp(-x))).sum()

    best = _FAR if stayed.all() else brentq(slope, -_FAR, _FAR) if stays else -_FAR
    floor = log_likelihood(best) - Z**2 / 2
    ends = [
        end if end == best else brentq(lambda x: log_likelihood(x) - floor, best, end)
        for end in (-_FAR, _FAR)
    ]
    return Estimate(*expit([best, *ends]).round(15))


@kernel
def _replay(
    edges: np.ndarray, when: np.ndarray, group: np.ndarray, counted: np.ndarray
) -> np.ndarray:
    """Rows for each choice's group, whether it stayed there, and its odds at h = 1/2."""
    degree, total = np.zeros(len(group), np.int32), np.zeros(3)
    taken = np.zeros((len(group), 2))  # a newcomer cannot choose the same node twice
    made, n_made, past = np.empty((3, len(edges))), 0, 0
    for edge in range(len(edges)):
        while when[past] < when[edge]:  # links of the same moment do not see each other
            for node in (edges[past, 0], edges[past, 1]):
                degree[node] += 1
                total[group[node]] += 1
            past += 1
        u, v = edges[edge, 0], edges[edge, 1]
        new, old = (v, u) if degree[u] else (u, v)
        own, chosen = group[new], group[old]
        if counted[edge] and degree[old] and not degree[new] and min(own, chosen) != UNKNOWN:
            inside, outside = total[own] - taken[new, own], total[1 - own] - taken[new, 1 - own]
            taken[new, chosen] += degree[old]
            made[0, n_made], made[1, n_made], made[2, n_made] = own, chosen == own, inside / outside
            n_made += inside > 0 and outside > 0
    return made[:, :n_made]

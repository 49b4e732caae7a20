"""Count the degrees of an undirected grown network."""

import numpy as np

from ..core.compiled import kernel


@kernel
def count_degrees(
    degree: np.ndarray, edges: np.ndarray, n_given: int, n_given_links: int, m: int
) -> None:
    """Fill in `degree`, where each node after the first `n_given` made its `m` links in turn."""
    degree[:n_given] = 0
    degree[n_given:] = m
    ends = edges.reshape(-1)
    for link in range(n_given_links):
        degree[np.uint32(ends[np.uint64(2 * link)])] += 1
    for link in range(n_given_links + m * (len(degree) - n_given)):
        degree[np.uint32(ends[np.uint64(2 * link + 1)])] += 1

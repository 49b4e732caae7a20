"""Count the degrees of an undirected grown network."""

import numpy as np

from ..core.compiled import kernel


@kernel
def count_degrees(
    degree: np.ndarray, edges: np.ndarray, n_given: int, n_given_links: int, m: int
) -> None:
    """Fill in `degree`, where each node after the first `n_given` made its `m` links in turn."""
    for node in range(len(degree)):
        degree[node] = 0 if node < n_given else m
    for link in range(n_given_links):
        degree[np.uint32(edges[link, 0])] += 1
    for link in range(n_given_links + m * (len(degree) - n_given)):
        degree[np.uint32(edges[link, 1])] += 1

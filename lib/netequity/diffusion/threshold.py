"""Linear thresholds: a node joins in once the weight of its active sources passes its threshold.

With thresholds drawn evenly from 0 to 1, the same nodes are reached, in distribution, if each node
listens to at most one source, picked in proportion to weight (Kempe, Kleinberg and Tardos 2003).
So the arcs into a node divide the numbers below 2**32 among them, and one random number picks the
arc. Backwards, a set is then a single path.
"""

from functools import cached_property

import numpy as np
from scipy import sparse

from ..core.chance import STRIDE, bits
from ..core.compiled import kernel

_WHOLE = 2**32


class Threshold:
    """The `Model` of linear thresholds. The weights into each node add up to at most 1."""

    def __init__(self, weights: sparse.csr_array) -> None:
        into = weights.T.tocsr()
        widths = np.round(into.data * _WHOLE).astype(np.int64)
        running = np.append(0, widths.cumsum())
        before = np.repeat(running[into.indptr[:-1]], np.diff(into.indptr))
        self._first = into.indptr.astype(np.int64)
        self._source = into.indices.astype(np.uint32)
        # Each arc has the numbers from its start up to, but not including, its stop.
        self._start, self._stop = running[:-1] - before, running[1:] - before

    @cached_property
    def _outwards(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each node's outgoing arcs begin, and each one's head, start and width."""
        n = len(self._first) - 1
        head = np.repeat(np.arange(n), np.diff(self._first))
        arcs = np.column_stack([head, self._start, self._stop - self._start])
        arcs = arcs.clip(max=_WHOLE - 1).astype(np.uint32)
        first = np.append(0, np.bincount(self._source, minlength=n).cumsum())
        return first.astype(np.uint32), arcs[np.argsort(self._source, kind="stable")]

    def forwards(
        self, seeds: np.ndarray, column: np.ndarray, counts: np.ndarray, state: np.uint64
    ) -> None:
        _forwards(*self._outwards, seeds, column, counts, state)

    def backwards(
        self, roots: np.ndarray, usual_size: float, state: np.uint64
    ) -> tuple[np.ndarray, np.ndarray]:
        sizes = np.zeros(len(roots), np.int32)
        return _backwards(self._first, self._source, self._stop, roots, sizes, state), sizes


@kernel
def _forwards(
    first: np.ndarray,
    arcs: np.ndarray,
    seeds: np.ndarray,
    column: np.ndarray,
    counts: np.ndarray,
    state: np.uint64,
) -> None:
    """A node's random number is worked out afresh at each arc, so a run has nothing to clear."""
    n = len(column)
    is_seed = np.zeros(n, np.bool_)
    is_seed[seeds] = True
    # A node listens to one arc, so it is listed once. A seed may be listed again, and is skipped.
    active = np.empty(n + len(seeds) + 1, np.uint32)
    active[: len(seeds)] = seeds
    for run in range(len(counts)):
        done = 0
        size = len(seeds)
        while done < size:
            v = active[done]
            done += 1
            if done > len(seeds) and is_seed[v]:
                continue
            counts[run, column[v]] += 1
            for arc in range(np.uint64(first[v]), np.uint64(first[v + 1])):
                u = arcs[arc, 0]
                _, word = bits(state + np.uint64(u) * STRIDE)
                active[np.uint64(size)] = u
                size += (word >> np.uint64(32)) - np.uint64(arcs[arc, 1]) < arcs[arc, 2]
        state += np.uint64(n) * STRIDE


@kernel
def _backwards(
    first: np.ndarray,
    source: np.ndarray,
    stop: np.ndarray,
    roots: np.ndarray,
    sizes: np.ndarray,
    state: np.uint64,
) -> np.ndarray:
    """Follow each root's chain of sources, until one listens to nobody or the chain closes."""
    last_set = np.full(len(first) - 1, -1, np.int32)
    members = np.empty(8 * len(roots), np.uint32)
    length = 0
    for i, u in enumerate(roots):
        while last_set[u] != i:
            last_set[u] = i
            if length == len(members):
                members = np.concatenate((members, members))
            members[length] = u
            length += 1
            sizes[i] += 1
            state, word = bits(state)
            number = np.int64(word >> np.uint64(32))
            arc = first[u] + np.searchsorted(stop[first[u] : first[u + 1]], number, side="right")
            if arc < first[u + 1]:
                u = source[arc]
    return members[:length].copy()

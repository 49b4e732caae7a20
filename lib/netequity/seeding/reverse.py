"""Reverse-reachable sets: one sample that estimates the spread of any seeds in each group.

A set holds the nodes that would have reached its root in one random cascade. Seeds therefore
reach a root as often as they cover its sets, and choosing seeds becomes a covering problem.
"""

from math import ceil
from typing import Any

import numpy as np

from ..core import checks
from ..core.compiled import STEPS_PER_CALL, kernel
from ..diffusion.cascade import Cascade
from ..diffusion.model import in_blocks
from ..diffusion.outcomes import Groups

MOST_SETS, MOST_MEMBERS = 20_000_000, 100_000_000  # together under 2 GB at the peak


class Sample:
    """Reverse-reachable sets whose roots take turns, so that no node or group is drawn by luck.

    In each round, everyone present is a root once, or as often as the `emphasis` of their column.
    """

    def __init__(
        self,
        cascade: Cascade,
        groups: Groups,
        rng: np.random.Generator,
        emphasis: np.ndarray | None = None,
    ) -> None:
        self.n, self.groups = cascade.net.n_nodes, groups
        width = len(groups.sizes)
        checks.fits_in_memory(f"{self.n:,} nodes in {width - 1:,} groups", 32 * self.n * width)
        self._process, self._rng = cascade.process, rng
        self._turns = cascade.net.present.astype(np.int64)
        if emphasis is not None:
            self._turns *= emphasis[groups.column]
        self.round = rng.permutation(np.repeat(np.arange(self.n), self._turns))
        chances = cascade.probabilities.data
        self._steps = 1 + cascade.probabilities.sum() / self.n  # the work for each member
        self.exact = bool((chances == 1).all())  # a second round would be a copy of the first
        self.root_column = np.empty(0, groups.column.dtype)
        self.members, self.ends = np.empty(0, np.uint32), np.zeros(1, np.uint32)

    def __len__(self) -> int:
        return len(self.root_column)

    def grow(self, size: float, members: float = np.inf) -> bool:
        """Draw sets until there are `size`. Return False if memory or `members` ran out first."""
        whole = len(self.round)
        wanted = ceil(size / whole) * whole if size > whole else ceil(size)
        if self.exact:
            wanted = whole
        room = int(min(members, MOST_MEMBERS))
        before = len(self)
        while True:
            # Sets may be huge, so grow only as fast as their mean size becomes known.
            fit = room * len(self) // len(self.members) if len(self) else 16
            size = min(wanted, MOST_SETS, fit, 32 * max(len(self), 1))
            if size <= len(self) * (1.01 if size < wanted else 1):  # done, or all but full
                break
            self._draw(size - len(self))
        if len(self) > before:
            self._index()
        return len(self) >= wanted

    def sets_of(self, node: int) -> np.ndarray:
        """The sets that hold a node."""
        return self.sets[self.first[node] : self.first[node + 1]]

    def _draw(self, size: int) -> None:
        # Sets with the same root are alike, and much quicker to draw and to cover side by side.
        rounds, rest = divmod(size, len(self.round))
        extra = self.round.take(len(self) % len(self.round) + np.arange(rest), mode="wrap")
        if rounds:
            turns = rounds * self._turns + np.bincount(extra, minlength=self.n)
            roots = np.repeat(np.arange(self.n, dtype=np.uint32), turns)
        else:
            roots = np.sort(extra.astype(np.uint32))
        mean = len(self.members) / len(self) if len(self) else self.n

        def draw(start: int, stop: int, state: np.uint64) -> tuple[np.ndarray, np.ndarray]:
            return self._process.backwards(roots[start:stop], mean, state)

        block = ceil(max(2**19, self.n) / (mean * self._steps))
        members, sizes = zip(*in_blocks(draw, size, block, self._rng), strict=True)
        ends = len(self.members) + np.concatenate(sizes).cumsum(dtype=np.uint32)
        self.ends = np.concatenate([self.ends, ends])
        self.members = np.concatenate([self.members, *members])
        self.root_column = np.concatenate([self.root_column, self.groups.column.take(roots)])

    def _index(self) -> None:
        """Count the sets that hold each node, by their root's column, and list them by node."""
        # A flag where each set begins allows one flat loop, far quicker than many short ones.
        begins = np.zeros(len(self.members), np.uint8)
        begins[self.ends[1:-1]] = 1

        def over_members(work: Any, *arrays: np.ndarray) -> None:
            current = 0
            size = STEPS_PER_CALL // 10  # each member waits for memory
            for j in range(0, len(begins), size):
                current = work(self.members[j : j + size], begins[j : j + size], current, *arrays)

        width = len(self.groups.sizes)
        self.counts = np.zeros((self.n, width), np.int32)
        over_members(_count, self.root_column, self.counts)
        self.first = np.append(0, self.counts.cumsum()[width - 1 :: width]).astype(np.uint32)
        self.sets = np.empty_like(self.members)
        over_members(_list, self.first.copy(), self.sets)
        roots = np.bincount(self.root_column, minlength=width)
        self.worth = self.groups.sizes / np.maximum(roots, 1)  # the people that a set stands for


@kernel
def _count(members: np.ndarray, begins: np.ndarray, i: int, column: np.ndarray, counts: Any) -> int:
    for j in range(len(members)):
        i += begins[j]
        counts[members[j], column[np.uint64(i)]] += 1
    return i


@kernel
def _list(members: np.ndarray, begins: np.ndarray, i: int, place: np.ndarray, sets: Any) -> int:
    for j in range(len(members)):
        i += begins[j]
        sets[place[members[j]]] = i
        place[members[j]] += 1
    return i

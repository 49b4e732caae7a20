"""Reverse-reachable sets: one sample that estimates the spread of any seeds in each group.

A set holds the nodes that would have reached its root in one random cascade. Seeds therefore
reach a root as often as they cover its sets, and choosing seeds becomes a covering problem.
"""

from math import ceil, e, lgamma, log, sqrt
from typing import Any

import numpy as np

from ..core.compiled import STEPS_PER_CALL, kernel
from ..diffusion.cascade import Cascade
from ..diffusion.walks import Arcs, codes, in_blocks, walk

MOST_SETS, MOST_MEMBERS = 20_000_000, 100_000_000  # together under 2 GB at the peak
EVERYONE = np.ones(3)  # weights, like counts, are in the order other, focal, unknown
_SHORTLIST = 2048


class Sample:
    """Reverse-reachable sets whose roots take turns, so that no node or group is drawn by luck."""

    def __init__(self, cascade: Cascade, rng: np.random.Generator) -> None:
        self.n, self._rng = cascade.net.n_nodes, rng
        self._arcs = Arcs.of(cascade.probabilities.T.tocsr())
        self._group, self._turns = codes(cascade.net.group), rng.permutation(self.n)
        self._steps = 1 + cascade.probabilities.sum() / self.n  # the work for each member
        self._certain = bool((cascade.probabilities.data == 1).all())
        self.root_group = np.empty(0, np.uint8)
        self.members, self.ends = np.empty(0, np.uint32), np.zeros(1, np.uint32)

    def __len__(self) -> int:
        return len(self.root_group)

    def grow(self, size: float) -> bool:
        """Draw sets until there are `size`. Return False if the memory limit came first."""
        wanted = ceil(size / self.n) * self.n if size > self.n else ceil(size)
        if self._certain:  # a second set from the same root would be a copy of the first
            wanted = self.n
        before = len(self)
        while True:
            # Sets may be huge, so grow only as fast as their mean size becomes known.
            fit = MOST_MEMBERS * len(self) // len(self.members) if len(self) else 16
            size = min(wanted, MOST_SETS, fit, 32 * max(len(self), 1))
            if size <= len(self) * (1.01 if size < wanted else 1):  # done, or all but full
                break
            self._draw(size - len(self))
        if len(self) > before:
            self._index()
        return len(self) >= wanted

    def _index(self) -> None:
        """Count the sets that hold each node, by the group of their root, and list them by node."""
        # A flag where each set begins allows one flat loop, far quicker than many short ones.
        steps = np.zeros(len(self.members), np.uint8)
        steps[self.ends[1:-1]] = 1

        def over_members(work: Any, *arrays: np.ndarray) -> None:
            i, size = 0, STEPS_PER_CALL // 10  # each member waits for memory
            for j in range(0, len(steps), size):
                i = work(self.members[j : j + size], steps[j : j + size], i, *arrays)

        self.counts, self.sets = np.zeros((self.n, 3), np.int32), np.empty_like(self.members)
        over_members(_count, self.root_group, self.counts)
        self.first = np.append(0, self.counts.sum(axis=1).cumsum()).astype(np.uint32)
        over_members(_list, self.first.copy(), self.sets)
        nodes, roots = (np.bincount(g, minlength=3) for g in (self._group, self.root_group))
        self.worth = nodes / np.maximum(roots, 1)  # the people that one set stands for

    def _draw(self, size: int) -> None:
        # Sets with the same root are alike, and much quicker to draw and to cover side by side.
        turns = np.full(self.n, size // self.n)
        turns[self._turns[(len(self) + np.arange(size % self.n)) % self.n]] += 1
        roots = np.repeat(np.arange(self.n, dtype=np.uint32), turns)
        mean = len(self.members) / len(self) if len(self) else self.n
        shift = int(np.clip(np.log2(min(2**12 / mean, 2**24 / self.n)), 0, 6))

        def draw(start: int, stop: int, state: np.uint64) -> tuple[np.ndarray, np.ndarray]:
            starts, counts = roots[start:stop].reshape(-1, 1), np.zeros((stop - start, 3), np.int32)
            members = walk(self._arcs, starts, self._group, counts, shift, True, state)
            return members, counts[:, 0] + counts[:, 1] + counts[:, 2]

        block = ceil(max(2**19, self.n) / (mean * self._steps))
        members, sizes = zip(*in_blocks(draw, size, block, self._rng), strict=True)
        ends = len(self.members) + np.concatenate(sizes).cumsum(dtype=np.uint32)
        self.ends = np.concatenate([self.ends, ends])
        self.members = np.concatenate([self.members, *members])
        self.root_group = np.concatenate([self.root_group, self._group[roots]])


class Cover:
    """Seeds, the sets that they cover, and what each other node would add to them."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.chosen = np.zeros(sample.n, bool)
        self.covered = np.zeros(3, np.int64)
        self.gain = sample.counts.copy()
        self.times = np.zeros(len(sample), np.int32)  # the number of seeds in each set

    @property
    def reach(self) -> np.ndarray:
        """The estimated number reached in each group."""
        return self.covered * self.sample.worth

    def toggle(self, node: int) -> None:
        """Add a seed, or take it away."""
        sample, step = self.sample, -1 if self.chosen[node] else 1
        self.chosen[node] = step > 0
        sets = sample.sets[sample.first[node] : sample.first[node + 1]]
        state = self.times, self.covered, self.gain
        _toggle(sample.ends, sample.members, sample.root_group, *state, sets, step)

    def shortlist(self, worth: np.ndarray) -> np.ndarray:
        """The other nodes that would add the most, if a set from each group has this `worth`."""
        free = np.flatnonzero(~self.chosen)
        if len(free) <= _SHORTLIST:
            return free
        value = (self.gain @ _whole(worth))[free]
        cutoff = np.partition(value, -_SHORTLIST)[-_SHORTLIST]
        return np.append(free[value > cutoff], free[value == cutoff])[:_SHORTLIST]


def imm(sample: Sample, k: int, epsilon: float) -> tuple[Cover, bool]:
    """Grow `sample` until greedy seeds are within 1 - 1/e - epsilon of the best, except once in n.

    This is IMM (Tang, Shi and Xiao 2015). It halves a guess at the best spread until greedy seeds
    confirm it, and that bound sets the size. The size thus depends on the sample (Chen 2018), so
    the chance of failure is shared out over every size that the sample could have. Return the
    seeds, and whether the sample that the guarantee needs fitted in memory.
    """
    n, loose = sample.n, sqrt(2) * epsilon
    choices, rare = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1), log(2 * n * MOST_SETS)
    to_confirm = (2 + 2 * loose / 3) * (choices + log(2 * n * n.bit_length())) * n / loose**2
    guess = n / 2
    while True:
        sample.grow(to_confirm / guess)
        cover = greedy(sample, k)
        bound = cover.covered.sum() * n / len(sample) / (1 + loose)
        if bound >= guess or guess <= k:
            break
        guess /= 2 ** ceil(log(guess / max(bound, k), 2))
    width = (1 - 1 / e) * sqrt(rare) + sqrt((1 - 1 / e) * (choices + rare))
    size = len(sample)
    fitted = sample.grow(to_confirm / guess)
    fitted &= sample.grow(2 * n * (width / epsilon) ** 2 / (max(bound, k) if bound >= guess else k))
    return cover if len(sample) == size else greedy(sample, k), fitted


def greedy(sample: Sample, k: int, weights: np.ndarray | None = None) -> Cover:
    """Add the node that covers the most weight, `k` times. Without `weights`, each set is 1."""
    cover = Cover(sample)
    worth = _whole(EVERYONE if weights is None else weights * sample.worth)
    while k:
        nodes = cover.shortlist(worth)
        # No node off the list can be best until the best on it falls below where the list ended.
        value = cover.gain[nodes] @ worth
        floor = value.min()
        while k and value.max() >= floor:
            cover.toggle(nodes[value.argmax()])
            k -= 1
            value = np.where(cover.chosen[nodes], -np.inf, cover.gain.take(nodes, axis=0) @ worth)
    return cover


def _whole(worth: np.ndarray) -> np.ndarray:
    """Scale to whole numbers, so that sums are exact and ties fall alike on every processor."""
    return np.round(worth * (2**24 / (np.abs(worth).max() or 1)))


@kernel
def _count(members: np.ndarray, steps: np.ndarray, i: int, group: np.ndarray, counts: Any) -> int:
    for j in range(len(members)):
        i += steps[j]
        counts[members[j], group[np.uint64(i)]] += 1
    return i


@kernel
def _list(members: np.ndarray, steps: np.ndarray, i: int, place: np.ndarray, sets: Any) -> int:
    for j in range(len(members)):
        i += steps[j]
        sets[place[members[j]]] = i
        place[members[j]] += 1
    return i


@kernel
def _toggle(
    ends: np.ndarray,
    members: np.ndarray,
    group: np.ndarray,
    times: np.ndarray,
    covered: np.ndarray,
    gain: np.ndarray,
    sets: np.ndarray,
    step: int,
) -> None:
    changed, size = np.empty_like(sets), 0
    for i in sets:
        times[i] += step
        changed[size] = i
        size += times[i] == max(step, 0)  # the set has its first seed, or has lost its last
    for i in changed[:size]:
        column = group[i]
        covered[column] += step
        for j in range(np.uint64(ends[i]), np.uint64(ends[i + 1])):
            gain[members[j], column] -= step

"""Cover a sample of reverse-reachable sets with seeds, one at a time."""

import numpy as np

from ..core.compiled import kernel
from .limits import Limits
from .reverse import Sample

_AT_A_TIME = 128  # seeds that a kernel may add before Python looks for Ctrl-C


class Cover:
    """Seeds, the sets that they cover, and what each other node would add to them."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.chosen = np.zeros(sample.n, bool)
        self.covered = np.zeros(len(sample.worth), np.int64)
        self.gain = sample.counts.copy()
        self.times = np.zeros(len(sample), np.int32)  # the number of seeds in each set
        index = sample.first, sample.sets, sample.ends, sample.members, sample.root_column
        self.arrays = *index, self.times, self.chosen, self.covered, self.gain

    @property
    def seeds(self) -> np.ndarray:
        return np.flatnonzero(self.chosen)

    @property
    def reach(self) -> np.ndarray:
        """The estimated number reached in each column."""
        return self.covered * self.sample.worth

    def toggle(self, node: int) -> None:
        """Add a seed, or take it away."""
        _toggle(self.arrays, node)


def greedy(
    sample: Sample,
    limits: Limits,
    weights: np.ndarray | None = None,
    count_seeds: bool = True,
    shortlist: int = 2048,
) -> Cover:
    """Keep adding the node that covers the most weight, or under a budget the most for its cost.

    `weights` are for one person in each column. Without them, each set is 1. The size of the
    `shortlist` affects only the speed, and how ties fall.
    """
    cover = Cover(sample)
    for node in limits.committed:
        cover.toggle(node)
    worth = np.ones_like(sample.worth) if weights is None else weights * sample.worth
    # Whole numbers add up exactly, so that ties fall alike on every processor.
    scale = 2**24 / (np.abs(worth).max() or 1)
    worth = np.round(worth * scale)
    own = (
        np.zeros(sample.n)
        if count_seeds
        else (worth / sample.worth.clip(1e-9))[sample.groups.column]
    )
    price = limits.cost + (limits.cost.max() or 1e9) * 1e-9  # never 0, and 1 without a budget
    goal = len(limits.committed) + limits.places
    money = limits.money
    while (places := goal - np.count_nonzero(cover.chosen)) > 0:
        value = (cover.gain @ worth - own) / price
        eligible = limits.free & ~cover.chosen
        if limits.has_budget:
            eligible &= (limits.cost <= money) & (value > 0)
        nodes = best_of(np.flatnonzero(eligible), value, shortlist)
        if not len(nodes):
            break
        # No node off the list can be best until the best on it falls below where the list ended.
        floor = value[nodes].min()
        most = min(places, _AT_A_TIME)
        money = _take(cover.arrays, nodes, worth, own, price, limits.cost, money, floor, most)
    return cover


def best_of(nodes: np.ndarray, value: np.ndarray, size: int) -> np.ndarray:
    """The `size` of these nodes with the most `value`. Of those tied, the first."""
    if len(nodes) <= size:
        return nodes
    value = value[nodes]
    cutoff = np.partition(value, -size)[-size]
    return np.append(nodes[value > cutoff], nodes[value == cutoff])[:size]


@kernel
def _toggle(arrays: tuple, node: int) -> None:
    first, sets, ends, members, root_column, times, chosen, covered, gain = arrays
    step = -1 if chosen[node] else 1
    chosen[node] = step > 0
    own = sets[first[node] : first[node + 1]]
    changed = np.empty_like(own)
    size = 0
    for i in own:
        times[i] += step
        changed[size] = i
        size += times[i] == max(step, 0)  # the set has its first seed, or has lost its last
    for i in changed[:size]:
        column = root_column[i]
        covered[column] += step
        for j in range(np.uint64(ends[i]), np.uint64(ends[i + 1])):
            gain[members[j], column] -= step


@kernel
def _take(
    arrays: tuple,
    nodes: np.ndarray,
    worth: np.ndarray,
    own: np.ndarray,
    price: np.ndarray,
    cost: np.ndarray,
    money: float,
    floor: float,
    most: int,
) -> float:
    """Add up to `most` of the `nodes`, while the best is worth `floor`. Return the money left."""
    chosen, gain = arrays[-3], arrays[-1]
    only_falls = worth.min() >= 0  # then an old value can rule a node out
    known = np.full(len(nodes), np.inf)
    for _ in range(most):
        best, highest = 0, -np.inf
        for i in range(len(nodes)):
            if only_falls and known[i] <= highest:
                continue
            if not chosen[nodes[i]] and cost[nodes[i]] <= money:
                total = -own[nodes[i]]
                for column in range(len(worth)):
                    total += gain[nodes[i], column] * worth[column]
                known[i] = total / price[nodes[i]]
                if known[i] > highest:
                    best, highest = i, known[i]
        if highest < floor - 1e-12 * abs(floor):
            break
        _toggle(arrays, nodes[best])
        money -= cost[nodes[best]]
    return money

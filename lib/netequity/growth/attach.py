"""The compiled sampler for the attachment rule.

Each group keeps a list of its edge ends, in which a node occurs once for each of its links. A
uniform entry of a list is then a node chosen in proportion to degree. Row 0 of `ends` is the
majority's list, row 1 the minority's, and row 2 (which is also row -1) that of unlabelled nodes.
`tally[0]` holds the lists' lengths, and `tally[1]` how many distinct nodes each one has.
"""

import numpy as np

from ..core.chance import STRIDE, below, uniform
from ..core.compiled import STEPS_PER_CALL, either, kernel, prefetch, rarely

_TINY = 1e-200  # a total weight below this is too small to draw from precisely
_DRAWS = STEPS_PER_CALL // 20  # each may wait for memory
_LOW_BITS = 4095  # a table of this size stays in the processor's fastest cache
_CACHED = 1_500_000  # lists with more entries than this outgrow even its slowest


@kernel
def found_clique(
    edges: np.ndarray, group: np.ndarray, m: int, minority: float, state: np.uint64
) -> np.uint64:
    """Fill in the first m + 1 nodes, all linked to each other. Return the generator's state."""
    edge = 0
    for node in range(m + 1):
        state, chance = uniform(state)
        group[node] = chance < minority
        for older in range(node):
            edges[edge, 0], edges[edge, 1] = node, older
            edge += 1
    return state


@kernel
def list_ends(edges: np.ndarray, group: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Enter an existing network's edges in `ends`, and return the tally."""
    tally = np.zeros((2, 3), np.int64)
    seen = np.zeros(len(group), np.bool_)
    for edge in range(len(edges)):
        for side in range(2):
            node = edges[edge, side]
            g = group[node]
            ends[g, tally[0, g]] = node
            tally[0, g] += 1
            tally[1, g] += not seen[node]
            seen[node] = True
    return tally


@kernel
def attach(
    edges: np.ndarray,
    group: np.ndarray,
    ends: np.ndarray,
    tally: np.ndarray,
    first: int,
    stop: int,
    m: int,
    rules: tuple[float, float, float],
    state: np.uint64,
) -> tuple[int, np.uint64]:
    """Add nodes until `stop`, or a pause for Ctrl-C. Return the next node and the new state.

    `rules` holds the minority's homophily, the majority's, and the minority's share of newcomers.
    The usual link, to a labelled node that is new to the newcomer, takes no branch that depends
    on chance. Any other is drawn again by `_link`, from the same random numbers.
    """
    # How much each group's newcomers (rows) like each group's nodes (columns).
    liking = np.array(((rules[1], 1 - rules[1]), (1 - rules[0], rules[0])))
    lists, pairs, row, one = ends.reshape(-1), edges.reshape(-1), ends.shape[1], np.uint64(1)
    chooser = np.zeros(_LOW_BITS + 1, np.int32)  # who last linked to a node with these low bits
    n0, n1, place = tally[0, 0], tally[0, 1], tally[0].sum()
    lead = 1 + 24 // m  # memory takes about as long to answer as this many nodes take to add
    skip = np.uint64(lead * (2 * m + 1)) * STRIDE
    node, stop, patience = first, min(stop, first + _DRAWS // m), _DRAWS
    while node < stop:
        state, chance = uniform(state)
        own, start, size0, size1, size2 = chance < rules[2], place, n0, n1, tally[0, 2]
        upto0 = liking[np.uint64(own), 0] * size0
        upto1 = upto0 + liking[np.uint64(own), 1] * size1
        total, labelled = upto1 + 0.5 * size2, upto1 - _TINY
        if rarely(place > _CACHED):  # guess the entries that a later node will draw, and fetch them
            later, growth = state + skip, 1 + 2 * m * lead / place
            for _ in range(m):
                later, chance = uniform(later)
                g = chance * total >= upto0
                later, entry = below(later, np.int64(either(g, size1, size0) * growth))
                prefetch(lists, np.uint64(either(g, row, 0)) + entry)
        for _ in range(m):
            after, chance = uniform(state)
            g = chance * total >= upto0
            after, entry = below(after, either(g, size1, size0))
            target = lists[np.uint64(either(g, row, 0)) + entry]
            if rarely(chance * total >= labelled) or rarely(chooser[target & _LOW_BITS] == node):
                tally[0, 0], tally[0, 1] = n0, n1
                likes = liking[np.uint64(own), 0], liking[np.uint64(own), 1], 0.5
                sizes, so_far = (size0, size1, size2), (node, start, place)
                state, target, draws = _link(
                    ends, tally, pairs, chooser, sizes, likes, so_far, state
                )
                n0, n1, patience = tally[0, 0], tally[0, 1], patience - draws
                stop = stop if patience > 0 else node
            else:
                lists[np.uint64(either(g, row + n1, n0))] = target
                n0, n1, state = n0 + 1 - g, n1 + g, after
            chooser[target & _LOW_BITS] = node
            pairs[np.uint64(place)], pairs[np.uint64(place) + one] = node, target
            place += 2
        end = np.uint64(either(own, row + n1, n0))
        for _ in range(m):
            lists[end], end = node, end + one
        n0, n1, group[np.uint64(node)] = n0 + m - m * own, n1 + m * own, own
        tally[1, np.uint64(own)] += 1
        node += 1
    tally[0, 0], tally[0, 1] = n0, n1
    return node, state


@kernel
def _link(
    ends: np.ndarray,
    tally: np.ndarray,
    pairs: np.ndarray,
    chooser: np.ndarray,
    sizes: tuple,
    likes: tuple,
    so_far: tuple,
    state: np.uint64,
) -> tuple[np.uint64, int, int]:
    """Choose and list a target by the whole rule: draw a group and an entry, until it is new.

    `sizes` are the lists' lengths when the newcomer arrived. A redraw leaves out any group with no
    new node to offer. That changes no probability, and is why a homophily near 0 or 1 cannot stall.
    Return the new state, the target and the number of draws.
    """
    (w0, w1, w2), (node, start, place), draws = likes, so_far, 0
    while True:
        draws += 1
        upto0 = w0 * sizes[0]
        upto1 = upto0 + w1 * sizes[1]
        total = upto1 + w2 * sizes[2]
        state, chance = uniform(state)
        g = (chance * total >= upto0) + (chance * total >= upto1)
        state, entry = below(state, either(g == 0, sizes[0], either(g == 1, sizes[1], sizes[2])))
        target = ends[g, entry]
        # Search the newcomer's links, unless none of them even has the same low bits.
        earlier = start if chooser[target & _LOW_BITS] == node else place
        while earlier < place and pairs[np.uint64(earlier + 1)] != target:
            earlier += 2
        if total >= _TINY and earlier == place:
            ends[g, tally[0, g]] = target
            tally[0, g] += 1
            return state, target, draws
        left0, left1 = tally[1, 0] > tally[0, 0] - sizes[0], tally[1, 1] > tally[0, 1] - sizes[1]
        w0, w1, w2 = w0 * left0, w1 * left1, w2 * (tally[1, 2] > tally[0, 2] - sizes[2])
        if w0 + w1 + w2 < _TINY:  # only the shunned group remains
            w0, w1 = 1.0 * left0, 1.0 * left1

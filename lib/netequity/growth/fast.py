"""A faster loop for the paper's rules, which grows the very same networks as `model.add_nodes`.

The usual link goes to a labelled node that the newcomer has not chosen yet. The loop draws it with
no branch that depends on chance, and keeps its counts in the processor's registers. Any other link
is drawn again by the plain code, from the same random numbers.
"""

import numpy as np

from ..core.chance import STRIDE, below, uniform
from ..core.compiled import either, kernel, kernel_part, prefetch, rarely
from .choose import TINY, by_weight
from .lists import append
from .model import STEPS_PER_PAUSE
from .rules import Rules
from .world import World, bar, reopen

MAJORITY, MINORITY, UNKNOWN = 0, 1, 2
_LOW_BITS = 4095  # a table of this size stays in the processor's fastest cache
_CACHED = 750_000  # the ends of more links than this outgrow even its slowest
_ONE = np.uint64(1)  # unsigned positions spare the test for one that counts from the end


def add_nodes(world: World, rules: Rules, stop: int) -> None:
    """Let nodes arrive until there are `stop`, or it is time to pause for Ctrl-C."""
    add_paper_nodes(world, rules.liking, rules.shares[MINORITY], stop)


@kernel
def add_paper_nodes(world: World, liking: np.ndarray, minority_share: float, stop: int) -> None:
    """`add_nodes`, given only the rules that the paper has."""
    stop = min(stop, world.now.nodes + STEPS_PER_PAUSE // world.m)
    _add_nodes(world, liking, minority_share, stop, np.zeros(_LOW_BITS + 1, np.uint32))


@kernel_part
def _add_nodes(
    world: World, liking: np.ndarray, minority_share: float, stop: int, last_chooser: np.ndarray
) -> None:
    """`last_chooser` says who last linked to a node with given low bits, to rule out repeats."""
    now, m = world.now, world.m
    ends, length, minority_start = world.ends.entries, world.ends.length, world.ends.start[MINORITY]
    # Where the next end goes in each list. A newcomer draws from the lists as it found them.
    next_majority = np.uint64(length[MAJORITY])
    next_minority = np.uint64(length[MINORITY]) + minority_start
    node, link, state = np.uint64(now.nodes), np.uint64(now.links), now.state
    now.steps = 0
    while np.int64(node) < stop:
        state, point = uniform(state)
        own = np.uint8(point < minority_share)
        n_majority, n_minority = np.int64(next_majority), np.int64(next_minority - minority_start)
        majority = liking[own, MAJORITY] * n_majority
        labelled = majority + liking[own, MINORITY] * n_minority
        total = labelled + 0.5 * length[UNKNOWN]
        if rarely(link > _CACHED):
            _fetch_ahead(world, state, majority / total, n_majority, n_minority)

        first_link = barred_until = link
        for _ in range(m):
            after, point = uniform(state)
            in_minority = point * total >= majority
            after, position = below(after, either(in_minority, n_minority, n_majority))
            target = np.uint32(ends[either(in_minority, minority_start, np.uint64(0)) + position])
            if rarely(point * total >= labelled - TINY or last_chooser[target & _LOW_BITS] == node):
                length[MAJORITY], length[MINORITY], now.state = n_majority, n_minority, state
                target = _draw_plainly(world, liking[own], barred_until, link)
                barred_until, after = link + _ONE, now.state
                if now.steps > STEPS_PER_PAUSE:
                    stop = 0
                in_minority = world.group[target] == MINORITY
                labelled_target = world.group[target] != UNKNOWN
            else:
                labelled_target = True
            if labelled_target:
                ends[either(in_minority, next_minority, next_majority)] = target
                next_minority += np.uint64(in_minority)
                next_majority += np.uint64(not in_minority)
            world.edges[link, 0], world.edges[link, 1] = node, target
            world.weight[target] += 1
            last_chooser[target & _LOW_BITS] = node
            link, state = link + _ONE, after
        if rarely(barred_until > first_link):
            _reopen_targets(world, first_link, barred_until)

        place = either(own == MINORITY, next_minority, next_majority)
        for i in range(m):
            ends[place + np.uint64(i)] = node
        next_minority += np.uint64(m * own)
        next_majority += np.uint64(m - m * own)
        world.group[node], world.weight[node] = own, m
        world.n_open[own] += 1
        node += _ONE

    length[MAJORITY], length[MINORITY] = next_majority, next_minority - minority_start
    now.nodes, now.links, now.state = node, link, state


@kernel_part
def _draw_plainly(world: World, liking: np.ndarray, barred_until: int, link: int) -> np.uint32:
    """Bar the targets of the newcomer's links so far, then draw the next and bar it too."""
    for earlier in range(barred_until, link):
        bar(world, np.uint32(world.edges[earlier, 1]))
    target = np.uint32(by_weight(world, liking))
    bar(world, target)
    return target


@kernel_part
def _reopen_targets(world: World, first_link: int, barred_until: int) -> None:
    """Reopen the targets that were barred, and list the ends of those with no label."""
    for link in range(first_link, barred_until):
        target = np.uint32(world.edges[link, 1])
        reopen(world, target)
        if world.group[target] == UNKNOWN:
            append(world.ends, UNKNOWN, target)


@kernel_part
def _fetch_ahead(
    world: World, state: np.uint64, majority_chance: float, n_majority: int, n_minority: int
) -> None:
    """Guess the ends that a later newcomer will draw, and have them brought from memory."""
    m = world.m
    lead = 1 + 24 // m  # memory takes about as long to answer as this many nodes take to add
    state += np.uint64(lead * (2 * m + 1)) * STRIDE
    growth = 1 + 2 * m * lead / (n_majority + n_minority)
    for _ in range(m):
        state, point = uniform(state)
        in_minority = point >= majority_chance
        state, position = below(
            state, np.int64(either(in_minority, n_minority, n_majority) * growth)
        )
        prefetch(world.ends.entries, world.ends.start[np.uint8(in_minority)] + position)

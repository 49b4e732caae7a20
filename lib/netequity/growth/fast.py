"""A faster loop for the paper's rules, which grows the very same networks as `model.add_nodes`.

The usual link goes to a labelled node that the newcomer has not chosen yet. This loop draws it with
no branch that depends on chance, and keeps its counts in local variables. Any other link is drawn
again by the plain code, from the same random numbers.

Positions are unsigned, which spares numba's test for one that counts from the end.
"""

import numpy as np
from numpy import int64, uint32, uint64

from ..core.chance import STRIDE, below, uniform
from ..core.compiled import either, kernel, kernel_part, prefetch, rarely
from .choose import TINY, by_weight
from .lists import append
from .model import STEPS_PER_PAUSE
from .world import World, bar, reopen

MAJORITY, MINORITY, UNKNOWN = 0, 1, 2
_LOW_BITS = 4095  # a table of this size stays in the processor's fastest cache
_CACHED = 1_500_000  # more ends than this seldom stay even in its slowest
_LEAD = 24  # memory takes about as long to answer as this many links take to make
_ONE, _TWO = uint64(1), uint64(2)


@kernel
def add_nodes(world: World, liking: np.ndarray, minority_share: float, stop: int) -> None:
    """Let nodes arrive until there are `stop`, or it is time to pause for Ctrl-C."""
    now, m, pairs = world.now, world.m, world.edges.reshape(-1)
    ends, length, minority_start = world.ends.entries, world.ends.length, world.ends.start[MINORITY]
    # Where the next end goes in each list. The majority's begins at 0.
    next_majority = uint64(length[MAJORITY])
    next_minority = uint64(length[MINORITY]) + minority_start
    # Who last linked to a node with given low bits. If it was not the newcomer, that is no repeat.
    last_chooser = np.zeros(_LOW_BITS + 1, uint32)
    node, place, state = uint64(now.nodes), uint64(2 * now.links), now.state
    stop, now.steps = min(stop, now.nodes + STEPS_PER_PAUSE // m), 0

    while int64(node) < stop:
        state, point = uniform(state)
        own = uint64(point < minority_share)
        # All of a newcomer's links are drawn from the lists as it found them.
        n_majority, n_minority = int64(next_majority), int64(next_minority - minority_start)
        majority = liking[own, MAJORITY] * n_majority
        labelled = majority + liking[own, MINORITY] * n_minority
        total = labelled + 0.5 * length[UNKNOWN]
        if rarely(int64(place) > _CACHED):
            _fetch_ahead(world, state, majority / total, n_majority, n_minority)

        first = barred_until = place
        for _ in range(m):
            after, point = uniform(state)
            in_minority = point * total >= majority
            after, position = below(after, either(in_minority, n_minority, n_majority))
            target = ends[either(in_minority, minority_start, uint64(0)) + position]
            not_labelled = point * total >= labelled - TINY
            if rarely(not_labelled) or rarely(last_chooser[target & _LOW_BITS] == node):
                length[MAJORITY], length[MINORITY], now.state = n_majority, n_minority, state
                target, group = _draw_plainly(world, liking, own, barred_until, place)
                barred_until, state = place + _TWO, now.state
                if group != UNKNOWN:
                    ends[either(group == MINORITY, next_minority, next_majority)] = target
                    next_minority += uint64(group == MINORITY)
                    next_majority += uint64(group == MAJORITY)
                if now.steps > STEPS_PER_PAUSE:
                    stop = 0
            else:
                state = after
                ends[either(in_minority, next_minority, next_majority)] = target
                next_minority += uint64(in_minority)
                next_majority += _ONE - uint64(in_minority)
            last_chooser[target & _LOW_BITS] = node
            pairs[place], pairs[place + _ONE] = node, target
            place += _TWO
        if rarely(barred_until > first):
            _reopen_targets(world, first, barred_until)

        own_end = either(own == MINORITY, next_minority, next_majority)
        for i in range(m):
            ends[own_end + uint64(i)] = node
        next_minority += uint64(m) * own
        next_majority += uint64(m) * (_ONE - own)
        world.group[node] = own
        world.n_open[own] += 1
        node += _ONE

    length[MAJORITY], length[MINORITY] = next_majority, next_minority - minority_start
    now.nodes, now.links, now.state = node, place // _TWO, state


@kernel_part
def _draw_plainly(
    world: World, liking: np.ndarray, own: uint64, first: uint64, stop: uint64
) -> tuple[uint32, np.uint8]:
    """Bar the targets between two places in `pairs`, then draw the next one and bar it too."""
    for link in range(first // _TWO, stop // _TWO):
        earlier = uint32(world.edges[link, 1])
        bar(world, earlier, world.group[earlier])
    target, group = by_weight(world, liking[own])
    bar(world, target, group)
    return target, group


@kernel_part
def _reopen_targets(world: World, first: uint64, stop: uint64) -> None:
    """Reopen the targets between two places in `pairs`, and list the ends of the unlabelled."""
    for link in range(first // _TWO, stop // _TWO):
        target = uint32(world.edges[link, 1])
        reopen(world, target, world.group[target])
        if world.group[target] == UNKNOWN:
            append(world.ends, UNKNOWN, target)


@kernel_part
def _fetch_ahead(
    world: World, state: uint64, majority_chance: float, n_majority: int64, n_minority: int64
) -> None:
    """Guess the ends that a later newcomer will draw, and have them brought from memory."""
    m = world.m
    nodes_ahead = 1 + _LEAD // m
    state += uint64(nodes_ahead * (1 + 2 * m)) * STRIDE  # one draw for a group, two for a link
    growth = 1 + 2 * m * nodes_ahead / (n_majority + n_minority + 1)
    n_majority, n_minority = int64(n_majority * growth), int64(n_minority * growth)
    for _ in range(m):
        state, point = uniform(state)
        in_minority = point >= majority_chance
        state, position = below(state, either(in_minority, n_minority, n_majority))
        prefetch(world.ends.entries, world.ends.start[uint64(in_minority)] + position)

"""Whom a node links to. `liking` is the weight that the chooser gives to each group.

The answer is a node and its group. With the group in hand, a loop can go on to the next draw while
the node is still on its way from memory.
"""

import numpy as np

from ..core.chance import below
from ..core.compiled import kernel_part, prefetch
from .lists import get, put, remove
from .world import GONE, OPEN, Records, World, any_below, chance, partner_list

NOBODY = np.uint32(2**32 - 1)
TINY = 1e-200  # a total weight below this is too small to draw from precisely


@kernel_part
def by_weight(world: World, liking: np.ndarray) -> tuple[np.uint32, np.uint8]:
    """An open node, in proportion to its weight times the liking for its group.

    Draw a group and one of its ends, until that node is open. A redraw leaves out the groups with
    no open node. That changes no probability, and is why a liking near 0 cannot stall.
    """
    while True:
        group, any_liked = _some_group(world, liking, world.ends.length)
        position = any_below(world, world.ends.length[group])
        if any_liked:
            node = get(world.ends, group, position)
            if world.status[node] == OPEN:
                return node, group
            if world.status[node] == GONE:
                remove(world.ends, group, position)
        if not _narrow_liking(world, liking, world.n_open):
            return NOBODY, np.uint8(0)
        liking = world.liking


@kernel_part
def through_partners(
    world: World, records: Records, liking: np.ndarray, friends: np.ndarray
) -> tuple[np.uint32, np.uint8]:
    """An open partner of one of `friends`, in proportion to the liking for its group.

    A partner of two of them counts twice. Partners are drawn without replacement until one is
    open, so a hub costs no more than any other friend.
    """
    n_offered, offered_by = records.n_offered, records.offered_by
    for group in range(len(liking)):
        n_offered[group] = 0
        for i, friend in enumerate(friends):
            offered_by[group, i] = records.partners.length[partner_list(world, friend, group)]
            n_offered[group] += offered_by[group, i]

    while _narrow_liking(world, liking, n_offered):
        world.now.steps += len(friends) * len(liking)
        group, _ = _some_group(world, world.liking, n_offered)
        position, i = np.int64(any_below(world, n_offered[group])), 0
        while position >= offered_by[group, i]:
            position -= offered_by[group, i]
            i += 1
        partners = partner_list(world, friends[i], group)
        node = get(records.partners, partners, position)
        if world.status[node] == OPEN:
            return node, group
        # Set it aside, behind those that are still on offer.
        n_offered[group] -= 1
        offered_by[group, i] -= 1
        behind = offered_by[group, i]
        put(records.partners, partners, position, get(records.partners, partners, behind))
        put(records.partners, partners, behind, node)
        if world.status[node] == GONE:
            remove(records.partners, partners, behind)
    return NOBODY, np.uint8(0)


@kernel_part
def rehearse(world: World, records: Records, liking: np.ndarray) -> None:
    """Have memory fetch, all at once, what an arrival is likely to draw. This changes nothing."""
    now, ends, state = world.now, world.ends, world.now.state
    for draw in range(world.m + 2):
        if draw >= world.m:  # either a redraw, or the pick of someone who may leave
            prefetch(records.present, below(now.state, now.present)[1])
        group, _ = _some_group(world, liking, ends.length)
        prefetch(ends.entries, ends.start[group] + any_below(world, ends.length[group]))
    now.state = state


@kernel_part
def _some_group(world: World, liking: np.ndarray, sizes: np.ndarray) -> tuple[np.uint8, bool]:
    """A group in proportion to liking times size, and whether any has enough of that."""
    world.now.steps += len(sizes)
    total = 0.0
    for group in range(len(sizes)):
        total += liking[group] * sizes[group]
    point = chance(world) * total
    running, passed = 0.0, 0
    for group in range(len(sizes) - 1):
        running += liking[group] * sizes[group]
        passed += point >= running
    return np.uint8(passed), total >= TINY


@kernel_part
def _narrow_liking(world: World, liking: np.ndarray, on_offer: np.ndarray) -> bool:
    """Set `world.liking` for the groups with someone on offer, and say whether there are any.

    If only shunned groups remain they are liked alike, which is the limit of the model.
    """
    total = 0.0
    for group in range(len(liking)):
        world.liking[group] = liking[group] * (on_offer[group] > 0)
        total += world.liking[group]
    if total < TINY:
        for group in range(len(liking)):
            world.liking[group] = on_offer[group] > 0
            total += world.liking[group]
    return total >= TINY

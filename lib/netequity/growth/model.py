"""The growth model: one plain loop for every rule and any number of groups."""

from collections.abc import Callable

import numpy as np

from ..core.compiled import STEPS_PER_CALL, kernel, kernel_part
from .choose import NOBODY, by_weight, rehearse, through_partners
from .lists import Lists, append, get, remove
from .rules import Rules
from .world import (
    BARRED,
    GONE,
    OPEN,
    UNLINKED,
    Records,
    World,
    add_weight,
    any_below,
    bar,
    chance,
    happens,
    make_partners,
    partner_list,
    reopen,
    rounded,
)

STEPS_PER_PAUSE = STEPS_PER_CALL // 10  # each may wait for memory
_CACHED = 150_000  # the ends of more links than this outgrow the processor's own caches


@kernel
def add_nodes(world: World, records: Records, rules: Rules, stop: int) -> None:
    """Let nodes arrive until there are `stop`, or it is time to pause for Ctrl-C."""
    now = world.now
    fewest = np.ceil(world.m * rules.most_activity) + 1
    now.steps = 0
    while now.nodes < stop and now.steps < STEPS_PER_PAUSE:
        newcomer = _arrive(world, rules.shares)
        if now.links > _CACHED:
            rehearse(world, records, rules.liking[world.group[newcomer]])
        _make_links(world, records, rules, newcomer, world.m, rules.closure)
        _count_as_present(world, records, newcomer)
        if world.directed:
            add_weight(world, newcomer, world.group[newcomer], world.m)
        for _ in range(rounded(world, rules.renewal)):
            _renew(world, records, rules, records.present[any_below(world, now.present)])
        if rules.most_leaving > 0:
            _maybe_leave(world, records, rules, fewest)


@kernel_part
def _arrive(world: World, shares: np.ndarray) -> np.uint32:
    """Add a node, of a group drawn by `shares`."""
    point, running, group = chance(world), 0.0, 0
    for minority in range(len(shares) - 1, 0, -1):
        running += shares[minority]
        group += point < running
    node = np.uint32(world.now.nodes)
    world.group[node], world.status[node] = group, UNLINKED
    world.now.nodes += 1
    world.now.steps += len(shares)
    return node


@kernel_part
def _make_links(
    world: World, records: Records, rules: Rules, chooser: int, usual: int, closure: float
) -> None:
    """Link `chooser` to `usual` distinct nodes times its activity, or to as many as are open."""
    now, own, targets, groups = (
        world.now,
        world.group[chooser],
        records.targets,
        records.target_groups,
    )
    liking, wanted = rules.liking[own], rounded(world, usual * rules.activity[own])
    made = 0
    while made < wanted:
        target, group = NOBODY, own
        if made > 0 and happens(world, closure):
            target, group = through_partners(world, records, liking, targets[:made])
        if target == NOBODY:
            target, group = by_weight(world, liking)
        if target == NOBODY:
            break
        bar(world, target, group)
        targets[made], groups[made] = target, group
        made += 1

    for i in range(made):
        target, group, link = targets[i], groups[i], np.uint64(now.links)
        reopen(world, target, group)
        append(world.ends, group, target)
        make_partners(world, records.partners, chooser, target)
        world.edges[link, 0], world.edges[link, 1] = chooser, target
        records.newest[link] = now.nodes - 1
        now.links += 1
    if not world.directed:
        add_weight(world, chooser, own, made)


@kernel_part
def _renew(world: World, records: Records, rules: Rules, chooser: int) -> None:
    """Let someone present make a link, to neither itself nor a partner."""
    _bar_if_open(world, chooser)
    _for_each_partner(world, records.partners, chooser, _bar_if_open)
    _make_links(world, records, rules, chooser, 1, 0.0)
    _for_each_partner(world, records.partners, chooser, _reopen_if_barred)
    _reopen_if_barred(world, chooser)


@kernel_part
def _maybe_leave(world: World, records: Records, rules: Rules, fewest: float) -> None:
    """Pick someone present, who leaves by chance if `fewest` nodes with weight would remain."""
    now = world.now
    place = any_below(world, now.present)
    node, point = records.present[place], chance(world)
    # The first test need not wait for the node to come from memory.
    if point >= rules.most_leaving or point >= rules.leaving[world.group[node]]:
        return
    remaining = -np.int64(world.status[node] == OPEN)
    for n_open in world.n_open:
        remaining += n_open
    if remaining >= fewest:
        _bar_if_open(world, node)
        world.status[node], records.departure[node] = GONE, now.nodes
        now.present -= 1
        records.present[place] = records.present[now.present]


@kernel_part
def _count_as_present(world: World, records: Records, node: int) -> None:
    records.present[world.now.present] = node
    world.now.present += 1


@kernel_part
def _for_each_partner(
    world: World, partners: Lists, node: int, action: Callable[[World, int], None]
) -> None:
    """Act on the partners of `node` who are present, and forget the others."""
    for group in range(len(world.n_open)):
        own = partner_list(world, node, group)
        world.now.steps += 1 + partners.length[own]
        for position in range(partners.length[own] - 1, -1, -1):
            partner = get(partners, own, position)
            if world.status[partner] == GONE:
                remove(partners, own, position)
            else:
                action(world, partner)


@kernel_part
def _bar_if_open(world: World, node: int) -> None:
    if world.status[node] == OPEN:
        bar(world, node, world.group[node])


@kernel_part
def _reopen_if_barred(world: World, node: int) -> None:
    if world.status[node] == BARRED:
        reopen(world, node, world.group[node])


@kernel
def begin(world: World, shares: np.ndarray, n_nodes: int, n_links: int, state: np.uint64) -> None:
    """Start from the nodes and links that `world` holds or, with none, from a clique of m + 1."""
    now = world.now
    now.nodes, now.links, now.state = n_nodes, n_links, state
    if n_nodes == 0:
        for node in range(world.m + 1):
            _arrive(world, shares)
            for older in range(node):
                world.edges[now.links, 0], world.edges[now.links, 1] = node, older
                now.links += 1

    for group in range(len(world.n_open)):
        world.n_open[group] = world.ends.length[group] = 0
    for node in range(now.nodes):
        if world.status[node] != GONE:
            world.status[node] = UNLINKED
            add_weight(world, node, world.group[node], world.m if world.directed else 0)
    for link in range(now.links):
        chooser, target = np.uint32(world.edges[link, 0]), np.uint32(world.edges[link, 1])
        if world.status[chooser] != GONE and not world.directed:
            add_weight(world, chooser, world.group[chooser], 1)
        if world.status[target] != GONE:
            add_weight(world, target, world.group[target], 1)


@kernel
def begin_records(world: World, records: Records) -> None:
    """Enter the nodes and links of a world that has just begun."""
    for node in range(world.now.nodes):
        if world.status[node] != GONE:
            _count_as_present(world, records, node)
    for link in range(world.now.links):
        chooser, target = np.uint32(world.edges[link, 0]), np.uint32(world.edges[link, 1])
        make_partners(world, records.partners, chooser, target)
        records.newest[link] = chooser

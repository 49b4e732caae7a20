"""The growth model: one plain loop for every rule and any number of groups."""

from collections.abc import Callable

import numpy as np

from ..core.compiled import STEPS_PER_CALL, kernel, kernel_part
from .choose import NOBODY, by_weight, through_partners
from .lists import get, remove
from .rules import Rules
from .world import (
    GONE,
    OPEN,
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


@kernel
def add_nodes(world: World, rules: Rules, stop: int) -> None:
    """Let nodes arrive until there are `stop`, or it is time to pause for Ctrl-C."""
    now = world.now
    fewest = np.ceil(world.m * rules.most_activity) + 1
    now.steps = 0
    while now.nodes < stop and now.steps < STEPS_PER_PAUSE:
        newcomer = _arrive(world, rules.shares)
        _make_links(world, rules, newcomer, world.m, rules.closure)
        _settle(world, newcomer)
        for _ in range(rounded(world, rules.renewal)):
            _renew(world, rules, world.present[any_below(world, now.present)])
        _maybe_leave(world, rules, fewest)


@kernel
def begin(world: World, shares: np.ndarray, n_nodes: int, n_links: int, state: np.uint64) -> None:
    """Start from the nodes and links that `world` holds or, with none, from a clique of m + 1."""
    now = world.now
    now.nodes, now.present, now.state = n_nodes, 0, state
    if n_nodes == 0:
        for node in range(world.m + 1):
            _arrive(world, shares)
            for older in range(node):
                world.edges[n_links, 0], world.edges[n_links, 1] = node, older
                world.newest[n_links] = node
                n_links += 1
    now.links = n_links

    for group in range(len(world.n_open)):
        world.n_open[group] = world.ends.length[group] = 0
    for node in range(now.nodes):
        world.weight[node] = 0
        if world.status[node] == OPEN:
            _settle(world, node)
    for link in range(n_links):
        chooser, target = world.edges[link, 0], world.edges[link, 1]
        if world.status[chooser] == OPEN and not world.directed:
            add_weight(world, chooser, 1)
        if world.status[target] == OPEN:
            add_weight(world, target, 1)
        make_partners(world, chooser, target)


@kernel_part
def _arrive(world: World, shares: np.ndarray) -> np.uint32:
    """Add a node, of a group drawn by `shares`."""
    point, running, group = chance(world), 0.0, 0
    for minority in range(len(shares) - 1, 0, -1):
        running += shares[minority]
        group += point < running
    node = np.uint32(world.now.nodes)
    world.group[node], world.weight[node] = group, 0
    world.now.nodes += 1
    world.now.steps += len(shares)
    return node


@kernel_part
def _settle(world: World, node: int) -> None:
    """Count a node among those present."""
    world.present[world.now.present] = node
    world.now.present += 1
    if world.directed:
        add_weight(world, node, world.m)


@kernel_part
def _make_links(world: World, rules: Rules, chooser: int, usual: int, closure: float) -> None:
    """Link `chooser` to `usual` distinct nodes times its activity, or to as many as are open."""
    now, targets, group = world.now, world.targets, world.group[chooser]
    liking, wanted = rules.liking[group], rounded(world, usual * rules.activity[group])
    made = 0
    while made < wanted:
        target = NOBODY
        if made > 0 and happens(world, closure):
            target = through_partners(world, liking, targets[:made])
        if target == NOBODY:
            target = by_weight(world, liking)
        if target == NOBODY:
            break
        targets[made] = target
        bar(world, targets[made])
        made += 1

    for i in range(made):
        reopen(world, targets[i])
        add_weight(world, targets[i], 1)
        make_partners(world, chooser, targets[i])
        world.edges[now.links, 0], world.edges[now.links, 1] = chooser, targets[i]
        world.newest[now.links] = now.nodes - 1
        now.links += 1
    if not world.directed:
        add_weight(world, chooser, made)


@kernel_part
def _renew(world: World, rules: Rules, chooser: int) -> None:
    """Let someone present make a link, to neither itself nor a partner."""
    had_weight = world.weight[chooser] > 0  # or else it cannot be drawn anyway
    if had_weight:
        bar(world, chooser)
    _for_each_partner(world, chooser, bar)
    _make_links(world, rules, chooser, 1, 0.0)
    _for_each_partner(world, chooser, _reopen_if_barred)
    if had_weight:
        reopen(world, chooser)


@kernel_part
def _for_each_partner(world: World, node: int, action: Callable[[World, int], None]) -> None:
    """Act on the partners of `node` who are present, and forget the others."""
    for group in range(len(world.n_open)):
        partners = partner_list(world, node, group)
        world.now.steps += 1 + world.partners.length[partners]
        for position in range(world.partners.length[partners] - 1, -1, -1):
            partner = get(world.partners, partners, position)
            if world.status[partner] == GONE:
                remove(world.partners, partners, position)
            else:
                action(world, partner)


@kernel_part
def _reopen_if_barred(world: World, node: int) -> None:
    if world.status[node] != OPEN:
        reopen(world, node)


@kernel_part
def _maybe_leave(world: World, rules: Rules, fewest: float) -> None:
    """Pick someone present, who leaves by chance if `fewest` nodes with weight would remain."""
    if not rules.anyone_leaves:
        return
    now = world.now
    place = any_below(world, now.present)
    node = world.present[place]
    group = world.group[node]
    if chance(world) >= rules.leaving[group]:
        return
    has_weight, remaining = world.weight[node] > 0, 0
    for n_open in world.n_open:
        remaining += n_open
    if remaining - has_weight < fewest:
        return
    world.n_open[group] -= has_weight
    world.status[node], world.weight[node], world.departure[node] = GONE, 0, now.nodes
    now.present -= 1
    world.present[place] = world.present[now.present]

"""A network's history as a series of choices, each with what was on offer at the time."""

from typing import Any, NamedTuple

import numpy as np

from ..core.compiled import kernel
from ..core.network import UNKNOWN, Network

DEGREE = np.array([1.0, 1.0, 0.0])  # the appeal of a link received, a link made, and being there


class History(NamedTuple):
    """The links in order of time, and when each node came and went. Times are floats."""

    chooser: np.ndarray
    target: np.ndarray
    when: np.ndarray
    is_choice: np.ndarray
    group: np.ndarray
    arrival: np.ndarray
    departure: np.ndarray
    arrivers: np.ndarray  # in order of arrival
    leavers: np.ndarray


def history_of(net: Network, after: Any) -> History:
    """Without direction, a link is a choice only if one end is new: that end is the chooser."""
    times, edges = np.asarray(net.edge_time), net.edges
    when = _floats(times, times)
    if (when[1:] < when[:-1]).any():
        order = np.argsort(when, kind="stable")
        when, edges = when[order], edges[order]
    chooser, target = edges.T.copy()
    arrival, departure = np.full((2, net.n_nodes), np.inf)
    if net.directed and net.node_time is not None:
        arrival = _floats(net.node_time, times)
    else:
        for end in (chooser, target):
            np.minimum.at(arrival, end, when)
    if net.departure is not None:
        departure = np.where(net.present, np.inf, _floats(net.departure, times))
    arrivers, left = np.argsort(arrival, kind="stable"), np.flatnonzero(~net.present)
    leavers = left[np.argsort(departure[left])]

    is_choice = np.ones(len(when), bool)
    if after is not None:
        is_choice[: net.at(after).n_edges] = False
    nodes = net.group.astype(np.int8), arrival, departure, arrivers, leavers
    history = History(chooser, target, when, is_choice, *nodes)
    _find_choices(history, net.directed)
    return history


def offers(history: History, rule: np.ndarray) -> np.ndarray:
    """Rows for each link: the appeal on offer in groups 0 and 1, and its target's own.

    A node's appeal is `rule` times the links that it has received, those that it has made, and 1.
    """
    found = np.empty((3, len(history.when)))
    _replay(history, rule, found, np.empty((0, 2)), np.empty((0, 2)))
    return found


def exposure(history: History, rule: np.ndarray, found: np.ndarray, pull: np.ndarray) -> np.ndarray:
    """Each node's appeal times the `pull` on its group, summed over the links that could go to it.

    `pull` has a row for each link and a column for each group, and `found` is from `offers`. The
    result has a row for each node, and a column for the choosers of each group.
    """
    exposed = np.zeros((len(history.group), 2))
    _replay(history, rule, found, pull, exposed)
    _forget_repeats(history, found[2], pull, exposed)
    return exposed


def _floats(times: np.ndarray, like: np.ndarray) -> np.ndarray:
    return (times.astype(like.dtype) if like.dtype.kind == "M" else times).astype(float)


@kernel
def _find_choices(history: History, directed: bool) -> None:
    chooser, target, when, is_choice, group, arrival, departure, arrivers, leavers = history
    made = np.zeros(len(group), np.int32)
    for link in range(len(when)):
        if not directed and arrival[chooser[link]] != when[link]:
            chooser[link], target[link] = target[link], chooser[link]
        made[chooser[link]] += 1
    earlier = 0
    for link in range(len(when)):
        u, v, now = chooser[link], target[link], when[link]
        while earlier < len(group) and arrival[arrivers[earlier]] < now:
            earlier += 1
        is_there = arrival[v] < now and (len(leavers) == 0 or now <= departure[v])
        is_founder = made[u] >= earlier  # who links to all who are there, and so makes no choice
        is_labelled = group[u] != UNKNOWN and group[v] != UNKNOWN
        is_known_chooser = directed or arrival[u] == now
        is_choice[link] &= is_there and is_labelled and is_known_chooser and not is_founder


@kernel
def _replay(
    history: History, rule: np.ndarray, found: np.ndarray, pull: np.ndarray, exposed: np.ndarray
) -> None:
    """Follow everyone's appeal through time. Fill `exposed` if there is a `pull`, else `found`."""
    chooser, target, when, is_choice, group, arrival, departure, arrivers, leavers = history
    appeal, total = np.zeros(len(group)), np.zeros(3)  # the last place is for the unlabelled
    taken = np.zeros((len(group) - len(exposed), 3))  # nobody can choose the same node twice
    last, previous = np.full(len(group), -1), np.full(len(when), -1)  # chain each node's choosers
    to_come = np.zeros((2, 3))  # the pull of each group's later choices on each group
    for link in range(len(pull)):
        for g in range(2):
            to_come[max(group[chooser[link]], 0), g] += pull[link, g]

    def gain(node: int, amount: float, time: float) -> None:
        if len(leavers) and time > departure[node]:
            return
        appeal[node] += amount
        total[group[node]] += amount
        if len(pull):
            exposed[node, 0] += amount * to_come[0, group[node]]
            exposed[node, 1] += amount * to_come[1, group[node]]

    def leave(node: int) -> None:
        gain(node, -appeal[node], -np.inf)
        link = last[node]
        while link >= 0:  # or those who chose it would have it taken off their offer twice
            taken[chooser[link], group[node]] -= found[2, link]
            link = previous[link]

    linked = arrived = left = 0
    for link in range(len(when)):
        u, v, now = chooser[link], target[link], when[link]
        while when[linked] < now:  # a moment does not see itself
            gain(target[linked], rule[0], when[linked])
            gain(chooser[linked], rule[1], when[linked])
            linked += 1
        while rule[2] and arrived < len(group) and arrival[arrivers[arrived]] < now:
            gain(arrivers[arrived], rule[2], -np.inf)
            arrived += 1
        while left < len(leavers) and departure[leavers[left]] < now:
            leave(leavers[left])
            left += 1
        if len(pull):
            for g in range(2):
                to_come[max(group[u], 0), g] -= pull[link, g]
            continue
        for g in range(2):
            found[g, link] = total[g] - taken[u, g] - appeal[u] * (group[u] == g)
        found[2, link] = appeal[v]
        taken[u, group[v]] += appeal[v]
        previous[link] = last[v]
        last[v] = link


@kernel
def _forget_repeats(
    history: History, appeal: np.ndarray, pull: np.ndarray, exposed: np.ndarray
) -> None:
    """A target is not exposed to the later choices of one who has chosen it."""
    group, later = history.group, np.zeros((len(history.group), 2))
    for link in range(len(pull) - 1, -1, -1):
        u, v = history.chooser[link], history.target[link]
        if group[u] != UNKNOWN and group[v] != UNKNOWN:
            exposed[v, group[u]] -= appeal[link] * later[u, group[v]]
            later[u, 0] += pull[link, 0]
            later[u, 1] += pull[link, 1]

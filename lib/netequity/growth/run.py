"""Run the compiled loops through a list of phases, and read the result."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ..core import checks
from ..core.guarded import lent
from ..core.network import Network, focal_view, trusted
from . import fast, model
from .degrees import count_degrees
from .phase import Phase
from .rules import rules_of
from .start import Start
from .world import GONE, OPEN, Records, Size, World, empty_records, empty_world

MOST_NODES = 2**31 - 1  # positions are 32-bit


class Growth:
    """All that a grown network depends on, but for chance. One that is too large is refused."""

    def __init__(self, phases: list[Phase], m: int, directed: bool, start: Start) -> None:
        self.phases, self.m, self.directed, self.start = phases, m, directed, start
        self.rules = [rules_of(phase) for phase in phases]
        self.n_groups = phases[0].n_groups
        self.is_paper = not directed and all(rules.is_paper for rules in self.rules)
        n_old = len(start.group)
        # The nodes and links that it begins with.
        self.given = (n_old, len(start.edges)) if n_old else (m + 1, m * (m + 1) // 2)
        self.stops = [n_old]  # the number of nodes at the start and after each phase
        n_links = self.given[1]
        at_once, keeps_partners = m, False
        for phase, rules in zip(phases, self.rules, strict=True):
            stop = self.stops[-1] + phase.n
            n_links += (stop - max(self.stops[-1], self.given[0])) * rules.links_per_arrival(m)
            at_once = max(at_once, rules.links_at_once(m))
            keeps_partners |= rules.renewal > 0 or rules.closure > 0
            self.stops.append(stop)
        self.size = Size(stop, n_links, at_once, self.n_groups, keeps_partners)
        checks.fits_in_memory(f"a network of {stop:,} nodes", self.size.n_bytes)
        checks.count("the number of nodes", stop, most=MOST_NODES)

    def new_world(self) -> World:
        """A world that holds the start, and is ready for `model.begin`."""
        world = empty_world(self.size, self.m, self.directed)
        if n_old := self.stops[0]:
            world.edges[: len(self.start.edges)] = self.start.edges
            world.group[:n_old] = self.start.group
            world.status[:n_old] = np.where(self.start.present, OPEN, GONE)
        return world

    def stages(self, state: np.uint64) -> Iterator[tuple[World, Records | None]]:
        """One world, as it begins and after each phase. The paper's rules need no records."""
        world, records = self.new_world(), None
        model.begin(world, self.rules[0].shares, self.stops[0], len(self.start.edges), state)
        if not self.is_paper:
            records = empty_records(self.size)
            model.begin_records(world, records)
        yield world, records
        for rules, stop in zip(self.rules, self.stops[1:], strict=True):
            while world.now["nodes"] < stop:
                if records is None:
                    fast.add_nodes(world, rules.liking, rules.shares[fast.MINORITY], stop)
                else:
                    model.add_nodes(world, records, rules, stop)
            yield world, records

    def network(self, world: World, **fields: Any) -> Network:
        """The links and groups of `world` as it stands, with any further fields of a Network."""
        n_nodes, edges = int(world.now["nodes"]), world.edges[: world.now["links"]]
        group = partial(_focal_view, world.group[:n_nodes], self.n_groups, self.start.n_focal)
        if not self.directed:
            given = self.given if self.is_paper else (n_nodes, len(edges))
            status = None if self.is_paper and not self.stops[0] else world.status[:n_nodes]
            fields["count_degree"] = partial(_degree, n_nodes, edges, given, self.m, status)
        return trusted(edges=edges, group=group, directed=self.directed, **fields)


def label_codes(group: np.ndarray, n_groups: int) -> np.ndarray:
    """A world's groups as a Categorical numbers them: minorities first, and -1 if unknown."""
    return np.int8(n_groups - 1) - group.view(np.int8)


def labels_of(n_groups: int, start: Network | None) -> list[str]:
    """The names of the groups, minorities first."""
    if n_groups == 2:
        return ["minority", "majority"]
    if start is not None:
        return list(start.category.categories)
    return [*(f"minority {number}" for number in range(1, n_groups)), "majority"]


def _focal_view(group: np.ndarray, n_groups: int, n_focal: int) -> np.ndarray:
    return focal_view(label_codes(group, n_groups), n_focal).astype(np.int64, copy=False)


def _degree(
    n_nodes: int, edges: np.ndarray, given: tuple[int, int], m: int, status: np.ndarray | None
) -> np.ndarray:
    degree = np.empty(n_nodes, np.int64)
    count_degrees(degree, lent(edges), *given, m)
    if status is not None:
        degree *= status != GONE
    return degree

"""Run the compiled loops through a list of phases, and read the result."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ..core import checks
from ..core.network import Network, focal_view, trusted
from . import fast, model
from .phase import Phase
from .rules import rules_of
from .start import Start
from .world import GONE, OPEN, Size, World, empty_world

MOST_NODES = 2**31 - 1  # positions are 32-bit


class Growth(NamedTuple):
    """All that a grown network depends on, but for chance."""

    phases: list[Phase]
    m: int
    directed: bool
    start: Start

    @property
    def n_groups(self) -> int:
        """The number of groups, with the majority."""
        return self.phases[0].n_groups

    @property
    def stops(self) -> list[int]:
        """The number of nodes at the end of each phase."""
        return list(accumulate((p.n for p in self.phases), initial=len(self.start.group)))[1:]

    @property
    def is_paper(self) -> bool:
        """Whether the fast loop can do it."""
        return not self.directed and all(phase.is_paper for phase in self.phases)

    def size(self) -> Size:
        """The most that it has to hold. A network that is too large is refused."""
        m, rules = self.m, [rules_of(phase) for phase in self.phases]
        newcomers = [phase.n for phase in self.phases]
        links = len(self.start.edges)
        if not len(self.start.group):
            newcomers[0] -= m + 1
            links = m * (m + 1) // 2
        size = Size(
            nodes=self.stops[-1],
            links=links
            + sum(n * r.links_per_arrival(m) for n, r in zip(newcomers, rules, strict=True)),
            links_at_once=max(r.links_at_once(m) for r in rules),
            groups=self.n_groups,
            keeps_partners=any(r.renewal or r.closure for r in rules),
        )
        checks.fits_in_memory(f"a network of {size.nodes:,} nodes", size.n_bytes)
        checks.count("the number of nodes", size.nodes, most=MOST_NODES)
        return size

    def new_world(self) -> World:
        """A world that holds the start, and is ready for `model.begin`."""
        world = empty_world(self.size(), self.m, self.directed)
        if n := len(self.start.group):
            world.edges[: len(self.start.edges)] = self.start.edges
            world.group[:n] = self.start.group
            world.status[:n] = np.where(self.start.present, OPEN, GONE)
        return world

    def stages(self, state: np.uint64) -> Iterator[World]:
        """One world, as it begins and after each phase."""
        world, start = self.new_world(), self.start
        add_nodes = fast.add_nodes if self.is_paper else model.add_nodes
        model.begin(
            world, rules_of(self.phases[0]).shares, len(start.group), len(start.edges), state
        )
        yield world
        for phase, stop in zip(self.phases, self.stops, strict=True):
            while world.now["nodes"] < stop:
                add_nodes(world, rules_of(phase), stop)
            yield world

    def network(self, world: World, **fields: Any) -> Network:
        """The links and groups of `world` as it stands, with any further fields of a Network."""
        n_nodes, n_links = world.now["nodes"], world.now["links"]
        if not self.directed:
            fields["_degree"] = world.weight[:n_nodes]
        return trusted(
            edges=world.edges[:n_links],
            group=partial(_focal_view, world.group[:n_nodes], self.n_groups, self.start.n_focal),
            directed=self.directed,
            **fields,
        )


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

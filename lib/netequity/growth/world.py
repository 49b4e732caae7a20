"""A network while it grows, in the form that the compiled loops read and write.

Groups are numbered from the majority, 0, up to the first minority, and unknown labels come last.
The networks that an `rng` gives depend on this order, and on that of every random draw.
"""

from typing import Any, NamedTuple

import numpy as np

from ..core.chance import below, uniform
from ..core.compiled import kernel_part
from .lists import Lists, append, empty_lists

# A node's status: it can be chosen; not by the one who is choosing; it has no weight; it has left.
OPEN, BARRED, UNLINKED, GONE = range(4)

_NOW = np.dtype(
    [
        ("nodes", np.int64),
        ("links", np.int64),
        ("present", np.int64),
        ("steps", np.int64),  # the work done since the last pause for Ctrl-C
        ("state", np.uint64),  # the random generator's
    ]
)


class World(NamedTuple):
    """The arrays have room for the finished network, and `now` says how much of them is filled.

    A node's weight is its degree or, if `directed`, its in-degree + m. It has that many entries in
    its group's list of `ends`, so a uniform entry is a node chosen in proportion to its weight.
    Those who leave are struck from a list only when a draw meets them.
    """

    m: int
    directed: bool
    now: Any
    edges: np.ndarray
    # For each node
    group: np.ndarray
    status: np.ndarray
    # For each group
    ends: Lists
    n_open: np.ndarray
    liking: np.ndarray  # scratch space for one draw


class Records(NamedTuple):
    """What has to be kept besides, for rules beyond the paper's."""

    newest: np.ndarray  # for each link, the newest node when it was made
    departure: np.ndarray  # for each node that has left
    present: np.ndarray  # those who have not, in any order
    partners: Lists  # see `partner_list`; there are no lists if no rule needs them
    # Scratch space for one chooser
    targets: np.ndarray
    target_groups: np.ndarray
    n_offered: np.ndarray
    offered_by: np.ndarray


class Size(NamedTuple):
    """The most that a world has to hold."""

    nodes: int
    links: int
    links_at_once: int
    groups: int
    keeps_partners: bool

    @property
    def n_bytes(self) -> int:
        """About how much memory that takes."""
        partners = 24 * (self.groups + 1) * self.nodes + 24 * self.links
        return 20 * self.links + 18 * self.nodes + (partners if self.keeps_partners else 0)


def empty_world(size: Size, m: int, directed: bool) -> World:
    """A world with no nodes yet."""
    n_ends = size.links + m * size.nodes if directed else 2 * size.links
    return World(
        m=m,
        directed=directed,
        now=np.zeros(1, _NOW)[0],
        edges=np.empty((size.links, 2), np.int32),
        group=np.empty(size.nodes, np.uint8),
        status=np.zeros(size.nodes, np.uint8),
        ends=empty_lists(size.groups + 1, n_ends),
        n_open=np.empty(size.groups + 1, np.int64),
        liking=np.empty(size.groups + 1),
    )


def empty_records(size: Size) -> Records:
    """Records with nothing in them yet."""
    n_lists = (size.groups + 1) * size.nodes if size.keeps_partners else 0
    return Records(
        newest=np.empty(size.links, np.int32),
        departure=np.zeros(size.nodes, np.int32),
        present=np.empty(size.nodes, np.uint32),
        partners=empty_lists(n_lists, 2 * size.links),
        targets=np.empty(size.links_at_once, np.uint32),
        target_groups=np.empty(size.links_at_once, np.uint8),
        n_offered=np.empty(size.groups + 1, np.int64),
        offered_by=np.empty((size.groups + 1, size.links_at_once), np.int64),
    )


@kernel_part
def chance(world: World) -> float:
    """A random number in [0, 1)."""
    world.now.state, number = uniform(world.now.state)
    return number


@kernel_part
def any_below(world: World, n: int) -> np.uint64:
    """A random whole number in [0, n)."""
    world.now.state, number = below(world.now.state, n)
    return number


@kernel_part
def happens(world: World, probability: float) -> bool:
    """A rule that is switched off uses no random number, and so changes no network."""
    return probability > 0 and chance(world) < probability


@kernel_part
def rounded(world: World, mean: float) -> int:
    """`mean` rounded up or down at random, so that it is right on average."""
    return int(mean) + happens(world, mean - int(mean))


@kernel_part
def add_weight(world: World, node: int, group: int, amount: int) -> None:
    """Make a node that is present more likely to be chosen."""
    if amount > 0 and world.status[node] == UNLINKED:
        reopen(world, node, group)
    for _ in range(amount):
        append(world.ends, group, node)


@kernel_part
def bar(world: World, node: int, group: int) -> None:
    """Keep a node from being chosen, until `reopen`."""
    world.status[node] = BARRED
    world.n_open[group] -= 1


@kernel_part
def reopen(world: World, node: int, group: int) -> None:
    world.status[node] = OPEN
    world.n_open[group] += 1


@kernel_part
def partner_list(world: World, node: int, group: int) -> np.int64:
    """Which list in `partners` holds a node's partners of one group."""
    return np.int64(node) * len(world.n_open) + group


@kernel_part
def make_partners(world: World, partners: Lists, chooser: int, target: int) -> None:
    """In a directed network, a node's partners are those whom it endorses."""
    if len(partners.length) == 0:
        return
    append(partners, partner_list(world, chooser, world.group[target]), target)
    if not world.directed:
        append(partners, partner_list(world, target, world.group[chooser]), chooser)

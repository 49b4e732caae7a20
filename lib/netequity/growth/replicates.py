"""Grow and rank some replicates of one scenario."""

from typing import NamedTuple

import numpy as np

from .. import ranking
from ..core.chance import states
from ..core.compiled import STEPS_PER_CALL, kernel, kernel_part
from ..measures import shares_of_top
from .fast import MINORITY, add_paper_nodes
from .model import begin
from .rules import rules_of
from .run import Growth, label_codes
from .world import GONE, World

_NODES_PER_BATCH = 100_000  # their degrees stay in the processor's cache until they are ranked


class Block(NamedTuple):
    """All that the result depends on."""

    growth: Growth
    rank_by: str
    k: int
    seeds: np.ndarray

    @property
    def shape(self) -> tuple[int, int, int]:
        """A row for each seed; before and after; the focal group and then each label."""
        return len(self.seeds), 2, 1 + self.growth.n_groups

    @property
    def before(self) -> int:
        """The number of phases that come before the first ranking."""
        return 0 if len(self.growth.start.group) else 1


def shares_in(block: Block) -> np.ndarray:
    """Shares of the top, as `Block.shape` lays them out."""
    growth = block.growth
    if sum(phase.n for phase in growth.phases) * growth.m**2 > STEPS_PER_CALL:
        # Too large to grow without a pause for Ctrl-C. Each seed is an `rng`, as for `grow`.
        shares = np.array([_one(block, states(int(seed))) for seed in block.seeds])
    elif growth.is_paper and block.rank_by == "degree":
        shares = _in_batches(block)
    else:
        shares = np.array([_one(block, seed) for seed in block.seeds])
    focal = shares[..., : growth.start.n_focal].sum(axis=-1, keepdims=True)
    return np.concatenate([focal, shares], axis=-1)


def _one(block: Block, state: np.uint64) -> np.ndarray:
    """Each label's share in one network, before and after."""
    shares = []
    for phases_done, world in enumerate(block.growth.stages(state)):
        if phases_done in (block.before, len(block.growth.phases)):
            score = ranking.by(block.growth.network(world), block.rank_by)
            present = np.flatnonzero(world.status[: len(score)] != GONE)
            shares.append(_ranked(block, score[present][None], world.group[present][None])[0])
    return np.array([shares[0], shares[-1]])


def _in_batches(block: Block) -> np.ndarray:
    """`_one` for each seed. A small network grows in less time than Python takes to ask for it."""
    growth, world = block.growth, block.growth.new_world()
    rules = [rules_of(phase) for phase in growth.phases]
    likings, shares = np.array([r.liking for r in rules]), np.array([r.shares for r in rules])
    sizes = np.array([len(growth.start.group), *growth.stops])
    n_early, n = sizes[block.before], sizes[-1]
    batch = max(1, _NODES_PER_BATCH // n)
    found = []
    for first in range(0, len(block.seeds), batch):
        seeds = block.seeds[first : first + batch]
        early, late = (np.empty((len(seeds), size), np.int32) for size in (n_early, n))
        group = np.empty((len(seeds), n), np.uint8)
        n_links = len(growth.start.edges)
        _degrees(world, likings, shares, sizes, n_links, seeds, early, late, group)
        found.append([_ranked(block, early, group[:, :n_early]), _ranked(block, late, group)])
    return np.concatenate(found, axis=1).swapaxes(0, 1)


def _ranked(block: Block, score: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Each label's share of the top, for each row of scores."""
    n_groups = block.growth.n_groups
    if score.shape[1] < block.k:
        return np.full((len(score), n_groups), np.nan)
    return shares_of_top(score, label_codes(group, n_groups), n_groups, block.k)


@kernel
def _degrees(
    world: World,
    likings: np.ndarray,
    shares: np.ndarray,
    sizes: np.ndarray,
    n_links: int,
    seeds: np.ndarray,
    early: np.ndarray,
    late: np.ndarray,
    group: np.ndarray,
) -> None:
    """Fill a row of `early`, `late` and `group` for each seed, growing all in the same world.

    `sizes` holds the number of nodes at the start, which has `n_links`, and after each phase.
    """
    for row, seed in enumerate(seeds):
        begin(world, shares[0], sizes[0], n_links, seed)
        for phase, stop in enumerate(sizes[1:]):
            if world.now.nodes == early.shape[1]:
                _copy(world.weight, early[row])
            while world.now.nodes < stop:
                add_paper_nodes(world, likings[phase], shares[phase, MINORITY], stop)
        if world.now.nodes == early.shape[1]:
            _copy(world.weight, early[row])
        _copy(world.weight, late[row])
        _copy(world.group, group[row])


@kernel_part
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    """Fill `target`. Assigning to a slice takes seconds longer to compile."""
    for i in range(len(target)):
        target[i] = source[i]

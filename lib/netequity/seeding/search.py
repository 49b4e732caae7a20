"""Improve seeds by exchanging them, for any goal and under any limits.

Missing a floor, or overspending, has a price that starts low and ends prohibitive. While it is low,
one exchange can break a limit and the next mend it with something gained. In the same way,
"maximin" starts as a soft minimum, which gives credit for helping the second-worst group too.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..core.compiled import kernel
from .cover import Cover, best_of, greedy
from .goal import Goal
from .limits import Limits
from .reverse import Sample

NOBODY = -1  # under a budget, a place may be left empty
VALUE, SLACK, AUDIENCE, MISS, MERIT = range(5)  # the rows of an assessment
_PASSES, _TILTS = 3, 9
_SHORTLIST = 400
_VERY_FEW = 3  # with no more seeds than this, a shortlist would miss the odd node that fits
_NOTED = 200


class Stage(NamedTuple):
    penalty: float  # for a squared miss, in multiples of the objective
    sharpness: int  # the soft minimum is a mean of the power -2**sharpness


STAGES = [Stage(4.0**i, min(i + 1, 7)) for i in range(8)] + [Stage(1e6, 8), Stage(1e12, 10)]
STRICT = STAGES[-1]


class Option(NamedTuple):
    """Sets of seeds that looked good: one `base`, with each of some `nodes` added to it."""

    base: np.ndarray
    nodes: np.ndarray
    assessment: np.ndarray


def tilted(sample: Sample, goal: Goal, limits: Limits, aims: np.ndarray) -> Cover:
    """Greedy seeds, with each floor's surplus given about the least weight that meets its aim."""
    surpluses = goal.columns - aims[:, None] * goal.groups.known
    usual = goal.weights @ goal.groups.sizes / goal.groups.sizes.sum()
    tilts, steps = np.zeros(len(aims)), np.ones(len(aims))  # a tilt is log(1 + weight / usual)
    was_short, has_turned = np.ones(len(aims), bool), np.zeros(len(aims), bool)
    for _ in range(_TILTS):
        weights = goal.weights + usual * np.expm1(tilts) @ surpluses
        cover = greedy(sample, limits, weights, goal.count_seeds)
        short = surpluses @ goal.counted(cover.reach, cover.seeds) < 0
        if not short.any() and not tilts.any():
            break
        has_turned |= (short != was_short) & (tilts > 0)
        steps[has_turned] *= 0.5
        tilts = (tilts + np.where(short, steps, -steps)).clip(min=0)
        was_short = short
    return cover


class Search:
    """Seeds in a `Cover`, which move towards a goal. The floors can be re-aimed on the way.

    A `stride` above 1 skips stages, for a quicker and rougher search.
    """

    def __init__(
        self, cover: Cover, goal: Goal, limits: Limits, aims: np.ndarray, stride: int = 1
    ) -> None:
        self.cover, self.goal, self.limits, self.aims = cover, goal, limits, aims
        self.seeds = np.flatnonzero(cover.chosen & limits.free).tolist()  # those that may move
        self.options: dict[frozenset[int], Option] | None = None
        self._stride = stride
        self._to_beat = 0.0
        self._work = 0.0
        self._size = np.diff(cover.sample.first)
        self._columns = goal.columns
        # Among seeds that serve one group alike, prefer those that reach more people besides.
        self._weights = goal.weights + (0 if goal.maximin else 1e-6)

    def assess(self, nodes: np.ndarray, stage: Stage, scale: float = 1.0) -> np.ndarray:
        """What the seeds would come to with each of `nodes` added: a column for each."""
        cover, goal, limits = self.cover, self.goal, self.limits
        reach = cover.reach
        if not goal.count_seeds:
            reach = goal.counted(reach, np.array([*limits.committed, *self.seeds], int))
        return _assess(
            nodes,
            cover.gain,
            cover.sample.worth,
            reach,
            goal.groups.column,
            goal.count_seeds,
            self._weights,
            stage.sharpness if goal.maximin else 0,
            self._columns,
            self.aims,
            stage.penalty,
            scale,
        )

    def _charge(self, table: np.ndarray, nodes: np.ndarray, stage: Stage) -> None:
        """Mark down the nodes that would break the budget."""
        limits = self.limits
        left = limits.money - limits.cost[self.seeds].sum()
        over = (np.where(nodes == NOBODY, 0, limits.cost[nodes]) - left).clip(min=0)
        over /= limits.money or 1
        table[MERIT] -= (
            1e15 * (over > 0) * (1 + over) if stage == STRICT else stage.penalty * over**2
        )
        table[VALUE, over > 0] = 0

    def standing(self, stage: Stage = STRICT) -> np.ndarray:
        """The assessment of the seeds as they are."""
        return self.assess(np.array([NOBODY]), stage)[:, 0]

    def settle(self, stages: Sequence[Stage] = STAGES) -> None:
        """Exchange seeds until that gains nothing, at each stage in turn."""
        is_soft = self.goal.maximin or self.limits.has_budget
        for stage in [*stages[: -1 : self._stride], stages[-1]]:
            for _ in range(_PASSES if stage == STRICT else 2):
                weakest_first = sorted(self.seeds, key=self._size.__getitem__)
                if not self._pass(weakest_first, self._shortlist(stage), stage):
                    if not is_soft and not self.standing()[MISS]:
                        return  # a higher price for a miss would change nothing
                    break

    def explore(self, work: float, rng: np.random.Generator) -> None:
        """Force in random nodes and settle again, keeping what is better, and note the `options`.

        A few seeds make a lumpy problem, in which no single exchange leads to the best answer.
        """
        nodes = self._shortlist(STAGES[4])
        ranked = nodes[nodes != NOBODY]
        ranked = ranked[np.argsort(-self.assess(ranked, STAGES[0])[VALUE], kind="stable")]
        self.options, self._work = {}, 0
        self._pass(self.seeds.copy(), nodes, STRICT)
        best, best_rank = self.seeds.copy(), self._rank()
        while self._work < work and self.limits.places > 1:
            self._work += 1
            # Every node has a chance, and the strong ones most.
            picks = (len(ranked) + 1) ** np.sqrt(rng.random(rng.integers(1, 3))) - 1
            forced = [v for v in set(ranked[picks.astype(int)].tolist()) if v not in self.seeds]
            kept = rng.permutation(np.array(self.seeds, int)).tolist()
            spare = len(kept) + len(forced) <= self.limits.places and rng.random() < 0.5
            kept = kept[0 if spare else len(forced) :]
            self._become(kept + forced)
            stage = STAGES[rng.integers(2, 8)] if rng.random() < 0.5 else STRICT
            self._pass(kept + forced, nodes, stage)
            for _ in range(_PASSES):
                if not self._pass(self.seeds.copy(), nodes, STRICT):
                    break
            if (rank := self._rank()) > best_rank:
                best, best_rank = self.seeds.copy(), rank
            self._become(best)

    def _rank(self) -> tuple[float, float]:
        standing = self.standing()
        return -standing[MISS], standing[VALUE]

    def _scale(self, stage: Stage) -> float:
        return max(self.standing(stage)[VALUE], 0.01 * self._weights.max())

    def _shortlist(self, stage: Stage) -> np.ndarray:
        """The seeds, and the nodes that would add the most: to the objective, or to the merit."""
        limits = self.limits
        nodes = np.flatnonzero(limits.free)
        size = max(_SHORTLIST, len(self.seeds))
        if len(nodes) > 2 * size and limits.places > _VERY_FEW:
            mild = Stage(min(stage.penalty, 1e3), min(stage.sharpness, 4))
            table = self.assess(np.append(nodes, NOBODY), mild, self._scale(mild))
            gains = [table[row, :-1] - table[row, -1] for row in (VALUE, MERIT)]
            if limits.has_budget:
                gains.append(gains[1] / (limits.cost[nodes] + 1e-100))
            lists = [nodes[best_of(np.arange(len(nodes)), gain, size)] for gain in gains]
            nodes = np.unique(np.concatenate([np.array(self.seeds, int), *lists]))
        return np.append(NOBODY, nodes) if limits.has_budget else nodes

    def _pass(self, seeds: list[int], nodes: np.ndarray, stage: Stage) -> bool:
        """Give each seed's place to the best node, and fill empty places. Say if any changed."""
        before, scale = set(self.seeds), self._scale(stage)
        for seed in seeds:
            self._toggle(seed)
            self._fill(nodes, stage, scale, seed)
        while len(self.seeds) < self.limits.places and self._fill(nodes, stage, scale, NOBODY):
            continue
        return set(self.seeds) != before

    def _fill(self, nodes: np.ndarray, stage: Stage, scale: float, old: int) -> bool:
        """Add the best of `nodes`, and say if it is somebody. A tie goes to the `old` one."""
        table = self.assess(nodes, stage, scale)
        if self.limits.has_budget:
            self._charge(table, nodes, stage)
        self._work += 1 + len(nodes) / 2000
        best = _best(nodes, table[MERIT], self.cover.chosen, old)
        if self.options is not None:
            self._note(nodes, table)
        if best != NOBODY:
            self._toggle(best)
        return best != NOBODY

    def _note(self, nodes: np.ndarray, table: np.ndarray) -> None:
        """Keep what might be the best, once the sample's errors are allowed for."""
        assert self.options is not None
        if (base := frozenset(self.seeds)) in self.options:
            return
        value = np.where(self.cover.chosen[nodes] & (nodes != NOBODY), 0, table[VALUE])
        noise = share_noise(table, self.cover)
        self._to_beat = value.max(where=table[SLACK] > 3 * noise, initial=self._to_beat)
        hopeful = np.flatnonzero((value > 0.95 * self._to_beat) & (table[SLACK] >= -3 * noise))
        hopeful = best_of(hopeful, value, _NOTED)
        self.options[base] = Option(np.array(self.seeds, int), nodes[hopeful], table[:, hopeful])

    def _become(self, seeds: list[int]) -> None:
        for node in sorted(set(seeds) ^ set(self.seeds)):
            self._toggle(node)

    def _toggle(self, node: int) -> None:
        if self.cover.chosen[node]:
            self.seeds.remove(node)
        else:
            self.seeds.append(node)
        self.cover.toggle(node)
        self._work += self._size[node] / 5000


def share_noise(assessment: np.ndarray, cover: Cover) -> np.ndarray:
    """About how far a share in the sample, or in a score, may be from the truth."""
    sets = assessment[AUDIENCE] * len(cover.sample) / cover.sample.groups.sizes.sum()
    return 0.5 / np.sqrt(sets.clip(min=0) + 1) + 0.001


@kernel
def _assess(
    nodes: np.ndarray,
    gain: np.ndarray,
    worth: np.ndarray,
    base: np.ndarray,
    column: np.ndarray,
    count_seeds: bool,
    weights: np.ndarray,
    sharpness: int,
    columns: np.ndarray,
    aims: np.ndarray,
    penalty: float,
    scale: float,
) -> np.ndarray:
    """Each inner loop runs over the nodes, so that the processor can take several at once."""
    width, n = len(base), len(nodes)
    reach = np.empty((width, n))
    for i, v in enumerate(nodes):
        for g in range(width):
            reach[g, i] = base[g] if v == NOBODY else base[g] + gain[v, g] * worth[g]
        if v != NOBODY and not count_seeds:
            reach[column[v], i] -= 1
    table = np.zeros((5, n))
    value, slack, audience, miss = table[VALUE], table[SLACK], table[AUDIENCE], table[MISS]
    for g in range(width):
        for i in range(n):
            value[i] += weights[g] * reach[g, i]
            audience[i] += reach[g, i] if g < width - 1 else 0.0  # the last have no label
    if sharpness:
        _soft_minimum(reach, weights, sharpness, value)
    slack[:] = np.inf
    part = np.empty(n)
    for floor, aim in enumerate(aims):
        part[:] = 0.0
        for own in np.flatnonzero(columns[floor]):
            for i in range(n):
                part[i] += reach[own, i]
        for i in range(n):
            above = (part[i] / audience[i] if audience[i] > 1e-9 else -1.0) - aim
            slack[i] = min(slack[i], above)
            miss[i] += above**2 if above < -1e-12 else 0.0
    for i in range(n):
        table[MERIT, i] = value[i] / scale - penalty * miss[i]
    return table


@kernel
def _soft_minimum(reach: np.ndarray, weights: np.ndarray, sharpness: int, out: np.ndarray) -> None:
    """The power mean of the groups' fractions, and a trace of the sum in `out` to break ties."""
    n, groups = len(out), np.flatnonzero(weights)
    least, total, term = np.full(n, np.inf), np.zeros(n), np.empty(n)
    for g in groups:
        for i in range(n):
            least[i] = min(least[i], max(weights[g] * reach[g, i], 1e-9))
    for g in groups:
        for i in range(n):
            term[i] = least[i] / max(weights[g] * reach[g, i], 1e-9)
        for _ in range(sharpness):
            for i in range(n):
                term[i] = term[i] ** 2 if term[i] > 1e-9 else 0.0
        for i in range(n):
            total[i] += term[i] / len(groups)
    for _ in range(sharpness):
        for i in range(n):
            total[i] = np.sqrt(total[i])
    for i in range(n):
        out[i] = least[i] / total[i] + 1e-7 * out[i]


@kernel
def _best(nodes: np.ndarray, merit: np.ndarray, chosen: np.ndarray, old: int) -> int:
    best, most = old, -np.inf
    for i, v in enumerate(nodes):
        if (merit[i] > most or (merit[i] == most and v == old)) and (v == NOBODY or not chosen[v]):
            best, most = v, merit[i]
    return best

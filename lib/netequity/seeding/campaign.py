"""One request for seeds, and the work that its methods and targets can share."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..diffusion.cascade import Cascade, simulate
from . import furthest
from .cover import Cover, greedy
from .goal import Goal
from .limits import Limits
from .reverse import Sample

# At epsilon = 0.1, a search gets a sample in which greedy seeds cover this many sets each. On a
# small network it is then topped up, which costs little, to this many members or rounds.
_SETS_PER_SEED, _MEMBERS, _ROUNDS = 1000, 1_000_000, 2000
_FINER = 8
_MEMBERS_FOR_BOUND = 2_000_000


class Choice(NamedTuple):
    """A method's answer."""

    positions: np.ndarray
    guaranteed: bool | None = None
    runs: int | None = None  # if the score needs more than the campaign's
    doubtful: bool = False  # whether the method expects to miss a floor


@dataclass(frozen=True, eq=False)
class Campaign:
    """Each use starts its random stream afresh, so no answer depends on what else was asked."""

    cascade: Cascade
    goal: Goal  # without a target, which may vary
    limits: Limits
    runs: int
    epsilon: float
    sampling: int
    choosing: int
    scoring: int
    _scores: dict[tuple[bytes, int], np.ndarray] = field(default_factory=dict)

    @property
    def effort(self) -> float:
        """How much work to do, relative to the default."""
        return (0.1 / self.epsilon) ** 2

    def without_samples(self) -> "Campaign":
        """The same request, for a result to keep."""
        return replace(self)

    def score(self, seeds: np.ndarray, runs: int) -> np.ndarray:
        """The numbers reached in each of the cascades that score `seeds`, which run only once."""
        if (key := (np.sort(seeds).tobytes(), runs)) not in self._scores:
            self._scores[key] = simulate(self.cascade, seeds, self.goal.groups, runs, self.scoring)
        return self._scores[key]

    @cached_property
    def imm(self) -> tuple[Cover, bool]:
        sample = Sample(self.cascade, self.cascade.focal_view, np.random.default_rng(self.sampling))
        return furthest.imm(sample, self.limits, self.epsilon)

    @cached_property
    def certified(self) -> tuple[Cover, bool]:
        return furthest.certified(self._sample(1), self.limits, self.epsilon)

    def samples(self) -> Iterator[Sample]:
        """The first sample suits the best seeds. The weak ones of a rare mix may need a finer."""
        sample, fitted = self._for_search
        yield sample
        if fitted and not sample.exact:
            yield self._finer

    @cached_property
    def for_bound(self) -> Sample:
        """A sample whose size is settled before it is drawn, as its error limits assume."""
        members = max(_MEMBERS_FOR_BOUND * self.effort, 10 * self.cascade.net.n_nodes)
        pilot, sample = self._sample(4), self._sample(5)
        pilot.grow(2000, members / 4)
        sample.grow(min(members * len(pilot) / len(pilot.members), 10 * _ROUNDS * len(pilot.round)))
        return sample

    @cached_property
    def _for_search(self) -> tuple[Sample, bool]:
        sample = self._sample(2)
        sample.grow(_ROUNDS * len(sample.round), _MEMBERS * self.effort)
        while True:
            cover = greedy(sample, self.limits, self.goal.weights)
            enough = _SETS_PER_SEED * self.effort * (cover.chosen.sum() + 10)
            covered = cover.covered @ (self.goal.weights > 0)
            if covered >= enough or len(sample) >= _ROUNDS * len(sample.round) or sample.exact:
                return sample, True
            size = len(sample) * min(1.2 * enough / max(covered, 1), 32)
            if not sample.grow(size):
                return sample, False

    @cached_property
    def _finer(self) -> Sample:
        sample = self._sample(3)
        sample.grow(_FINER * len(self._for_search[0]))
        return sample

    def _sample(self, stream: int) -> Sample:
        rng = np.random.default_rng([self.sampling, stream])
        return Sample(self.cascade, self.goal.groups, rng, self.goal.emphasis)

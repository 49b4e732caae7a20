"""Our own method: search a sample for the best seeds, and try them on cascades before answering.

Seeds that were fitted to a sample do worse outside it. Trials on cascades therefore correct the aim
of the search, and decide among the answers that the sample cannot tell apart.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ..diffusion.cascade import simulate
from .campaign import Campaign, Choice
from .cover import greedy
from .goal import Goal
from .search import NOBODY, SLACK, STAGES, VALUE, Search, share_noise, tilted

_SETS_PER_SEED = 300  # with fewer, the search mostly finds seeds that were lucky in the sample
_FEW = 30  # more seeds than this make a smooth problem, unless they must fit a budget
_EXCHANGES = 2000  # spent on exploring, at epsilon = 0.1
_CORRECTIONS, _OPTIONS, _APPEALS = 8, 40, 5
_FAR = 0.02  # a change of aim that needs the whole search again
_CLEAR = 2.5  # standard errors
_WORTHWHILE = 1.005
_LONGER = 25


class Trial(NamedTuple):
    seeds: np.ndarray
    value: float
    reach: float
    slack: np.ndarray  # how far each share is above its floor
    noise: np.ndarray  # of this trial and the final score together
    safe: bool  # whether it is clear, or as near to a narrow target as the noise lets us tell

    @property
    def is_clear(self) -> bool:
        """Whether the final score is all but sure to agree that the floors are met."""
        return bool((self.slack >= _CLEAR * self.noise - 1e-12).all())

    @property
    def miss(self) -> float:
        return float((self.slack.clip(max=0) ** 2).sum())


def targeted(campaign: Campaign, goal: Goal) -> Choice:
    """The best seeds that meet the goal's floors, or else the closest."""
    limits, rng = campaign.limits, np.random.default_rng(campaign.choosing)
    if not limits.places:
        return Choice(limits.committed, doubtful=True)
    room = np.array([floor.room for floor in goal.floors])
    aims = goal.least + np.minimum(room / 4, 0.001)
    stride = max(round(campaign.epsilon / 0.1), 1)
    for sample in campaign.samples():
        search = Search(tilted(sample, goal, limits, aims), goal, limits, aims, stride)
        search.settle(STAGES if goal.maximin or not goal.floors else STAGES[3:])
        if search.cover.covered.sum() >= _SETS_PER_SEED * campaign.effort * len(search.seeds):
            break
    is_lumpy = len(search.seeds) <= _FEW
    if is_lumpy or goal.maximin or limits.has_budget:
        search.explore(_EXCHANGES * campaign.effort, rng)
    if not goal.floors and not is_lumpy:
        return Choice(search.cover.seeds)

    trials = _Trials(campaign, goal, search.cover.reach.sum(), rng)
    options, search.options = search.options, None
    _correct_aim(search, trials, room)
    summit = Search(greedy(sample, limits, goal.weights), goal, limits, aims)
    if abs(summit.standing()[SLACK]) < _FAR:
        trials.run(summit.cover.seeds)
    if is_lumpy and options:
        _try_options(search, list(options.values()), aims - goal.least, trials)
    return _winner(campaign, goal, list(trials.done.values()))


class _Trials:
    """Cascades that help to choose, and are apart from those that score."""

    def __init__(
        self, campaign: Campaign, goal: Goal, reach: float, rng: np.random.Generator
    ) -> None:
        self.campaign, self.goal, self.rng = campaign, goal, rng
        self.done: dict[bytes, Trial] = {}
        self.steps = 0.0
        self._usual_reach = reach

    def run(self, seeds: np.ndarray) -> Trial:
        if (key := np.sort(seeds).tobytes()) in self.done:
            return self.done[key]
        campaign, goal = self.campaign, self.goal
        affordable = 2e6 * campaign.effort / max(self._usual_reach, 1)
        runs = int(max(min(affordable, 2 * campaign.runs), 200))
        counts = simulate(campaign.cascade, seeds, goal.groups, runs, self.rng)
        reach = counts.sum() / runs
        self.steps += reach * runs
        counts = goal.counted(counts, seeds)
        share, stderr = goal.shares(counts)
        noise = stderr * np.sqrt(1 + runs / max(campaign.runs, 100))
        slack = share - goal.least
        room = np.array([floor.room for floor in goal.floors])
        safe = bool((slack >= np.minimum(_CLEAR * noise, room - noise) - 1e-12).all())
        value = goal.value(counts.mean(axis=0))
        self.done[key] = Trial(np.sort(seeds), value, reach, slack, noise, safe)
        return self.done[key]

    @property
    def best_safe(self) -> float:
        return max((trial.value for trial in self.done.values() if trial.safe), default=0)


def _correct_aim(search: Search, trials: _Trials, room: np.ndarray) -> None:
    """Move each aim by the sample's error, and clear of the edge by the noise, until it is met."""
    goal = search.goal
    for _ in range(_CORRECTIONS):
        seeds = search.cover.seeds
        if seeds.tobytes() in trials.done:
            return
        trial = trials.run(seeds)
        reach = goal.counted(search.cover.reach, seeds)
        hoped = goal.columns @ reach / (reach @ goal.groups.known or 1)
        short = np.minimum((_CLEAR + 1) * trial.noise, room) - trial.slack
        too_careful = (short < -trial.noise - 0.001) & (hoped < search.aims + 0.003)
        if trial.safe and not too_careful.any():
            return
        if ((hoped < search.aims - trial.noise) & (short > 0)).any():
            return  # the search has already gone as far this way as it can
        search.aims = hoped + short
        search.settle(STAGES[3:] if short.max() > _FAR else STAGES[5:])


def _try_options(search: Search, options: list, margins: np.ndarray, trials: _Trials) -> None:
    """Try the option with the most to gain times the chance that it meets the floors, and so on."""
    table = np.concatenate([option.assessment for option in options], axis=1)
    nodes = np.concatenate([option.nodes for option in options])
    owner = np.repeat(np.arange(len(options)), [len(option.nodes) for option in options])
    slack = table[SLACK] + (margins.min() if len(margins) else 0)
    chance = ndtr(slack / share_noise(table, search.cover))
    # The sample may have been unkind to an option's value too.
    hope = table[VALUE] * (1 + 2 * share_noise(table, search.cover))
    most_steps = trials.steps + 5e6 * trials.campaign.effort
    most_trials = len(trials.done) + _OPTIONS
    while len(nodes) and len(trials.done) < most_trials and trials.steps < most_steps:
        prospect = chance * (hope - _WORTHWHILE * trials.best_safe)
        best = prospect.argmax()
        if prospect[best] <= 1e-3 * trials.best_safe:
            return
        chance[best] = 0
        seeds = np.concatenate([search.limits.committed, options[owner[best]].base, nodes[[best]]])
        trials.run(seeds[seeds != NOBODY])


def _winner(campaign: Campaign, goal: Goal, trials: list[Trial]) -> Choice:
    """The best trial that is safe, unless a better one at the very edge passes its score.

    With few seeds, the next best can be far worse. So seeds that no trial can place on either side
    of a floor are not given up: their score decides, and if that is too close, a longer one.
    """
    safe = max((one for one in trials if one.safe), key=lambda one: one.value, default=None)
    to_beat = _WORTHWHILE * max((one.value for one in trials if one.is_clear), default=-1)
    edge = [one for one in trials if one.value > to_beat and (one.slack >= -3 * one.noise).all()]
    for trial in sorted(edge, key=lambda one: -one.value)[:_APPEALS]:
        lengths = [campaign.runs]
        if _LONGER * campaign.runs * trial.reach < 1e7 and (trial.slack > -trial.noise).all():
            lengths.append(_LONGER * campaign.runs)
        for runs in lengths:
            if not goal.unmet(goal.counted(campaign.score(trial.seeds, runs), trial.seeds)):
                return Choice(trial.seeds, runs=runs)
    closest = safe or min(trials, key=lambda one: (one.miss, -one.value))
    return Choice(closest.seeds, doubtful=not closest.is_clear)

"""The rules of growth, and how each is learnt from the last periods of a history."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls

from . import logit
from .history import Period
from .people import GROUPS, MAJORITY, MINORITY, TRAITS, UNLABELLED, People

TERMS = [*TRAITS, "group", "unknown label", "mixing"]
_SIDE = np.array([0.5, -0.5, 0.0])  # of the minority, the majority and the unlabelled
GROUP_TRAITS = np.array([_SIDE, np.array(GROUPS) == UNLABELLED])
_PRIOR_SD = np.array([1.0] * len(TRAITS) + [0.12, 1.0, 4.0])
_FADING = 0.85  # each period counts this much of the next
_DAMPING = 0.9  # how much of a trend carries on from one period to the next
_BY_CHANCE = 2.5  # standard errors between two groups that say nothing, as people come in teams
_ENOUGH = 10_000  # people to compare in one period, besides as many of the highest scores


class Trend(NamedTuple):
    """The logarithm of a rate: where it stands, its slope, and its scatter about that line."""

    level: float
    slope: float
    scatter: float

    @staticmethod
    def of_means(counts: list[np.ndarray]) -> "Trend":
        """Made of medians, so that one odd period, such as an unfinished year, does no harm."""
        values = np.log([max(count.sum(), 0.5) / max(len(count), 1) for count in counts])
        time = np.arange(1 - len(values), 1)
        earlier, later = np.triu_indices(len(values), 1)
        slopes = (values[later] - values[earlier]) / (later - earlier)
        slope = np.median(slopes) if len(values) > 3 else 0.0
        now = values - slope * time
        level = np.median(now[-3:])
        scatter = 1.48 * np.median(np.abs(now - level))  # a normal's standard deviation
        return Trend(float(level), float(slope), float(scatter))

    def ahead(self, horizon: int) -> np.ndarray:
        """The rate in each coming period."""
        return np.exp(self.level + self.slope * np.cumsum(_DAMPING ** np.arange(1, horizon + 1)))

    def draw(self, horizon: int, runs: int, random: np.random.Generator) -> np.ndarray:
        """A row for each run, of plausible rates."""
        return self.ahead(horizon) * random.lognormal(0, self.scatter, (runs, 1))


class Rate(NamedTuple):
    """How often those already there do something, such as make a link, and who does it."""

    coefficients: logit.Coefficients
    per_head: Trend

    @staticmethod
    def learn(periods: list[Period], counts: list[np.ndarray]) -> "Rate | None":
        """From each period's counts. None if it never happened."""
        rounds = _rounds(periods, counts)
        if not any(one.counts.any() for one in rounds):
            return None
        coefficients = logit.fit(rounds, np.zeros(len(TERMS) - 1), _PRIOR_SD[:-1])
        of_all = [c[: p.n_old][p.before.present] for p, c in zip(periods, counts, strict=True)]
        return Rate(coefficients, Trend.of_means(of_all))


class Choice(NamedTuple):
    """Whom a link goes to, among those already there."""

    coefficients: logit.Coefficients
    lean: np.ndarray  # each group's side, less the average chooser's

    @staticmethod
    def learn(periods: list[Period]) -> "Choice":
        """The prior is the paper's model with no preference: degree alone counts."""
        chosen = np.sum([p.received[:, : p.n_old].sum(axis=1) for p in periods], axis=0)
        average = chosen @ _SIDE / max(chosen[:UNLABELLED].sum(), 1)
        lean = np.where(_SIDE == 0, 0, _SIDE - average)
        rounds = []
        for traits, received, weight in _rounds(periods, [p.received for p in periods]):
            for chooser in GROUPS:
                mixing = lean[chooser] * traits[TERMS.index("group")]
                rounds.append(logit.Round(np.vstack([traits, mixing]), received[chooser], weight))
        prior = np.array([term == "degree" for term in TERMS], float)
        fitted = logit.fit(rounds, prior, _PRIOR_SD)
        return Choice(logit.drifting(fitted, rounds, TERMS.index("group")), lean)

    def liking(self, value: np.ndarray) -> np.ndarray:
        """The weight that each row's group gives to each column's, under these coefficients."""
        mixing = value[..., -1, None, None] * np.outer(self.lean, _SIDE)
        return np.exp(value[..., None, len(TRAITS) : -1] @ GROUP_TRAITS + mixing)


@dataclass(frozen=True)
class Arrivals:
    """The first periods of recent newcomers, which future ones repeat."""

    group: np.ndarray
    made: np.ndarray
    made_to_old: np.ndarray
    received: np.ndarray
    present: np.ndarray
    per_head: Trend  # of the links that they make
    distinct: float  # from 0 to 1: how sure it is that the groups' newcomers differ

    @staticmethod
    def learn(cohorts: list[Period]) -> "Arrivals":
        """From these periods, all of which had newcomers."""
        rows = []
        for p in cohorts:
            columns = p.after.group, p.made, p.made_to_old, p.received.sum(axis=0), p.after.present
            rows.append([values[p.n_old :] for values in columns])
        group, made, made_to_old, received, present = map(np.concatenate, zip(*rows, strict=True))
        per_head = Trend.of_means([p.made[p.n_old :] for p in cohorts])
        distinct = max(_distinct(values, group) for values in (made, received))
        return Arrivals(group, made, made_to_old, received, present, per_head, distinct)

    def draw(self, group: np.ndarray, runs: int, random: np.random.Generator) -> np.ndarray:
        """For each future newcomer a past one: of the same group, as far as groups differ."""
        like = random.integers(len(self.group), size=(runs, len(group)))
        if not self.distinct:
            return like
        own_group = random.random(like.shape) < self.distinct
        for code in (MINORITY, MAJORITY):
            matched = own_group & (group == code)
            like[matched] = random.choice(np.flatnonzero(self.group == code), matched.sum())
        return like


class Rules(NamedTuple):
    """All that a run needs."""

    choice: Choice
    making: Rate | None
    leaving: Rate | None
    arrivals: Arrivals
    to_old: float  # the share of established people's links that go to others like them
    making_counts: bool  # whether a link adds to its maker's score
    burstiness: np.ndarray  # a gain with mean x has variance x (1 + a + b x), for this (a, b)


def learn(periods: list[Period], cohorts: list[Period], making_counts: bool) -> Rules:
    """Learn about established people from `periods`, and about newcomers from `cohorts`."""
    choice = Choice.learn(periods)
    making = Rate.learn(periods, [period.made for period in periods])
    leaving = Rate.learn(periods, [1.0 - period.after.present for period in periods])
    made = sum(period.made[: period.n_old].sum() for period in periods)
    to_old = sum(period.made_to_old[: period.n_old].sum() for period in periods) / max(made, 1)
    burstiness = _burstiness(periods, choice, making if making_counts else None)
    arrivals = Arrivals.learn(cohorts)
    return Rules(choice, making, leaving, arrivals, to_old, making_counts, burstiness)


def flows(links: np.ndarray, liking: np.ndarray, on_offer: np.ndarray) -> np.ndarray:
    """How many of each row's group's `links` go to each column's, given the weight on offer."""
    pull = liking * on_offer[..., None, :]
    return links[..., None] * ratio(pull, pull.sum(axis=-1, keepdims=True))


def ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """One divided by the other, or 0 where there is nothing to divide by."""
    return part / np.where(whole > 0, whole, np.inf)


def _distinct(values: np.ndarray, group: np.ndarray) -> float:
    """How much of the gap between the two groups' means to believe."""
    minority, majority = values[group == MINORITY], values[group == MAJORITY]
    if not len(minority) or not len(majority) or minority.mean() == majority.mean():
        return 0.0
    variance = values.var() * (1 / len(minority) + 1 / len(majority))
    return max(0.0, 1 - _BY_CHANCE**2 * variance / (minority.mean() - majority.mean()) ** 2)


def _rounds(periods: list[Period], counts: list[np.ndarray]) -> list[logit.Round]:
    """The traits and counts of those who were present when each period began."""
    rounds = []
    for age, (period, count) in enumerate(zip(periods[::-1], counts[::-1], strict=True)):
        people = period.before
        there = _compared(people)
        traits = np.vstack([people.traits()[:, there], GROUP_TRAITS[:, people.group[there]]])
        rounds.append(logit.Round(np.ascontiguousarray(traits), count[..., there], _FADING**age))
    return rounds[::-1]


def _compared(people: People) -> np.ndarray:
    """Those present or, of very many, a sample.

    A logit has the same coefficients within any subset that is chosen before the events.
    """
    there = np.flatnonzero(people.present)
    if len(there) <= 2 * _ENOUGH:
        return there
    ranked = there[np.argsort(-people.score[there], kind="stable")]
    evenly = np.linspace(_ENOUGH, len(there) - 1, _ENOUGH).astype(int)
    return np.concatenate([ranked[:_ENOUGH], ranked[evenly]])


def _burstiness(periods: list[Period], choice: Choice, making: Rate | None) -> np.ndarray:
    """Regress the variance beyond a Poisson count's on the expected gain."""
    value, means, gains = choice.coefficients.value, [], []
    counts = [np.vstack([period.received, period.made, period.gained]) for period in periods]
    for traits, (*received, made, gained), _ in _rounds(periods, counts):
        mean = np.zeros(len(gained))
        for lean, own in zip(choice.lean, received, strict=True):
            mixing = value[-1] * lean * np.equal(TERMS[:-1], "group")
            mean += logit.expected(traits, own, value[:-1] + mixing)
        if making is not None:
            mean += logit.expected(traits, made, making.coefficients.value)
        means.append(mean)
        gains.append(gained)
    mean, gained = np.concatenate(means), np.concatenate(gains)
    excess = (gained - mean) ** 2 - gained
    scale = 1 / np.sqrt(mean + 1e-9) / (1 + mean)  # roughly, one over the error of each excess
    return nnls(np.column_stack([mean, mean**2]) * scale[:, None], excess * scale)[0]

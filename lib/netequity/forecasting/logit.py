"""The conditional logit: who, among those on offer, had the events of each round?"""

from typing import NamedTuple

import numpy as np


class Round(NamedTuple):
    """Traits, with a column for each person, their counts, and how much the round matters."""

    traits: np.ndarray
    counts: np.ndarray
    weight: float


class Coefficients(NamedTuple):
    """Estimates, and a matrix that turns standard normal numbers into their errors."""

    value: np.ndarray
    spread: np.ndarray
    excess: float  # how many times a Poisson count's variance the events had

    def draw(self, runs: int, random: np.random.Generator) -> np.ndarray:
        """A row for each run, of values that the data leave plausible."""
        return self.value + random.standard_normal((runs, self.spread.shape[1])) @ self.spread.T


def fit(rounds: list[Round], prior: np.ndarray, prior_sd: np.ndarray) -> Coefficients:
    """Each person's share of a round's events is in proportion to exp(coefficients @ traits).

    A first, loose fit shows two things. Events that come in bursts say less than as many
    independent ones, so the data are weighed down by their excess variance. And the normal prior,
    which settles what the data cannot, is widened for any term that plainly departs from it.
    """
    rounds = [one for one in rounds if one.counts.any()]
    value, curvature = _maximise(rounds, 1.0, prior, np.maximum(prior_sd, 1), start=prior)
    squares = sum(w * ((y - expected(x, y, value)) ** 2).sum() for x, y, w in rounds)
    excess = max(1.0, squares / sum(w * y.sum() for _, y, w in rounds))
    beyond_chance = (value - prior) ** 2 - 2 * excess * np.linalg.inv(curvature).diagonal()
    prior_sd = np.sqrt(np.maximum(prior_sd**2, beyond_chance))
    value, curvature = _maximise(rounds, 1 / excess, prior, prior_sd, start=value)
    return Coefficients(value, np.linalg.cholesky(np.linalg.inv(curvature)), excess)


def drifting(fitted: Coefficients, rounds: list[Round], term: int) -> Coefficients:
    """Widen one term's error by as much as the rounds disagree about it beyond chance.

    This is the variance between studies of a meta-analysis, by the method of moments.
    """
    rounds = [one for one in rounds if one.counts.any()]
    surprise, information = np.zeros((2, len(rounds)))
    for i, (traits, counts, _) in enumerate(rounds):
        mean = expected(traits, counts, fitted.value)
        trait = traits[term] - traits[term] @ mean / mean.sum()
        surprise[i], information[i] = trait @ counts, trait**2 @ mean
    weight = np.array([one.weight for one in rounds]) * (information > 1e-9)
    disagreement = weight @ (surprise**2 / np.maximum(information, 1e-9) - fitted.excess)
    drift = np.zeros((len(fitted.value), 1))
    drift[term] = np.sqrt(max(disagreement, 0) / max(weight @ information, 1))
    return fitted._replace(spread=np.hstack([fitted.spread, drift]))


def expected(traits: np.ndarray, counts: np.ndarray, value: np.ndarray) -> np.ndarray:
    """How many of a round's events each person should have had."""
    return counts.sum() * np.exp(_log_shares(value @ traits))


def _log_shares(utility: np.ndarray) -> np.ndarray:
    utility = utility - utility.max()
    return utility - np.log(np.exp(utility).sum())


def _maximise(
    rounds: list[Round], trust: float, prior: np.ndarray, prior_sd: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Newton's method on the log posterior, which is concave. Also returns its curvature."""
    precision = np.diag(prior_sd**-2.0)

    def height(value: np.ndarray) -> float:
        likelihood = sum(w * y @ _log_shares(value @ x) for x, y, w in rounds)
        return trust * likelihood - (value - prior) @ precision @ (value - prior) / 2

    value, here = start, height(start)
    while True:
        slope, curvature = precision @ (prior - value), precision.copy()
        for traits, counts, weight in rounds:
            mean = expected(traits, counts, value)
            total = traits @ mean
            slope += trust * weight * (traits @ counts - total)
            scatter = (traits * mean) @ traits.T - np.outer(total, total) / counts.sum()
            curvature += trust * weight * scatter
        step = np.linalg.solve(curvature, slope)
        if slope @ step < 1e-2:  # within a tenth of a standard error, before this last step
            return value + step, curvature
        while (there := height(value + step)) < here:
            step /= 2
        value, here = value + step, there

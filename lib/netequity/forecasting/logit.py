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

    def draw(self, runs: int, random: np.random.Generator) -> np.ndarray:
        """A row for each run, of values that the data leave plausible."""
        return self.value + random.standard_normal((runs, len(self.value))) @ self.spread.T


def fit(rounds: list[Round], prior: np.ndarray, prior_sd: np.ndarray) -> Coefficients:
    """Each person's share of a round's events is in proportion to exp(coefficients @ traits).

    A normal prior settles what the data cannot. Events that come in bursts say less than as many
    independent ones, so a second pass weighs the data down by their excess variance.
    """
    rounds = [one for one in rounds if one.counts.any()]
    precision = np.diag(prior_sd**-2.0)
    value, _ = _maximise(rounds, 1.0, prior, precision, start=prior)
    squares = sum(w * ((y - expected(x, y, value)) ** 2).sum() for x, y, w in rounds)
    excess = max(1.0, squares / sum(w * y.sum() for _, y, w in rounds))
    value, curvature = _maximise(rounds, 1 / excess, prior, precision, start=value)
    return Coefficients(value, np.linalg.cholesky(np.linalg.inv(curvature)))


def expected(traits: np.ndarray, counts: np.ndarray, value: np.ndarray) -> np.ndarray:
    """How many of a round's events each person should have had."""
    return counts.sum() * np.exp(_log_shares(value @ traits))


def _log_shares(utility: np.ndarray) -> np.ndarray:
    utility = utility - utility.max()
    return utility - np.log(np.exp(utility).sum())


def _maximise(
    rounds: list[Round], trust: float, prior: np.ndarray, precision: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Newton's method on the log posterior, which is concave. Also returns its curvature."""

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

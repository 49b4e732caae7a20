"""The master equation: how many nodes of each group are expected at each degree.

A newcomer cannot link to a node twice, so links that a hub would win again go to other nodes.
A node of weight w is therefore reached with chance 1 - (1 - x·w)^m, not m·x·w, where x is whatever
makes the chances add up to m. That is exact for m = 1, agrees with drawing without replacement to
second order in w, and never exceeds 1.
"""

import numpy as np

from ..core.compiled import kernel
from .phase import Phase

_GRAIN = 0.02  # degrees and times are resolved to this fraction, or to 1 if that is more


def expected_counts(phases: list[Phase], m: int) -> tuple[np.ndarray, np.ndarray]:
    """A rising grid of degrees, and the minority's and the majority's expected count at each."""
    stops = np.cumsum([float(phase.n) for phase in phases])
    rules = np.array([phase.rules for phase in phases])
    grid = [m]
    while grid[-1] <= stops[-1]:
        grid.append(grid[-1] + max(1, int(_GRAIN * grid[-1])))
    degree = np.array(grid, float)
    return degree, _evolve(degree, stops, rules, m)


@kernel
def _evolve(degree: np.ndarray, stops: np.ndarray, rules: np.ndarray, m: int) -> np.ndarray:
    counts, gap = np.zeros((2, len(degree))), np.diff(degree)
    time, used = m + 1.0, 1  # the first clique; only the lowest `used` degrees hold any nodes
    counts[0, 0], counts[1, 0] = time * rules[0, 2], time * (1 - rules[0, 2])
    for phase, stop in enumerate(stops):
        h_a, h_b, f = rules[phase]
        while time < stop:
            from_minority = _chances(degree[:used], counts, h_a, 1 - h_a, m)
            from_majority = _chances(degree[:used], counts, 1 - h_b, h_b, m)
            rate = (f * from_minority + (1 - f) * from_majority) / gap[:used]
            step = min(stop - time, _GRAIN * time + 1, 1 / rate.max())  # keeps counts positive
            for g in range(2):
                for level in range(used - 1, -1, -1):
                    rising = counts[g, level] * rate[g, level] * step
                    counts[g, level] -= rising
                    counts[g, level + 1] += rising
            counts[0, 0] += f * step
            counts[1, 0] += (1 - f) * step
            time += step
            used += used < len(gap) and counts[0, used] + counts[1, used] > 1e-9
    return counts


@kernel
def _chances(
    degree: np.ndarray, counts: np.ndarray, to_minority: float, to_majority: float, m: int
) -> np.ndarray:
    """The chance that one newcomer links to a given node, by the node's group and degree."""
    liking = to_minority + 1e-12, to_majority + 1e-12  # a shunned group is still the last resort
    chance, x = np.empty((2, len(degree))), 0.0
    for _ in range(200):  # Newton's method, which rises to the root since the total is concave
        total = slope = 0.0
        for g in range(2):
            for level in range(len(degree)):
                weight = liking[g] * degree[level]
                miss = max(0.0, 1 - x * weight)
                others_miss = miss ** (m - 1) if miss else 0.0
                chance[g, level] = 1 - miss * others_miss
                total += counts[g, level] * chance[g, level]
                slope += counts[g, level] * m * weight * others_miss
        if total > m * (1 - 1e-5):
            break
        x += (m - total) / slope
    return chance

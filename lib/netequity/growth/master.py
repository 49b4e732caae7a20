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
_STEPS = 100  # in one call, since Python sees Ctrl-C only between calls
# Steps are short enough for the fastest node to rise one level. Where a handful of nodes win
# nearly every newcomer, that never eases, so after this many a phase takes longer steps.
_PATIENCE = 5000


def expected_counts(phases: list[Phase], m: int) -> tuple[np.ndarray, np.ndarray]:
    """A rising grid of degrees, and the minority's and the majority's expected count at each."""
    stops = np.cumsum([float(phase.n) for phase in phases])
    grid = [m]
    while grid[-1] <= stops[-1]:
        grid.append(grid[-1] + max(1, int(_GRAIN * grid[-1])))
    degree, counts = np.array(grid, float), np.zeros((2, len(grid)))
    time, used = m + 1.0, 1  # the first clique; only the lowest `used` degrees hold any nodes
    counts[:, 0] = time * phases[0].minority, time * (1 - phases[0].minority)
    for phase, stop in zip(phases, stops, strict=True):
        steps = 0
        while time < stop:
            least = 0.0 if steps < _PATIENCE else _GRAIN / 4
            time, used = _evolve(degree, counts, used, time, stop, least, phase.rules, m)
            steps += _STEPS
    return degree, counts


@kernel
def _evolve(
    degree: np.ndarray,
    counts: np.ndarray,
    used: int,
    time: float,
    stop: float,
    least: float,
    rules: tuple[float, float, float],
    m: int,
) -> tuple[float, int]:
    """Take some steps towards `stop`, each of at `least` this fraction of the time so far."""
    (h_a, h_b, f), gap = rules, np.diff(degree)
    for _ in range(_STEPS):
        from_minority = _chances(degree[:used], counts, h_a, 1 - h_a, m)
        from_majority = _chances(degree[:used], counts, 1 - h_b, h_b, m)
        rate = (f * from_minority + (1 - f) * from_majority) / gap[:used]
        step = min(stop - time, _GRAIN * time + 1, max(1 / rate.max(), least * time))
        for g, arriving in enumerate((f * step, (1 - f) * step)):
            for level in range(used):
                # In a long step, a fast level empties, and keeps only the last of its arrivals.
                moves = rate[g, level] * step
                rising = counts[g, level] * min(moves, 1)
                passing = arriving * (1 - 1 / moves) if moves > 1 else 0.0
                counts[g, level] = counts[g, level] - rising + (arriving - passing)
                arriving = rising + passing
            counts[g, used] += arriving
        time += step
        used += used < len(gap) and counts[0, used] + counts[1, used] > 1e-9
        if time >= stop:
            break
    return time, used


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

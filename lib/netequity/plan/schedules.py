"""Bring in an intervention step by step."""

import numpy as np

from ..core import checks
from ..growth.phase import Phase, checked

_RULES = ("minority", "leaving", "renewal", "closure", "activity")


def gradual(before: Phase, after: Phase, steps: int = 20) -> list[Phase]:
    """The newcomers of `after`, under rules that all move evenly from those of `before` to its own.

    >>> [phase.minority for phase in gradual(Phase(100, 0.8, 0), Phase(100, 0.8, 1), steps=2)]
    [0.25, 0.75]
    """
    ends = checked([before, after], 1, fresh=False)
    steps = checks.count("steps", steps, most=10_000)
    rules = {name: [np.array(getattr(phase, name)) for phase in ends] for name in _RULES}
    if any(np.ndim(phase.homophily) == 2 for phase in ends):
        rules["homophily"] = [phase.liking for phase in ends]
    else:
        rules["homophily"] = [phase.liking.diagonal() for phase in ends]
    phases = []
    for step in range(steps):
        n = (step + 1) * after.n // steps - step * after.n // steps
        along = (step + 0.5) / steps
        now = {name: (old + along * (new - old)).tolist() for name, (old, new) in rules.items()}
        phases.append(Phase(n, **now))
    return phases

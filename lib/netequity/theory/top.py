"""Who is expected at the top of the ranking by degree."""

from collections.abc import Iterable

import numpy as np

from ..core import checks
from ..growth.master import expected_counts
from ..growth.phase import Phase, checked
from .scope import require_covered

_MOST_NODES = 10**12  # beyond this, one link is lost in the rounding of a node's chance


def top_share(phases: Phase | Iterable[Phase], m: int = 2, k: int = 100) -> float:
    """The minority's expected share of the `k` highest degrees, without simulation.

    It solves the master equation for each group's degree distribution, allowing for the ban on
    repeated links, for up to 10^12 nodes. The error is usually below 0.01, but can pass 0.05 when
    `k` is below about 5 and the top turns on the luck of the first few nodes.

    >>> round(top_share([Phase(2500, 0.9, 0.1), Phase(2500, 0.1, 0.1)], m=2, k=100), 2)
    0.41
    """
    from scipy.stats import binom

    phases = checked(phases, m)
    require_covered(phases, "this formula", paper_only=True)
    n = checks.count("the number of nodes", sum(phase.n for phase in phases), most=_MOST_NODES)
    k = checks.count("k", k, most=n)
    counts = expected_counts(phases, int(m))[1][:, ::-1]
    level = counts.sum(axis=0)
    # The number of nodes at or above a degree is taken as binomial. They hold min(that, k) places.
    fraction = np.clip(level.cumsum() / n, 0, 1)
    held = n * fraction * binom.cdf(k - 1, n - 1, fraction) + k * binom.sf(k, n, fraction)
    minority = counts[0] / np.where(level > 0, level, 1)
    return float(np.clip(np.diff(held, prepend=0) @ minority / held[-1], 0, 1))

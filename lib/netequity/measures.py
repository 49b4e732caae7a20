"""Who is at the top of a ranking, and how unequal the ranking is.

Each function takes one score and one group for each node. Nodes of unknown group keep their
places in the ranking, but count on neither side of a share.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .core import checks
from .core.network import FOCAL, OTHER, UNKNOWN

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["ccdf", "chance_band", "gini", "top_curve", "top_places", "top_share"]


def top_share(score: ArrayLike, group: ArrayLike, k: int = 100) -> float:
    """The minority's share of the `k` highest scores.

    Nodes tied at the cut-off share the remaining places equally, so the order of nodes never
    matters. The share is NaN if no node in the top has a known group.

    >>> top_share([9, 5, 5, 1], [0, 1, 0, 1], k=2)
    0.25
    """
    score, group = checks.ranking(score, group)
    places = top_places(score, k)
    known = places[group != UNKNOWN].sum()
    return float(places[group == FOCAL].sum() / known) if known else float("nan")


def top_places(score: ArrayLike, k: int = 100) -> np.ndarray:
    """How much of a place in the top `k` each node holds: 1, 0, or its part of a tie.

    >>> top_places([9, 5, 5, 1], k=2)
    array([1. , 0.5, 0.5, 0. ])
    """
    score = checks.scores(score)
    k = checks.count("k", k, most=len(score))
    cutoff = np.partition(score, -k)[-k]
    above, tied = score > cutoff, score == cutoff
    return above + tied * ((k - above.sum()) / tied.sum())


def top_curve(score: ArrayLike, group: ArrayLike) -> np.ndarray:
    """`top_share` for every k from 1 to the number of nodes.

    >>> top_curve([9, 5, 5, 1], [0, 1, 0, 1]).round(2)
    array([0.  , 0.25, 0.33, 0.5 ])
    """
    score, group = checks.ranking(score, group)
    _, level, size = np.unique(score, return_inverse=True, return_counts=True)
    focal, known = (
        np.repeat(np.bincount(level, member) / size, size)[::-1].cumsum()
        for member in (group == FOCAL, group != UNKNOWN)
    )
    return focal / np.where(known > 0, known, np.nan)


def chance_band(group: ArrayLike, k: ArrayLike, level: float = 0.95) -> tuple[np.ndarray, ...]:
    """The lowest and highest share of `k` places that chance alone plausibly gives the minority.

    If groups played no part in a ranking, the minority's count among its top `k` labelled nodes
    would be hypergeometric. The band holds at least `level` of that distribution.

    >>> low, high = chance_band([1] * 200 + [0] * 800, k=100)
    >>> float(low), float(high)
    (0.13, 0.28)
    """
    from scipy.stats import hypergeom

    group = checks.groups(group)
    tail = (1 - checks.share("level", level)) / 2
    known, focal = (group != UNKNOWN).sum(), (group == FOCAL).sum()
    k = np.asarray(k)
    for extreme in (k.min(), k.max()):
        checks.count("k", extreme, most=known)
    count = hypergeom(known, focal, k)
    return np.maximum(count.ppf(tail), count.support()[0]) / k, count.ppf(1 - tail) / k


def ccdf(score: ArrayLike, group: ArrayLike) -> pd.DataFrame:
    """For each group and each score in it, the fraction of the group at or above that score.

    >>> ccdf([1, 1, 4, 2], [1, 1, 1, 0]).round(2)
          group  score  fraction
    0  minority      1      1.00
    1  minority      4      0.33
    2  majority      2      1.00
    """
    import pandas as pd

    score, group = checks.ranking(score, group)
    parts = []
    for name, code in (("minority", FOCAL), ("majority", OTHER)):
        values, counts = np.unique(score[group == code], return_counts=True)
        fraction = counts[::-1].cumsum()[::-1] / counts.sum()
        parts.append(pd.DataFrame({"group": name, "score": values, "fraction": fraction}))
    return pd.concat(parts, ignore_index=True)


def gini(score: ArrayLike) -> float:
    """The Gini coefficient: 0 if all scores are equal, near 1 if one node has everything.

    >>> gini([0, 0, 0, 8])
    0.75
    """
    score = np.sort(checks.scores(score)).astype(float)
    if score[0] < 0:
        raise ValueError(f"score must not be negative for a Gini coefficient, but has {score[0]}")
    n, total = len(score), score.sum()
    return float((2 * np.arange(n) + 1 - n) @ score / (n * total)) if total else 0.0

"""The glass ceiling: a group that keeps up in the ranks below but is missing from the top."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import hypergeom

from . import measures, ranking
from .core import checks
from .core.network import FOCAL, OTHER, UNKNOWN, Network
from .core.pairing import paired

__all__ = ["Crossing", "crossing", "report", "top_tests"]

TOPS = (0.1, 0.01, 0.001)


class Crossing(NamedTuple):
    """Where the two groups' CCDFs last change places.

    Attributes
    ----------
    score, top : float
        The score from which one group stays ahead, and the fraction of labelled nodes at or
        above it. Both are NaN if the curves never cross.
    ahead : {"minority", "majority", "neither"}
        The group with the higher curve from there on, or throughout if they never cross.
    """

    score: float
    top: float
    ahead: str


def crossing(score: ArrayLike, group: ArrayLike, least: int = 10) -> Crossing:
    """Find the last crossing of the groups' CCDFs with at least `least` labelled nodes beyond it.

    A crossing describes the sample, and curves that differ only by chance cross too.

    >>> crossing([2, 2, 2, 2, 1, 1, 2, 9], [1, 1, 1, 1, 0, 0, 0, 0], least=1)
    Crossing(score=9.0, top=0.125, ahead='majority')
    """
    score, group = _labelled(score, group)
    levels = np.unique(score)
    focal, other = (
        (group == code).sum() - np.searchsorted(np.sort(score[group == code]), levels)
        for code in (FOCAL, OTHER)
    )
    lead = np.sign(focal * (group == OTHER).sum() - other * (group == FOCAL).sum())
    apart = np.flatnonzero((lead != 0) & (focal + other >= checks.count("least", least)))
    if not len(apart):
        return Crossing(np.nan, np.nan, "neither")
    ahead = "minority" if lead[apart[-1]] > 0 else "majority"
    changes = apart[1:][np.diff(lead[apart]) != 0]
    if not len(changes):
        return Crossing(np.nan, np.nan, ahead)
    last = changes[-1]
    return Crossing(float(levels[last]), float((focal + other)[last] / len(score)), ahead)


def top_tests(
    score: ArrayLike, group: ArrayLike, tops: Iterable[float] = TOPS, level: float = 0.95
) -> pd.DataFrame:
    """Test whether the minority holds its share of each top fraction of the labelled nodes.

    The test is two-sided and hypergeometric. Nodes tied at the cut-off share the places, and a
    fractional count is rounded towards chance.

    Returns
    -------
    DataFrame
        `top`, its size in `nodes`, the minority's `share` of it, its `expected` share, `p_value`
        and `finding`: "under-represented", "over-represented", "within chance", or "too few
        nodes" if even a top without one of the groups could be chance.

    Examples
    --------
    >>> top_tests(range(1000), [1] * 300 + [0] * 700)[["nodes", "share", "finding"]]
       nodes  share            finding
    0    100    0.0  under-represented
    1     10    0.0      too few nodes
    2      1    0.0      too few nodes
    """
    score, group = _labelled(score, group)
    n, focal, tail = len(score), group == FOCAL, (1 - checks.share("level", level)) / 2
    rows = []
    for top in tops:
        k = int(checks.share("each top", top) * n + 1e-9)
        if k == 0:
            rows.append((top, 0, np.nan, focal.mean() if n else np.nan, np.nan, "too few nodes"))
            continue
        held = round(measures.top_places(score, k)[focal].sum(), 9)
        chance = hypergeom(n, focal.sum(), k)
        low, high = chance.cdf(np.ceil(held)), chance.sf(np.floor(held) - 1)
        if min(low, high) < tail:
            finding = "under-represented" if low < high else "over-represented"
        else:
            finding = "too few nodes" if chance.pmf([0, k]).max() >= tail else "within chance"
        rows.append((top, k, held / k, focal.mean(), min(1.0, 2 * low, 2 * high), finding))
    return pd.DataFrame(rows, columns=["top", "nodes", "share", "expected", "p_value", "finding"])


def report(net: Network, tops: Iterable[float] = TOPS, level: float = 0.95) -> pd.DataFrame:
    """Run `top_tests` on those present, for each interaction type and each of `ranking.scores`.

    Beside the columns of `top_tests` are `kind` ("all" if the network has no types), `measure`,
    and the `top` and `ahead` of that ranking's `crossing`, as `crossing` and `ahead`. The
    p-values are not corrected for the number of tests.

    >>> import netequity as ne
    >>> net = ne.add_interactions(ne.grow(ne.Phase(2000, 0.8, 0.2), rng=1), rng=1)
    >>> len(report(net))  # two kinds, six measures, three tops
    36
    """
    kinds = [] if net.kind is None else sorted(set(net.kind))
    tops, parts = list(tops), []
    group = net.group[net.present]
    for kind, part in [(kind, net.only(kind)) for kind in kinds] or [("all", net)]:
        for measure, score in ranking.scores(part).items():
            score = score.to_numpy()[net.present]
            _, top, ahead = crossing(score, group)
            tests = top_tests(score, group, tops, level)
            tests.insert(0, "measure", measure)
            tests.insert(0, "kind", kind)
            parts.append(tests.assign(crossing=top, ahead=ahead))
    return pd.concat(parts, ignore_index=True)


def _labelled(score: ArrayLike, group: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    score, group = paired(score, group)
    group = checks.groups(group)
    return score[group != UNKNOWN], group[group != UNKNOWN]

"""Plain words for the library's names and numbers."""

from typing import Any

import numpy as np
import pandas as pd

from ..audit import FEWEST
from ..core.network import Network
from ..notebook import literal

ROLES = {
    "source_column": "where a link starts",
    "target_column": "where a link ends",
    "team": "the team that links its members",
    "weight": "a link's weight",
    "time": "a link's time",
    "end": "when a membership ends",
    "kind": "a link's type",
    "node_id": "a person's id",
    "group": "a person's group",
    "source_group": "the group of a link's source",
    "target_group": "the group of a link's target",
    "node_time": "when a person arrived",
    "departure": "when a person left",
    "by": "the strata",
    "exclude": "who cannot be told first",
    "include": "who is told first in any case",
    "cost": "the cost of telling a person",
}
FINDINGS = {
    "under-represented": "below chance",
    "over-represented": "above chance",
    "within chance": "within chance",
    "too few nodes": "too few to tell",
}


def ranking(net: Network, name: str) -> str:
    """What a ranking counts, to follow "ranked by"."""
    amount = "total weight" if "weight" in net.columns else "number of interactions"
    if "team" in net.columns and "weight" not in net.columns:
        amount = "number of collaborations"
    one_way = {
        "in_degree": "links received",
        "out_degree": "links made",
        "received": f"{amount} received",
        "sent": f"{amount} sent",
    }
    either_way = {
        "degree": "links in either direction" if net.directed else "number of partners",
        "received": amount,
        "sent": amount,
        "hi_index": "HI-index (links from active people)",
        "pagerank": "PageRank (links from well-linked people)",
    }
    return ((one_way if net.directed else {}).get(name)) or either_way.get(
        name, "number of partners"
    )


def part(name: str, pattern: Any, by: str | None) -> str:
    """A row of `explain`, to follow "goes with"."""
    if name == "strata":
        return f"differences in {literal(by)}"
    words = {
        "arrival": f"arriving {pattern}",
        "making links": f"making {pattern} links",
        "mixing": "links staying within groups" if pattern == "within" else "links crossing groups",
    }
    return words[name]


def count(number: int) -> str:
    """A count that does not single anyone out.

    >>> count(0), count(2), count(1200)
    ('0', 'fewer than 5', '1,200')
    """
    return f"fewer than {FEWEST}" if 0 < number < FEWEST else f"{number:,}"


def share(value: float) -> str:
    """A percentage that is never rounded to none or all.

    >>> share(0.264), share(0.002), share(0)
    ('26%', '0.2%', '0%')
    """
    if 0 < min(value, 1 - value) < 0.0005:
        return "under 0.1%" if value < 0.5 else "over 99.9%"
    return f"{value:.1%}" if 1e-9 < min(value, 1 - value) < 0.01 else f"{value:z.0%}"


def span(row: Any) -> str:
    """A row's `low` and `high`, as percentages."""
    return "–" if np.isnan(row.low) else f"{share(row.low)} to {share(row.high)}"


def points(value: float) -> str:
    """The size of a difference of shares.

    >>> points(-0.123), points(0.01), points(0.002)
    ('12 points', '1 point', 'under 1 point')
    """
    size = round(100 * abs(value))
    return f"{size} points" if size > 1 else "1 point" if size else "under 1 point"


def odds(new: float, today: float) -> tuple[str, str]:
    """Two shares as "3 in 10", or in 100 where tenths would blur them.

    >>> odds(0.5, 0.21), odds(0.3, 0.27)
    (('5 in 10', '2 in 10'), ('30 in 100', '27 in 100'))
    """
    is_blurred = round(10 * new) == round(10 * today) or min(new, today) < 0.05
    whole = 100 if is_blurred else 10
    return f"{round(whole * new)} in {whole}", f"{round(whole * today)} in {whole}"


def moment(time: Any) -> str:
    """A date, a year, or a time in the data's own units."""
    if isinstance(time, np.datetime64 | pd.Timestamp):
        stamp = pd.Timestamp(time)
        return f"{stamp.day} {stamp:%B %Y}"
    return f"{time:.0f}" if 1800 <= time <= 2200 and time % 1 == 0 else f"time {time:,.10g}"

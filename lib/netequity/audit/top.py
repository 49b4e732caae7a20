"""Who is at the top: of the whole network, by other rankings, within strata, and over time."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .. import ceiling, measures, ranking
from ..core import checks
from ..core.network import FOCAL, UNKNOWN, Network
from .cells import FEWEST, both_described, pooled, require_two_groups, strata

UNDER, OVER, CHANCE, TOO_FEW = (
    "under-represented",
    "over-represented",
    "within chance",
    "too few nodes",
)
_COLUMNS = ["people", "overall", "share", "low", "high", "finding"]


def usual_ranking(net: Network) -> str:
    """The ranking that suits a network: links received if they have a direction, else degree."""
    return "in_degree" if net.directed else "degree"


def usual_top(net: Network) -> int:
    """A size of top to suit a network: 100, or a tenth of those with a link, but at least 5."""
    return int(np.clip((net.degree > 0).sum() // 10, FEWEST, 100))


def ranked(net: Network, k: int | None, rank_by: str | None) -> tuple[np.ndarray, int]:
    """The scores of those present, and the size of the top."""
    require_two_groups(net)
    score = ranking.by(net, rank_by or usual_ranking(net))[net.present]
    return score, checks.count("k", usual_top(net) if k is None else k, FEWEST, len(score))


def standing(net: Network, k: int | None = None, *, rank_by: str | None = None) -> pd.DataFrame:
    """Each group's share of the top `k`, beside its share of the network and beside chance.

    `k` and `rank_by` default to `usual_top` and `usual_ranking`, here and in the functions below.

    Returns
    -------
    DataFrame
        The focal group and then each other label, with its `people`, its `overall` share, its
        `share` of the top, the `low` and `high` ends of its chance band, and a `finding` as in
        `ceiling.top_tests`. The focal group's band holds 95% of chance outcomes. The other bands
        are set together, so that all of them hold 95% of the time. The share is NaN if fewer than
        five people with a label stand out at the top.

    Examples
    --------
    >>> import netequity as ne
    >>> standing(ne.grow(ne.Phase(2000, 0.8, 0.2), rng=1)).finding.to_dict()
    {'minority': 'under-represented', 'majority': 'over-represented'}
    """
    net = pooled(net)
    score, k = ranked(net, k, rank_by)
    group, category = net.group[net.present], net.category[net.present]
    category = category.remove_unused_categories()
    places = measures.top_places(score, k)
    rows = {net.labels[0]: _against_chance(places, group)}
    labels = [x for x in category.categories if not np.array_equal(category == x, group == FOCAL)]
    for label in labels:
        member = np.where(group == UNKNOWN, UNKNOWN, category == label)
        rows[label] = _against_chance(places, member, level=1 - 0.05 / len(labels))
    return pd.DataFrame(rows.values(), pd.Index(rows, name="group"), _COLUMNS)


def compare_rankings(
    net: Network, k: int | None = None, *, rank_by: str | None = None
) -> pd.DataFrame:
    """The focal group's row of `standing` under each ranking of how much a node is endorsed.

    `rank_by` comes first. A ranking that orders everyone as an earlier one does is left out.
    """
    k, group = ranked(net, k, rank_by)[1], net.group[net.present]
    names = [rank_by or usual_ranking(net), usual_ranking(net), "received", "pagerank", "degree"]
    rows = {
        name: _against_chance(measures.top_places(score, k), group)
        for name, score in _distinct(net, names)
    }
    return pd.DataFrame(rows.values(), pd.Index(rows, name="ranking"), _COLUMNS)


def within(net: Network, by: str, *, rank_by: str | None = None) -> pd.DataFrame:
    """The focal group's share of the top tenth in each stratum, such as a department or a grade.

    `by` is a column of `net.nodes`. People keep their scores in the whole network. A stratum with
    fewer than five people of either side is left out. The `p_value` and the `finding` allow for the
    number of strata, by Holm's method.
    """
    score, group = ranked(net, None, rank_by)[0], net.group[net.present]
    people = pd.DataFrame({"score": score, "group": group})[group != UNKNOWN]
    rows = {}
    for name, members in people.groupby(strata(net, by)[net.present][group != UNKNOWN]):
        if both_described(members.group.to_numpy()):
            top = max(0.1, FEWEST / len(members))
            test = ceiling.top_tests(members.score, members.group, [top]).iloc[0]
            rows[name] = len(members), test.nodes, test.expected, test.share, *test.iloc[-2:]
    columns = ["people", "top", "overall", "share", "p_value", "finding"]
    table = pd.DataFrame(rows.values(), pd.Index(rows, name="stratum"), columns)
    rising = table.p_value.sort_values()
    table["p_value"] = (rising * np.arange(len(rising), 0, -1)).cummax().clip(upper=1)
    unproved = table.finding.isin([UNDER, OVER]) & (table.p_value >= 0.05)
    return table.assign(finding=table.finding.mask(unproved, CHANCE))


def trend(
    net: Network, k: int | None = None, *, rank_by: str | None = None, points: int = 12
) -> pd.DataFrame:
    """The focal group's row of `standing` at evenly spaced times, up to the last.

    While the network had fewer than 10 `k` people, the top is a tenth of them. It is empty if the
    links have no times.
    """
    k, rows = ranked(net, k, rank_by)[1], {}
    moments = [] if net.edge_time is None or net.node_time is None else _moments(net, points)
    for moment in moments:
        then = net if moment == moments[-1] else net.at(moment)
        group, linked = then.group[then.present], (then.degree > 0).sum()
        size = k if then is net else min(k, linked // 10)
        if size >= FEWEST and both_described(group):
            places = measures.top_places(ranked(then, size, rank_by)[0], size)
            rows[moment] = size, *_against_chance(places, group)
    return pd.DataFrame(rows.values(), pd.Index(rows, name="time"), ["top", *_COLUMNS])


def glass_ceiling(net: Network) -> pd.DataFrame:
    """`ceiling.top_tests` for each distinct ranking, on the three smallest tops worth testing.

    Those are the ones among the top half, quarter, tenth, 1% and 0.1% that hold ten people. If
    there are two to four kinds of interaction, each `kind` is tested apart.
    """
    require_two_groups(net)
    group = net.group[net.present]
    tops = [top for top in (0.5, 0.25, 0.1, 0.01, 0.001) if top * (group != UNKNOWN).sum() >= 10]
    kinds = [] if net.kind is None else sorted(pd.unique(net.kind))
    parts = {kind: net.only(kind) for kind in kinds} if 2 <= len(kinds) <= 4 else {"all": net}
    tests = {
        (kind, name): ceiling.top_tests(score, group, tops[-3:] or [0.5])
        for kind, part in parts.items()
        for name, score in _distinct(part, [usual_ranking(net), *ranking.NAMES])
    }
    return pd.concat(tests, names=["kind", "measure"]).droplevel(-1).reset_index()


def _against_chance(places: np.ndarray, group: np.ndarray, level: float = 0.95) -> tuple:
    """A row of `standing`, from how much of a top place each person holds."""
    member, labelled = group == FOCAL, group != UNKNOWN
    size, overall, held = int(member.sum()), member.sum() / labelled.sum(), places[labelled].sum()
    nearly_all_tie = places.min() > 0 and (places == 1).sum() < FEWEST
    if round(held) < FEWEST or nearly_all_tie:
        return size, overall, np.nan, np.nan, np.nan, TOO_FEW
    share = places[member].sum() / held
    low, high = measures.chance_band(group, round(held), level)
    if not low - 1e-9 <= share <= high + 1e-9:
        return size, overall, share, low, high, UNDER if share < low else OVER
    return size, overall, share, low, high, CHANCE if low > 0 and high < 1 else TOO_FEW


def _distinct(net: Network, names: list[str]) -> Iterator[tuple[str, np.ndarray]]:
    """The scores of those present, for each of the rankings that gives a new order."""
    orders = set()
    for name in dict.fromkeys(names):
        score = ranking.by(net, name)[net.present]
        order = np.unique(score, return_inverse=True)[1].tobytes()
        if order not in orders:
            orders.add(order)
            yield name, score


def _moments(net: Network, points: int) -> list:
    """Times at which a link was made, as evenly spaced as they can be."""
    times = np.unique(np.asarray(net.edge_time))
    if not len(times):
        return []
    steps = np.linspace(0, 1, checks.count("points", points, least=2))
    place = np.searchsorted(times, times[0] + steps * (times[-1] - times[0]), side="right") - 1
    return list(times[np.union1d(place, [len(times) - 1])])

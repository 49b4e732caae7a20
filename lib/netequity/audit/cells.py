"""Keep groups that are too small to describe out of every result."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..core import checks
from ..core.network import FOCAL, OTHER, UNKNOWN, Network

FEWEST = 5
POOL = "smaller groups"


def pooled(net: Network) -> Network:
    """The same network, without any label that fewer than five of those present have.

    On each side, focal and other, such labels are merged into "smaller groups". If that still has
    fewer than five members, they count as unlabelled.

    >>> import netequity as ne
    >>> labels = pd.Categorical(["a"] * 10 + ["b"] * 3 + ["c"] * 3 + ["d"] * 20)
    >>> net = Network(np.array([[0, 1]]), labels == "a", labels=("a", "rest"), own_labels=labels)
    >>> list(pooled(net).category.categories)
    ['a', 'smaller groups', 'd']
    """
    checks.instance("net", net, Network)
    category = net.category
    sizes = pd.Series(category[net.present]).value_counts()
    small = np.asarray(category.isin(sizes.index[sizes < FEWEST]))
    if not small.any():
        return net
    labels, group = np.array(category, object), net.group.copy()
    order, names = [], list(net.labels)
    for code, pool in ((FOCAL, "smaller focal groups"), (OTHER, POOL)):
        side = net.group == code
        kept = list(category[side & ~small].remove_unused_categories().categories)
        if (side & small).any():
            if (side & small & net.present).sum() >= FEWEST:
                labels[side & small] = pool
                kept.insert(len(kept) if code == FOCAL else 0, pool)
            else:
                labels[side & small], group[side & small] = None, UNKNOWN
            names[FOCAL - code] = _name(kept, net.labels[0] if code == FOCAL else "the others")
        order += kept
    own = pd.Categorical(labels, list(dict.fromkeys(order)))
    return replace(net, group=group, own_labels=own, labels=(names[0], names[1]))


def _name(labels: list[str], otherwise: str) -> str:
    return " or ".join(map(str, labels)) if 0 < len(labels) <= 3 else otherwise


def has_two_groups(net: Network) -> bool:
    """Whether the focal group and the others each have enough people present to describe."""
    checks.instance("net", net, Network)
    return both_described(net.group[net.present])


def both_described(group: np.ndarray) -> bool:
    return bool(min((group == FOCAL).sum(), (group == OTHER).sum()) >= FEWEST)


def require_two_groups(net: Network) -> None:
    if not has_two_groups(net):
        raise ValueError(
            f"the focal group and the others must each have at least {FEWEST} people present, "
            "or a figure could identify them"
        )


def column(net: Network, argument: str, name: str) -> pd.Series:
    """The column of the node table that an argument names."""
    table = net.nodes
    if name not in table:
        found = ", ".join(map(repr, table.columns[:20])) or "none"
        raise ValueError(f"{argument}={name!r} is not in the node table, whose columns are {found}")
    return table[name]


def strata(net: Network, by: str) -> pd.Categorical:
    """Each node's value in the column `by`, missing where that is blank."""
    values = column(net, "by", by).convert_dtypes().astype("string").str.strip()
    return pd.Categorical(values.mask(values == ""))

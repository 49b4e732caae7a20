"""Match one value for each node with another, when either may be a pandas Series.

A Series has an index, and may have been sorted or filtered. An array has only its order.
"""

from hashlib import sha256
from typing import Any

import numpy as np

from . import checks

_ORDER = "netequity order"


def in_node_order(table: Any) -> Any:
    """Mark a table whose rows are a network's nodes, so that its columns pair with its arrays."""
    table.attrs[_ORDER] = _digest(table.index)
    return table


def paired(score: Any, group: Any) -> tuple[np.ndarray, Any]:
    """Checked scores, and the groups of the same nodes in the same order, as given."""
    if _is_series(score) and _is_series(group):
        if not score.index.equals(group.index):
            unique = score.index.is_unique and group.index.is_unique
            if not unique or len(score.index.symmetric_difference(group.index, sort=False)):
                raise ValueError("score and group must be indexed by the same nodes, once each")
            group = group.reindex(score.index)
    else:
        score, group = by_position("score", score), by_position("group", group)
    score = checks.scores(score)
    if np.shape(group) != score.shape:
        raise ValueError(f"score has {len(score):,} entries, but group has {np.size(group):,}")
    return score, group


def by_node(name: str, values: Any, ids: np.ndarray) -> Any:
    """One value for each of `ids`: a Series is matched by its index, and an array by its order."""
    if _is_series(values):
        import pandas as pd

        wanted = pd.Index(ids, tupleize_cols=False)
        if not values.index.is_unique or not wanted.isin(values.index).all():
            example = ids[:1].tolist()
            raise ValueError(f"{name} must be indexed by the ids, such as {example}, once each")
        return values.reindex(wanted).to_numpy()
    if np.shape(values) != ids.shape:
        raise ValueError(
            f"{name} has {np.size(values):,} entries, but there are {len(ids):,} nodes"
        )
    return values


def by_position(name: str, values: Any) -> Any:
    """`values`, unless it is a Series that may no longer be in the order of the nodes."""
    if _is_series(values):
        index = values.index
        counts_up = index.dtype.kind in "iu" and np.array_equal(index, np.arange(len(index)))
        marked = values.attrs.get(_ORDER)
        if not (counts_up if marked is None else marked == _digest(index)):
            raise ValueError(
                f"{name} is a Series with an order of its own, and its partner has no index to "
                "match it by; pass both as Series, as in pd.Series(net.group, net.ids)"
            )
    return values


def _is_series(values: Any) -> bool:
    return hasattr(values, "reindex") and values.ndim == 1  # without waiting to import pandas


def _digest(index: Any) -> str:
    from pandas.util import hash_pandas_object

    return sha256(hash_pandas_object(index).to_numpy().tobytes()).hexdigest()[:16]

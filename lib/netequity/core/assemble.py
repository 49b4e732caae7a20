"""Turn rows of links and a column of labels into a Network. Every reader ends here."""

from typing import Any

import numpy as np
import pandas as pd

from .network import UNKNOWN, Events, Network, pair_numbers


def assemble(
    ends: np.ndarray,
    group: np.ndarray,
    *,
    directed: bool = False,
    weight: np.ndarray | None = None,
    kind: np.ndarray | None = None,
    time: np.ndarray | None = None,
    node_time: np.ndarray | None = None,
    summary: dict[str, int] | None = None,
    **fields: Any,
) -> Network:
    """Build a network from rows of node positions: drop loops, add up repeats, and count both.

    `weight`, `kind` and `time` have one entry for each row. A node arrives at its `node_time` or
    with its first row, whichever is earlier; with neither, it is there from the start. If only
    nodes have times, an edge appears with the later of its two ends.
    """
    ends, n = np.asarray(ends, np.int32).reshape(-1, 2), len(group)
    rows = np.flatnonzero(ends[:, 0] != ends[:, 1])
    summary = {"rows": len(ends), "loops dropped": len(ends) - len(rows), "rows merged": 0,
               "isolated nodes": 0, "unlabelled nodes": int((group == UNKNOWN).sum()),
               **(summary or {})}  # fmt: skip
    if time is None and node_time is not None:
        time = pd.Series(node_time).fillna(pd.Series(node_time).min()).to_numpy()[ends].max(axis=1)
    if time is not None:
        first_seen = pd.Series(time.repeat(2)).groupby(ends.ravel()).min().reindex(range(n))
        if node_time is not None:
            summary["nodes linked before their arrival"] = int((first_seen < node_time).sum())
            first_seen = pd.concat([first_seen, pd.Series(node_time)], axis=1).min(axis=1)
        node_time = first_seen.fillna(first_seen.min()).to_numpy()
        rows = rows[np.argsort(time[rows], kind="stable")]

    pair = pair_numbers(ends, n, directed)[rows]
    if kind is not None:
        pair = pd.factorize(pair)[0] + len(rows) * pd.factorize(kind)[0][rows]
    edge, distinct = pd.factorize(pair)  # numbered in order of first occurrence
    first = rows[np.diff(np.maximum.accumulate(edge), prepend=-1) > 0]
    merged = summary["rows merged"] = len(rows) - len(distinct)
    edges = ends.take(first, axis=0)
    summary["isolated nodes"] = int((np.bincount(edges.ravel(), minlength=n) == 0).sum())
    each = np.ones(len(rows)) if weight is None else np.asarray(weight, float)[rows]
    return Network(
        edges,
        group,
        directed,
        weight=np.bincount(edge, each) if merged else None if weight is None else each,
        kind=None if kind is None else np.asarray(kind, object)[first],
        edge_time=None if time is None else time[first],
        node_time=node_time,
        events=Events(edge, time[rows], each) if merged and time is not None else None,
        summary=summary,
        **fields,
    )

"""Turn rows of links and a column of labels into a Network. Every reader ends here."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from .network import FOCAL, OTHER, UNKNOWN, Events, Network, pair_numbers

NO_LABEL = ("NA", "N/A", "#N/A", "NaN", "null", "unknown", "?", "-")
_INVISIBLE = str.maketrans("\xa0\u202f", "  ", "\u200b\u200e\u200f\ufeff")


def text(value: Any) -> str:
    """A cell as its reader sees it: without outer spaces, 7.0 as 7, and empty if missing."""
    if isinstance(value, str):
        if not value.isascii():
            value = unicodedata.normalize("NFC", value.translate(_INVISIBLE))
        return value.strip()
    if pd.isna(value) is True:
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def folded(label: Any) -> str:
    """What is the same in "Female", " female." and "FEMALE"."""
    label = unicodedata.normalize("NFKC", text(label)).casefold()
    return label.rstrip(".") or label


def listed(values: Iterable[Any], most: int = 12) -> str:
    """The first few values, quoted, for a message."""
    shown = [f"{value!r:.60}" for value in values]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" * (len(shown) > most))


def two_groups(
    values: Iterable[Any], focal: Any, unknown: Iterable[Any] | None = None
) -> tuple[np.ndarray, tuple[str, str], dict[str, int]]:
    """Set the label `focal` against the rest: each node's group, the two names, and a summary."""
    codes, spellings = pd.factorize(np.fromiter(values, object), use_na_sentinel=False)
    keys = [folded(spelling) for spelling in spellings]
    found: dict[str, str] = {}
    for key, spelling in zip(keys, spellings, strict=True):
        if key:
            found.setdefault(key, text(spelling))
    wanted = folded(focal)
    if wanted not in found:
        raise ValueError(
            f"focal is {focal!r}, which no node has; "
            f"the labels found are {listed(sorted(found.values())) or 'all empty'}"
        )
    unknown = NO_LABEL if unknown is None else [unknown] if isinstance(unknown, str) else unknown
    blank = {"", *map(folded, unknown)} - {wanted}
    rest = [key for key in found if key != wanted and key not in blank]
    code = [FOCAL if key == wanted else UNKNOWN if key in blank else OTHER for key in keys]
    size = pd.Series(np.bincount(codes)).groupby(keys).sum().sort_values(ascending=False)
    summary = {f"nodes labelled {found[key]}, taken as unlabelled": int(size[key])
               for key in found if key in blank}  # fmt: skip
    if len(rest) > 1:
        largest = size[size.index.isin(rest)][:12]
        summary["labels pooled as the other group"] = len(rest)
        summary |= {f"nodes labelled {found[key]}, pooled": int(n) for key, n in largest.items()}
    others = found[rest[0]] if len(rest) == 1 else f"not {found[wanted]}"
    return np.array(code, np.int8)[codes], (found[wanted], others), summary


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

"""Labels as people write them, and the groups that they make."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from .network import focal_view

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


def intersection(columns: pd.DataFrame, unknown: Iterable[Any] | None = None) -> np.ndarray:
    """Each row's labels joined, as in "F, senior". If one is unknown, so is the whole."""
    if columns.shape[1] == 1:
        return columns.iloc[:, 0].to_numpy(object)
    cells, blank = columns.astype(object).map(text), _blanks(unknown)
    known = ~cells.map(folded).isin(blank).any(axis=1).to_numpy()
    return np.where(known, np.fromiter(map(", ".join, cells.to_numpy()), object), "")


def grouped(
    values: Iterable[Any], focal: Any, unknown: Iterable[Any] | None = None
) -> tuple[dict[str, Any], dict[str, int]]:
    """Set the label or labels `focal` against the rest: the fields of a Network, and a summary."""
    codes, spellings = pd.factorize(np.fromiter(values, object), use_na_sentinel=False)
    keys = [folded(spelling) for spelling in spellings]
    shown: dict[str, str] = {}
    for key, spelling in zip(keys, spellings, strict=True):
        if key:
            shown.setdefault(key, text(spelling))
    asked = {folded(label): label for label in (focal if isinstance(focal, list) else [focal])}
    absent = [label for key, label in asked.items() if key not in shown]
    if absent or not asked:
        raise ValueError(
            f"focal is {absent[0] if absent else focal!r}, which no node has; "
            f"the labels found are {listed(sorted(shown.values())) or 'all empty'}"
        )
    blank = _blanks(unknown) - set(asked)
    size = pd.Series(np.bincount(codes)).groupby(keys).sum().to_dict()
    rest = sorted(set(shown) - set(asked) - blank, key=lambda key: (size[key], key))
    order = [*asked, *rest]
    category = pd.Categorical.from_codes(
        pd.Index(order).get_indexer(keys)[codes], [shown[key] for key in order]
    )

    summary = {
        f"nodes labelled {shown[key]}, taken as unlabelled": size[key]
        for key in shown
        if key in blank
    }
    if len(rest) > 1:
        summary["labels pooled as the other group"] = len(rest)
        summary |= {f"nodes labelled {shown[key]}, pooled": size[key] for key in rest[::-1][:12]}
    name = " or ".join(shown[key] for key in asked)
    labels = name, shown[rest[0]] if len(rest) == 1 else f"not {name}"
    group = focal_view(category.codes, len(asked))
    return {"group": group, "labels": labels, "own_labels": category}, summary


def _blanks(unknown: Iterable[Any] | None) -> set[str]:
    """The folded labels that mean "not known"."""
    if unknown is None:
        unknown = NO_LABEL
    return {"", *map(folded, [unknown] if isinstance(unknown, str) else unknown)}

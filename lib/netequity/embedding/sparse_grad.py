"""Operations along the arcs of a graph, with the derivatives that autograd lacks.

Each costs time in proportion to the number of arcs, and none builds a row of features per arc.
scipy could do `mix`, but takes twice as long.
"""

from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from autograd.tracer import getval

from ..core.compiled import kernel


class Pairs(NamedTuple):
    """The filled places of a sparse matrix."""

    row: np.ndarray
    column: np.ndarray
    shape: tuple[int, int]


@primitive
def take(x: Any, index: np.ndarray) -> Any:
    """`x[index]` for a vector, with a faster derivative than autograd's own."""
    return x[index]


@primitive
def add_up(values: Any, index: np.ndarray, n: int) -> Any:
    """The sum of the values that belong to each of `n` indices."""
    return np.bincount(index, values, n).astype(float, copy=False)


@primitive
def mix(weights: Any, x: Any, pairs: Pairs) -> Any:
    """The product of the sparse matrix that holds `weights` at `pairs`, and the dense `x`."""
    return _mix(weights, np.ascontiguousarray(x), pairs.row, pairs.column, pairs.shape[0])


@primitive
def dots(x: Any, y: Any, pairs: Pairs) -> Any:
    """For each pair, the dot product of its row of `x` and its column's row of `y`."""
    return _dots(np.ascontiguousarray(x), np.ascontiguousarray(y), pairs.row, pairs.column)


def softmax(logits: Any, pairs: Pairs) -> Any:
    """Turn one number for each pair into positive weights that add up to 1 in each row."""
    largest = np.full(pairs.shape[0], -np.inf)
    np.maximum.at(largest, pairs.row, getval(logits))
    weights = anp.exp(logits - largest[pairs.row])
    return weights / take(add_up(weights, pairs.row, pairs.shape[0]), pairs.row)


def _transposed(pairs: Pairs) -> Pairs:
    return Pairs(pairs.column, pairs.row, pairs.shape[::-1])


defvjp(take, lambda _, x, index: lambda g: add_up(g, index, len(x)))
defvjp(add_up, lambda _, values, index, n: lambda g: g[index])
defvjp(
    mix,
    lambda _, weights, x, pairs: lambda g: dots(g, x, pairs),
    lambda _, weights, x, pairs: lambda g: mix(weights, g, _transposed(pairs)),
)
defvjp(
    dots,
    lambda _, x, y, pairs: lambda g: mix(g, y, pairs),
    lambda _, x, y, pairs: lambda g: mix(g, x, _transposed(pairs)),
)


@kernel
def _mix(
    weights: np.ndarray, x: np.ndarray, row: np.ndarray, column: np.ndarray, n: int
) -> np.ndarray:
    out = np.zeros((n, x.shape[1]))
    for pair in range(len(row)):
        i, j, weight = row[pair], column[pair], weights[pair]
        for feature in range(x.shape[1]):
            out[i, feature] += weight * x[j, feature]
    return out


@kernel
def _dots(x: np.ndarray, y: np.ndarray, row: np.ndarray, column: np.ndarray) -> np.ndarray:
    out = np.empty(len(row))
    for pair in range(len(row)):
        i, j, total = row[pair], column[pair], 0.0
        for feature in range(x.shape[1]):
            total += x[i, feature] * y[j, feature]
        out[pair] = total
    return out

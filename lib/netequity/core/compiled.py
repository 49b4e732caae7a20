"""What the compiled loops share: the numba settings and an inlined random generator.

A call into numpy's generator costs more than the rest of a loop's step, so a kernel takes one
64-bit state from numpy and advances it itself, by the wyrand recurrence.
"""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

Rng = int | np.random.SeedSequence | np.random.Generator | None

STEPS_PER_CALL = 50_000_000  # Python sees Ctrl-C only between calls to a kernel


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, and keep the result on disk. Plain threads run kernels side by side."""
    # numba checks only a kernel's own file, so after an upgrade it could load an old copy of one
    # that it calls from another. It files kernels by this name.
    function.__qualname__ += f"_{fingerprint(b'@kernel')}"
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


@cache
def fingerprint(mark: bytes = b"") -> str:
    """A short hash of the library's source files, or of those that contain `mark`."""
    sources = (file.read_bytes() for file in sorted(Path(__file__).parents[1].glob("*/*.py")))
    return sha256(b"".join(source for source in sources if mark in source)).hexdigest()[:12]


def cores() -> int:
    """The number of threads to use: one for each core, unless NUMBA_NUM_THREADS says otherwise."""
    return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


def states(rng: Rng, n: int) -> np.ndarray:
    """Draw `n` starting states, one for each independent stream."""
    try:
        generator = np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a whole number of at least 0, a numpy Generator or None, not {rng!r}"
        ) from None
    return generator.integers(2**64, size=n, dtype=np.uint64)


@intrinsic
def _high_product(_context: Any, _a: Any, _b: Any) -> Any:
    """The upper 64 bits of a 128-bit product, which numba has no operator for."""

    def emit(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return numba.uint64(numba.uint64, numba.uint64), emit


@intrinsic
def _select(_context: Any, condition: Any, yes: Any, _no: Any) -> Any:
    def emit(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return yes(condition, yes, yes), emit


@kernel
def either(condition: bool, yes: Any, no: Any) -> Any:
    """`yes if condition else no`, without the branch that a coin flip would mispredict."""
    return _select(condition, yes, no)  # type: ignore[call-arg]


@kernel
def bits(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """Return the next state and 64 random bits."""
    state = np.uint64(state) + np.uint64(0xA0761D6478BD642F)
    mixed = state ^ np.uint64(0xE7037ED1A0B428DB)
    return state, _high_product(state, mixed) ^ (state * mixed)  # type: ignore[call-arg]


@kernel
def uniform(state: np.uint64) -> tuple[np.uint64, float]:
    """Return the next state and a number in [0, 1)."""
    state, word = bits(state)
    return state, np.int64(word >> np.uint64(11)) * 2.0**-53


@kernel
def below(state: np.uint64, n: int) -> tuple[np.uint64, np.uint64]:
    """Return the next state and a whole number in [0, n)."""
    state, word = bits(state)
    return state, _high_product(word, np.uint64(n))  # type: ignore[call-arg]

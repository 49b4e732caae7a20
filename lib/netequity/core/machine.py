"""How much of this machine the library may use."""

from functools import cache

import psutil


@cache
def memory() -> int:
    """The number of bytes of memory."""
    return psutil.virtual_memory().total


def cores() -> int:
    """The number of threads to use: one for each core, unless NUMBA_NUM_THREADS says otherwise."""
    import numba

    return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]

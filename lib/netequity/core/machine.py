"""How much of this machine the library may use, within a container's or a cluster job's limits."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil

_ROOT = Path("/")


@cache
def memory() -> int:
    """The number of bytes of memory."""
    return min([psutil.virtual_memory().total, *_control_group_limits(), *_address_limit()])


def cores() -> int:
    """The number of threads to use: one for each core allowed, unless NUMBA_NUM_THREADS is set."""
    import numba

    config: Any = numba.config
    is_chosen = config.NUMBA_NUM_THREADS != config.NUMBA_DEFAULT_NUM_THREADS
    return config.NUMBA_NUM_THREADS if is_chosen else _allowed_cores()


@cache
def _allowed_cores() -> int:
    import joblib

    return joblib.cpu_count()  # which, unlike numba, knows a container's quota


def _control_group_limits() -> Iterator[int]:
    """The limits on this process's Linux control group, and on each group around it."""
    listing = _ROOT / "proc/self/cgroup"
    for line in listing.read_text().splitlines() if listing.exists() else []:
        _, controllers, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        if controllers == "":
            top, file = _ROOT / "sys/fs/cgroup", "memory.max"
        elif "memory" in controllers.split(","):  # the older layout
            top, file = _ROOT / "sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        for level in (group, *group.parents):
            with suppress(OSError, ValueError):  # no such file, or "max"
                yield int((top / level / file).read_text())


def _address_limit() -> Iterator[int]:
    """The limit set by `ulimit -v`, on the systems that enforce it."""
    if hasattr(psutil, "RLIMIT_AS"):
        limit, _ = psutil.Process().rlimit(psutil.RLIMIT_AS)
        if limit != psutil.RLIM_INFINITY:
            yield limit

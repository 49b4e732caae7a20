"""Clocks, and how their readings are written."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numba

Work = Callable[[], object]
Rows = Iterator[list[str]]  # the first row is the header


def best(*works: Work, budget: float = 3.0, least: int = 3) -> list[float]:
    """Each work's fastest time. They take turns, so that a busy spell hits all of them alike."""
    times: list[list[float]] = [[] for _ in works]
    until = time.perf_counter() + budget
    while len(times[0]) < least or time.perf_counter() < until:  # the first run may compile
        for work, own in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            own.append(time.perf_counter() - start)
    return [min(own) for own in times]


def beside(work: str, ours: Work, peer: str, theirs: Work) -> list[str]:
    """A row of the table of peers."""
    mine, other = best(ours, theirs)
    return [work, duration(mine), peer, duration(other), f"{other / mine:.2f}×"]


@contextmanager
def threads(n: int) -> Iterator[None]:
    """As if the variable NUMBA_NUM_THREADS were `n`."""
    before, numba.config.NUMBA_NUM_THREADS = numba.config.NUMBA_NUM_THREADS, n
    yield
    numba.config.NUMBA_NUM_THREADS = before


def on_threads(n: int, work: Work) -> None:
    with threads(n):
        work()


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 0.9995 else (seconds * 1e3, "ms")
    return f"{value:.3g}\N{NO-BREAK SPACE}{unit}"


def cost(seconds: float, n_bytes: float) -> str:
    return f"{duration(seconds)}, {max(n_bytes / 1e6, 1):,.0f}\N{NO-BREAK SPACE}MB"

"""What every model of diffusion offers, and how its work is shared among threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

import numpy as np
from tqdm import tqdm

from ..core.chance import Rng, states
from ..core.machine import cores

_FEW_BLOCKS = 8  # on one core, so few are done before a progress bar would appear


class Model(Protocol):
    """A process on a matrix whose entry [v, u] says how strongly v influences u.

    The two directions must agree: seeds reach a node as often as they meet its reverse set.
    """

    def forwards(
        self, seeds: np.ndarray, column: np.ndarray, counts: np.ndarray, state: np.uint64
    ) -> None:
        """Run a cascade for each row of `counts`, and count each node reached in its `column`."""

    def backwards(
        self, roots: np.ndarray, usual_size: float, state: np.uint64
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each root, draw the set of nodes that would have reached it in one random cascade.

        Return the members, set after set, and the sizes. `usual_size` is a hint for speed.
        """


def in_blocks(work: Callable[..., Any], size: int, block: int, rng: Rng) -> Iterator[Any]:
    """Yield `work(start, stop, state)` for each block in order, alike on any number of threads."""
    starts = range(0, size, block)
    jobs = starts, [*starts[1:], size], states(rng, len(starts))
    if len(starts) <= _FEW_BLOCKS and min(len(starts), cores()) == 1:
        yield from map(work, *jobs)
        return
    # joblib polls for results every 10 ms, which is longer than many of these calls take.
    pool = ThreadPoolExecutor(cores())
    try:
        yield from tqdm(pool.map(work, *jobs), total=len(starts), delay=2, leave=False)
    finally:
        pool.shutdown(cancel_futures=True)

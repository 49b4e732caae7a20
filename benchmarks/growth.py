"""Growing networks, one at a time and in sweeps."""

from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import networkit
import numpy as np

import netequity as ne

from .timing import Rows, Work, beside, on_threads


def calls(net: ne.Network, _folder: Path) -> dict[str, Work]:
    whole, m = ne.fit.imitate(net)
    past = replace(whole, n=whole.n // 2, minority=0.15)
    phases = [past, replace(past, minority=0.35)]
    return {
        "grow": lambda: ne.grow(phases, m, rng=1),
        "sweep": lambda: ne.sweep([phases], 100, m, rng=1),
    }


def _plain(n: int, m: int) -> object:
    return networkit.generators.BarabasiAlbertGenerator(m, n).generate()


def peers() -> Rows:
    networkit.setNumberOfThreads(1)
    for n, m, h in [
        (5000, 2, 0.8),
        (10**6, 2, 0.8),
        (5000, 10, 0.8),
        (10**6, 10, 0.8),
        (2000, 40, 0.8),
        (10**5, 3, 0.02),
        (5000, 10, 0.02),
    ]:
        ours = partial(ne.grow, [ne.Phase(n, h, 0.2)], m, rng=1)
        name = f"`grow`, {n:,} nodes, m = {m}, h = {h}"
        yield beside(name, ours, "networkit", partial(_plain, n, m))
    yield from _two_cores()


def _two_cores() -> Rows:
    # Every scenario has a first phase of its own, so that the sweep has no work to share.
    levels = np.arange(1, 10) / 10
    scenarios = [
        [ne.Phase(2500, 0.1 + i / 303, 0.1), ne.Phase(2500, h, f)]
        for i, (_, h, f) in enumerate(product(range(3), levels, levels))
    ]
    sweep = partial(ne.sweep, scenarios, 100, rng=1)
    yield beside(
        "`sweep` of 24,300 networks, ranked, on two cores",
        partial(on_threads, 2, sweep),
        "networkit, one core",
        lambda: all(_plain(5000, 2) for _ in range(24_300)),
    )
    yield beside(
        "The same sweep, two cores",
        partial(on_threads, 2, sweep),
        "one",
        partial(on_threads, 1, sweep),
    )

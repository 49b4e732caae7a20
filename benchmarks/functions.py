"""Time and peak memory of each public function, by the size and by the shape of its input."""

import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

import netequity as ne

from . import audit, fit, forecasting, growth, measures, reading, seeding, theory
from .timing import Rows, Work, best, cost


def by_size() -> Rows:
    yield from _rows({f"{n:,} nodes": _grown(n, 3, 0.7) for n in (1000, 10_000, 100_000)})


def by_shape() -> Rows:
    hubs, dense, real = _grown(5000, 3, 0.02), _grown(2000, 40, 0.7), ne.datasets.load("nber")
    yield from _rows({"5,000 with hubs": hubs, "2,000, dense": dense, "`nber`": real})


def _grown(n: int, m: int, h: float) -> ne.Network:
    return ne.grow([ne.Phase(n // 2, h, 0.15), ne.Phase(n // 2, h, 0.35)], m, rng=1)


def _rows(nets: dict[str, ne.Network]) -> Rows:
    yield ["Function", *nets]
    columns = []
    for net in nets.values():
        with TemporaryDirectory() as folder:
            columns.append({name: _cost(work) for name, work in calls(net, Path(folder)).items()})
    for name in columns[0]:
        yield [f"`{name}`", *(column[name] for column in columns)]


def _cost(work: Work) -> str:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    (seconds,) = best(work, budget=0.1, least=1)
    return cost(seconds, peak)


def calls(net: ne.Network, folder: Path) -> dict[str, Work]:
    """A call of each public function on `net`, or on the growth model that imitates it."""
    areas = reading, measures, growth, theory, fit, forecasting, seeding, audit
    return {name: work for area in areas for name, work in area.calls(net, folder).items()}

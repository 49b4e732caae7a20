"""The library beside its peers, through its public functions and in one run."""

from . import growth, measures, reading, seeding
from .timing import Rows, threads


def rows() -> Rows:
    yield ["Work", "Ours", "Against", "Its time", "Speed-up"]
    with threads(1):
        for area in (growth, seeding, measures, reading):
            yield from area.peers()

"""Time and peak memory of each command and chapter, from the start of the process to its end."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import netequity as ne
from netequity.publish import chapters, parameters

from .reading import write_files
from .timing import Rows, cost

COMMAND = Path(sys.executable).with_name("netequity")
# A million nodes and five million arcs, some of them reversed so that cascades can loop back.
PAPER_SCALE = """
import numpy as np, netequity as ne
grown = ne.grow([ne.Phase(10**6, 0.8, 0.3)], m=5, rng=1)
flip = np.random.default_rng(1).random((grown.n_edges, 1)) < 0.3
net = ne.Network(np.where(flip, grown.edges[:, ::-1], grown.edges), grown.group, directed=True)
assert ne.select_seeds(ne.Cascade(net), 5000, 0.5, rng=1).reached
"""


def rows() -> Rows:
    yield ["Command", "Time and memory", "Target"]
    for name, code, target in [
        ("`import netequity`", "import netequity", "1 s"),
        (
            "That, and a first `grow`",
            "import netequity as ne; ne.grow(ne.Phase(99, 0.8, 0.2))",
            "",
        ),
        (
            "Grow and rank ten million nodes",
            "import netequity as ne; net = ne.grow(ne.Phase(10**7, 0.8, 0.2));"
            "ne.top_share(net.degree, net.group)",
            "1 GB",
        ),
        (
            "Load all six data sets",
            "import netequity as ne; [ne.datasets.load(n) for n in ne.datasets.NAMES]",
            "",
        ),
        (
            "Train InfGNN on `deezer`",
            "import netequity as ne; ne.embedding.train(ne.datasets.load('deezer'))",
            "120 s",
        ),
        ("5,000 seeds with a target, five million arcs", PAPER_SCALE, "300 s, 4 GB"),
    ]:
        yield [name, _run(sys.executable, "-c", code), target]
    for arguments, target in [
        ("--help", "0.5 s"),
        ("chapters", ""),
        ("coursework", ""),
        ("book --stored", ""),
        ("book", "180 s"),
    ]:
        yield [f"`netequity {arguments}`", _run(COMMAND, *arguments.split()), target]
    with TemporaryDirectory() as empty:
        first = _run(COMMAND, "book", NUMBA_CACHE_DIR=empty, XDG_CACHE_HOME=empty)
    yield ["The same, on a first run that also compiles", first, ""]
    for n, target in [(2000, ""), (20_000, "60 s"), (200_000, "")]:
        with TemporaryDirectory() as folder:
            edges, nodes = write_files(ne.grow(ne.Phase(n, 0.7, 0.3), 5, rng=1), Path(folder))
            audit = COMMAND, "audit", edges, "--nodes", nodes, "--group", "gender", "--focal", "F"
            yield [f"`netequity audit`, {5 * n:,} edges", _run(*audit), target]


def chapter_rows() -> Rows:
    yield ["`netequity rerun`", "Small", "Default", "Ten times", "Ten times the"]
    for name in chapters.names():
        declared = parameters.declared(name)
        scaled = [key for key in ("nodes", "newcomers") if key in declared]
        scaled = scaled or [next(key for key in ("replicates", "runs") if key in declared)]
        larger = [word for key in scaled for word in ("-p", key, str(10 * declared[key].default))]
        small = ["-f", chapters.ROOT / "tests" / "reruns" / f"{name}.yml"]
        costs = [_run(COMMAND, "rerun", name, *options) for options in (small, [], larger)]
        yield [f"`{name}`", *costs, " and ".join(scaled)]


def _run(*command: str | Path, **variables: str) -> str:
    """Run a command in an empty folder. Memory is that of all its processes together."""
    with TemporaryDirectory() as folder:
        start, peak = time.perf_counter(), 0
        words, environment = list(map(os.fspath, command)), os.environ | variables
        process = psutil.Popen(words, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(min(0.1, (time.perf_counter() - start) / 50))
        assert process.returncode == 0, command
        return cost(time.perf_counter() - start, peak)

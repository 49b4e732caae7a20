"""The longest that Ctrl-C has to wait, at any moment of a long call or command."""

import signal
import subprocess
import time
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

import netequity as ne

from .commands import COMMAND
from .timing import Rows, Work, duration

_WATCHED = 30  # seconds, after which a call that is still running is really interrupted


def rows() -> Rows:
    yield ["Work", "Longest wait for Ctrl-C"]
    large = ne.grow(ne.Phase(10**6, 0.8, 0.3), 5, rng=1)
    cascade, tenth = ne.Cascade(large), ne.Cascade(large.at(10**5), 0.5)
    for name, work in {
        "`grow`, 100 million nodes": partial(ne.grow, ne.Phase(10**8, 0.8, 0.2), 1),
        "`grow`, m = 100, as many nodes favoured": partial(ne.grow, ne.Phase(10**6, 0, 1e-4), 100),
        "`grow`, every rule, five million nodes": partial(
            ne.grow, ne.Phase(5 * 10**6, 0.8, [0.1, 0.3], leaving=0.3, renewal=1, closure=0.5)
        ),
        "`sweep`, ten million nodes": partial(ne.sweep, [[ne.Phase(10**7, 0.8, 0.2)]]),
        "`theory.top_share`, 10¹² nodes, m = 1,000": partial(
            ne.theory.top_share, ne.Phase(10**12, 0, 1e-6), 1000
        ),
        "`fit.check`": partial(ne.fit.check, large, replicates=10),
        "`ceiling.report`": lambda: ne.ceiling.report(ne.add_interactions(large)),
        "`embedding.train`": partial(ne.embedding.train, large),
        "`Cascade.spread`": partial(cascade.spread, range(100)),
        '`"targeted"`, 5,000 seeds': partial(ne.select_seeds, cascade, 5000, 0.5),
        '`"maximin"`, and its `bound`': lambda: ne.select_seeds(cascade, objective="maximin").bound,
        '`"disparity_hi"`, 5,000 seeds': partial(
            ne.select_seeds, cascade, 5000, 0.5, "disparity_hi"
        ),
        '`"imm"`, cascades that reach most of 100,000 nodes': partial(ne.select_seeds, tenth, 50),
    }.items():
        yield [name, duration(_longest_wait(work))]
    for arguments in ("book", "rerun planning"):
        waits = [_wait_of_command(arguments, moment) for moment in (1, 3, 6)]
        yield [f"`netequity {arguments}`", duration(max(waits))]


def _longest_wait(work: Work) -> float:
    """A timer's signal waits for Python just as Ctrl-C does, so its longest gap is the answer."""
    ticks = [time.perf_counter()]

    def tick(*_: object) -> None:
        ticks.append(time.perf_counter())
        if ticks[-1] - ticks[0] > _WATCHED:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    with suppress(KeyboardInterrupt):
        work()
    signal.setitimer(signal.ITIMER_REAL, 0)
    return np.diff([*ticks, time.perf_counter()]).max()


def _wait_of_command(arguments: str, moment: float) -> float:
    with TemporaryDirectory() as folder:
        process = subprocess.Popen(
            [COMMAND, *arguments.split()], cwd=folder, stderr=subprocess.DEVNULL
        )
        time.sleep(moment)
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130, arguments
        return time.perf_counter() - start

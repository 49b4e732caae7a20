"""Grow many networks under many scenarios, and keep only who reached the top."""

from collections.abc import Iterable
from contextlib import closing
from functools import cache, partial
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import joblib
import numpy as np
import pandas as pd
from tqdm import tqdm

from ..core import checks
from ..core.chance import Rng, states
from ..core.compiled import STEPS_PER_CALL, fingerprint, kernel
from ..core.machine import cores
from ..core.network import Network
from ..measures import top_share
from .attach import attach, found_clique, list_ends
from .phase import Phase, checked
from .simulate import check_size, grow

_LINKS_PER_BLOCK = 1_000_000  # about 10 ms of work


class _Block(NamedTuple):
    """Some replicates of one scenario: all that their result depends on."""

    phases: list[Phase]
    m: int
    k: int
    start: tuple[np.ndarray, np.ndarray] | None  # edges and groups
    seeds: np.ndarray


def sweep(
    scenarios: Iterable[Iterable[Phase]],
    replicates: int = 100,
    m: int = 2,
    k: int = 100,
    *,
    start: Network | None = None,
    rng: Rng = None,
    workers: int | None = None,
    cache: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """Simulate each scenario many times, and record the minority's share of the top `k`.

    Replicate r uses the same random numbers in every scenario. Scenarios with the same first phase
    therefore continue the same networks, and their results can be compared in pairs. Inside
    ``joblib.parallel_config(backend="dask")``, the same call runs on a Dask cluster. If the same
    work keeps killing its worker there, joblib waits for ever: interrupt it, and use `cache`.

    Parameters
    ----------
    scenarios : list of lists of Phase
        Each scenario is grown as by `grow`, with `m` links for each newcomer.
    start : Network, optional
        A network that every replicate continues.
    rng : int or numpy.random.Generator, optional
        The same value gives the same table on any number of workers.
    workers : int, optional
        The number of threads; by default, one for each core.
    cache : path, optional
        A folder for finished work, from which an interrupted sweep resumes. Results are reused
        only if the arguments and the library are the same.

    Returns
    -------
    DataFrame
        The columns are `scenario` (its position), `replicate`, `before` and `after`. `before` is
        the share in `start` or, without one, at the end of the first phase; it is NaN if there
        are fewer than `k` nodes by then. `after` is the share at the end of the last phase.

    Examples
    --------
    >>> past = Phase(2500, homophily=0.9, minority=0.1)
    >>> runs = sweep([[past, Phase(2500, h, 0.1)] for h in (0.1, 0.9)], rng=1)
    >>> runs.groupby("scenario").after.mean().round(1).tolist()
    [0.4, 0.0]
    """
    listed: list[Any] = list(scenarios) if isinstance(scenarios, Iterable) else [scenarios]
    if not listed or any(isinstance(scenario, Phase) for scenario in listed):
        raise ValueError(f"scenarios must be one or more lists of Phase, not {scenarios!r:.80}")
    listed = [checked(phases, m, fresh=start is None) for phases in listed]
    if extensions := [name for phases in listed for phase in phases for name in phase.extensions]:
        raise ValueError(f"scenarios must follow the paper's rules, but have {extensions[0]}")
    replicates = checks.count("replicates", replicates)
    workers = checks.count("workers", cores() if workers is None else workers)
    if cache is not None and rng is None:
        raise ValueError("rng must be given with cache, not None: unseeded runs cannot be resumed")
    m, old, n_old, n_old_edges = int(m), None, 0, 0
    if start is not None:
        start = grow([Phase(0, 0.5, 0.5)], m, start=start)  # checked, undirected and unweighted
        old, n_old, n_old_edges = (
            (start.edges.copy(), start.group.astype(np.int8)),
            start.n_nodes,
            start.n_edges,
        )
    added = [sum(phase.n for phase in phases) for phases in listed]
    k = checks.count("k", k, most=n_old + min(added))
    rows = len(listed) * replicates
    checks.fits_in_memory(f"a table of {rows:,} rows", 80 * rows)
    check_size(n_old + max(added), n_old_edges + m * max(added))
    at_once, largest = min(workers, rows), n_old_edges + m * max(added)
    checks.fits_in_memory(f"{at_once} workers with {largest:,} links each", 36 * at_once * largest)

    seeds, blocks = states(rng, replicates), []
    for phases, n in zip(listed, added, strict=True):
        size = max(1, _LINKS_PER_BLOCK // (n_old_edges + m * n))
        blocks += [
            _Block(phases, m, k, old, seeds[r : r + size]) for r in range(0, replicates, size)
        ]
    before, after = np.concatenate(_results(blocks, workers, cache)).T
    scenario, replicate = np.divmod(np.arange(rows), replicates)
    return pd.DataFrame(dict(scenario=scenario, replicate=replicate, before=before, after=after))


def _results(blocks: list[_Block], workers: int, folder: Any) -> list[np.ndarray]:
    """Run the blocks that `folder` lacks. Only this process uses it, so a cluster need not."""
    files: list[Path] = []
    if folder is not None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        # As text, because joblib's hash tells one Phase used twice from two equal ones.
        keys = (joblib.hash((_library(), repr(block.phases), block[1:])) for block in blocks)
        files = [Path(folder, f"{key}.npy") for key in keys]
    done = {i: np.load(file) for i, file in enumerate(files) if file.exists()}
    missing = [i for i in range(len(blocks)) if i not in done]
    # Dask would keep a large argument on one worker, and lose it with that worker. Hence partial.
    tasks = (joblib.delayed(partial(_run, blocks[i]))() for i in missing)
    if len(missing) == 1 and len(blocks[missing[0]].seeds) > 1:  # small networks, so a brief call
        workers = 1  # which spares joblib's 10 ms wait for threads
    results = joblib.Parallel(workers, prefer="threads", return_as="generator")(tasks)
    with closing(results):  # or joblib would work on after an error here
        progress = tqdm(results, total=len(blocks), initial=len(done), delay=2, leave=False)
        for i, shares in zip(missing, progress, strict=True):
            done[i] = shares
            if files:
                draft = files[i].with_name(f"{uuid4().hex}.draft.npy")
                np.save(draft, shares)
                draft.replace(files[i])  # a file is whole or absent, whenever the sweep is stopped
    return [done[i] for i in range(len(blocks))]


@cache
def _library() -> str:
    """The version and the source, which can change within a version."""
    return f"{version('netequity')} {fingerprint()}"


def _run(block: _Block) -> np.ndarray:
    """The shares before and after, one row for each seed."""
    phases, m, k, start, seeds = block
    sizes = np.array([phase.n for phase in phases])
    if sizes.sum() * m * m > STEPS_PER_CALL:
        return np.array([_one_large(block, int(seed)) for seed in seeds])
    edges, group = start or (np.empty((0, 2), np.int32), np.empty(0, np.int8))
    rules = np.array([phase.rules for phase in phases])
    return _replicates(edges, group, len(group) + sizes.cumsum(), rules, m, k, seeds)


def _one_large(block: _Block, seed: int) -> list[float]:
    phases, m, k, start, _ = block
    net = grow(phases, m, start=start and Network(*start), rng=seed)
    early = net.at(len(start[1]) if start else phases[0].n)
    return [top_share(n.degree, n.group, k) if n.n_nodes >= k else np.nan for n in (early, net)]


@kernel
def _replicates(
    old_edges: np.ndarray,
    old_group: np.ndarray,
    stops: np.ndarray,
    rules: np.ndarray,
    m: int,
    k: int,
    seeds: np.ndarray,
) -> np.ndarray:
    """Grow and rank one network for each seed, all in the same memory."""
    fresh = len(old_group) == 0
    n_old, n_old_edges = (m + 1, m * (m + 1) // 2) if fresh else (len(old_group), len(old_edges))
    n, n_early = stops[-1], stops[0] if fresh else n_old
    n_edges, n_early_edges = n_old_edges + m * (n - n_old), n_old_edges + m * (n_early - n_old)
    edges, group = np.empty((n_edges, 2), np.int32), np.empty(n, np.int8)
    edges[: len(old_edges)], group[: len(old_group)] = old_edges, old_group
    ends, degree = np.empty((3, 2 * n_edges), np.int32), np.empty(n, np.int32)
    shares = np.empty((len(seeds), 2))
    for replicate, state in enumerate(seeds):
        if fresh:
            state = found_clique(edges, group, m, rules[0, 2], state)
        tally, node = list_ends(edges[:n_old_edges], group[:n_old], ends), n_old
        for phase, stop in enumerate(stops):
            rule = rules[phase, 0], rules[phase, 1], rules[phase, 2]
            while node < stop:
                node, state = attach(edges, group, ends, tally, node, stop, m, rule, state)
        degree[:n_old], degree[n_old:] = 0, m
        _count(degree, edges[:n_old_edges].ravel())
        _count(degree, edges[n_old_edges:n_early_edges, 1])
        shares[replicate, 0] = _top_share(degree[:n_early], group, k)
        _count(degree, edges[n_early_edges:, 1])
        shares[replicate, 1] = _top_share(degree, group, k)
    return shares


@kernel
def _count(degree: np.ndarray, nodes: np.ndarray) -> None:
    for i in range(len(nodes)):
        degree[np.uint32(nodes[i])] += 1


@kernel
def _top_share(degree: np.ndarray, group: np.ndarray, k: int) -> float:
    """`top_share` by a histogram, which whole-number scores allow."""
    nodes = np.zeros((degree.max() + 1, 3), np.int32)
    for node in range(len(degree)):
        nodes[np.uint32(degree[node]), np.uint8(group[node] + 1)] += 1
    left, focal, known = float(k), 0.0, 0.0
    for level in range(len(nodes) - 1, -1, -1):
        unknown, other, minority = nodes[level, 0], nodes[level, 1], nodes[level, 2]
        tied = unknown + other + minority
        place = 1.0 if tied <= left else left / tied
        focal += place * minority
        known += place * (minority + other)
        left -= tied
        if left <= 0:
            return focal / known
    return np.nan

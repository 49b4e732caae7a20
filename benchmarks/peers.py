"""The library beside its peers, through its public functions and in one run."""

from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import networkit
import networkx as nx
import numpy as np
import pandas as pd
from cynetdiff.utils import networkx_to_ic_model
from pynetim import IMGraph, IMMAlgorithm

import netequity as ne

from .functions import write_files
from .timing import Rows, Work, best, duration, threads


def rows() -> Rows:
    yield ["Work", "Ours", "Against", "Its time", "Speed-up", "Target"]
    networkit.setNumberOfThreads(1)
    cascades = {name: _cascade(name) for name in ("generated", "facebook_tags", "deezer")}
    with threads(1):
        yield from _growth()
        for name, cascade in cascades.items():
            yield _cascades(name, cascade)
        for name, cascade in cascades.items():
            yield from _imm(name, cascade)
        yield from _rankings()
        yield _reading()
    yield from _two_cores(cascades["generated"])


def seeding_rows() -> Rows:
    """How much further `targeted` spreads than `disparity_hi`, for 100 seeds and nine targets."""
    yield ["Network", "Spread against `disparity_hi`", "Largest error", "That of `disparity_hi`"]
    for name in ("facebook_tags", "congress", "deezer"):
        methods = ["targeted", "disparity_hi"]
        found = ne.seeding.frontier(_cascade(name), 100, np.arange(1, 10) / 10, methods, rng=1)
        ours, theirs = (found[found.method == method].reset_index() for method in methods)
        gain = np.exp(np.log(ours.total / theirs.total).mean())
        yield [f"`{name}`", f"{gain:.2f}×", f"{ours.error.max():.3f}", f"{theirs.error.max():.3f}"]


def _row(work: str, ours: Work, peer: str, theirs: Work, target: float | None = None) -> list[str]:
    mine, other = best(ours, theirs)
    goal = (
        "" if target is None else f"{target}×" + (", **missed**" if other / mine < target else "")
    )
    return [work, duration(mine), peer, duration(other), f"{other / mine:.2f}×", goal]


def _plain(n: int, m: int) -> object:
    return networkit.generators.BarabasiAlbertGenerator(m, n).generate()


def _growth() -> Rows:
    for n, m, h, target in [
        (5000, 2, 0.8, 3),
        (10**6, 2, 0.8, 3),
        (5000, 10, 0.8, None),
        (10**6, 10, 0.8, None),
        (2000, 40, 0.8, None),
        (10**5, 3, 0.02, None),
        (5000, 10, 0.02, None),
    ]:
        ours = partial(ne.grow, [ne.Phase(n, h, 0.2)], m, rng=1)
        name = f"`grow`, {n:,} nodes, m = {m}, h = {h}"
        yield _row(name, ours, "networkit", partial(_plain, n, m), target)


def _cascade(name: str) -> ne.Cascade:
    if name == "generated":
        edges = np.array(nx.barabasi_albert_graph(20_000, 5, seed=1).edges, np.int32)
        return ne.Cascade(ne.Network(edges, (np.arange(20_000) % 3 == 0).astype(np.int8)))
    rule = "published" if name == "facebook_tags" else "weighted"
    return ne.Cascade(ne.datasets.load(name), rule)


def _hubs(cascade: ne.Cascade) -> np.ndarray:
    return np.argsort(-ne.ranking.in_degree(cascade.net), kind="stable")[:100]


def _cascades(name: str, cascade: ne.Cascade) -> list[str]:
    graph = nx.from_scipy_sparse_array(
        cascade.probabilities, create_using=nx.DiGraph, edge_attribute="activation_prob"
    )
    model, index = networkx_to_ic_model(graph, rng=1)
    hubs = _hubs(cascade)
    ours = partial(cascade.spread, cascade.net.ids[hubs], 10_000, rng=1)
    theirs = partial(model.compute_marginal_gains, [index[v] for v in hubs], [], 10_000)
    assert abs(ours().total - theirs()[0]) < 6 * ours().stderr, "the two simulators disagree"
    return _row(f"10,000 cascades, {name}", ours, "cynetdiff", theirs, 4)


def _imm(name: str, cascade: ne.Cascade) -> Rows:
    arcs = cascade.probabilities.tocoo()
    pairs = list(zip(arcs.row.tolist(), arcs.col.tolist(), strict=True))
    graph = IMGraph(pairs, weights=arcs.data.tolist(), directed=True, renumber=False)

    def theirs() -> list[int]:
        return list(IMMAlgorithm(graph, "IC", epsilon=0.1).run(100))

    ours = partial(ne.select_seeds, cascade, 100, method="imm", rng=1)
    ratio = ours().spread.total / cascade.spread_from(theirs(), rng=2).total
    work = f"`imm`, {name} ({ratio:.1%} of the peer's spread)"
    yield _row(work, ours, "pynetim", theirs, 5)
    # pynetim only chooses seeds. Ours are also scored, once their spread is read.
    yield _row(
        "The same, and our 10,000 scoring cascades", lambda: ours().spread, "pynetim", theirs
    )


def _rankings() -> Rows:
    grown = ne.grow([ne.Phase(134_000, 0.8, 0.3)], m=5, rng=1)
    net = ne.add_interactions(grown, rng=1).only("like")
    graph = nx.from_scipy_sparse_array(net.arcs(), create_using=nx.DiGraph)
    for ours in (ne.ranking.pagerank, ne.ranking.hi_index):
        work = f"`{ours.__name__}`, {net.n_edges / 1e6:.1f} million arcs"
        yield _row(work, partial(ours, net), "networkx's PageRank", partial(nx.pagerank, graph), 5)


def _reading() -> list[str]:
    with TemporaryDirectory() as folder:
        edges, nodes = write_files(ne.grow([ne.Phase(200_000, 0.8, 0.3)], 5, rng=1), Path(folder))
        return _row(
            "`read_network`, a million edges",
            lambda: ne.read_network(edges, nodes, group="gender", focal="F"),
            "pandas, to read the edges and number the ids",
            lambda: pd.factorize(pd.read_csv(edges, dtype=str).to_numpy().ravel()),
            0.5,
        )


def _two_cores(cascade: ne.Cascade) -> Rows:
    def on(n: int, work: Work) -> None:
        with threads(n):
            work()

    # Every scenario has a first phase of its own, so that the sweep has no work to share.
    levels = np.arange(1, 10) / 10
    scenarios = [
        [ne.Phase(2500, 0.1 + i / 303, 0.1), ne.Phase(2500, h, f)]
        for i, (_, h, f) in enumerate(product(range(3), levels, levels))
    ]
    sweep = partial(ne.sweep, scenarios, 100, rng=1)
    yield _row(
        "`sweep` of 24,300 networks, ranked, on two cores",
        partial(on, 2, sweep),
        "networkit, one core",
        lambda: all(_plain(5000, 2) for _ in range(24_300)),
        3,
    )
    spread = partial(cascade.spread, _hubs(cascade), 10_000, rng=1)
    for name, work in (("The same sweep", sweep), ("10,000 cascades, generated", spread)):
        yield _row(f"{name}, two cores", partial(on, 2, work), "one", partial(on, 1, work), 1.8)

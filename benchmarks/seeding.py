"""Cascades, and the choice of seeds."""

from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from cynetdiff.utils import networkx_to_ic_model
from pynetim import IMGraph, IMMAlgorithm

import netequity as ne

from .timing import Rows, Work, beside, on_threads


def calls(net: ne.Network, _folder: Path) -> dict[str, Work]:
    social, degree = ne.add_interactions(net, rng=1), net.degree
    cascade, order = ne.Cascade(social), np.argsort(-degree)
    ne.embedding.trained(social)  # so that only `train` pays for training
    found: dict[str, Work] = {
        "train": lambda: ne.embedding.train(social, rng=1),
        "embedding_index": lambda: ne.embedding.embedding_index(social, 0.4),
        "Cascade": lambda: ne.Cascade(social),
        "spread": lambda: cascade.spread(social.ids[order[:50]], rng=1),
        "spread_from": lambda: cascade.spread_from(order[:50], rng=1),
        "by_group": lambda: cascade.by_group(social.ids[order[:50]], rng=1),
        "ranked": lambda: ne.disparity.ranked(social, degree, rng=1),
        "top_of_each": lambda: ne.disparity.top_of_each(social, order, 50, 0.4),
        "learn_omega": lambda: ne.disparity.learn_omega(cascade, order, 10, rng=1),
        "seed_by": lambda: ne.disparity.seed_by(cascade, [degree], 50, 0.4, 0.01, 1),
        "frontier": lambda: ne.seeding.frontier(cascade, 50, [0.3, 0.4, 0.5], rng=1),
    }
    for name in ne.seeding.METHODS:
        found[f'"{name}"'] = partial(_chosen_and_scored, cascade, name)
    return found


def _chosen_and_scored(cascade: ne.Cascade, method: str) -> object:
    return ne.select_seeds(cascade, 50, 0.4, method, rng=1).spread


def peers() -> Rows:
    cascades = {name: _cascade(name) for name in ("generated", "facebook_tags", "deezer")}
    for name, cascade in cascades.items():
        yield _cascades(name, cascade)
    for name, cascade in cascades.items():
        yield from _imm(name, cascade)
    spread = partial(cascades["generated"].spread, _hubs(cascades["generated"]), 10_000, rng=1)
    work = "10,000 cascades, generated, two cores"
    yield beside(work, partial(on_threads, 2, spread), "one", partial(on_threads, 1, spread))


def seeding_rows() -> Rows:
    """How much further `targeted` spreads than `disparity_hi`, for 100 seeds and nine targets."""
    yield ["Network", "Spread against `disparity_hi`", "Largest error", "That of `disparity_hi`"]
    for name in ("facebook_tags", "congress", "deezer"):
        methods = ["targeted", "disparity_hi"]
        found = ne.seeding.frontier(_cascade(name), 100, np.arange(1, 10) / 10, methods, rng=1)
        ours, theirs = (found[found.method == method].reset_index() for method in methods)
        gain = np.exp(np.log(ours.total / theirs.total).mean())
        yield [f"`{name}`", f"{gain:.2f}×", f"{ours.error.max():.3f}", f"{theirs.error.max():.3f}"]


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
    return beside(f"10,000 cascades, {name}", ours, "cynetdiff", theirs)


def _imm(name: str, cascade: ne.Cascade) -> Rows:
    arcs = cascade.probabilities.tocoo()
    pairs = list(zip(arcs.row.tolist(), arcs.col.tolist(), strict=True))
    graph = IMGraph(pairs, weights=arcs.data.tolist(), directed=True, renumber=False)

    def theirs() -> list[int]:
        return list(IMMAlgorithm(graph, "IC", epsilon=0.1).run(100))

    ours = partial(ne.select_seeds, cascade, 100, method="imm", rng=1)
    ratio = ours().spread.total / cascade.spread_from(theirs(), rng=2).total
    work = f"`imm`, {name} ({ratio:.1%} of the peer's spread)"
    yield beside(work, ours, "pynetim", theirs)
    # pynetim only chooses seeds. Ours are also scored, once their spread is read.
    yield beside(
        "The same, and our 10,000 scoring cascades", lambda: ours().spread, "pynetim", theirs
    )

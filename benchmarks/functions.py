"""Time and peak memory of each public function, by the size and by the shape of its input."""

import tracemalloc
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import netequity as ne

from .timing import Rows, Work, best, cost

RANKINGS = [
    "received",
    "sent",
    "in_degree",
    "out_degree",
    "hi_index",
    "pagerank",
    "supporter_share",
    "scores",
]


def by_size() -> Rows:
    yield from _rows({f"{n:,} nodes": _grown(n, 3, 0.7) for n in (500, 5000, 50_000, 500_000)})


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


def write_files(net: ne.Network, folder: Path) -> tuple[Path, Path]:
    """Save a network as a user might: text ids, and rows in no particular order."""
    folder.mkdir(exist_ok=True)
    ids = np.char.add("user", net.ids.astype(str))
    edges = pd.DataFrame(ids[net.edges], columns=["source", "target"])
    edges.sample(frac=1, random_state=1).to_csv(folder / "edges.csv", index=False)
    nodes = pd.DataFrame({"id": ids, "gender": np.where(net.group == 1, "F", "M")})
    nodes.to_csv(folder / "nodes.csv", index=False)
    return folder / "edges.csv", folder / "nodes.csv"


def _cost(work: Work) -> str:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    (seconds,) = best(work, budget=0.3, least=1)
    return cost(seconds, peak)


def calls(net: ne.Network, folder: Path) -> dict[str, Work]:
    """A call of each public function on `net`, or on the growth model that imitates it."""
    return _network_calls(net, folder) | _growth_calls(net) | _influence_calls(net)


def _network_calls(net: ne.Network, folder: Path) -> dict[str, Work]:
    degree, group, files = net.degree, net.group, write_files(net, folder)
    graph = net.to_networkx()
    halfway = net.n_nodes // 2 if net.edge_time is None else np.median(net.edge_time)
    return {
        "read_network": lambda: ne.read_network(*files, group="gender", focal="F"),
        "at": lambda: net.at(halfway).degree,
        "arcs": net.arcs,
        "top_share": lambda: ne.top_share(degree, group),
        "top_places": lambda: ne.measures.top_places(degree),
        "top_curve": lambda: ne.measures.top_curve(degree, group),
        "chance_band": lambda: ne.measures.chance_band(group, 100),
        "ccdf": lambda: ne.measures.ccdf(degree, group),
        "gini": lambda: ne.measures.gini(degree),
        "to_networkx": net.to_networkx,
        "from_networkx": lambda: ne.Network.from_networkx(
            graph, group="group", focal=net.labels[0]
        ),
    }


def _growth_calls(net: ne.Network) -> dict[str, Work]:
    whole, m = ne.fit.imitate(net)
    n, past = whole.n, replace(whole, n=whole.n // 2, minority=0.15)
    phases, levels = [past, replace(past, minority=0.35)], np.linspace(0, 1, n)
    untimed = replace(net, grown_from=None, edge_time=None)
    return {
        "grow": lambda: ne.grow(phases, m, rng=1),
        "sweep": lambda: ne.sweep([phases], 100, m, rng=1),
        "fixed_point": lambda: ne.theory.fixed_point(levels, 0.2),
        "exponents": lambda: ne.theory.exponents(levels, 0.2),
        "old_node_exponents": lambda: ne.theory.old_node_exponents(phases, m),
        "published_old_node_exponents": lambda: ne.theory.published_old_node_exponents(phases),
        "theory.top_share": lambda: ne.theory.top_share(phases, m),
        "least_quota": lambda: ne.plan.least_quota(past, 0.2, n, m=m),
        "least_change": lambda: ne.plan.least_change(past, 0.2, n, m=m),
        "time_to_proportional": lambda: ne.plan.time_to_proportional(past, 0.3, 0.15, m=m),
        "gradual": lambda: ne.plan.gradual(*phases),
        "rewire": lambda: ne.plan.rewire(net, 0.2, rng=1),
        "estimate_homophily": lambda: ne.estimate_homophily(net),
        "estimate_homophily (no times)": lambda: ne.estimate_homophily(untimed),
        "imitate": lambda: ne.fit.imitate(net),
        "check": lambda: ne.fit.check(net, rng=1),
    }


def _influence_calls(net: ne.Network) -> dict[str, Work]:
    social, degree, group = ne.add_interactions(net, rng=1), net.degree, net.group
    cascade, order = ne.Cascade(social), np.argsort(-degree)
    ne.embedding.trained(social)  # so that only `train` pays for training
    found: dict[str, Work] = {
        "add_interactions": lambda: ne.add_interactions(net, rng=1),
        "simple": social.simple,
        "only": lambda: social.only("like"),
    }
    for name in RANKINGS:
        found[name] = partial(getattr(ne.ranking, name), social)
    found |= {
        "target_hi_index": lambda: ne.ranking.target_hi_index(social, 0.4),
        "crossing": lambda: ne.ceiling.crossing(degree, group),
        "top_tests": lambda: ne.ceiling.top_tests(degree, group),
        "report": lambda: ne.ceiling.report(social),
        "train": lambda: ne.embedding.train(social, rng=1),
        "embedding_index": lambda: ne.embedding.embedding_index(social, 0.4),
        "Cascade": lambda: ne.Cascade(social),
        "spread": lambda: cascade.spread(social.ids[order[:50]], rng=1),
        "spread_from": lambda: cascade.spread_from(order[:50], rng=1),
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

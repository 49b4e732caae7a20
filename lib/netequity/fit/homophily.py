"""Estimate each group's homophily in a network, and see where the fitted model fails it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..core import checks
from ..core.chance import Rng, generator
from ..core.network import FOCAL, Network
from ..growth.phase import Phase
from ..growth.simulate import grow
from ..measures import gini, top_share
from . import likelihood, mixing
from .estimate import Estimate

_METHODS = ("likelihood", "mixing", "ends")


@dataclass(frozen=True)
class Homophily:
    """Each group's homophily, the method that gave it, and the number of links that it used."""

    minority: Estimate
    majority: Estimate
    method: str
    links: int

    @property
    def pair(self) -> tuple[float, float]:
        """Both values, for a `Phase`. One that the data cannot tell is given as 1/2."""
        h_a, h_b = np.nan_to_num([self.minority, self.majority], nan=0.5).tolist()
        return h_a, h_b


def estimate_homophily(
    net: Network, *, method: str | None = None, after: Any = None, rng: Rng = 0
) -> Homophily:
    """Estimate the weight h that each group gives to its own, allowing for group size and degree.

    A value of 1/2 means no preference. Weights and unlabelled nodes are left out. The intervals
    hold if the model does: links made in teams are not independent, and widen the true ones.

    Parameters
    ----------
    method : str, optional
        By default, the first of these that suits the network.

        - "likelihood" needs times. It uses each newcomer's first links to earlier nodes.
        - "mixing" needs only the numbers of links within and between the groups. It takes both
          groups to make as many links a head, as the model does, so it reads any gap in their
          mean degrees as preference. Regrown networks give its bias and its interval.
        - "ends" credits an arc to its source, and an undirected edge to both of its ends. It
          suits directed networks, and those in which one group is plainly the more active.
    after : optional
        Use only the nodes that arrived after this time, in the sense of `Network.at`.
    rng : int or numpy.random.Generator, optional
        For the resampling behind the intervals of "mixing" and "ends".

    Examples
    --------
    >>> fit = estimate_homophily(grow([Phase(5000, (0.8, 0.3), 0.2)], rng=1))
    >>> fit.minority, fit.majority
    (0.79 (0.77 to 0.81), 0.30 (0.29 to 0.31))
    """
    checks.instance("net", net, Network)
    if method is not None:
        checks.choice("method", method, _METHODS)
    if after is not None and method not in (None, "likelihood"):
        raise ValueError(f"after needs the method 'likelihood', not {method!r}")
    timed = net.edge_time is not None
    insist = method == "likelihood" or after is not None
    if insist and not timed:
        raise ValueError("method 'likelihood' and after need times, but this network has none")
    if timed and method in (None, "likelihood"):
        choices = likelihood.choices(net.simple(), after)
        if insist or all(choice.size for choice in choices):
            h_a, h_b = (likelihood.most_likely(*choice) for choice in choices)
            return Homophily(h_a, h_b, "likelihood", sum(choice.shape[1] for choice in choices))

    random = generator(rng)
    counts = mixing.link_counts(net.simple())
    share = mixing.minority_share(net)
    if method is None:  # the model lets neither group make far more than its share of the links
        room = np.array([1 - share, share]) * counts.sum() - counts.diagonal()
        method = "ends" if net.directed or room.min() < -0.01 * counts.sum() else "mixing"
    if method == "ends":
        counts = mixing.link_counts(net) if net.directed else counts
    if not all((counts + counts.T).sum(axis=1)):  # with one group unlinked, nobody had a choice
        return Homophily(Estimate(), Estimate(), method, 0)
    if method == "mixing":
        h_b, h_a = mixing.by_mixing(net.simple(), counts, share, random)
    else:
        h_b, h_a = mixing.by_ends(counts, net.directed, random)
    return Homophily(h_a, h_b, method, int(counts.sum()))


def imitate(net: Network, fit: Homophily | None = None) -> tuple[Phase, int]:
    """The phase and the m that grow a network like `net`, leaving out its isolated nodes.

    >>> phase, m = imitate(grow([Phase(5000, 0.8, 0.2)], m=3, rng=1))
    >>> phase.n, round(phase.minority, 1), m
    (5000, 0.2, 3)
    """
    fit = fit or estimate_homophily(net)
    if not net.n_edges:
        raise ValueError("net must have at least one edge, but has none")
    m = mixing.links_each(net.simple())
    return Phase(int((net.degree > 0).sum()), fit.pair, mixing.minority_share(net)), m


def check(
    net: Network,
    fit: Homophily | None = None,
    *,
    k: int = 100,
    replicates: int = 100,
    rng: Rng = None,
) -> pd.DataFrame:
    """Compare a network with others grown from its fitted model, one statistic to a row.

    The columns are the `observed` value, the `model`'s mean, the `low` and `high` ends of the
    range that holds 95% of its networks, and whether the observed value `fits` in that range.
    Isolated nodes, which the model lacks, are left out.

    >>> import networkx as nx
    >>> club = Network.from_networkx(nx.karate_club_graph(), group="club", focal="Officer")
    >>> check(club, k=5, rng=1).loc["clustering"].observed.round(2).item()
    0.26
    """
    phase, m = imitate(net, fit)
    k, replicates = checks.count("k", k, most=phase.n), checks.count("replicates", replicates)
    random = generator(rng)
    observed = pd.Series(_statistics(net.simple(), k, random))
    copies = (grow(phase, m, rng=random) for _ in range(replicates))
    model = pd.DataFrame([_statistics(copy, k, random) for copy in copies])
    low, high = (
        model.quantile(0.025, interpolation="lower"),
        model.quantile(0.975, interpolation="higher"),
    )
    table = pd.DataFrame({"observed": observed, "model": model.mean(), "low": low, "high": high})
    return table.assign(fits=observed.between(low, high)).rename_axis("statistic")


def _statistics(net: Network, k: int, random: np.random.Generator) -> dict[str, float]:
    degree, group = net.degree[net.degree > 0], net.group[net.degree > 0]
    counts = mixing.link_counts(net)
    ends = (counts + counts.T).sum(axis=1)
    return {
        "links between groups": 1 - counts.trace() / counts.sum() if counts.any() else np.nan,
        "minority's share of link ends": ends[FOCAL] / ends.sum() if counts.any() else np.nan,
        "minority's share of the top": top_share(degree, group, k),
        "Gini coefficient of degree": gini(degree),
        "largest hub's share of link ends": degree.max() / degree.sum(),
        "nodes with one link": (degree == 1).mean(),
        "clustering": _clustering(net, random),
    }


def _clustering(net: Network, random: np.random.Generator) -> float:
    """The share of two-step paths whose ends are linked, from a sample if there are many edges."""
    degree, n = net.degree, net.n_nodes
    paths = (degree * (degree - 1.0)).sum() / 2
    rank = np.argsort(np.argsort(degree, kind="stable")).astype(np.int32)
    u, v = rank[net.edges.T]  # pointing each edge at its larger end keeps every row short
    up = sparse.csr_array((np.ones(len(u), bool), (np.minimum(u, v), np.maximum(u, v))), (n, n))
    sample = min(len(u), 5000)
    some = random.choice(len(u), sample, replace=False)
    triangles = up[u[some]].multiply(up[v[some]]).nnz * len(u) / sample
    return min(1.0, 3 * triangles / paths) if paths else 0.0

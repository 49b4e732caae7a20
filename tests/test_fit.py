from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netequity as ne


@pytest.mark.parametrize(
    ("method", "h", "f", "networks"),
    [("likelihood", (0.8, 0.8), 0.2, 500), ("likelihood", (0.1, 0.3), 0.1, 500),
     ("mixing", (0.8, 0.3), 0.2, 200)],
)  # fmt: skip
def test_bias_and_coverage(method, h, f, networks):
    nets = (ne.grow(ne.Phase(5000, h, f), rng=r) for r in range(networks))
    fits = [ne.estimate_homophily(net, method=method, rng=r) for r, net in enumerate(nets)]
    value, low, high = np.array(
        [[(e, *e.interval) for e in (x.minority, x.majority)] for x in fits]
    ).T
    truth = np.array(h)[:, None]
    assert np.abs((value - truth).mean(axis=1)).max() < 0.01
    covered = ((low <= truth) & (truth <= high)).mean(axis=1)
    assert ((covered >= 0.92) & (covered <= 0.98)).all()


def test_the_likelihood_matches_a_replay_link_by_link():
    net, grid = ne.grow(ne.Phase(150, (0.3, 0.7), 0.3), m=3, rng=2), np.linspace(0.001, 0.999, 999)
    log_likelihood = np.zeros((2, len(grid)))
    for node in range(4, net.n_nodes):
        degree, own = np.append(net.at(node).degree, 0), net.group[node]
        same = net.group[: node + 1] == own
        for target in net.edges[net.edges[:, 0] == node, 1]:
            weights = degree * np.where(same, grid[:, None], 1 - grid[:, None])
            log_likelihood[own] += np.log(weights[:, target] / weights.sum(axis=1))
            degree[target] = 0
    fit = ne.estimate_homophily(net)
    for estimate, curve in zip((fit.majority, fit.minority), log_likelihood, strict=True):
        plausible = grid[curve > curve.max() - 1.9207]
        expected = grid[curve.argmax()], plausible[0], plausible[-1]
        assert np.allclose([estimate, *estimate.interval], expected, atol=0.0011)


def test_times_from_data_work_as_the_order_of_growth_does():
    net = ne.grow([ne.Phase(3000, 0.9, 0.3), ne.Phase(3000, 0.2, 0.3)], rng=1)
    times = {"edge_time": net.edges[:, 0] + 1.0, "node_time": np.arange(6000) + 1.0}
    timed = replace(net, edges=net.edges[:, ::-1], **times)
    late = ne.estimate_homophily(timed, after=3000)
    assert late == ne.estimate_homophily(net, after=3000)
    assert np.allclose(late.pair, 0.2, atol=0.03) and late.links == 6000


def test_the_method_suits_what_is_known():
    net = ne.grow(ne.Phase(5000, (0.7, 0.4), 0.2), rng=1)
    plain = replace(net, edge_time=None)
    fits = [ne.estimate_homophily(x) for x in (net, plain, replace(plain, directed=True))]
    assert [fit.method for fit in fits] == ["likelihood", "mixing", "ends"]
    assert np.allclose([fit.pair for fit in fits], (0.7, 0.4), atol=0.04)


def test_an_active_group_without_preference_is_not_called_homophilous():
    graph = nx.expected_degree_graph([60] * 400 + [4] * 1600, seed=1, selfloops=False)
    nx.set_node_attributes(graph, {node: node < 400 for node in graph}, "busy")
    fit = ne.estimate_homophily(ne.Network.from_networkx(graph, group="busy", focal=True))
    assert fit.method == "ends" and np.allclose(fit.pair, 0.5, atol=0.03)


EXTREME = st.sampled_from([0, 0.3, 1])


@given(st.integers(4, 40), EXTREME, EXTREME, st.sampled_from([None, "mixing", "ends"]))
def test_an_estimate_lies_in_its_interval_or_is_missing(n, h, f, method):
    fit = ne.estimate_homophily(ne.grow(ne.Phase(n, h, f), rng=n), method=method)
    for estimate in (fit.minority, fit.majority):
        assert np.isnan(estimate) or 0 <= estimate.low <= estimate <= estimate.high <= 1
        assert np.isnan(estimate) or 0 < f < 1


def test_the_check_passes_the_model_and_shows_what_it_lacks():
    grown = ne.grow(ne.Phase(1500, 0.7, 0.3), m=3, rng=1)
    assert ne.fit.check(grown, rng=1).fits.all()
    graph = nx.powerlaw_cluster_graph(1500, 3, 0.8, seed=1)
    nx.set_node_attributes(graph, dict(enumerate(grown.group)), "g")
    table = ne.fit.check(ne.Network.from_networkx(graph, group="g", focal=1), rng=1)
    assert not table.fits["clustering"] and table.fits["links between groups"]
    assert table.observed["clustering"] == pytest.approx(nx.transitivity(graph))


def test_bad_arguments_are_refused():
    net = replace(ne.grow(ne.Phase(50, 0.5, 0.5), rng=1), edge_time=None)
    for options, message in [({"method": "guess"}, "unknown method"), ({"after": 3}, "need times")]:
        with pytest.raises(ValueError, match=message):
            ne.estimate_homophily(net, **options)
    with pytest.raises(ValueError, match="k must be"):
        ne.fit.check(net, k=51)

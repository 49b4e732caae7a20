import pickle
from dataclasses import replace

import numba
import numpy as np
import pytest
from exact_spread import exact_spreads, tiny_cascade
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import netequity as ne
from netequity.seeding import reverse

GROWN = ne.Cascade(ne.grow(ne.Phase(600, homophily=0.8, minority=0.3), m=3, rng=1))
TARGETS = np.arange(1, 10) / 10


def sample_of(cascade, size):
    sample = reverse.Sample(cascade, np.random.default_rng(1))
    assert sample.grow(size)
    return sample


def incidence(sample):
    entries = np.ones(len(sample.members)), sample.members, sample.ends
    return sparse.csr_array(entries, shape=(len(sample), sample.n))


@pytest.mark.parametrize("seed", range(3))
def test_a_sample_estimates_each_groups_exact_reach(seed):
    cascade = tiny_cascade(seed)
    sample = sample_of(cascade, 400_000)
    for seeds, exact in exact_spreads(cascade.net, 2).items():
        cover = reverse.Cover(sample)
        for node in seeds:
            cover.toggle(node)
        assert (cover.reach.sum(), *cover.reach[1::-1]) == pytest.approx(exact, abs=0.025)


@given(st.lists(st.integers(0, 20), max_size=30))
def test_a_cover_keeps_its_counts_through_any_changes(nodes):
    sample = sample_of(GROWN, 500)
    cover, sets = reverse.Cover(sample), incidence(sample)
    for node in nodes:
        cover.toggle(node)
    covered, by_group = sets @ cover.chosen > 0, np.eye(3)[sample.root_group]
    assert (cover.covered == covered @ by_group).all()
    assert (cover.gain == sets.T @ (by_group * ~covered[:, None])).all()


def test_a_sample_is_indexed_alike_in_small_steps(monkeypatch):
    monkeypatch.setattr(reverse, "STEPS_PER_CALL", 70)
    sample = sample_of(GROWN, 500)
    by_node = incidence(sample).tocsc()
    assert (sample.first == by_node.indptr).all() and (sample.sets == by_node.indices).all()
    assert (sample.counts == by_node.T @ np.eye(3)[sample.root_group]).all()


def test_greedy_with_a_short_list_always_takes_a_best_node(monkeypatch):
    monkeypatch.setattr(reverse, "_SHORTLIST", 5)
    toggle, regrets = reverse.Cover.toggle, []

    def watched(cover, node):
        regrets.append(cover.gain.sum(axis=1).max() - cover.gain[node].sum())
        toggle(cover, node)

    monkeypatch.setattr(reverse.Cover, "toggle", watched)
    assert reverse.greedy(sample_of(GROWN, 6000), 80).chosen.sum() == 80
    assert regrets == [0] * 80


def test_memory_is_bounded_when_cascades_reach_almost_everyone(monkeypatch):
    monkeypatch.setattr(reverse, "MOST_MEMBERS", 200_000)
    cascade = ne.Cascade(GROWN.net, 0.7)
    cover, fitted = reverse.imm(reverse.Sample(cascade, np.random.default_rng(1)), 5, 0.1)
    assert not fitted and 150_000 < len(cover.sample.members) < 220_000
    chosen = ne.select_seeds(cascade, 5, runs=100, rng=1)
    assert not chosen.guaranteed and chosen.spread.total > 570
    assert ne.select_seeds(
        ne.Cascade(GROWN.net, 0.01), 200, epsilon=0.2, runs=100, rng=1
    ).guaranteed


def test_against_the_exact_optimum_on_tiny_networks():
    ratios = []
    for seed in range(8):
        cascade, k = tiny_cascade(seed, n=10, arcs=12), 2 + seed % 2
        exact = exact_spreads(cascade.net, k)
        row, (total, focal, other) = list(exact).index, np.transpose(list(exact.values()))
        greedy = ne.select_seeds(cascade, k, method="imm", runs=2, rng=1).seeds
        assert total[row(tuple(greedy))] >= (1 - 1 / np.e - 0.1) * total.max()
        for found in ne.seeding.frontier(
            cascade, k, TARGETS[::2], tolerance=0.05, rng=1
        ).itertuples():
            error, ours = abs(focal / (focal + other) - found.target), row(tuple(found.seeds))
            # Simulation cannot tell a set on the very edge of the band from one outside it.
            if (inside := error <= 0.045).any():
                assert error[ours] <= 0.05
                ratios.append(min(total[ours] / total[inside].max(), 1))
            else:
                assert error[ours] <= max(error.min() + 0.005, 0.05)
    assert len(ratios) > 25 and np.mean(ratios) > 0.99 and min(ratios) > 0.8


@pytest.mark.parametrize("method", ne.seeding.METHODS)
def test_every_method_returns_distinct_ids_and_an_honest_score(method):
    names = np.array([f"user {i}" for i in range(600)], object)
    cascade = ne.Cascade(replace(GROWN.net, names=names))
    chosen = ne.select_seeds(cascade, 20, 0.45, method, 0.02, rng=1)
    assert len(set(chosen.seeds)) == 20 and (chosen.seeds == names[chosen.positions]).all()
    again = cascade.spread(chosen.seeds, rng=2)
    assert 0 < abs(again.total - chosen.spread.total) < 6 * again.stderr
    assert chosen.reached == (abs(chosen.spread.share - 0.45) <= 0.02)


@pytest.mark.parametrize("method", ne.seeding.METHODS)
def test_no_edges_and_every_node_a_seed(method):
    lonely = ne.Cascade(ne.Network(np.empty((0, 2), np.int32), np.arange(40) % 2))
    assert ne.select_seeds(lonely, 10, 0.3, method, runs=10, rng=1).spread.total == 10
    assert ne.select_seeds(tiny_cascade(0), 9, 0.5, method, runs=10, rng=1).spread[:2] == (9, 0.5)


def test_seeds_are_scored_once_and_only_when_asked(monkeypatch):
    scored, spread_from = [], GROWN.spread_from
    monkeypatch.setattr(
        GROWN, "spread_from", lambda *a, **k: scored.append(a) or spread_from(*a, **k)
    )
    rng = np.random.default_rng(1)
    chosen = ne.select_seeds(GROWN, 20, method="imm", rng=rng)
    assert len(chosen.seeds) == 20 and chosen.reached and not scored
    rng.random(), chosen.positions.fill(0)  # neither may change the score
    assert chosen.spread == chosen.spread and len(scored) == 1
    assert chosen.spread == ne.select_seeds(GROWN, 20, method="imm", rng=1).spread


def test_a_missed_target_is_not_scored_again(monkeypatch):
    chosen = ne.select_seeds(GROWN, 60, 0.95, runs=500, rng=1)
    monkeypatch.delattr("netequity.diffusion.cascade.walk")
    assert not chosen.reached and chosen.spread.share <= chosen.reachable[1]


def test_a_saved_selection_holds_its_score_and_not_the_network():
    chosen = ne.select_seeds(GROWN, 20, 0.3, "parity", rng=1)
    saved = pickle.dumps(chosen)
    assert len(saved) < 2000 and repr(pickle.loads(saved)) == repr(chosen)


def test_an_unreachable_target_gives_the_closest_mix_and_the_range():
    chosen = ne.select_seeds(GROWN, 60, 0.95, rng=1)
    low, high = chosen.reachable
    assert not chosen.reached and low < 0.2 < 0.6 < high < 0.94
    assert chosen.spread.share == pytest.approx(high, abs=0.005)
    assert chosen.spread.share > ne.select_seeds(GROWN, 60, 1, "parity", rng=1).spread.share
    inside = ne.select_seeds(GROWN, 60, high - 0.02, rng=1)
    assert inside.reached and inside.reachable is None


def test_im_balanced_keeps_its_floor_at_the_least_cost():
    free, floored, most = ne.seeding.frontier(GROWN, 20, [0, 0.94, 1], "im_balanced", rng=1).iloc
    assert free.focal < 0.9 * most.focal
    assert floored.focal / most.focal == pytest.approx(0.95, abs=0.025)
    assert free.total > floored.total > most.total


def test_a_frontier_equals_separate_calls_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    table = ne.seeding.frontier(GROWN, 20, [0.9, 0.4], ["imm", "targeted"], [0.01, 0.03], rng=4)
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 3)
    alone = ne.select_seeds(GROWN, 20, 0.4, tolerance=0.03, rng=4)
    assert (table.seeds[3] == alone.seeds).all() and table.total[3] == alone.spread.total
    assert (table.seeds[0] == ne.select_seeds(GROWN, 20, rng=4).seeds).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 601}, "k must be a whole number from 1 to 600, not 601"),
        ({"k": 0}, "not 0"),
        ({"target": 1.2}, "target must be a number from 0 to 1, not 1.2"),
        ({"target": np.nan}, "target .* not nan"),
        ({"method": "parity"}, "target .* not None"),
        ({"method": "targetted"}, "did you mean 'targeted'"),
        ({"tolerance": -0.1}, "tolerance must be"),
        ({"epsilon": 0}, "epsilon must be a number from 0.01 to 0.5, not 0"),
        ({"epsilon": np.nan}, "epsilon must be a number from 0.01 to 0.5, not nan"),
        ({"runs": 0}, "runs must be"),
        ({"runs": 10**13}, "GB of memory"),
        ({"cascade": GROWN.net}, "cascade must be a Cascade"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        ne.select_seeds(**{"cascade": GROWN} | arguments)


def test_a_target_needs_both_groups():
    alike = ne.Cascade(ne.grow(ne.Phase(50, homophily=0.5, minority=0), rng=1))
    with pytest.raises(ValueError, match="'minority' is empty"):
        ne.select_seeds(alike, 5, 0.5)
    assert ne.select_seeds(alike, 5, rng=1).spread.share == 0
    with pytest.raises(ValueError, match="one for each target"):
        ne.seeding.frontier(GROWN, 5, TARGETS, tolerance=[0.1, 0.2])


def test_imm_spreads_as_far_as_pynetim():
    pynetim = pytest.importorskip("pynetim")
    arcs = GROWN.probabilities.tocoo()
    edges = list(zip(arcs.row.tolist(), arcs.col.tolist(), strict=True))
    graph = pynetim.IMGraph(edges, weights=arcs.data.tolist(), directed=True, renumber=False)
    theirs = GROWN.spread(pynetim.IMMAlgorithm(graph, "IC", epsilon=0.1).run(30), rng=1)
    assert ne.select_seeds(GROWN, 30, method="imm", rng=1).spread.total > 0.99 * theirs.total


def test_targeted_on_facebook_tags_is_close_to_the_best_possible(dataset):
    cascade = ne.Cascade(dataset("facebook_tags"), "published")
    ours = ne.seeding.frontier(cascade, 100, TARGETS, rng=1)
    assert ours.reached.all() and ours.error.max() <= 0.01
    # Weak duality: charge each set a price from 0 to 1. No 100 nodes cover more than the sum of
    # (1 - price) over all sets, plus the 100 largest sums of prices over a node's sets.
    sample = sample_of(cascade, 500_000)
    sets, price = incidence(sample), np.ones(len(sample))
    for step in range(100):
        top = np.zeros(sample.n)
        top[np.argpartition(price @ sets, -100)[-100:]] = 1
        price = np.clip(price - (sets @ top - 1) / (4 + step), 0, 1)
    bound = ((1 - price).sum() + np.sort(price @ sets)[-100:].sum()) * sample.n / len(sample)
    assert 0.97 * bound < ours.total.max() < bound


@pytest.mark.parametrize(
    ("name", "rule", "targets"),
    [
        ("facebook_tags", "published", [0.2]),
        ("congress", "weighted", [0.1, 0.8]),
        ("copenhagen", "weighted", [0.1, 0.6]),
        ("norway", "weighted", [0.5]),
        ("nber", "weighted", [0.5]),
        ("deezer", "weighted", [0.6]),
    ],
)
def test_targeted_matches_every_method_at_its_own_error(dataset, name, rule, targets):
    cascade = ne.Cascade(dataset(name), rule)
    methods = ["disparity_hi", "diversity", "im_balanced", "parity"]
    methods += ["disparity_embedding", "degree", "imm"] * (cascade.net.n_nodes < 2000)
    theirs = ne.seeding.frontier(cascade, 100, targets, methods, runs=2000, rng=1)
    ours = ne.seeding.frontier(
        cascade, 100, theirs.target, "targeted", theirs.error, runs=2000, rng=1
    )
    assert (ours.total > theirs.total - 3 * np.hypot(ours.stderr, theirs.stderr)).all()
    assert (ours.error < theirs.error + 3 * np.hypot(ours.share_stderr, theirs.share_stderr)).all()

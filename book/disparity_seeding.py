# %% [markdown]
# # Disparity Seeding
#
# The 34 members of Zachary's karate club, a real network that comes with networkx, fell into two
# factions, one around the instructor and one around an officer. Suppose that the instructor starts
# a rumour, and that whoever hears it passes it to each friend with a chance of one in four.

# %% tags=["parameters"]
nodes: int = 2000  # size of the network (200 to 1,000,000)
homophily: float = 0.8  # weight that a newcomer gives to its own group (0 to 1)
minority: float = 0.3  # chance that a newcomer belongs to the minority (0.1 to 0.9)
m: int = 3  # links that each newcomer makes (1 to 20)
n_seeds: int = 100  # people who start the message (2 to 5,000)
target: float = 0.5  # the minority's intended share of the audience (0 to 1)
tolerance: float = 0.02  # how far the share may be from the target (0 to 1)
probability: str = "published"  # rule for passing a message on (one of published, weighted)
runs: int = 10000  # cascades behind each reported score (100 to 1,000,000)
dataset: str | None = None  # a real network to use instead (one of facebook_tags, congress, deezer)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
import networkx as nx
import numpy as np

import netequity as ne
from netequity.notebook import (
    Axis,
    Control,
    bars,
    diagonal,
    draw,
    error_bars,
    figure,
    line,
    percent,
    plot,
    points,
    say,
    sketch,
    text,
)

friends, coins = nx.karate_club_graph(), np.random.default_rng(0)
for member in friends.nodes.values():
    member["faction"] = "officer's" if member["club"] == "Officer" else "instructor's"
club = ne.Network.from_networkx(friends, group="faction", focal="officer's")
rumour = nx.bfs_tree(nx.DiGraph(a for a in friends.to_directed().edges if coins.random() < 0.25), 0)
heard = nx.shortest_path_length(rumour, 0)
so_far = [[v for v in heard if heard[v] <= n] for n in range(max(heard.values()) + 1)]
rounds = [sketch(club, lit=told, ringed=[0], marked=rumour.subgraph(told).edges) for told in so_far]
figure(
    1,
    draw(dict(enumerate(rounds)), slider="Round", start=len(rounds) - 1),
    f"""One simulated rumour on the club's real friendships. It starts at the ring and travels along
    the bold links, and those who have not heard are faded. Move the slider back to replay it. In
    the end {len(heard)} people have heard, {club.group[list(heard)].sum()} of them in the officer's
    faction.""",
    description="A network in two clusters, in which a rumour spreads mostly within one.",
)

# %% [markdown]
# The factions are the same size, but the rumour favours the one in which it began. A health service
# faces the same problem when it recruits a hundred people to spread word of a screening programme.
# The obvious choice is the hundred with the most followers. But if one group is
# [scarce at the top](glass_ceiling.ipynb), and people mostly listen to their own group, the message
# may pass that group by. **How do we reach an audience of a given mix?**
#
# You will code a spreading message, derive why the audience's mix differs from the messengers', and
# follow *Disparity Seeding*, the method by which [Teng et al. (2021)](bibliography.md#teng2021)
# correct for the difference.

# %%
import numpy as np
import pandas as pd
import sympy as sp

import netequity as ne
from netequity.notebook import margin_from, ratio_of_means

rng = np.random.default_rng(seed)

# %% [markdown]
# ## How a message spreads
#
# The rumour followed the [independent cascade](glossary.md#independent-cascade) model. We begin by
# *activating* $K$ people, the [seeds](glossary.md#seed). In each round, every newly active person
# gets one chance to activate each of their [supporters](glossary.md#supporter), and succeeds with
# probability $p$. The [cascade](glossary.md#cascade) ends when a round activates nobody. Influence
# thus runs against the [arcs](glossary.md#arc): if $u$ endorses $v$, then $v$ can persuade $u$.
#
# The [spread](glossary.md#spread) $S$ is the expected number of people reached, seeds included.
#
# **Code one before reading on.** Write a function `one_cascade(supporters, seeds, p)` that returns
# the set of people reached, where `supporters[v]` lists the supporters of `v`. Run it 2,000 times
# on `networkx.karate_club_graph()`, from member 0 with $p = 0.25$. The mean size should be near
# 12.7.

# %% tags=["solution"]
import networkx as nx


def one_cascade(supporters: nx.Graph, seeds: list[int], p: float) -> set[int]:
    active, newest = set(seeds), list(seeds)
    while newest:
        speakers, newest = newest, []
        for speaker in speakers:
            for listener in supporters[speaker]:
                if listener not in active and dice.random() < p:
                    active.add(listener)
                    newest.append(listener)
    return active


karate, dice = nx.karate_club_graph(), np.random.default_rng(1)
by_hand = np.mean([len(one_cascade(karate, [0], 0.25)) for _ in range(2000)])

# The library runs the same process, much faster.
same = ne.Cascade(ne.Network.from_networkx(karate, group="club", focal="Officer"), 0.25)
assert abs(by_hand - same.spread([0], rng=1).total) < 0.5
assert abs(by_hand - 12.7) < 0.5

# %% [markdown]
# Where we know the number of endorsements $w(u \to v)$, the probability ought to grow with it. The
# library has two such rules for the chance that $v$ activates $u$.
#
# - `"weighted"` is $w(u \to v)$ over all that $u$ gave.
# - `"published"` is $w(u \to v)$ over all that $v$ received.
#
# The first is the usual choice: each person has one unit of attention to divide. The second is the
# one in the paper's Facebook experiments, and so this chapter's default. Under it, a person with a
# thousand supporters activates one of them on average, just like a person with two.
#
# Call the minority's share of those reached $\rho$. We want it near a **target** $\zeta$, with $S$
# large. Let us try two simple plans on a network of likes and comments, made as in
# [the glass ceiling](glass_ceiling.ipynb). One seeds the most popular people. The other,
# **parity seeding**, takes the most popular of each group, in the ratio of the target.

# %%
if dataset is None:
    net = ne.add_interactions(ne.grow([ne.Phase(nodes, homophily, minority)], m, rng=rng), rng=rng)
else:
    net = ne.datasets.load(dataset)
cascade, K = ne.Cascade(net, probability), min(n_seeds, net.n_nodes)
popular = ne.select_seeds(cascade, K, method="degree", runs=runs, rng=seed)
parity = ne.select_seeds(cascade, K, target, method="parity", runs=runs, rng=seed)


# %% tags=["prose"]
def minority_among(labels: np.ndarray) -> float:
    return float((labels == 1).sum() / max((labels >= 0).sum(), 1))


if dataset is not None:
    say(f"In this data set, the minority is {net.labels[0]} and the majority is {net.labels[1]}.")
short = (net.group == 1).sum() < round(target * K) or (net.group == 0).sum() < K - round(target * K)
say(f"""
    The minority is {minority_among(net.group):.0%} of this network, and our target is {target:.0%}.
    The {K:,} most popular people reach {popular.spread.total:,.1f} ±
    {margin_from(popular.spread.stderr):.1f}, of whom {popular.spread.share:.1%} are in the
    minority. Parity seeding gives it {minority_among(net.group[parity.positions]):.0%} of the
    seeds{", because one group runs out" if short else ""}, and it makes up
    **{parity.spread.share:.1%}** of the audience.
""")

# %% [markdown]
# ## Why an audience is not like its seeds
#
# Call the minority's share of the seeds the **seeding ratio** $r$. To see how $\rho$ depends on it,
# we strip the cascade down to a *branching process*, in which paths never collide: everyone whom
# the message meets is new to it. Each active person activates $R$ others on average, with $R < 1$
# so that the cascade dies out.
#
# **One round.** A minority member's listeners are in the minority with chance $q_a$, and a majority
# member's are in the majority with chance $q_b$. If the minority is a share $r$ of one round, then
# its share of the next comes from both groups:
#
# $$r \, q_a + (1 - r)(1 - q_b). \tag{1}$$
#
# One mix, $r^*$, reproduces itself. There the two groups tell each other equally often, so
# $r^* (1 - q_a) = (1 - r^*)(1 - q_b)$, and
#
# $$r^* = \frac{1 - q_b}{2 - q_a - q_b}. \tag{2}$$
#
# SymPy finds the same by setting (1) equal to $r$.

# %%
r, R, q_a, q_b = sp.symbols("r R q_a q_b", positive=True)
next_round = r * q_a + (1 - r) * (1 - q_b)
(own_mix,) = sp.solve(next_round - r, r)
assert own_mix.equals((1 - q_b) / (2 - q_a - q_b))

# %% [markdown]
# Expression (1) is a straight line in $r$, with slope $x = q_a + q_b - 1$, which lies between $-1$
# and 1. So each round multiplies the distance from $r^*$ by $x$. After $n$ rounds, the minority's
# share is $r^* + x^n (r - r^*)$.
#
# **All rounds.** Round $n$ has $K R^n$ people, and these add up to $S = K/(1 - R)$. So round $n$ is
# a fraction $(1 - R) R^n$ of the audience. Weighting each round's distance by that fraction gives
#
# $$\rho - r^* = (r - r^*) \sum_{n=0}^{\infty} (1 - R) R^n x^n.$$
#
# The sum is a geometric series, in which each term is $Rx$ times the last. Such a series adds up to
# its first term, over 1 minus that ratio:
#
# $$\rho - r^* = \frac{1 - R}{1 - Rx} \, (r - r^*). \tag{3}$$
#
# SymPy can sum the series too, and reports the condition that it needs, which always holds here.

# %%
x, n = sp.Symbol("x", real=True), sp.Symbol("n", integer=True)
series, condition = sp.summation((R * x) ** n, (n, 0, sp.oo)).args[0]
slope = (1 - R) * series
assert slope.equals((1 - R) / (1 - R * x))
rho = own_mix + slope.subs(x, next_round.diff(r)) * (r - own_mix)
condition

# %% [markdown]
# The slope in (3) lies between 0 and 1. The network has a mix of its own, and every round pulls the
# audience towards it. Three things follow.
#
# 1. Parity seeding misses, unless the target happens to be $r^*$ or the groups never mix. To hit a
#    target, we must aim beyond it.
# 2. If the groups mix at all, the slope goes to 0 as $R$ approaches 1: a message that travels far
#    forgets who started it.
# 3. Since $r$ can only go from 0 to 1, some targets are out of reach.
#
# Setting $\rho = \zeta$ in (3) and solving for $r$ gives the seeding ratio that a target calls for.
# The paper names this map $\omega$:
#
# $$\omega(\zeta) = r^* + \frac{1 - Rx}{1 - R} \, (\zeta - r^*). \tag{4}$$
#
# Let us check (3) on a network built to suit it. There are 20,000 people, half in each group. Each
# has four supporters, drawn at random with $q_a = 0.7$ and $q_b = 0.9$, and activates each with
# $p = R/4$. These are full cascades, in which paths can collide.

# %%
group, idol = np.arange(20_000) % 2, np.arange(20_000).repeat(4)
own = rng.random(len(idol)) < np.where(group[idol] == 1, 0.7, 0.9)
fan = 2 * rng.integers(10_000, size=len(idol)) + np.where(own, group[idol], 1 - group[idol])
tidy = ne.Network(np.unique(np.c_[fan, idol][fan != idol], axis=0), group, directed=True)

# %%
predicted, rows = sp.lambdify((r, R), rho.subs({q_a: 0.7, q_b: 0.9})), []
for offspring in (0.3, 0.6, 0.9):
    process = ne.Cascade(tidy, offspring / 4)
    for ratio in np.linspace(0, 1, 5):  # 100 random sets of 20 seeds at each ratio
        orders = (rng.choice(20_000, 200, replace=False) for _ in range(100))
        sets = (ne.disparity.top_of_each(tidy, order, 20, ratio) for order in orders)
        spreads = [process.spread_from(seeds, 100, rng=rng) for seeds in sets]
        share, doubt = ratio_of_means([s.focal for s in spreads], [s.total for s in spreads])
        rows.append((offspring, ratio, predicted(ratio, offspring), share, doubt))
check = pd.DataFrame(rows, columns=["R", "r", "predicted", "simulated", "margin"])
largest = abs(check["simulated"] - check["predicted"]).max()

# %% tags=["hide-input"]
audience = "Minority's share of the audience, ρ"
axes = percent("r", "Seeding ratio, r"), percent("simulated", audience)
marks = diagonal(), line("predicted"), error_bars(), points()
figure(
    2,
    plot(check, *axes, *marks, by=Axis("R", "People activated by each, R")),
    f"""Equation (3) (lines) against simulated cascades (points, with 95% intervals). The largest
    error is {100 * largest:.1f} points. On the dotted diagonal the audience would mirror the seeds.
    All three lines meet it at $r^* = 0.25$, and they flatten as $R$ grows.""",
    description="Three lines of audience share against seeding ratio, flatter than the diagonal.",
    data=check,
    name="branching_check",
)

# %% [markdown]
# ## The method
#
# A social network is not so tidy. Its seeds are [hubs](glossary.md#hub), whose audiences overlap
# and differ from one another, so no single $R$ or $q_a$ describes it. Disparity Seeding therefore
# measures $\omega$ instead of deriving it. We reconstruct its three steps from the paper's prose
# and the authors' code.
#
# **Step 1: rank with the target in mind.** Start from the [HI-index](glossary.md#hi-index) $H$, and
# mark down anyone whose own supporters are far from the target mix. If the minority's share of
# $v$'s supporters is $\rho_v$, the **Target HI-index** of $v$ is
#
# $$H_v \, \bigl(1 - |\rho_v - \zeta|\bigr). \tag{5}$$
#
# The paper's second ranking, the *Embedding index*, has [the next chapter](embedding.ipynb) to
# itself.
#
# **Step 2: learn $\omega$.** Take a small set of seeds from the top of each group: a fifth of $K$,
# but at least ten if there are that many. Simulate it at seeding ratios from 0 to 1, and note the
# share that each reaches. Fit a line to the results, as (4) suggests, and clip it to between 0
# and 1.
#
# **Step 3: seed.** Take the top $\omega(\zeta) K$ of the minority, and the rest from the majority.


# %%
def three_steps(goal: float) -> tuple[ne.Spread, ne.disparity.Omega]:
    """What the seeds for a target achieve, and the map that was learned on the way."""
    order = ne.disparity.ranked(net, ne.ranking.target_hi_index(net, goal), rng=seed)
    omega = ne.disparity.learn_omega(cascade, order, max(K // 5, min(K, 10)), rng=seed)
    seeds = ne.disparity.top_of_each(net, order, K, float(omega(goal)))
    return cascade.spread_from(seeds, runs, rng=rng), omega


outcome, omega = three_steps(target)
targets = np.arange(1, 10) / 10
learned = {goal: three_steps(goal) for goal in targets}

# %% tags=["hide-input"]
trials, fitted, grid = [], [], np.linspace(0, 1, 51)
for goal, (_, fit) in learned.items():
    trials.append(pd.DataFrame({"target": goal, "share": fit.shares, "ratio": fit.ratios}))
    fitted.append(pd.DataFrame({"target": goal, "share": grid, "ratio": fit(grid)}))
trials, fitted = pd.concat(trials), pd.concat(fitted)
picks = fitted[np.isclose(fitted["share"], fitted["target"])]
axes = percent("share", audience, domain=(0, 1)), percent("ratio", "Seeding ratio, r")
marks = diagonal(), line(data=fitted), points(style="neutral"), points(data=picks, size=200)
aim = [Control("target", "Target, ζ", target)]
figure(
    3,
    plot(trials, *axes, *marks, controls=aim),
    """Learning $\\omega$. Each grey dot is a small trial, and their scatter shows how far to trust
    the fitted line. The large dot is the ratio chosen for the target, and the dotted diagonal is
    what parity seeding would choose. The trials move with the slider because the ranking does.""",
    description="Dots of seeding ratio against audience share, with a line clipped at 0 and 1.",
    data=trials,
    name="omega_trials",
)

# %% tags=["prose"]
error, parity_error = abs(outcome.share - target), abs(parity.spread.share - target)
say(f"""
    For a target of {target:.0%}, the trials reach shares from {omega.shares.min():.0%} to
    {omega.shares.max():.0%}, and the line gives the minority {omega(target):.0%} of the seeds. With
    all {K:,}, it is **{outcome.share:.1%}** of the audience. That misses by {100 * error:.1f}
    points, against {100 * parity_error:.1f} for parity seeding, and is
    {"inside" if error <= tolerance else "outside"} our tolerance of {100 * tolerance:g}.
""")

# %% [markdown]
# The line was learned on a few seeds at the very top, who may be unlike those further down. So the
# library's method `disparity_hi` adds two things to the paper's. It tries both readings of the
# HI-index. And if the full set misses by more than `tolerance`, it corrects the ratio and simulates
# again, up to six times. `disparity_embedding` makes the same correction with the Embedding index.
#
# ## The rivals
#
# The paper compares its method with two others, which it adapts to take a target.
#
# - **Diversity seeding** takes the top of each group by in-degree. Its ratio is the one that
#   spreads furthest, among those between $\zeta$ and the minority's share of the overall top $K$.
# - **IM-balanced** adds seeds greedily to maximise spread, while reaching at least $\zeta$ times as
#   many of the minority as could be reached at best. That is a floor on a number of people, which
#   is not the same as a share of the audience.
#
# Each method gets nine targets. Every set of seeds is scored on fresh cascades, which played no
# part in choosing it.

# %%
methods = ["disparity_hi", "disparity_embedding", "parity", "diversity", "im_balanced"]
others = ne.seeding.frontier(cascade, K, targets, methods, tolerance, runs=runs, rng=seed)
alone = pd.DataFrame([spread for spread, _ in learned.values()])
alone = alone.assign(method="three steps", target=targets)
results = pd.concat([alone, others], join="inner", ignore_index=True)
results["error"] = abs(results["share"] - results["target"])
results["margin"] = margin_from(results["stderr"])
results["miss"] = [f"off by {100 * error:.0f}" for error in results["error"]]
widest = margin_from(results["share_stderr"].max())

# %% tags=["hide-input"]
whole = {"domain": (0, 1), "ticks": [0, 0.5, 1]}
axes = percent("target", "Target, ζ", **whole), percent("share", "Share, ρ", **whole)
look = {"by": "method", "legend": False, "styles": {"three steps": "disparity"}}
figure(
    4,
    plot(results, *axes, diagonal(), line(), points(), panels="method", height=160, **look),
    f"""The minority's share of the audience against its target. A method that steers follows the
    dotted diagonal, and one that cannot is flat. No 95% margin is over {100 * widest:.1f}
    points.""",
    description="Six panels, one for each method, of the share reached against the target.",
    data=results,
    name="methods",
)

# %% tags=["prose"]
missed = 100 * results.groupby("method")["error"].mean()
best = results[results["method"] == "disparity_hi"]
say(f"""
    Over the nine targets, the three steps miss by **{missed["three steps"]:.1f}** points on
    average, and `disparity_hi` by {missed["disparity_hi"]:.1f}. Parity seeding misses by
    {missed["parity"]:.1f}, diversity seeding by {missed["diversity"]:.1f} and IM-balanced by
    {missed["im_balanced"]:.1f}. `disparity_hi` is within our tolerance at
    {(best["error"] <= tolerance).sum()} of the nine, and its shares run from
    {best["share"].min():.0%} to {best["share"].max():.0%}.
""")

# %% [markdown]
# Accuracy is half of the goal. The other half is to be heard.

# %% tags=["hide-input"]
axes = Axis("total", "Spread, S"), Axis("method", "")
marks = bars(), error_bars(), text("miss", style="#000000", align="right", dx=-8, dy=0)
figure(
    5,
    plot(results, *axes, *marks, controls=aim, height=190, **look),
    """The people reached by the same seeds, with 95% intervals that may be too short to see. Each
    bar says by how many points it misses the target. A long bar is of no use to our campaign if it
    is far off.""",
    description="A bar of spread for each of six methods, with a slider for the target.",
)

# %% tags=["prose"]
by_method = results.set_index(["method", "target"]).sort_index()
easiest = by_method["error"]["im_balanced"].idxmin()
greedy, ranking = (by_method.loc[name, easiest] for name in ("im_balanced", "disparity_hi"))
gain = greedy["total"] / ranking["total"]
if abs(greedy["share"] - ranking["share"]) > 0.05:
    lesson = "Those audiences differ in their mix, so this is not a like-for-like comparison"
elif gain > 1.1:
    lesson = """So ranking has a price. It judges each seed alone, and never asks how far its
    cascades go, or whether another seed reaches the same people"""
else:
    lesson = "So here a ranking loses little or nothing by judging each seed alone"
say(f"""
    IM-balanced is the one method here that chooses seeds by the spread they add. At the target that
    it comes closest to, {easiest:.0%}, it reaches **{gain:.2f} times** as many people as
    `disparity_hi`, with a share of {greedy["share"]:.0%} against {ranking["share"]:.0%}. {lesson}.
    [A later chapter](frontier.ipynb) pursues spread and mix together.
""")

# %% [markdown]
# ## What we learned
#
# - A cascade pulls its audience towards the network's own mix, and the further it travels the
#   harder it pulls. Seeding in the target ratio is therefore not enough.
# - In a branching process where both groups spread equally well, the share reached is a straight
#   line in the seeding ratio.
# - Disparity Seeding ranks with the target in mind, learns that line from small trials, and reads
#   it backwards.
# - Some targets are beyond any seeding ratio. Always report the share reached beside the spread.
#
# ## Further reading
#
# - [Kempe et al. (2003)](bibliography.md#kempe2003) pose the problem of choosing seeds for an
#   independent cascade.
# - [Stoica et al. (2020)](bibliography.md#stoica2020) are the source of diversity seeding.
# - [Teng et al. (2021)](bibliography.md#teng2021) try their method on Instagram and Facebook. We
#   [check their claims](claims_seeding.ipynb) on the part of that data which is public.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (by hand).** B gave A three likes. C gave A one like and B one like. Seed A alone,
# and find the spread under the rule `"weighted"`.

# %% [markdown] tags=["solution"]
# All of B's likes went to A, so B is activated for certain. A and B then each have a chance of one
# half with C, who escapes both a quarter of the time. So $S = 1 + 1 + 3/4$.

# %% tags=["solution"]
likes = np.array([[1, 0, 3], [2, 0, 1], [2, 1, 1]])
three = ne.Network(likes[:, :2], np.array([1, 0, 0]), directed=True, weight=likes[:, 2])
assert abs(ne.Cascade(three, "weighted").spread([0], rng=1).total - 2.75) < 0.02

# %% [markdown] tags=["exercise"]
# **Exercise 2 (derivation).** In the branching process, let $q_a = 0.7$, $q_b = 0.9$ and $R = 0.6$.
# Which shares can be reached? What seeding ratio gives an audience that is half minority?

# %% [markdown] tags=["solution"]
# Here $r^* = 1/4$ and the slope is $0.4/0.64 = 5/8$. So the shares run from $3/32$ at $r = 0$ to
# $23/32$ at $r = 1$. For $\zeta = 1/2$ we need $r = 1/4 + (8/5)(1/4) = 13/20$.

# %% tags=["solution"]
numbers = {q_a: sp.Rational(7, 10), q_b: sp.Rational(9, 10), R: sp.Rational(3, 5)}
assert [32 * rho.subs(numbers).subs(r, end) for end in (0, 1)] == [3, 23]
assert sp.solve(rho.subs(numbers) - sp.Rational(1, 2), r) == [sp.Rational(13, 20)]

# %% [markdown] tags=["exercise"]
# **Exercise 3 (derivation).** Let the groups spread at different rates, $R_a$ and $R_b$, and never
# activate each other. Is $\rho$ still a straight line in $r$? Find it for $r = 1/2$, $R_a = 0.5$
# and $R_b = 0.9$.

# %% [markdown] tags=["solution"]
# A minority seed now reaches $1/(1 - R_a)$ people and a majority seed $1/(1 - R_b)$. The total
# depends on $r$, so $\rho$ is a ratio of two lines, which is a curve. With these numbers the seeds
# reach 2 and 10 people each, and half of the seeds give the minority a sixth of the audience. This
# is one reason why a fitted line can miss.

# %% tags=["solution"]
curve = 2 * r / (2 * r + 10 * (1 - r))
assert curve.subs(r, sp.Rational(1, 2)) == sp.Rational(1, 6)
assert sp.simplify(curve.diff(r, 2)) != 0

# %% [markdown] tags=["exercise"]
# **Exercise 4 (coding).** `ne.disparity.seed_by` runs the method with any ranking. Grow a network
# of 2,000 people with $h = 0.8$ and $f = 0.4$, rank by PageRank, and aim 100 seeds at
# $\zeta = 0.55$. Does a ranking that knows nothing of the target still hit it?

# %% [markdown] tags=["solution"]
# It does, because the seeding ratio does the steering. A ranking that knows the target matters at
# the extremes, where the ratio is already 0 or 1.

# %% tags=["solution"]
example = ne.add_interactions(ne.grow([ne.Phase(2000, 0.8, 0.4)], m=3, rng=1), rng=1)
process = ne.Cascade(example, "published")
seeds = ne.disparity.seed_by(process, [ne.ranking.pagerank(example)], 100, 0.55, 0.01, rng=1)
assert abs(process.spread_from(seeds, rng=2).share - 0.55) < 0.015

# %% [markdown] tags=["exercise"]
# **Exercise 5 (interpretation).** In the branching process of exercise 2, a campaign seeds only the
# minority. A better message would raise $R$ from 0.6 to 0.9. What happens to the minority's share,
# and to the number of its members reached? Should the campaign use the better message?

# %% [markdown] tags=["solution"]
# The share falls from 72% to 41%, but each seed reaches 4.1 members of the minority instead of 1.8.
# If the aim is to inform them, the better message wins. A share is the right goal when places are
# limited, as in recruiting a panel, and it can mislead when they are not.

# %% tags=["solution"]
before, after = (predicted(1, value) / (1 - value) for value in (0.6, 0.9))
assert np.allclose([before, after], [1.8, 4.1], atol=0.05)
assert np.allclose([predicted(1, 0.6), predicted(1, 0.9)], [0.72, 0.41], atol=0.005)

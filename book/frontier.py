# %% [markdown]
# # The price of a mix

# %% tags=["parameters"]
nodes: int = 1000  # size of the network (200 to 100,000)
homophily: float = 0.8  # weight that a newcomer gives to its own group (0 to 1)
minority: float = 0.2  # chance that a newcomer belongs to the minority (0.1 to 0.9)
m: int = 2  # links that each newcomer makes (1 to 20)
n_seeds: int = 25  # people who start the message (1 to 1,000)
target: float = 0.5  # the minority's intended share of the audience (0 to 1)
tolerance: float = 0.01  # how far the share may be from the target (0 to 1)
probability: str = "weighted"  # rule for passing a message on (one of weighted, published)
quota: float = 0.6  # the minority's share of newcomers under a quota (0 to 1)
new_homophily: float = 0.3  # homophily after a change of behaviour (0 to 1)
replicates: int = 6  # networks behind each history (2 to 1,000)
runs: int = 3000  # cascades behind each reported score (100 to 1,000,000)
dataset: str | None = None  # a real network to use instead (one of facebook_tags, congress, deezer)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
import netequity as ne
from netequity.notebook import (
    Axis,
    band,
    draw,
    error_bars,
    figure,
    line,
    percent,
    plot,
    points,
    say,
    sketch,
)

club = ne.Cascade(ne.grow(ne.Phase(80, 0.9, 0.25), rng=2))
asked = {"The most people": None, "Half in the minority": 0.5}
two = {name: ne.select_seeds(club, 3, aim, epsilon=0.2, rng=1) for name, aim in asked.items()}
most, even = (plan.spread for plan in two.values())
figure(
    1,
    draw({name: sketch(club.net, ringed=plan.positions) for name, plan in two.items()}, height=260),
    f"""Two ways to choose three seeds (ringed) in a simulated club. The first reaches
    {most.total:.0f} people on average, {most.share:.0%} of them in the minority. The second reaches
    {even.total:.0f}, and {even.share:.0%}.""",
    description="The same network of 80 people twice, with three different nodes ringed in each.",
)

# %% [markdown]
# A researcher recruits a panel by word of mouth, and needs half of it to come from a minority. She
# can get that by asking the right people first, but fewer will hear.
# [Disparity Seeding](disparity_seeding.ipynb) would steer her audience, yet it cannot tell her what
# she gave up on the way. **What does a target mix cost, and does a past quota make it cheaper?**
#
# You will learn to judge any [seeds](glossary.md#seed) from one shared sample, to find those that
# spread furthest, and to prove that none can do much better. Then we ask how the way a network grew
# decides whom a message can reach. We work on a larger network than the club.

# %%
import numpy as np
import pandas as pd
import sympy as sp

import netequity as ne
from netequity.notebook import equation, margin_from, summarise, table

rng = np.random.default_rng(seed)
if dataset is None:
    net = ne.add_interactions(ne.grow([ne.Phase(nodes, homophily, minority)], m, rng=rng), rng=rng)
else:
    net = ne.datasets.load(dataset)
cascade, N, K = ne.Cascade(net, probability), net.n_nodes, min(n_seeds, net.n_nodes)

# %% [markdown]
# ## Asking the question backwards
#
# There are over $10^{49}$ ways to choose 25 seeds from 1,000 people, and scoring just one of them
# takes thousands of [cascades](glossary.md#cascade). We need a cheaper way to compare them.
#
# Imagine that every arc's coin is tossed before the campaign starts. An arc whose coin succeeds is
# *live*, and the message reaches just those people to whom a path of live arcs leads from a seed.
# Now turn the question round. Pick one person, the *root*, and ask who could have reached them.
# The answer is a [reverse-reachable set](glossary.md#reverse-reachable-set). We find it by walking
# backwards from the root, and we need only toss the coins that we meet.

# %%
incoming = cascade.probabilities.T.tolil()  # row u lists who can activate u, and how likely


def reverse_set(root: int) -> list[int]:
    found = [root]
    for u in found:  # the list grows as we walk along it
        for v, p in zip(incoming.rows[u], incoming.data[u], strict=True):
            if rng.random() < p and v not in found:
                found.append(v)
    return found


# %% [markdown]
# The seeds reach the root exactly when at least one of them is in this set, and then we say that
# they *cover* it. If the root is drawn evenly from all $N$ people, the chance of that is the
# fraction of people reached. So the [spread](glossary.md#spread) is
#
# $$S = N \times \Pr(\text{a random set is covered}). \tag{1}$$
#
# The sets know nothing about the seeds. We can draw them once, and then score any seeds by
# counting.
#
# ## The furthest spread
#
# Forget the groups for a moment. We want the $K$ people who together cover the most sets. The
# **greedy** rule takes whoever covers the most, throws those sets away, and repeats. Unlike a
# ranking, it gives no credit for reaching people who would have heard anyway.

# %%
sets = [reverse_set(root) for root in rng.integers(N, size=5000)]
greedy, uncovered = [], sets
for _ in range(K):
    gain = np.bincount([v for members in uncovered for v in members], minlength=N)
    gain[greedy] = -1
    greedy.append(int(gain.argmax()))
    uncovered = [members for members in uncovered if greedy[-1] not in members]

hoped = N * (1 - len(uncovered) / len(sets))  # equation (1)
fresh = cascade.spread_from(greedy, runs, rng=rng)

# %% tags=["prose"]
say(f"""
    By equation (1), these seeds reach {hoped:,.0f} people. Running {runs:,} fresh cascades forwards
    gives {fresh.total:,.1f} ± {margin_from(fresh.stderr):.1f}. Greedy picks people who were lucky
    in the sample as well as people who are good, so its own sample tends to flatter it. That is why
    the scores in this book come from fresh cascades.
""")

# %% [markdown]
# How far from the best can greedy be? Coverage has *diminishing returns*: a person adds no more to
# a large set of seeds than to a part of it. Suppose that the best $K$ seeds cover $S^*$, and that
# ours fall short of that by some gap. Adding all $K$ of the best would close the gap, so one of
# them alone closes at least $1/K$ of it, and greedy does at least as well as that one. The gap
# starts at $S^*$, and $K$ times over it shrinks to at most $1 - 1/K$ of itself:
#
# $$\frac{S}{S^*} \geq 1 - \left(1 - \frac{1}{K}\right)^K. \tag{2}$$
#
# The right side falls as $K$ grows. SymPy finds how far.

# %%
size = sp.Symbol("K", positive=True)
sp.limit(1 - (1 - 1 / size) ** size, size, sp.oo)

# %% [markdown]
# So greedy always covers at least 63% of what the best seeds do. It remains to draw enough sets
# that luck cannot mislead it. The algorithm **IMM**
# ([Tang et al. 2015](bibliography.md#tang2015), repaired by
# [Chen 2018](bibliography.md#chen2018)) works out how many make sure of $1 - 1/e - \varepsilon$ of
# the best spread, for a small $\varepsilon$ such as 0.1. The library's default method has the same
# guarantee, and is quicker because it stops as soon as its sample proves it.

# %%
free = ne.select_seeds(cascade, K, method="imm", runs=runs, rng=seed)

# %% tags=["prose"]
population = (net.group == 1).sum() / (net.group >= 0).sum()
say(f"""
    IMM's seeds reach **{free.spread.total:,.0f}** people. The minority is {free.spread.share:.1%}
    of that audience and {population:.1%} of the network. This is the mix that we get by not asking
    for one. The result also has a `bound`: no {K:,} seeds reach more than **{free.bound:,.0f}**. So
    here greedy has at least {free.value / free.bound:.0%} of the best.
""")

# %% [markdown]
# ## Steering
#
# Now note the group of each set's root. The same sample then estimates both $S_a$, the number of
# the minority reached, and $S_b$, the number of the majority. We want $S_a + S_b$ to be large while
# the minority's share, $S_a/(S_a + S_b)$, equals a target $\zeta$.
#
# Clear the fraction, and the condition says that the minority's *surplus*,
# $S_a - \zeta(S_a + S_b)$, is zero. We reward that surplus at a rate $\lambda$, which we call the
# *tilt*, and so try to maximise
#
# $$S_a + S_b + \lambda\,[S_a - \zeta(S_a + S_b)]. \tag{3}$$
#
# Collecting terms shows what one person of each group is now worth.

# %%
S_a, S_b, zeta, tilt = sp.symbols("S_a S_b zeta lambda")
objective = sp.expand(S_a + S_b + tilt * (S_a - zeta * (S_a + S_b)))
equation(r"\text{weight of } S_a", sp.collect(objective.coeff(S_a), tilt))
equation(r"\text{weight of } S_b", sp.collect(objective.coeff(S_b), tilt))

# %% [markdown]
# This is a covering problem again, in which a set's weight depends on its root's group. As
# $\lambda$ rises the minority counts for more, and past $\lambda = 1/\zeta$ a member of the
# majority counts *against* the seed who reaches them. A negative $\lambda$ steers the other way.
# Our method, which the library calls `targeted`, has three steps.
#
# 1. **Tilt.** Run greedy with these weights, and home in on the mildest $\lambda$ that brings the
#    share within the tolerance.
# 2. **Swap.** Replace each seed in turn by the best other person, under a penalty for missing the
#    target that starts mild and ends strict. With few seeds, force in some random people too.
# 3. **Check.** Run real cascades. If the sample flattered the share, correct the aim and swap
#    again.
#
# Negative weights destroy the diminishing returns (exercise 3), and equation (2) goes with them. So
# we need another way to know how good the answer is.
#
# ## A ceiling on the best (optional)
#
# The result of this section is that every answer comes with a `bound`, which no seeds that meet the
# target can beat, with 99.9% confidence.
#
# Seeds that meet the target have no surplus, so for them equation (3) is just the spread. Whatever
# the tilt, then, they spread no further than the largest value that equation (3) can take. We
# cannot find that largest value, but we can overestimate it. Add up what each of $K$ seeds would
# cover *alone*, as if they never overlapped, and the best seeds are simply the top of a list.
#
# That is too generous where many good seeds share a set. For such a set we do better to grant that
# it is covered, and to strike it from everyone's total. The library adjusts the tilt, and how much
# of each set to grant, and keeps the lowest ceiling that it finds. It uses a fresh sample, and adds
# an allowance for that sample's luck. Sets of negative weight are harder to account for, so the
# ceiling is loosest at extreme targets.
#
# ## The frontier
#
# Every set of seeds is a point on a chart of spread against share. The upper edge of all those
# points is the [frontier](glossary.md#frontier). We sweep the target from 0 to 1, and put the other
# methods on the same chart.

# %%
effort = {"runs": runs, "epsilon": 0.2, "rng": seed}  # a larger epsilon is quicker
goals = [0, 0.1, 0.3, 0.4, 0.5, 0.7, 1]
edge = ne.seeding.frontier(cascade, K, goals, "targeted", tolerance, bound=True, **effort)
summit = pd.DataFrame([free.spread]).assign(bound=free.bound)
outline = pd.concat([edge, summit]).sort_values("share").assign(method="targeted")

rivals = ["imm", "im_balanced", "disparity_hi", "disparity_embedding", "diversity", "parity"]
others = ne.seeding.frontier(cascade, K, sorted({0.1, 0.9, target}), rivals, tolerance, **effort)
others["margin"] = margin_from(others["stderr"])

# %% tags=["hide-input"]
share_axis = percent("share", "Minority's share of the audience, ρ", domain=(0, 1))
spread_axis = Axis("total", "Spread, S")
ours = band("total", "bound", data=outline), line(data=outline)
figure(
    2,
    plot(others, share_axis, spread_axis, *ours, points(), error_bars(), by="method", height=320),
    """The line joins the seeds that `targeted` found, and the shading rises from them to their
    bounds. The true frontier lies in that strip, at each of our targets. A symbol's distance below
    the line is the audience that another method loses at its mix. Margins may be too short to
    see.""",
    description="A hill of spread against share with a shaded strip on top, and symbols below it.",
    data=pd.concat([outline, others]).drop(columns="seeds"),
    name="frontier",
)

# %% [markdown]
# With the default parameters the frontier is a hill, with IMM at its summit. The rankings stay
# within a narrower range of shares because they always take the best-known members of a group,
# whose messages travel far enough to leak into the other. To go further out, `targeted` must choose
# people whose messages stay close to home.
#
# The **price** of a target is the fraction of the best spread that we lose by meeting it. We know
# neither the summit nor the frontier exactly, but each lies between what we found and its bound.
# Taking the kindest ends, and then the harshest, brackets the price.

# %%
prices = edge[["target", "share"]].assign(
    least=(1 - edge["bound"] / free.value).clip(lower=0),
    most=(1 - edge["total"] / free.bound).clip(lower=0),
    minority=edge["focal"],
)
headings = {"least": "price, from", "most": "to", "minority": "minority reached"}
percentages = dict.fromkeys(["target", "share", "price, from", "to"], ".0%")
table(prices.rename(columns=headings), "prices", digits=0, formats=percentages)

chosen = ne.select_seeds(cascade, K, target, "targeted", tolerance, **effort)

# %% tags=["prose"]
low, high = max(1 - chosen.bound / free.value, 0), max(1 - chosen.value / free.bound, 0)
if chosen.reached:
    outcome = f"A target of {target:.0%} has a price"
else:
    outcome = f"""We found no seeds for a target of {target:.0%}. The closest mix,
    {chosen.spread.share:.0%}, has a price"""
peak = edge.loc[edge["focal"].idxmax()]
if edge["focal"].iloc[-1] < 0.95 * peak["focal"]:
    warning = f"""The number of the minority reached is largest, {peak["focal"]:,.0f}, at a share of
    {peak["share"]:.0%}. Past that, a higher share is bought by telling fewer of the minority too"""
else:
    warning = "In this table, raising the target to its limit costs the minority little or nothing"
say(f"{outcome} between **{low:.0%} and {high:.0%}**. Now look at the last column. {warning}.")

# %% [markdown]
# ### What the other methods pay
#
# A method that misses the target stays nearer the summit, and so seems cheap. To be fair to all, we
# give `targeted` each method's own error as its tolerance. The last column is the part of IMM's
# spread that `targeted` then gives up, and the one before it is what the method itself does.

# %%
theirs = others[others["target"] == target].dropna(subset="error").reset_index()
matched = ne.seeding.frontier(cascade, K, theirs["target"], "targeted", theirs["error"], **effort)
paid = theirs[["method", "share"]].assign(
    pays=(1 - theirs["total"] / free.value).clip(lower=0),
    targeted=(1 - matched["total"] / free.value).clip(lower=0),
)
table(paid, "rivals_prices", formats=dict.fromkeys(["share", "pays", "targeted"], ".0%"))

# %% [markdown]
# ### Which method, when
#
# A `target` is the right request when the mix itself matters, as for the researcher's panel. If a
# larger share would be welcome too, ask for a floor with `at_least=`. If the aim is that as many of
# the minority as possible should hear, ask for that with `objective=`. The rankings pay more for
# the same mix, but they are easy to explain, they pick people whom a campaign can find, and parity
# needs no model of spreading at all. [The next chapter](campaigns.ipynb) weighs these choices in
# one case.
#
# ## How the past moves the frontier
#
# The frontier belongs to the network, and the network has a history. In the
# [chapter on interventions](interventions.ipynb) we changed that history halfway through, with a
# [quota](glossary.md#quota) on newcomers or a change in their [homophily](glossary.md#homophily).
# What does that do to a later campaign? We grow networks under four histories, even if you named a
# `dataset`, and trace the frontier of each with a quicker, rougher search.

# %%
before = ne.Phase(nodes // 2, homophily, minority)
histories = {
    "no change": (homophily, minority),
    "quota": (homophily, quota),
    "behaviour": (new_homophily, minority),
    "both": (new_homophily, quota),
}


def campaign(h_2: float, f_2: float) -> pd.DataFrame:
    """Grow one network, and seed it with and without each target."""
    links = ne.grow([before, ne.Phase(nodes - before.n, h_2, f_2)], m, rng=rng)
    later = ne.Cascade(ne.add_interactions(links, rng=rng), probability)
    quick = {"runs": max(runs // 3, 100), "epsilon": 0.3, "rng": rng}
    aims, methods = sorted({0.2, 0.35, target}), ["imm", "targeted"]
    found = ne.seeding.frontier(later, min(n_seeds, nodes), aims, methods, tolerance, **quick)
    price = (1 - found["total"] / found["total"][0]).clip(lower=0)
    return found.assign(price=price, top=ne.top_share(links.degree, links.group, k=nodes // 50))


campaigns = pd.concat(
    campaign(*after).assign(history=name)
    for name, after in histories.items()
    for _ in range(replicates)
)
curves = summarise(campaigns, ["history", "method", "target"], "total", "share")
curves = curves[(curves["method"] == "targeted") | (curves["target"] == target)]

# %% tags=["hide-input"]
figure(
    3,
    plot(curves, share_axis, spread_axis, line(), points(), error_bars(), by="history", height=320),
    f"""The frontier after four histories. In the second half of growth, a quota changes $f$ from
    {minority:g} to {quota:g}, and new behaviour changes $h$ from {homophily:g} to
    {new_homophily:g}. Each point is the mean share and spread over {replicates:,} networks, for one
    target or for none, with its margin.""",
    description="Four curves of spread against the minority's share, one for each history.",
    data=curves,
    name="frontiers_by_history",
)

# %% [markdown]
# The table sets the price of our target beside the minority's share of the top 2% by degree. The
# column "met" is the part of the networks in which the target was met. Where it was not, the price
# is that of the closest mix.

# %%
at_target = campaigns[(campaigns["method"] == "targeted") & (campaigns["target"] == target)]
summary = summarise(
    at_target.assign(met=1.0 * at_target["reached"]), "history", "price", "top", "met"
)
summary = summary.set_index("history")[["price", "margin", "met", "top"]]
table(summary, "price_by_history", formats=dict.fromkeys(summary, ".0%"))


# %% tags=["prose"]
def effect(history: str) -> str:
    new, old = summary.loc[history], summary.loc["no change"]
    if abs(new["price"] - old["price"]) <= max(np.hypot(new["margin"], old["margin"]), 0.005):
        return f"makes no clear difference ({new['price']:.0%})"
    return f"{'lowers' if new['price'] < old['price'] else 'raises'} it to **{new['price']:.0%}**"


say(f"""
    With no intervention, aiming at $\\zeta = {target:g}$ has a price of
    {summary["price"]["no change"]:.0%}. The quota {effect("quota")}. The change of behaviour
    {effect("behaviour")}, while the minority's share of the top goes from
    {summary["top"]["no change"]:.0%} to {summary["top"]["behaviour"]:.0%}. Doing both
    {effect("both")}.
""")

# %% [markdown]
# With the default parameters, the two interventions act on different features of the hill. A quota
# changes who is there to be reached, so it moves the summit sideways. Behaviour sets the hill's
# width. Homophily keeps a message inside the group where it started, and that is what lets the
# choice of seeds steer it. When links cross between the groups, cascades soon forget who started
# them.
#
# That is why, in the default run, the change of behaviour that lifts the minority into the top
# makes an audience of half minority *dearer*. Being visible and being separately reachable are
# different things, and a policy can serve one at the expense of the other. This is a finding about
# our model, in which people never leave and pass on any message regardless of what it says.
#
# ## What we learned
#
# - One sample of reverse-reachable sets scores any seeds, for both groups at once.
# - Greedy covering comes with a guarantee. With a target it has none, but a bound still brackets
#   the best.
# - A target's price is its drop from the frontier's summit. A higher share for the minority need
#   not mean that more of its members hear.
# - With the default parameters, a past quota moves the summit, and past homophily sets the width.
#
# ## Further reading
#
# [Kempe, Kleinberg and Tardos (2003)](bibliography.md#kempe2003) prove the guarantee for greedy
# seeds. Reverse-reachable sets are due to [Borgs et al. (2014)](bibliography.md#borgs2014), and
# stopping once the answer is proved to [Tang et al. (2018)](bibliography.md#tang2018).
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (by hand).** A can activate B, and B can activate C, each with probability one half.
# List the reverse-reachable sets of the root C, with their probabilities. Then use the sets of all
# three roots to find the spread of A.

# %% [markdown] tags=["solution"]
# The root C gives {C} with probability 1/2, and {C, B} and {C, B, A} with 1/4 each. So A covers a
# quarter of C's sets, half of B's and all of its own. It covers a random set with probability 7/12,
# and its spread is $3 \times 7/12 = 1.75$.

# %% tags=["solution"]
chain = ne.Network(np.array([[1, 0], [2, 1]]), np.array([1, 0, 0]), directed=True)
assert abs(ne.Cascade(chain, 0.5).spread([0], 100_000, rng=1).total - 1.75) < 0.01

# %% [markdown] tags=["exercise"]
# **Exercise 2 (derivation).** Suppose that no $K$ seeds can reach more than $S_a^*$ members of the
# minority. Show that the frontier lies below the curve $S_a^*/\rho$. What does that say about a
# very popular message, which IMM can bring to everyone, when $f = 0.2$ and $\zeta = 0.5$?

# %% [markdown] tags=["solution"]
# By definition $\rho S = S_a \leq S_a^*$. The minority has only $fN$ members, so an audience with
# share $\zeta$ holds at most $fN/\zeta$ people. The price is at least $1 - f/\zeta$, which is 60%
# here, however clever the method. We check the bound on a grown network.

# %% tags=["solution"]
example = ne.Cascade(ne.grow([ne.Phase(500, 0.8, 0.2)], rng=1))
most_focal = ne.select_seeds(example, 20, objective="minority", epsilon=0.2, rng=1).bound
found = ne.seeding.frontier(example, 20, [0.3, 0.5], epsilon=0.3, rng=1)
assert (found["total"] < most_focal / found["share"]).all()

# %% [markdown] tags=["exercise"]
# **Exercise 3 (derivation).** Take $\zeta = 1/2$ and $\lambda = 4$. A and B are in the minority.
# Each is certain to activate C, who is in the majority. Show that B adds more weight after A is
# chosen than before, so that returns no longer diminish.

# %% [markdown] tags=["solution"]
# The weights are 3 and $-1$. Alone, B is worth $3 - 1 = 2$. Once A has reached C that harm is done,
# and B adds 3. Greedy can therefore overlook people who are poor seeds alone and good ones
# together, which is why `targeted` goes on to swap.

# %% tags=["solution"]
fork = ne.Cascade(ne.Network(np.array([[2, 0], [2, 1]]), np.array([1, 1, 0]), directed=True), 1)
A, B, both = (
    objective.subs({S_a: score.focal, S_b: score.other, zeta: 0.5, tilt: 4})
    for score in map(fork.spread, ([0], [1], [0, 1]))
)
assert (float(B), float(both - A)) == (2, 3)

# %% [markdown] tags=["exercise"]
# **Exercise 4 (coding).** A method without a guarantee should be checked where the truth can be
# found. Grow 16 people with $h = 0.8$ and $f = 0.4$, and score all 560 sets of three seeds. How
# close does `targeted` come to the best one whose share is within 0.05 of one half?

# %% tags=["solution"]
from itertools import combinations

small = ne.Cascade(ne.grow([ne.Phase(16, 0.8, 0.4)], rng=3))
every = pd.DataFrame(small.spread(trio, 2000, rng=1) for trio in combinations(range(16), 3))
optimum = every["total"][abs(every["share"] - 0.5) <= 0.05].max()
answer = ne.select_seeds(small, 3, 0.5, tolerance=0.05, rng=1)
assert answer.reached and 0.97 * optimum < answer.value and optimum < answer.bound

# %% tags=["solution", "prose"]
say(f"""
    Its seeds reach {answer.value:.1f} people and the best reach {optimum:.1f}, with a standard
    error of about {every["stderr"].mean():.2f}. The bound is {answer.bound:.1f}. A gap between an
    answer and its bound can be the bound's fault, and with so few seeds it usually is.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 5 (interpretation).** An analyst reads figure 3 and advises: "Keep the groups apart,
# because it makes outreach to the minority cheaper." Compare networks of 2,000 people with
# $f = 0.2$ and $h = 0.5$ or $h = 0.8$. Is the analyst right about the cost? What has the advice
# left out?

# %% [markdown] tags=["solution"]
# The analyst is right that a campaign aimed at the minority does better when the groups are apart.
# But the same separation keeps the minority from the top of the ranking, as the first half of this
# book showed. A campaign is one message, and the ranking decides who is heard every other day.

# %% tags=["solution"]
apart, mixed = (ne.grow([ne.Phase(2000, h, 0.2)], rng=1) for h in (0.8, 0.5))
aimed = [ne.select_seeds(ne.Cascade(one), 20, 0.5, epsilon=0.3, rng=1) for one in (apart, mixed)]
assert aimed[0].spread.total > aimed[1].spread.total
tops = ne.sweep([[ne.Phase(2000, h, 0.2)] for h in (0.8, 0.5)], replicates=100, k=40, rng=1)
visible = tops.groupby("scenario")["after"].mean()
assert visible.iloc[0] < 0.75 * visible.iloc[1]

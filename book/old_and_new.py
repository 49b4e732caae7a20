# %% [markdown]
# # Why is the top so hard to change?

# %% tags=["parameters"]
homophily: float = 0.8  # homophily before the intervention, in the worked example (0 to 1)
minority: float = 0.2  # the minority's share of those who joined before it (0 to 1)
new_homophily: float = 0.2  # homophily after it, in the worked example (0 to 1)
quota: float = 0.2  # the minority's share of those who join after it, in the example (0 to 1)
nodes: int = 2500  # size of the network at the intervention (100 to 100,000)
newcomers: int = 2500  # nodes that join after it (100 to 100,000)
m: int = 2  # links that each newcomer makes (1 to 20)
k: int = 100  # size of the top, at most nodes plus newcomers (1 to 100,000)
replicates: int = 100  # networks behind each average (10 to 10,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["prose"]
import pandas as pd

import netequity as ne

field = ne.grow([ne.Phase(2500, 0.9, 0.1), ne.Phase(2500, 0.1, 0.1)], rng=1)
veterans = pd.DataFrame({"then": field.at(2500).degree, "now": field.degree[:2500]})
veterans = veterans.assign(group=field.category[:2500]).drop_duplicates()

# %% tags=["hide-input"]
from netequity.notebook import (
    Axis,
    Control,
    diagonal,
    error_bars,
    figure,
    line,
    percent,
    plot,
    points,
    say,
)

axes = Axis("then", "Links at the change", log=True), Axis("now", "Links at the end", log=True)
figure(
    1,
    plot(veterans, *axes, diagonal(), points(size=30, opacity=0.7), by="group", height=320),
    """The first 2,500 people in a simulated field, a tenth of them in the minority. They joined
    while everyone preferred their own group ($h = 0.9$). Then 2,500 more came, who preferred the
    other ($h = 0.1$). The further above the dotted line, the more a person's links multiplied.""",
    description="A scatter of degree after against degree before. The minority's cloud is higher.",
)

# %% [markdown]
# Of the hundred best-connected economists in [our first chapter](visibility.ipynb), 75 had arrived
# by the year 2000, when the network was a fifth of its final size. In
# [our experiments](interventions.ipynb), too, few interventions could make up for the past.
#
# Two explanations suggest themselves. Perhaps established people go on growing by the old rules,
# out of an intervention's reach. Or perhaps they feel it in full, but have too long a lead to lose.
# Figure 1 holds a clue: look at which group has risen further, and at which has the marks furthest
# to the right. **How fast do old nodes grow once the rules have changed?**
#
# You will predict their growth with a short loop, test it against simulation, and use it to explain
# [lock-in](glossary.md#lock-in).
#
# ## Who holds the top?
#
# Call a node **old** if it arrived by the time $T$ of the intervention, and **new** if it came
# later, up to the end at time $N$. Nodes are numbered in order of arrival, so the old ones come
# first.

# %%
from itertools import product

import numpy as np
import pandas as pd

import netequity as ne
from netequity.notebook import equation, margin, ratio_of_means, table

rng = np.random.default_rng(seed)
size = nodes + newcomers
example = [ne.Phase(nodes, homophily, minority), ne.Phase(newcomers, new_homophily, quota)]
places = (ne.measures.top_places(ne.grow(example, m, rng=rng).degree, k) for _ in range(replicates))
held = np.array([place[:nodes].sum() / k for place in places])

# %% tags=["prose"]
say(f"""
    Our worked example goes from [homophily](glossary.md#homophily) $h_1 = {homophily:g}$ and a
    minority of $f_1 = {minority:g}$ to $h_2 = {new_homophily:g}$ and a [quota](glossary.md#quota)
    of $f_2 = {quota:g}$. At the end, old nodes are {nodes / size:.0%} of the network, and hold
    **{held.mean():.1%}** of the top {k:,} (± {100 * margin(held):.1f} points, over {replicates:,}
    networks).
""")

# %% [markdown]
# For the whole picture, we draw how many old nodes and new nodes reach each
# [degree](glossary.md#degree). We do so for all 27 ways to choose $h_1$, $h_2$ and $f_2$ from 0.2,
# 0.5 and 0.8. For later, we also record the total degree of each group's old nodes at five times
# from $T$ to $N$.

# %% tags=["hide-input"]
cuts = np.unique((m * 2 ** np.arange(0, 8, 2 / 3)).round().astype(int))
times = np.geomspace(nodes, size, 5).round().astype(int)
groups, ages = ["minority", "majority"], ["Old nodes", "New nodes"]


def observe(net: ne.Network) -> tuple[list, list]:
    """How many of each age and group reach each cut, and the old nodes' totals at each time."""
    member, is_old = np.array([net.group == 1, net.group == 0]), np.arange(size) < nodes
    kinds = (np.sort(net.degree[age & group]) for age in (is_old, ~is_old) for group in member)
    counts = [len(degrees) - np.searchsorted(degrees, cuts) for degrees in kinds]
    return counts, [member[:, :nodes] @ net.at(time).degree[:nodes] for time in times]


tails, paths = {}, {}
for h1, h2, f2 in product([0.2, 0.5, 0.8], repeat=3):
    phases = [ne.Phase(nodes, h1, minority), ne.Phase(newcomers, h2, f2)]
    seen = [observe(ne.grow(phases, m, rng=rng)) for _ in range(replicates)]
    counts, totals = map(np.array, zip(*seen, strict=True))
    fraction, doubt = ratio_of_means(counts, counts[..., :1])
    fraction[counts.sum(axis=0) < 10] = np.nan
    rows = pd.MultiIndex.from_product([ages, groups, cuts], names=["age", "group", "degree"])
    tails[h1, h2, f2] = pd.DataFrame({"fraction": fraction.ravel(), "margin": doubt.ravel()}, rows)
    factor, doubt = ratio_of_means(totals, totals[:, :1])
    rows = pd.MultiIndex.from_product([times, groups], names=["time", "group"])
    paths[h1, h2, f2] = pd.DataFrame({"simulated": factor.ravel(), "margin": doubt.ravel()}, rows)
tails = pd.concat(tails, names=["h1", "h2", "f2"]).dropna().reset_index()
paths = pd.concat(paths, names=["h1", "h2", "f2"]).dropna().reset_index()

# %% tags=["hide-input"]
rules = [
    Control("h1", "Before, h₁", homophily),
    Control("h2", "After, h₂", new_homophily),
    Control("f2", "Quota, f₂", quota),
]
axes = Axis("degree", "Degree, d", log=True), percent("fraction", "With at least d links", log=True)
figure(
    2,
    plot(tails, *axes, by="group", panels="age", controls=rules, height=140),
    f"""Each group's degrees at the end, pooled over {replicates:,} networks, with 95% intervals. A
    curve stops where fewer than ten nodes remain. Move the sliders for $h_2$ and the quota, and
    watch which group's curve is on top in each panel.""",
    description="Two panels of CCDFs by group, for old and for new nodes, with three sliders.",
    data=tails,
    name="degree_distributions",
)

# %% [markdown]
# With the default parameters, the chart opens on a homophilic network that turns heterophilic.
# Among new nodes the minority is now ahead. Raise the quota to 0.8 and the two curves swap, because
# the majority has become the smaller group of newcomers.
#
# Still with the defaults, see how short the new nodes' curves are. None comes near the largest
# degrees. With the quota back at 0.2, the old nodes' curves cross: the minority has pulled ahead at
# middling degrees, and the majority keeps the largest [hubs](glossary.md#hub). To understand the
# top, we must understand the old nodes.
#
# ## The rule cannot see age
#
# A newcomer sees a node's degree and its group. It does not see the node's age, or the rules under
# which that degree was won. So from time $T$ on, **old and new nodes of a group multiply their
# links at the same rate**.
#
# We found that rate in [the chapter on exponents](exponents.ipynb). Let $c$ be twice the minority's
# share of link ends. When the network grows by 1%, a minority node's degree grows by $\beta_a$%,
# and a majority node's by $\beta_b$%. Under the new rules,
#
# $$
# \begin{aligned}
# \beta_a &= \frac{f_2\,h_2}{Y_a} + \frac{(1-f_2)(1-h_2)}{Y_b}, \\
# \beta_b &= \frac{f_2\,(1-h_2)}{Y_a} + \frac{(1-f_2)\,h_2}{Y_b},
# \end{aligned} \tag{1}
# $$
#
# where $Y_a = h_2\,c + (1-h_2)(2-c)$ and $Y_b = 2 - Y_a$. In the same 1% of growth, $c$ moves by a
# hundredth of its
#
# $$
# \text{drift} = f_2 + \beta_a\,c - c . \tag{2}
# $$
#
# The past enters in just one way, through the value that $c$ has at time $T$. From there it drifts
# towards the [fixed point](glossary.md#fixed-point) of the new rules, and the rates change as it
# goes. So we take many small steps, and work out the rates afresh at each. Here is the case of
# Figure 1.


# %%
def rates(c: float, h: float, f: float) -> tuple[float, float]:
    Y_a = h * c + (1 - h) * (2 - c)
    Y_b = 2 - Y_a
    return f * h / Y_a + (1 - f) * (1 - h) / Y_b, f * (1 - h) / Y_a + (1 - f) * h / Y_b


def one_doubling(h1: float, f1: float, h2: float, f2: float) -> np.ndarray:
    """The factor by which each group's old nodes multiply their links as the network doubles."""
    c, factors = ne.theory.fixed_point(h1, f1), np.ones(2)
    step = 2 ** (1 / 1000) - 1  # growing by this fraction a thousand times makes a doubling
    for _ in range(1000):
        beta_a, beta_b = rates(c, h2, f2)
        factors *= [1 + step * beta_a, 1 + step * beta_b]
        c += step * (f2 + beta_a * c - c)
    return factors


surged, plodded = one_doubling(h1=0.9, f1=0.1, h2=0.1, f2=0.1)

# %% tags=["prose"]
opening = rates(ne.theory.fixed_point(0.9, 0.1), 0.1, 0.1)[0]
say(rf"""
    The old minority multiplies its links by **{surged:.1f}**, and the old majority by
    **{plodded:.1f}**. Those are the heights of the two clouds above the dotted line in Figure 1.

    The minority starts with few link ends, so the flood of heterophilic links is shared among few.
    Its rate $\beta_a$ jumps to {opening:.1f}, far above the {ne.theory.exponents(0.1, 0.1)[0]:.2f}
    of a network that always had the new rules. The surge then eases as $c$ rises.
""")

# %% [markdown]
# To compare spans of different lengths, we turn a factor into the constant
# [growth exponent](glossary.md#growth-exponent) that would have given it. This is the **old-node
# exponent**:
#
# $$
# \beta^{\text{old}} = \frac{\ln\bigl(d(N)/d(T)\bigr)}{\ln(N/T)} . \tag{3}
# $$
#
# The library computes it from the same equations, for any phases. It starts from the first few
# nodes, whereas our loop assumed that $c$ had settled by time $T$. For a large network the two must
# agree.

# %%
large = [ne.Phase(10**9, 0.9, 0.1), ne.Phase(10**9, 0.1, 0.1)]
assert np.allclose(ne.theory.old_node_exponents(large), np.log2([surged, plodded]), atol=0.01)

# %% [markdown]
# ## Simulation decides
#
# If old nodes were out of reach, they would keep the exponent that they had before. So we have two
# predictions, and we lay both over the growth that we recorded.

# %% tags=["hide-input"]
predictions = []
for (h1, h2, f2, time), _ in paths.groupby(["h1", "h2", "f2", "time"]):
    phases = [ne.Phase(nodes, h1, minority), ne.Phase(max(time - nodes, 1), h2, f2)]
    both = ne.theory.old_node_exponents(phases, m), ne.theory.exponents(h1, minority)
    for group, *exponents in zip(groups, *both, strict=True):
        predictions.append((h1, h2, f2, time, group, *(time / nodes) ** np.array(exponents)))
names = ["h1", "h2", "f2", "time", "group", "new rules", "old rules"]
paths = paths.merge(pd.DataFrame(predictions, columns=names))

final, span = paths[paths.time == size].drop(columns="time"), np.log(size / nodes)
final["margin"] = final.margin / final.simulated / span
for column in ("simulated", "new rules", "old rules"):
    final[column] = np.log(final[column]) / span
errors = final[["new rules", "old rules"]].sub(final.simulated, axis=0).abs()

# %% tags=["hide-input"]
axes = Axis("time", "Time, t"), Axis("simulated", "Links, as a multiple of those at T", zero=False)
marks = (
    line("old rules", dash="dotted", label="old rules"),
    line("new rules"),
    error_bars(),
    points(),
)
figure(
    3,
    plot(paths, *axes, *marks, by="group", controls=rules),
    """The growth of old nodes after the intervention. Points are simulated, with 95% intervals that
    may be too short to see. Solid lines follow equations (1) and (2). Dotted lines show what would
    happen if old nodes kept to the old rules.""",
    description="Degree growth by group, with two predictions, simulated points and three sliders.",
    data=paths,
    name="old_node_growth",
)

# %% tags=["prose"]
table(final, "old_node_exponents", show=False)
summary = errors.agg(["mean", "max"]).T.set_axis(["mean error", "worst error"], axis=1)
table(summary.rename_axis("old nodes follow the"), "errors")

# %% tags=["prose"]
worst = errors.max()
if worst["new rules"] < worst["old rules"] / 3:
    reading = (
        "So the second explanation is the right one: **old nodes feel the new rules at once.**"
    )
else:
    reading = """With these parameters the test is not sharp. The equations need each group to
    have far more than $m$ old nodes, and the simulation needs enough links to measure."""
say(f"""
    The table gives each prediction's error in the old-node exponent, over all 27 settings. The
    simulation's own [margins](glossary.md#margin) reach {final.margin.max():.3f}. {reading}
""")

# %% [markdown]
# ## So why is the top so hard to change?
#
# Because an intervention changes *rates*, and a ranking is made of *totals*. Within a group, every
# old node's expected degree is multiplied by the same factor. A minority node overtakes a majority
# node only if the ratio of the two groups' factors, which we call the **lift**, is larger than the
# lead that it has to make up. Here is the lift from one doubling, for three changes of behaviour
# with no quota.

# %%
swings = pd.DataFrame({"f": [0.2, 0.2, 0.1], "h₁": [0.8, 0.8, 0.9], "h₂": [0.5, 0.2, 0.1]})
factors = np.array([one_doubling(h1, f, h2, f) for f, h1, h2 in swings.to_numpy()])
swings["lift"] = factors[:, 0] / factors[:, 1]
table(swings, "lift", digits=1)

# %% tags=["prose"]
reversal = [[ne.Phase(2500, 0.9, 0.1), ne.Phase(2500, 0.1, 0.1)]]
top_100, top_10 = (ne.sweep(reversal, 400, k=top, rng=1)[["before", "after"]] for top in (100, 10))
doubt = max(margin(top_100).max(), margin(top_10).max())
leaders = veterans.groupby("group")["then"].max()
say(f"""
    Merely ending the preference lifts nobody: both groups then grow alike, and every lead is kept.
    Reversing it gives a lift of {swings.lift[1]:.1f}, and in the extreme case of Figure 1,
    {swings.lift[2]:.1f}. That is a lot near the cut-off, where leads are short. Over 400 such
    networks, the minority's share of the top 100 goes from {top_100.before.mean():.0%} to
    {top_100.after.mean():.0%}.

    Higher up, leads are longer. In Figure 1 the majority's largest hub had {leaders["majority"]}
    links at the change, and the minority's had {leaders["minority"]}. So the same lift takes the
    minority's share of the top 10 only from {top_10.before.mean():.0%} to
    {top_10.after.mean():.0%}. (No margin exceeds {100 * doubt:.1f} points.) And a new node has the
    same rate as the old nodes of its group, with none of their lead.
""")

# %% [markdown]
# ## A closed form (optional)
#
# The loop can be done exactly: the logarithm of an old node's factor is a sum of three logarithms,
# equation (5). Nothing later depends on this section, which uses partial fractions.
#
# In one small step, $\ln t$ rises by some amount, $c$ by the drift times that amount, and $\ln d$
# by $\beta$ times it. Dividing by the change in $c$ removes time. So as $c$ goes from $c_T$ to
# $c_N$,
#
# $$
# \begin{aligned}
# \ln\frac{N}{T} &= \int_{c_T}^{c_N} \frac{\mathrm{d}c}{\text{drift}}, \\
# \ln\frac{d(N)}{d(T)} &= \int_{c_T}^{c_N} \frac{\beta\,\mathrm{d}c}{\text{drift}} .
# \end{aligned} \tag{4}
# $$
#
# Multiply above and below by $Y_a Y_b$. The denominator becomes a cubic $P(c)$, and each numerator
# a polynomial $Q(c)$ of lower degree.

# %%
import sympy as sp

h, f, c = sp.symbols("h_2 f_2 c", real=True)
beta_a, beta_b = rates(c, h, f)  # our function works on symbols too
Y_a = h * c + (1 - h) * (2 - c)
drift = f + beta_a * c - c
P, Q_time, Q_minority = (sp.cancel(x * Y_a * (2 - Y_a)) for x in (drift, 1, beta_a))
assert [sp.degree(x, c) for x in (P, Q_time, Q_minority)] == [3, 2, 1]

# %% [markdown]
# Such a ratio splits into one fraction for each root $\xi$ of the cubic, namely $Q(\xi)/P'(\xi)$
# over $c - \xi$. Each fraction integrates to a logarithm.

# %%
root, c_T, c_N = sp.symbols("xi c_T c_N")
primitive = sp.integrate(1 / (c - root), c)
logarithm = sp.logcombine(primitive.subs(c, c_N) - primitive.subs(c, c_T), force=True)

# %% tags=["prose"]
total = r"\sum_\xi \frac{Q(\xi)}{P'(\xi)}" + sp.latex(logarithm, ln_notation=True)
equation(r"\int_{c_T}^{c_N} \frac{Q}{P}\,\mathrm{d}c", total, tag=5)

# %% [markdown]
# This result is ours. It adds no approximation to the [mean-field](glossary.md#mean-field)
# equations. (At $h_2 = 1/2$ there is only one root. If the rules do not change, $c$ stays put and
# there is nothing to integrate.) To use it, we find the $c_N$ at which the first integral is
# $\ln 2$, and put that into the second. For Figure 1, it must give what our loop gave.

# %%
tenth = {h: sp.Rational(1, 10), f: sp.Rational(1, 10)}
start, limit = ne.theory.fixed_point([0.9, 0.1], 0.1)


def integral(Q: sp.Expr) -> sp.Expr:
    weight, roots = (Q / P.diff(c)).subs(tenth), sp.nroots(P.subs(tenth))
    return sum(weight.subs(c, x) * logarithm.subs({root: x, c_T: start}) for x in roots)


end = sp.nsolve(integral(Q_time) - sp.log(2), (start, limit - 1e-6), solver="bisect")
assert np.isclose(float(sp.exp(integral(Q_minority).subs(c_N, end))), surged, rtol=0.005)

# %% [markdown]
# ## A shortcut (optional)
#
# [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023) estimate the old-node exponent without
# following $c$. Their result is a blend of the old exponent and a new one, equation (6).
#
# They take two steps. First they suppose that the groups' old nodes gain links on equal terms, and
# set $c = 1$ in equation (1). Then they mix that rate with the first phase's exponent,
# $\beta_{a,1}$. The weight $\alpha$ stands for the chance that a newcomer links to an old node. Old
# nodes are all of the network at time $T$, and half of it after a doubling, so they take the
# average, $\alpha = 3/4$.

# %%
alpha, first = sp.symbols(r"alpha \beta_{a\,1}")
published = alpha * first + (1 - alpha) * beta_a.subs(c, 1)

# %% tags=["prose"]
equation(r"\beta_a^{\text{old}}", published, tag=6)

# %% [markdown]
# The formula shows at a glance which interventions favour the old minority, and which cancel: it is
# unchanged if we replace $h_2$ by $1 - h_2$ and $f_2$ by $1 - f_2$ together. It is in the library
# as `ne.theory.published_old_node_exponents`, and [the page of claims](claims.ipynb) tests its
# numbers.
#
# ## What we learned
#
# - Unless a network grows many times over, its very top is mostly old nodes. An intervention must
#   work through them.
# - The attachment rule cannot see age. Old and new nodes of a group multiply their links at the
#   same rate, which depends on the past only through $c$.
# - In one doubling, a change of behaviour can lift one group against the other by anything from
#   nothing to more than threefold.
# - The very top is slow to change because the leads there are longer still.
#
# With the right growth rates in hand, we can [plan an intervention](planning.ipynb).
#
# ## Further reading
#
# - [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023) split the network into old and new
#   nodes in their figures 4 and 7, and derive equation (6) in their Methods.
# - [Barabási and Albert (1999)](bibliography.md#barabasi1999) explain why, under preferential
#   attachment, the oldest nodes become the hubs.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (derivation).** Use equation (1) to show that after a switch to neutral behaviour,
# $h_2 = 1/2$, old nodes of both groups have the exponent $1/2$, whatever the past and the quota.

# %% [markdown] tags=["solution"]
# Both $Y_a$ and $Y_b$ equal 1, so both rates are $f_2/2 + (1 - f_2)/2 = 1/2$ at every $c$. A
# doubling multiplies everyone's links by $\sqrt 2$, and the lift is 1.

# %% tags=["solution"]
half = sp.Rational(1, 2)
assert sp.simplify(beta_a.subs(h, half)) == sp.simplify(beta_b.subs(h, half)) == half
assert np.allclose(one_doubling(0.8, 0.2, 0.5, 0.7), 2**0.5, atol=0.001)

# %% [markdown] tags=["exercise"]
# **Exercise 2 (derivation).** Replace $h_2$ by $1 - h_2$ and $f_2$ by $1 - f_2$. What happens to
# the rates in equation (1), and to the drift? After $h_1 = 0.8$ and $f_1 = 0.2$, which does more
# for the old minority: $h_2 = f_2 = 0.2$, or $h_2 = f_2 = 0.8$?

# %% [markdown] tags=["solution"]
# The two terms of each rate swap places, so the rates are the same at any given $c$. But the drift
# changes by $1 - 2f_2$. Both interventions hand out links in the same way, and the larger quota
# brings in more minority newcomers, who compete with the old minority for them. So the old minority
# does better under the smaller quota. Only at $f_2 = 1/2$ is the symmetry exact for good.

# %% tags=["solution"]
mirror = {h: 1 - h, f: 1 - f}
changes = [sp.cancel(x.subs(mirror, simultaneous=True) - x) for x in (beta_a, beta_b, drift)]
assert changes == [0, 0, 1 - 2 * f]
assert one_doubling(0.8, 0.2, 0.2, 0.2)[0] > 1.05 * one_doubling(0.8, 0.2, 0.8, 0.8)[0]

# %% [markdown] tags=["exercise"]
# **Exercise 3 (coding).** Test the claim that age does not matter. Grow 2,500 + 2,500 nodes, with
# $f = 0.2$ throughout and $h$ falling from 0.8 to 0.2. From time 3,000 to the end, measure the
# exponent of old minority nodes, and of the minority nodes that arrived between 2,500 and 3,000.

# %% tags=["solution"]
gained = np.zeros((2, 2))  # old or new, by time
for run in range(200):
    net = ne.grow([ne.Phase(2500, 0.8, 0.2), ne.Phase(2500, 0.2, 0.2)], rng=run)
    for column, time in enumerate((3000, 5000)):
        degree = net.at(time).degree[:3000] * net.group[:3000]
        gained[:, column] += degree[:2500].sum(), degree[2500:].sum()
old, new = np.log(gained[:, 1] / gained[:, 0]) / np.log(5000 / 3000)
assert abs(old - new) < 0.03 and new > ne.theory.exponents(0.2, 0.2)[0] + 0.15

# %% tags=["solution", "prose"]
say(f"""
    The exponents are {old:.2f} for old nodes and {new:.2f} for new ones. Both are well above the
    {ne.theory.exponents(0.2, 0.2)[0]:.2f} of a network that always had the new rules. So new nodes
    feel the past too, through $c$.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 4 (interpretation).** Suppose that you fit one straight line, on logarithmic axes, to a
# node's growth from its arrival $t_0$ to the end $N = 2T$, through the two end points. Show that
# its slope is a blend of the first phase's exponent and $\beta^{\text{old}}$. For which $t_0$ does
# the first phase get the weight 3/4, as in equation (6)?

# %% [markdown] tags=["solution"]
# The logarithm of the degree rises by $\beta_{a,1} \ln(T/t_0)$ and then by
# $\beta^{\text{old}} \ln 2$. So the first phase has weight $\ln(T/t_0)/\ln(2T/t_0)$, which is 3/4
# for $t_0 = T/8$. Measured over its whole life, an early node seems to respond weakly, though it
# feels the new rules in full. An exponent means little until we say over which span it was
# measured.

# %% tags=["solution"]
t_0, T = sp.symbols("t_0 T", positive=True)
assert sp.simplify((sp.log(T / t_0) / sp.log(2 * T / t_0)).subs(t_0, T / 8)) == sp.Rational(3, 4)

# %% [markdown] tags=["exercise"]
# **Exercise 5 (coding).** In the example of Exercise 3, the old minority grows for a while faster
# than the long-run exponent of the new rules. By what factor does this surge multiply its degrees
# in the end? How much of that comes in the first doubling?

# %% tags=["solution"]
past, long_run = ne.Phase(2500, 0.8, 0.2), ne.theory.exponents(0.2, 0.2)[0]
surge = {}
for factor in (2, 2**15, 2**20):
    exponent = ne.theory.old_node_exponents([past, ne.Phase(2500 * (factor - 1), 0.2, 0.2)])[0]
    surge[factor] = factor ** (exponent - long_run)
assert 1 < surge[2] < surge[2**15] and abs(surge[2**20] - surge[2**15]) < 0.01

# %% tags=["solution", "prose"]
say(f"""
    The factor is {surge[2]:.2f} after one doubling, and levels off at {surge[2**20]:.2f}. The surge
    ends once $c$ has settled, but the links won in it go on attracting more. The network forgets
    its old value of $c$, and individual nodes never forget.
""")

# %% [markdown]
# # How much is enough?

# %% tags=["parameters"]
nodes: int = 2500  # size of the network today (100 to 100,000)
homophily: float = 0.9  # homophily so far (0 to 1)
minority: float = 0.1  # the minority's share of newcomers so far (0 to 1)
goal: float = 0.2  # share of the top that the minority should reach (0 to 1)
newcomers: int = 2500  # the deadline, as a number of newcomers (100 to 100,000)
quota: float = 0.9  # the quota whose timing we vary (0 to 1)
m: int = 2  # links that each newcomer makes (1 to 20)
k: int = 100  # size of the top, at most the number of nodes (1 to 100,000)
replicates: int = 100  # networks behind each average (10 to 10,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
import pandas as pd

from netequity.notebook import (
    Axis,
    band,
    error_bars,
    figure,
    level,
    line,
    listed,
    margin,
    percent,
    plot,
    points,
    say,
    table,
)

if k > nodes:
    raise ValueError(f"k must be a whole number from 1 to {nodes:,}, not {k:,}")
women_in_1000 = {
    "all authors": [85, 122, 150, 169, 194, 217, 235, 256],
    "the top 100": [30, 31, 40, 56, 50, 70, 98, 119],
}
history = pd.DataFrame(
    {"among": among, "year": 1985 + 5 * step, "women": women / 1000}
    for among, series in women_in_1000.items()
    for step, women in enumerate(series)
)

# %% tags=["hide-input"]
year, women = Axis("year", "Year", "d"), percent("women", "Women's share")
figure(
    1,
    plot(history, year, women, level(0.2), line(), points(), by="among", height=220),
    """Women among the economists who had written a working paper for the US National Bureau of
    Economic Research (NBER) by each year, and among the 100 with the most co-authors. The dotted
    line marks one fifth. The data are from [Davies (2022)](bibliography.md#davies2022).""",
    description="Two rising lines. Women pass a fifth of all authors, but not of the top.",
)

# %% [markdown]
# Women have been a fifth of these economists since before 2010, and the top is still far from that.
# Suppose that we want a fifth of the top, and have a deadline. So far we have chosen an
# intervention and watched what happened. Now we ask the opposite question. **What is the least
# intervention that works, and how long does it take?**
#
# You will forecast the top without simulation, run that forecast backwards to make plans, and check
# the plans. The model is that of [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023). The
# forecast and the plans are ours.
#
# ## A forecast of the top
#
# [The last chapter](old_and_new.ipynb) told us how the average node grows. But the top is made of
# the lucky, so we need the scatter too. For each group, we keep track of $n_d$, the expected number
# of its nodes with [degree](glossary.md#degree) $d$.
#
# Let $p_d$ be the chance that the next newcomer links to one given node of that degree. The rule of
# growth tells us $p_d$. Nodes enter the count $n_d$ by rising from $d - 1$ links, and they drop out
# of it by rising to $d + 1$. So its change in one step is
#
# $$
# \Delta n_d = p_{d-1}\,n_{d-1} - p_d\,n_d , \tag{1}
# $$
#
# and the newcomer itself is added at $d = m$. This book-keeping is called a
# [master equation](glossary.md#master-equation). At the deadline, we count down from the highest
# degree until we have $k$ nodes, and see how many are from the minority. `ne.theory.top_share` does
# all this in a few milliseconds. Here is its forecast for a network that is given a quota today.

# %%
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import nbinom

import netequity as ne
from netequity.notebook import checked_forecasts, needs_data, summarise

past, full = ne.Phase(nodes, homophily, minority), ne.Phase(newcomers, homophily, quota)
round(ne.theory.top_share([past, full], m=m, k=k), 3)

# %% [markdown]
# To see how good it is, we compare it with simulation on 125 interventions. The
# [homophily](glossary.md#homophily) before and after, $h_1$ and $h_2$, and the
# [quota](glossary.md#quota) $f_2$ each run from 0.1 to 0.9.

# %%
rng = np.random.default_rng(seed)
sampling = {"replicates": replicates, "m": m, "k": k, "rng": rng}
cases = {
    (h1, h2, f2): [ne.Phase(nodes, h1, minority), ne.Phase(newcomers, h2, f2)]
    for h1, h2, f2 in product([0.1, 0.3, 0.5, 0.7, 0.9], repeat=3)
}
accuracy = checked_forecasts(cases, ["h1", "h2", "f2"], **sampling)
accuracy["error"] = accuracy.forecast - accuracy.simulated

# %% tags=["hide-input"]
share = percent("simulated", f"Minority's share of the top {k:,}")
error, before = percent("error", "Forecast minus simulation"), Axis("h1", "Homophily before, h₁")
figure(
    2,
    plot(accuracy, share, error, level(0), error_bars(opacity=0.4), points(size=30), by=before),
    f"""The forecast's error, with the simulation's 95% intervals. It is
    {100 * accuracy.error.abs().mean():.1f} points on average, and
    {100 * accuracy.error.abs().max():.1f} at worst. Interventions with the same past continue the
    same networks, so their errors tend to share a sign.""",
    description="A scatter plot of 125 errors against the simulated share, around a line at zero.",
    data=accuracy,
    name="forecast_errors",
)

# %% [markdown]
# ## The least that works
#
# A quick, smooth forecast can be searched. `ne.plan` tries ever stronger interventions until one
# reaches the goal, and then narrows down the last step. It has to start from the weakest, because
# [more is not always better](interventions.ipynb).

# %%
task = {"past": past, "goal": goal, "newcomers": newcomers, "m": m, "k": k}
plans = {
    "quota": ne.plan.least_quota(**task),
    "quota at h = 0.5": ne.plan.least_quota(**task, homophily=0.5),
    "both change": ne.plan.least_change(**task),
    "majority changes": ne.plan.least_change(**task, who="majority"),
    "minority changes": ne.plan.least_change(**task, who="minority"),
}

# %% tags=["prose"]
levers = checked_forecasts({(name,): p.phases for name, p in plans.items()}, ["lever"], **sampling)
levers[["h, min.", "h, maj.", "quota"]] = [plan.phases[-1].rules for plan in plans.values()]
levers["reached"] = [plan.reached for plan in plans.values()]
table(levers, "least_interventions", show=False)
shown = levers[["lever", "quota", "h, min.", "h, maj."]].assign(share=levers.forecast)
table(shown, "levers", digits=2, formats={"quota": ".1%", "share": ".1%"})


# %% tags=["prose"]
def outcome(plan: ne.plan.Plan, lever: str, unchanged: float, setting: str) -> str:
    if plan.reached and plan.value == unchanged:
        return f"No {lever} is needed: the forecast is {plan.share:.1%} without one."
    if plan.reached:
        return f"The least {lever} that gets there is {setting}."
    if plan.value == unchanged:
        return f"No {lever} gets there, and none improves on the {plan.share:.1%} without one."
    best = "falls a hair short" if plan.goal - plan.share < 0.001 else f"gives {plan.share:.1%}"
    return f"No {lever} goes all the way. The best is {setting}, which {best}."


by_quota, by_behaviour = plans["quota"], plans["both change"]
new_h = by_behaviour.phases[-1].homophilies[0]
missed = "Where the share is below the goal, the row has the setting that comes closest."
say(f"""
    Each row gives a quota, the minority's and the majority's homophily, and the share that follows.
    The goal is {goal:.0%} of the top {k:,} within {newcomers:,} newcomers.
    {outcome(by_quota, "quota", minority, f"{by_quota.value:.1%}")}
    {outcome(by_behaviour, "change of behaviour", 0, f"$h_2 = {new_h:.2f}$")}
    {"" if levers.reached.all() else missed} Simulation differs from the table's shares by at most
    {100 * (levers.simulated - levers.forecast).abs().max():.1f} points, with
    [margins](glossary.md#margin) of up to {100 * levers.margin.max():.1f}.
""")

# %% [markdown]
# A plan is about the average, and you will live in just one network. To learn how often the plan in
# the first row succeeds, we need many more runs than an average does.

# %%
many = max(replicates, min(4000, 40_000_000 // (m * (nodes + newcomers))))
ends = plans["quota"].simulate(many, rng=rng).after

# %% tags=["prose"]
met = (ends >= goal - 1e-9).astype(float)
if met.all() or not met.any():
    success = f"{'All' if met.all() else 'None'} of them meet the goal."
else:
    success = f"**{met.mean():.0%}** meet the goal (± {100 * margin(met):.1f} points)."
advice = (
    "To be fairly sure of a goal, aim above it." if by_quota.reached and met.mean() < 0.9 else ""
)
say(f"""
    Of {many:,} networks, nine in ten end between {ends.quantile(0.05):.0%} and
    {ends.quantile(0.95):.0%}. {success} {advice}
""")

# %% [markdown]
# ### One group alone
#
# The table's last two rows ask one group to change while the other carries on. Here is the whole
# range.

# %% tags=["hide-input"]
cases = {
    (f2, who, h): [past, ne.Phase(newcomers, pair, f2)]
    for f2 in dict.fromkeys([minority, quota])
    for h in np.arange(1, 11) / 10
    for who, pair in [("both", h), ("majority", (homophily, h)), ("minority", (h, homophily))]
}
alone = checked_forecasts(cases, ["f2", "who", "h"], every=3, **sampling)

# %% tags=["hide-input"]
marks = line("forecast"), error_bars(), points()
new_homophily, intake = Axis("h", "New homophily of those who change"), Axis("f2", "Quota f₂ =")
figure(
    3,
    plot(alone, new_homophily, share, *marks, by=Axis("who", "Who changes"), panels=intake),
    """The share at the deadline when both groups change their behaviour, or just one does. Here and
    below, lines are forecasts, and points are simulations with 95% intervals.""",
    description="Panels without and with a quota, each with three curves against homophily.",
    data=alone,
    name="one_group_alone",
)

# %% [markdown]
# Whoever supplies the newcomers holds the lever. With the default parameters and no quota, the
# majority's change does nearly everything, and the minority can do almost nothing alone. Under the
# quota it is the minority's own behaviour that counts.
#
# ## Plan from the network that you have
#
# So far the past was a set of rules. For a real network, it is tempting to fit such rules and grow
# a look-alike. But that would have the real network's size and mixing, and *not its top*, which is
# just what a plan depends on. So give the planner the network itself. It starts equation (1) from
# the real degrees, and uses fitted rules only for those who are yet to come.
#
# We try this on the economists of figure 1, with a deadline by which their number has doubled.

# %%
nber = None
with needs_data():
    nber = ne.datasets.load("nber")
    real_quota = ne.plan.least_quota(nber, goal, newcomers=nber.n_nodes)
    real_change = ne.plan.least_change(nber, goal, newcomers=nber.n_nodes)
    as_it_is = ne.plan.least_quota(nber, 0, newcomers=nber.n_nodes)  # a goal that needs nothing
    look_alike = ne.theory.top_share(*ne.fit.imitate(nber))

# %% tags=["prose"]
if nber is not None:
    usual, changed = (plan.phases[-1].homophilies for plan in (as_it_is, real_change))
    say(f"""
    In 2021, women hold **{ne.top_share(nber.degree, nber.group):.0%}** of the top 100. A look-alike
    would give them **{look_alike:.0%}**. Women are {as_it_is.value:.0%} of the latest newcomers.
    The fitted homophily is {usual[0]:.2f} for women and {usual[1]:.2f} for men. If that goes on,
    the real degrees lead to {as_it_is.share:.0%}, against a goal of {goal:.0%}.
    {outcome(real_quota, "quota", as_it_is.value, f"{real_quota.value:.0%}")}
    {outcome(real_change, "change of behaviour", 0, f"a move to {listed(changed, '.2f')}")}
    """)

# %% [markdown]
# The starting point is real, but the future is still the model's. In it nobody retires, and
# newcomers seldom reach the top. [Turnover](turnover.ipynb) relaxes the first of these, and
# [a test on real networks](growth_in_data.ipynb) shows how much such limits matter.
#
# ## How long to a fair share?
#
# Return to the model network, and drop the deadline. When does the minority's share of the top
# first match its share of the network? Under a quota, that target keeps moving.

# %%
patience = 2_000_000 // m
options = [(0.1, minority), (0.3, minority), (homophily, quota), (0.1, quota)]
waits = [ne.plan.time_to_proportional(past, h, f, most=patience, m=m, k=k) for h, f in options]

# %% tags=["prose"]
waiting = pd.DataFrame(options, columns=["h₂", "quota"])
for row, plan in enumerate(waits):
    runs = plan.simulate(max(10, replicates // 5), rng=rng).after if plan.reached else None
    waiting.loc[row, "newcomers"] = float(f"{plan.value:.2g}") if plan.reached else np.nan
    waiting.loc[row, "share"] = plan.share if plan.reached else np.nan
    waiting.loc[row, "simulated"] = (
        None if runs is None else f"{runs.mean():.0%} ± {margin(runs):.0%}"
    )
formats = {"h₂": "g", "quota": ".0%", "newcomers": ",.0f", "share": ".0%"}
table(waiting, "time_to_proportional", formats=formats)


# %% tags=["prose"]
def wait(plan: ne.plan.Plan) -> str:
    if plan.reached:
        return f"takes about {float(f'{plan.value:.2g}'):,.0f} newcomers"
    return "does not get there"


if waits[0].reached and waits[0].value == 0:
    say("The minority has its proportional share already, so there is nothing to wait for.")
else:
    say(f"""
        Strong heterophily {wait(waits[0])}, and the quota alone {wait(waits[2])}. We look as far as
        {patience:,} newcomers. Long waits are rough: when the gap closes slowly, a small error in
        the share is a large one in time.
    """)

# %% [markdown]
# ## Timing
#
# ### Early or late
#
# Give an intervention a fixed length, one fifth of the network's final size, and slide it through
# the network's history. The old rules hold before and after it. Wherever we put it, a quota admits
# the same number of minority members.

# %% tags=["hide-input"]
final = nodes + newcomers
spell = final // 5
measures = {"quota": replace(full, n=spell), "heterophily, h = 0.1": ne.Phase(spell, 0.1, minority)}
cases = {
    (name, start): [replace(past, n=start), phase, replace(past, n=final - spell - start)]
    for name, phase in measures.items()
    for start in np.geomspace(max(m + 1, final // 100), final - spell, 19).round().astype(int)
}
timing = checked_forecasts(cases, ["measure", "start"], every=3, **sampling)
untouched = ne.theory.top_share(replace(past, n=final), m, k)

# %% tags=["hide-input"]
start = Axis("start", "Start of the intervention, T", log=True)
figure(
    4,
    plot(timing, start, share, level(untouched), *marks, by="measure"),
    f"""The share of the top at {final:,} nodes, after an intervention that lasted for {spell:,}
    newcomers. The dotted line is the share with no intervention.""",
    description="Two curves of the final top share against the start of the intervention.",
    data=timing,
    name="early_or_late",
)

# %% tags=["prose"]
earliest, latest = timing[timing.measure == "quota"].iloc[[0, -1]].itertuples()
say(f"""
    Begun at node {earliest.start:,}, a quota of {quota:.0%} leaves the minority with
    **{earliest.forecast:.0%}** of the top. Begun at node {latest.start:,}, it leaves it with
    **{latest.forecast:.0%}**. While it lasts, the network grows by a factor of
    {1 + spell / earliest.start:.1f} in the first case, and {1 + spell / latest.start:.2f} in the
    second. Degrees grow as a power of that factor, so it measures how long the new rules can act.
""")

# %% [markdown]
# Earlier is not always better. With the default parameters, heterophily does most when it starts at
# a few hundred nodes. It brings in nobody, and begun sooner it heaps its links on too few minority
# members to fill many places.
#
# ### Sudden, gradual or expiring
#
# We cannot go back in time, but we can choose a schedule. A *sudden* quota applies in full from
# today. A *gradual* one moves evenly to its full size at the deadline. An *expiring* one applies in
# full for the first half of the time, and a *delayed* one for the second half. These last three
# admit the same number of minority members.

# %%
half = newcomers // 2
schedules = {
    "sudden": [full],
    "gradual": ne.plan.gradual(past, full, steps=16),
    "expiring": [replace(full, n=half), replace(past, n=newcomers - half)],
    "delayed": [replace(past, n=newcomers - half), replace(full, n=half)],
}


# %% tags=["hide-input"]
def until(phases: list[ne.Phase], n: int) -> list[ne.Phase]:
    sizes = np.diff(np.cumsum([0] + [phase.n for phase in phases]).clip(max=n))
    return [replace(phase, n=size) for phase, size in zip(phases, sizes, strict=True)]


cases = {
    (name, nodes + n): [past, *until(phases, n)]
    for name, phases in schedules.items()
    for n in np.arange(17) * newcomers // 16
}
paths = checked_forecasts(cases, ["schedule", "time"], every=4, **sampling)
last = paths[paths.time == final].set_index("schedule").forecast

# %% tags=["hide-input"]
figure(
    5,
    plot(paths, Axis("time", "Time, t"), share, *marks, by="schedule"),
    f"""The share of the top over time, under four schedules for a quota of {quota:.0%}. At the
    deadline it is {listed(f"{value:.0%} ({name})" for name, value in last.items())}.""",
    description="Four curves of the top share against time, one for each schedule.",
    data=paths,
    name="schedules",
)

# %% [markdown]
# With the default parameters, the expiring quota is the best of those three, because its places
# come earliest. But its gain starts to wear away as soon as the old rules return. Exercise 3
# follows it further.
#
# ## Or change the past
#
# Where new growth cannot undo the past, the paper suggests that the existing network may have to
# change. How much rewiring would equal a quota? `ne.plan.rewire` takes a random fraction of the
# links that majority nodes have received, and moves each to a minority node chosen in proportion to
# degree. We rewire once, today, and then let the network grow under its old rules.


# %%
def after_rewiring(fraction: float) -> tuple[float, float, float]:
    """In one network: the fraction, the part of all links that moved, and the final share."""
    rewired = ne.plan.rewire(ne.grow(past, m=m, rng=rng), fraction, rng=rng)
    net = ne.grow(replace(past, n=newcomers), m=m, start=rewired, rng=rng)
    moved = rewired.summary["links moved"] / rewired.n_edges
    return fraction, moved, ne.top_share(net.degree, net.group, k)


rows = map(after_rewiring, np.repeat([0, 0.05, 0.1, 0.15, 0.25, 0.5], replicates))
runs = pd.DataFrame(rows, columns=["fraction", "moved", "simulated"])
rewiring = summarise(runs, "fraction", "simulated", "moved")
with_quota, without = (
    ne.theory.top_share([past, later], m, k) for later in (full, replace(past, n=newcomers))
)

# %% tags=["hide-input"]
moved = percent("moved", "Links moved, as a share of all links today")
figure(
    6,
    plot(rewiring, moved, share, level(with_quota), band(), line(), points(), height=220),
    f"""The simulated share at the deadline after rewiring, with its 95% interval. The dotted line
    is the forecast for a quota of {quota:.0%}, without rewiring.""",
    description="A curve of the top share against the share of links moved, and a level line.",
    data=rewiring,
    name="rewiring",
)

# %% tags=["prose"]
gain = 100 * (with_quota - without)
if gain <= -0.5:
    say(f"""
        Here the quota **costs the minority {-gain:.1f} points**, from {without:.1%} to
        {with_quota:.1%}. Doing nothing serves it better, so rewiring has no gain to match.
    """)
elif gain < 0.5 or with_quota <= rewiring.simulated[0]:
    say("Here the quota changes the share too little for any rewiring to be needed to match it.")
elif not rewiring.moved.any():
    say("Here no link can be moved, so rewiring cannot match the quota.")
elif with_quota > rewiring.simulated.max():
    say("Here even moving half of the links that the majority received does not match the quota.")
else:
    needed = np.interp(with_quota, rewiring.simulated.cummax(), rewiring.moved)
    say(f"""
        The quota gains {gain:.1f} points, by changing the group of
        {abs(quota - minority) * newcomers:,.0f} newcomers. The lines cross where about
        **{needed:.0%} of the links** are moved. The two are equal only by this one measure.
    """)

# %% [markdown]
# A quota also changes who is in the network, and rewiring takes links from people who have them.
# The model cannot say which is [the right thing to do](ethics.md).
#
# ## The ban on repeats (optional)
#
# **The result:** a forecast must allow for the rule that a newcomer cannot link to the same node
# twice. Ignoring it costs several points where a few [hubs](glossary.md#hub) are very large. The
# rest of this section shows why, and nothing later depends on it.
#
# Without the ban, each of a node's first $m$ links founds a family, in which every link attracts
# more at the same rate. The node's final degree is then like the number of tosses that a biased
# coin needs for $m$ heads, which is the *negative binomial* distribution. The chance of heads is
# one over the factor by which the node is expected to grow. Adding over all arrival times gives the
# number of each group's nodes above any degree.


# %%
def first_forecast(h: float, f: np.ndarray, m: int, k: int = 100) -> float:
    """The minority's share of the top, if the chance of a minority newcomer is f[t] at step t."""
    c, rates = ne.theory.fixed_point(h, f[0]), []
    for t, f_t in enumerate(f, start=1):
        per_a = f_t / (h * c + (1 - h) * (2 - c))
        per_b = (1 - f_t) / ((1 - h) * c + h * (2 - c))
        beta_a, beta_b = h * per_a + (1 - h) * per_b, (1 - h) * per_a + h * per_b
        c += (f_t + c * beta_a - c) / t
        rates.append((beta_a / t, beta_b / t))
    so_far = np.cumsum(rates, axis=0)
    heads_a, heads_b = np.exp(so_far - so_far[-1]).T
    gains = np.arange(30)[::-1, None]  # links gained since arrival, from many down to none
    above_a, above_b = nbinom.sf(gains, m, heads_a) @ f, nbinom.sf(gains, m, heads_b) @ (1 - f)
    return np.interp(k, above_a + above_b, above_a) / k


# %% [markdown]
# Try it on a hard case: $h = 0.1$ throughout, with 2,500 nodes at $f = 0.1$ and 2,500 more at
# $f = 0.9$. If the ban is to blame for an error, that error should go at $m = 1$, where nobody can
# repeat a link.

# %% tags=["prose"]
hard, rows = [ne.Phase(2500, 0.1, 0.1), ne.Phase(2500, 0.1, 0.9)], []
for links in (1, 2):
    truth = ne.sweep([hard], 400, m=links, rng=rng).after
    first = first_forecast(0.1, np.repeat([0.1, 0.9], 2500), links)
    simulated = f"{truth.mean():.1%} ± {margin(truth):.1%}"
    rows.append((links, simulated, first, ne.theory.top_share(hard, links)))
diagnosis = pd.DataFrame(rows, columns=["m", "simulated", "no ban", "with ban"])
table(diagnosis, "diagnosis", formats={"no ban": ".1%", "with ban": ".1%"})

# %% [markdown]
# Most of it does. Under heterophily, the first few minority nodes become enormous hubs, and
# newcomers often draw one of them twice. The second link then goes elsewhere, mostly to a smaller
# minority node. The hub stays in the top without it, and the smaller node may get there.
#
# Suppose that a single draw picks a node with probability $\phi$. Its chance of a link is not
# $m\phi$, but the chance of being picked at least once in $m$ draws. The links that hubs lose are
# drawn again, which raises everyone's $\phi$ by a common factor $x$:
#
# $$
# p = 1 - (1 - x\phi)^m . \tag{2}
# $$
#
# Nothing here is fitted. The chances must add up to $m$ over all nodes, and that fixes $x$ at every
# step. This is the $p$ that the library puts into equation (1). What remains is luck: a top of just
# a few places turns on the very first nodes, so that is where to trust the forecast least.
#
# ## What we learned
#
# - A master equation forecasts the top without simulation. Searching it gives the least quota or
#   change of behaviour for a goal, or shows that the goal is out of reach.
# - Single networks scatter around a plan, and one that just meets its goal on average often fails.
# - Plan from a network's own degrees. A look-alike can have quite another top.
# - The group that supplies most newcomers is the one whose behaviour matters.
# - Networks keep time by the factor by which they grow, so new rules act faster on a small one.
#
# Next we [let people leave](turnover.ipynb).
#
# ## Further reading
#
# [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023) compare early and late interventions, and
# [the claims page](claims.ipynb) tests what they found.
# [Moore et al. (2006)](bibliography.md#moore2006) solve related models of growth exactly.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (coding).** A network has 2,500 nodes, with $h = 0.9$ and $f = 0.1$. Find the least
# quota that gives the minority 20% of the top 100 within 1,250, 2,500, 5,000 and 10,000 newcomers.

# %% tags=["solution"]
today = ne.Phase(2500, 0.9, 0.1)
answers = [ne.plan.least_quota(today, 0.2, deadline) for deadline in (1250, 2500, 5000, 10_000)]
assert not answers[0].reached and answers[1].value > answers[2].value > answers[3].value

# %% tags=["solution", "prose"]
say(f"""
    The first deadline cannot be met: a quota of 100% gives {answers[0].share:.0%}. The others need
    quotas of {answers[1].value:.0%}, {answers[2].value:.0%} and {answers[3].value:.0%}. Time and
    strength can be traded, up to a point.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 2 (interpretation).** In that network, everyone becomes blind to groups, $h_2 = 0.5$,
# with no quota. Every newcomer is now treated fairly. Does the minority get its 10% of the top 100
# by the time there are a million nodes?

# %% [markdown] tags=["solution"]
# No. Both groups now have the same exponent, so all expected degrees grow by the same factor, and
# the old order stays. Equal treatment stops the gap from widening, and does little to close it.

# %% tags=["solution"]
blind = ne.plan.time_to_proportional(today, 0.5, 0.1, most=10**6)
assert not blind.reached and blind.share < 0.04

# %% [markdown] tags=["exercise"]
# **Exercise 3 (coding).** That network has a 90% quota for 1,250 newcomers, and then returns to its
# old rules for good. Forecast the share of the top 100 when the quota ends, and after 10,000 and a
# million further newcomers. Explain the result.

# %% tags=["solution"]
lapsed = [[today, ne.Phase(1250, 0.9, 0.9), replace(today, n=n)] for n in (0, 10_000, 10**6)]
at_end, later, much_later = map(ne.theory.top_share, lapsed)
assert at_end > later > much_later

# %% tags=["solution", "prose"]
beta_a, beta_b = ne.theory.exponents(0.9, 0.1)
say(f"""
    The share is {at_end:.1%}, then {later:.1%}, then {much_later:.1%}. The quota multiplied the
    old minority's degrees once. But the old rules bring back the old exponents, {beta_a:.2f}
    against {beta_b:.2f}, and a gap in exponents wears down any fixed factor in the end.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 4 (coding).** Plan for that network to reach 20% within 5,000 newcomers in nine cases
# out of ten, and not just on average. Raise the goal you give to `least_quota` until simulation
# says that you are safe.

# %% tags=["solution"]
for aim in np.arange(22, 36) / 100:
    plan = ne.plan.least_quota(today, aim, 5000)
    if (plan.simulate(400, rng=1).after >= 0.2).mean() >= 0.9:
        break
assert plan.reached and 0.22 < aim < 0.3

# %% tags=["solution", "prose"]
say(f"""
    We must aim at about {aim:.0%}. That raises the quota from {answers[2].value:.0%} to
    {plan.value:.0%}.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 5 (derivation, optional).** A newcomer draws two different nodes. A single draw would
# pick a hub with probability $\phi = 0.3$, and the rest of the weight is spread over very many
# small nodes. Find the hub's chance of a link. By what factor does a small node's chance exceed
# $m\phi$?

# %% [markdown] tags=["solution"]
# The hub is missed only if both draws miss it, so its chance is $1 - 0.7^2 = 0.51$, not 0.6. The
# small nodes share the other 1.49 links, where the naive count gave them 1.4. Each gains a factor
# of 1.064.

# %% tags=["solution"]
weights, draws = np.r_[0.3, np.full(200, 0.7 / 200)], np.random.default_rng(1)
hits = np.mean([0 in draws.choice(201, 2, replace=False, p=weights) for _ in range(5000)])
assert abs(hits - 0.51) < 0.025 and round((2 - 0.51) / 1.4, 3) == 1.064

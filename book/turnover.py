# %% [markdown]
# # When people leave

# %% tags=["parameters"]
nodes: int = 2500  # size of the network today (100 to 100,000)
homophily: float = 0.9  # homophily so far (0 to 1)
minority: float = 0.1  # the minority's share of newcomers so far (0 to 1)
quota: float = 0.9  # its share of newcomers under the quota (0 to 1)
newcomers: int = 2500  # the deadline, as a number of newcomers (100 to 100,000)
majority_leaving: float = 0.3  # the majority's chance of leaving in the leaky pipeline (0 to 1)
minority_leaving: float = 0.6  # the minority's chance of leaving in it (0 to 1)
m: int = 2  # links that each newcomer makes (1 to 20)
k: int = 100  # size of the top, at most the number of nodes (1 to 100,000)
large: int = 50_000  # size of the networks that test the exponents (2,000 to 1,000,000)
replicates: int = 100  # networks behind each average (10 to 10,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
import pandas as pd

from netequity.notebook import (
    Axis,
    Control,
    error_bars,
    figure,
    level,
    line,
    margin,
    percent,
    plot,
    points,
    summarise,
    table,
)

if k > nodes:
    raise ValueError(f"k must be a whole number from 1 to {nodes:,}, not {k:,}")
still_seated = {
    "all directors": [100, 78, 66, 56, 48, 39, 33, 30, 26, 23],
    "best connected": [100, 71, 64, 48, 38, 35, 35, 36, 31, 30],
}
boards = pd.DataFrame(
    {"who": who, "year": year, "seated": in_100 / 100}
    for who, series in still_seated.items()
    for year, in_100 in enumerate(series, 2002)
)

# %% tags=["hide-input"]
year, seated = Axis("year", "Year", "d"), percent("seated", "On a board in that year")
figure(
    1,
    plot(boards, year, seated, line(), points(), by="who", height=220),
    """What became of the 1,029 people who shared the boards of Norway's public companies in 2002,
    and of the 100 best connected among them. The data are from
    [Seierstad and Opsahl (2011)](bibliography.md#seierstad2011).""",
    description="Two lines that fall together from 100% in 2002 to about a quarter in 2011.",
)

# %% [markdown]
# Norway required 40% of women on these boards by 2008. By then two thirds of the directors of 2002
# had gone, and the best connected had gone with the rest. The quota did not just add women to an
# old network. It filled the seats that others had left.
#
# In our model nobody has ever left. **What does a [quota](glossary.md#quota) do when people also
# leave?** You will add [turnover](glossary.md#turnover) to the model, derive what it does to each
# group's growth, and find out which of our conclusions survive it. This goes beyond the paper of
# [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023), and the results are ours.
#
# ## A rule for leaving
#
# After each arrival, we pick one of those present at random. That person leaves with probability
# $\ell$, or $\ell_a$ in the minority and $\ell_b$ in the majority if the groups differ. At
# $\ell = 0$ we have the old model, and at $\ell = 1$ every newcomer replaces someone.
#
# Those who have left get no more links and are not ranked. Their partners keep the
# [degree](glossary.md#degree), as an author keeps the credit for a retired co-author.

# %%
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import sympy as sp
from scipy.optimize import brentq

import netequity as ne
from netequity.notebook import checked_forecasts, equation, say

net = ne.grow(ne.Phase(1000, homophily=0.8, minority=0.2, leaving=0.5), rng=seed)
say(f"Of {net.n_nodes:,} arrivals, {net.present.sum()} are still present.")

# %% [markdown]
# ## The exponents with turnover
#
# We follow the [mean-field](glossary.md#mean-field) argument of
# [the chapter on exponents](exponents.ipynb), in four steps. Time $t$ still counts arrivals.
#
# ### Who is present
#
# Suppose that a steady fraction $\kappa$ of all arrivals is still present, which makes $\kappa t$
# people. In one step, a given minority member is picked with chance $1/(\kappa t)$, and then leaves
# with chance $\ell_a$. So its risk is $\mu_a/t$, where $\mu_a = \ell_a/\kappa$ is the group's
# *leaving rate*.
#
# Say that $x\,t$ minority members are present. That number rises by $x$ in each step. It gains $f$
# by arrival and loses $x\,t \cdot \mu_a/t$ by leaving, so $x = f - \mu_a x$. We solve for $x$.

# %% tags=["derivation"]
f, ell, mu, kappa, x = sp.symbols("f ell mu kappa x", positive=True)
(present,) = sp.solve(sp.Eq(x, f - mu * x), x)
equation("x", present.subs(mu, sp.Symbol("mu_a")), tag=1)

# %% [markdown]
# The same holds for the majority, and the two groups must add up to $\kappa$. That fixes $\kappa$.
# If they leave alike, the answer is the one that you would guess.

# %% tags=["derivation"]
both = (present + present.subs(f, 1 - f)).subs(mu, ell / kappa)
(remaining,) = sp.solve(sp.Eq(kappa, both), kappa)
equation(kappa, remaining)

# %% [markdown]
# ### Who stays
#
# The next two steps are the same for both groups, so we drop the subscript. A risk of $\mu/t$ in
# each step takes that fraction off a person's chance of still being there. So the logarithm of the
# chance falls by $\mu/t$. We add up these falls from the time of arrival, $t_0$, and undo the
# logarithm.

# %% tags=["derivation"]
t, t_0 = sp.symbols("t t_0", positive=True)
stays = sp.simplify(sp.exp(-sp.integrate(mu / x, (x, t_0, t))))
equation(r"\Pr(\text{still present})", stays, tag=2)

# %% [markdown]
# ### How fast they gain links
#
# Write $c_a m t$ and $c_b m t$ for the total degrees of each group's members *who are present*.
# Newcomers choose among them by the usual rule, with [homophily](glossary.md#homophily) $h$. So a
# node with $d$ links still gains $\beta d/t$ in a step, and has $d = m\,(t/t_0)^\beta$ if it stays.
# The minority's [growth exponent](glossary.md#growth-exponent) has one term for each kind of
# newcomer:
#
# $$
# \begin{aligned}
# \beta_a = {} & \frac{f\,h}{h\,c_a + (1-h)\,c_b} \\
#   & + \frac{(1-f)(1-h)}{(1-h)\,c_a + h\,c_b}.
# \end{aligned} \tag{3}
# $$
#
# What is new is that a total can also fall. In each step, the minority's total rises by $c_a m$.
# Its newcomers bring $f m$ link ends, its members receive $\beta_a c_a m$, and those who leave take
# $\mu_a c_a m$ with them. We divide by $m$, and solve that balance.

# %% tags=["derivation"]
h, c_a, c_b, beta = sp.symbols("h c_a c_b beta", positive=True)
(settled,) = sp.solve(sp.Eq(c_a, f + beta * c_a - mu * c_a), c_a)
equation(c_a, settled.subs({beta: sp.Symbol("beta_a"), mu: sp.Symbol("mu_a")}), tag=4)

# %% [markdown]
# Equations (3) and (4), with their twins for the majority, fix both exponents, and
# `ne.theory.exponents` solves them. If the groups leave alike, we can guess the solution. Only
# $1 - \ell$ of the people remain, so try shrinking both of the old totals by that factor. Equation
# (3) then gives a new exponent. The guess is right if equation (4) shrinks by the same factor.

# %% tags=["derivation"]
beta_a = f * h / (h * c_a + (1 - h) * c_b) + (1 - f) * (1 - h) / ((1 - h) * c_a + h * c_b)
shrunk = beta_a.subs({c_a: remaining * c_a, c_b: remaining * c_b})
ratio = sp.cancel(beta_a / shrunk)
alike = {beta: beta / ratio, mu: ell / remaining}
assert sp.cancel(settled.subs(alike) / settled.subs(mu, 0)) == remaining
equation(r"\frac{\beta \text{ without leaving}}{\beta \text{ with leaving}}", ratio, tag=5)

# %% [markdown]
# So those who stay grow *faster*. The same supply of links is shared among fewer people.
#
# ### The tail
#
# Does faster growth mean more [hubs](glossary.md#hub)? A node has at least $d$ links if it arrived
# before the time $t_0 = t\,(m/d)^{1/\beta}$, and is still there. We add up equation (2) over those
# early arrivals, and divide by the same sum over all arrivals. That gives $F_d$, the fraction of
# the group's present members who have at least $d$ links.

# %% tags=["derivation"]
d, links = sp.symbols("d m", positive=True)
arrived_by = sp.integrate(stays.subs(t_0, x), (x, 0, t_0))
early = arrived_by.subs(t_0, t * (links / d) ** (1 / beta))
tail = sp.simplify(early / arrived_by.subs(t_0, t))
equation("F_d", tail)

# %% [markdown]
# This is a [power law](glossary.md#power-law). Its degree exponent $\gamma$ is defined by
# $F_d \propto d^{\,1-\gamma}$, so it is 1 minus the slope of $\ln F_d$ against $\ln d$.

# %% tags=["derivation"]
slope = sp.factor(d * sp.diff(tail, d) / tail)
gamma = 1 - slope
equation(r"\gamma", gamma, tag=6)

# %% [markdown]
# Growth makes hubs, and leaving removes them. Put in the values for groups that leave alike, and
# the two effects cancel exactly.

# %% tags=["derivation"]
equation(r"\gamma", sp.expand(sp.cancel(gamma.subs(alike))))

# %% [markdown]
# Here $\beta$ is the old exponent, and so this is the old $\gamma$. **Equal turnover changes who
# the hubs are, but not how many each group has for its size.** It does not cure the inequality that
# homophily creates.
#
# ### Against simulation
#
# We test both results at $h = 0.8$, $f = 0.2$ and $m = 2$. To measure $\beta$, we take a group's
# nodes that were there halfway and stayed to the end. Time has doubled since, so their total degree
# should have grown by the factor $2^\beta$.


# %%
def measured_beta(net: ne.Network, group: int) -> float:
    then = net.at(net.n_nodes // 2)
    stayed = np.flatnonzero((then.group == group) & net.present[: then.n_nodes])
    return np.log2(net.degree[stayed].sum() / then.degree[stayed].sum())


# %% tags=["hide-input"]
rng, groups = np.random.default_rng(seed), {"minority": 1, "majority": 0}
rows, exact = [], []
for (who, part), chance in product([("ℓ", 1), ("ℓ/2", 0.5)], np.arange(13) / 20):
    phase = ne.Phase(large, 0.8, 0.2, leaving=(chance, part * chance))
    exact += [(who, chance, *pair) for pair in zip(groups, ne.theory.exponents(phase), strict=True)]
    for _ in range(max(3, replicates // 20) if chance in (0, 0.2, 0.4, 0.6) else 0):
        net = ne.grow(phase, m=2, rng=rng)
        rows += [(who, chance, name, measured_beta(net, code)) for name, code in groups.items()]
setting = ["majority", "leaving", "group"]
found = summarise(pd.DataFrame(rows, columns=[*setting, "beta"]), setting, "beta")
exponents = pd.DataFrame(exact, columns=[*setting, "theory"]).merge(found, how="left")

# %% tags=["hide-input"]
across, up = Axis("leaving", "Minority's chance of leaving, ℓ"), Axis("beta", "Growth exponent, β")
marks, panels = (line("theory"), error_bars(), points()), Axis("majority", "Majority's chance:")
figure(
    2,
    plot(exponents, across, up, *marks, by="group", panels=panels, height=200),
    f"""The more people leave, the faster the others grow. Here and below, lines are theory, and
    points are simulations with 95% intervals. With {large:,} arrivals, the largest gap between
    them is {(exponents.beta - exponents.theory).abs().max():.3f}.""",
    description="Two panels of growth exponents that rise with leaving, with points on the lines.",
    data=exponents,
    name="exponents",
)

# %% [markdown]
# For the tail we count whole links, as we did [without turnover](exponents.ipynb). That turns the
# power law into the rule $F_{d+1} = F_d\, d/(d + \gamma - 1)$, from $F_m = 1$. To measure $\gamma$,
# we find the value under which a group's degrees are most likely.


# %%
def at_least(degree: np.ndarray) -> np.ndarray:
    """F for d = 2, 3, 4 and so on."""
    return np.bincount(degree, minlength=201)[::-1].cumsum()[::-1][2:] / len(degree)


def measured_gamma(F: np.ndarray) -> float:
    d = np.arange(2, 2 + len(F))
    # The likelihood is greatest where its slope, which is this difference, is zero.
    return brentq(lambda gamma: 1 / (gamma - 1) - np.sum(F / (d + gamma - 1)), 1.01, 1000)


# %% tags=["hide-input"]
shown, parts, rows = np.array([2, 3, 5, 10, 20, 50]), [], []
for who, chances in {"nobody": 0, "both alike": 0.5, "minority more": (0.5, 0.25)}.items():
    phase, seen = ne.Phase(large, 0.8, 0.2, leaving=chances), {name: [] for name in groups}
    for net in (ne.grow(phase, m=2, rng=rng) for _ in range(replicates)):
        for name, code in groups.items():
            seen[name].append(at_least(net.degree[net.present & (net.group == code)]))
    for name, exponent in zip(groups, ne.theory.tail_exponents(phase), strict=True):
        fitted = [measured_gamma(F) for F in seen[name]]
        rows.append((who, name, exponent, np.mean(fitted), margin(fitted)))
        runs, lower = np.array([F[shown - 2] for F in seen[name]]), np.arange(2, shown[-1])
        theory = np.cumprod([1, *lower / (lower + exponent - 1)])[shown - 2]
        columns = {"d": shown, "theory": theory, "F": runs.mean(axis=0), "margin": margin(runs)}
        parts.append(pd.DataFrame(columns).assign(who=who, group=name))
tails = pd.concat(parts)
gammas = pd.DataFrame(rows, columns=["who leaves", "group", "theory", "simulated", "±"])

# %% tags=["hide-input"]
across, up = Axis("d", "Degree, d", log=True), Axis("F", "Fraction with d or more", log=True)
figure(
    3,
    plot(tails, across, up, *marks, by="group", panels=Axis("who", "Leaving:"), width=170),
    """The tails among those present. When both groups leave with $\\ell = 0.5$, the picture is the
    same as when nobody does. When the majority's chance is only 0.25, the gap widens.""",
    description="Three panels of falling lines on logarithmic axes. The first two are alike.",
    data=tails,
    name="tails",
)

# %% tags=["prose"]
table(gammas, "degree_exponents")
say(f"""
    These are the degree exponents. The largest gap between theory and simulation is
    {(gammas.theory - gammas.simulated).abs().max():.3f}, and in $F_d$ itself it is
    {(tails.theory - tails.F).abs().max():.4f}.
""")

# %% [markdown]
# ## A quota that replaces people
#
# So much for the long run. Someone who brings in a quota has a deadline. We grow a network in which
# nobody has left so far, and then start both the quota and the turnover. The lines now come from
# [the forecast of the top](planning.ipynb), which allows for leaving by thinning out its counts.

# %%
past = ne.Phase(nodes, homophily, minority)
sampling = {"replicates": replicates, "m": m, "k": k, "rng": seed}
cases = {
    (policy, chance): [past, ne.Phase(newcomers, homophily, intake, leaving=chance)]
    for policy, intake in [("quota", quota), ("no quota", minority)]
    for chance in np.arange(9) / 8
}
replacing = checked_forecasts(cases, ["policy", "leaving"], every=4, **sampling)

# %% tags=["hide-input"]
share = percent("simulated", f"Minority's share of the top {k:,}")
leaving_axis = Axis("leaving", "Chance of leaving, ℓ")
marks = line("forecast"), error_bars(), points()
figure(
    4,
    plot(replacing, leaving_axis, share, *marks, by="policy", height=220),
    f"""The share at the deadline, after {newcomers:,} newcomers, with a quota of {quota:.0%} and
    with the old [intake](glossary.md#intake) of {minority:.0%}.""",
    description="Two curves of the top share against the chance of leaving.",
    data=replacing,
    name="replacing",
)

# %% tags=["prose"]
forecast = replacing.pivot(index="leaving", columns="policy", values="forecast")
adding, swapping = (100 * (forecast["quota"] - forecast["no quota"]))[[0, 1]]
if max(abs(adding), abs(swapping)) < 1:
    verdict = "So here the quota hardly moves the top, with or without turnover."
elif adding * swapping < 0 or abs(adding) < 0.5:
    verdict = "So here turnover decides whether the quota helps."
else:
    effect = "good" if adding > 0 else "harm"
    verdict = (
        f"So a quota that replaces people does **{swapping / adding:.1f} times** the {effect}."
    )
say(f"""
    If nobody leaves, the quota changes the minority's share by {adding:+z.1f} points. If every
    newcomer replaces someone, it changes it by {swapping:+z.1f} points. {verdict}
""")

# %% [markdown]
# Turnover works in two ways. The newcomers' links are shared among fewer people, so the new rules
# act faster. And old hubs go, which frees places at the top. Exercise 3 separates the two.
#
# ## Does the reversal survive?
#
# We found in [the chapter on interventions](interventions.ipynb) that heterophily serves the
# minority better if the quota is below one half, and homophily if it is above. We test that when
# everyone is replaced. We also add [renewal](glossary.md#renewal): for each arrival, someone who is
# already present makes one more link, by the usual rule.

# %%
worlds = {
    "nobody leaves": {},
    "replacement": {"leaving": 1},
    "replacement and renewal": {"leaving": 1, "renewal": 1},
}
cases = {
    (world, h2, f2): [past, ne.Phase(newcomers, h2, f2, **rules)]
    for world, rules in worlds.items()
    for h2, f2 in product([0.1, 0.9], np.arange(11) / 10)
}
reversal = checked_forecasts(cases, ["world", "h2", "f2"], every=5, **sampling)

# %% tags=["hide-input"]
quota_axis, behaviour = (
    percent("f2", "Quota, f₂", ticks=[0, 0.5, 1]),
    Axis("h2", "New homophily, h₂"),
)
half = level(0.5, along="x")
figure(
    5,
    plot(reversal, quota_axis, share, half, *marks, by=behaviour, panels="world", width=180),
    """The share at the deadline under heterophily and under homophily. Look at where the two lines
    cross. The dotted line marks a quota of one half.""",
    description="Three panels, each with two curves of the top share against the quota.",
    data=reversal,
    name="reversal",
)

# %% tags=["prose"]
lead = reversal.pivot(index=["world", "f2"], columns="h2", values="forecast").diff(axis=1)[0.9]


def crossing(world: str) -> str:
    gap = lead[world].round(4)
    if gap.abs().max() < 0.005:
        return "the two behaviours hardly differ"
    if gap.min() > 0 or gap.max() < 0:
        return f"{'homophily' if gap.min() > 0 else 'heterophily'} does better at every quota"
    if gap.iloc[0] > 0 or gap.iloc[-1] < 0 or (np.diff(gap > 0).sum() > 1):
        return "there is no single quota above which homophily does better"
    return f"homophily does better above a quota of **{np.interp(0, gap.cummax(), gap.index):.0%}**"


say(f"""
    When nobody leaves, {crossing("nobody leaves")}. With replacement, {crossing("replacement")}.
    With renewal as well, {crossing("replacement and renewal")}.
""")

# %% [markdown]
# Leaving cannot part the two lines at one half. A minority newcomer with homophily $h$ chooses just
# as a majority newcomer with $1 - h$ does. At $f_2 = 1/2$ the two kinds are equally common, so
# swapping $h$ for $1 - h$ changes nothing, whoever leaves.
#
# Renewal can. What counts is the minority's share of *all who make links*, and the old hands still
# have the old mix. If most of them are from the majority, it takes a higher quota to tip the scale.
#
# ## Does the lock-in survive?
#
# [Lock-in](glossary.md#lock-in) is the hold of the early hubs. Even if everyone becomes blind to
# groups, $h_2 = 0.5$, all degrees grow by the same factor, and the old order stays. We try that
# again, with no quota.

# %%
cases = {
    (chance, n): [past, ne.Phase(n, 0.5, minority, leaving=chance)]
    for chance in (0, 0.5, 1)
    for n in np.round(nodes * np.geomspace(0.25, 32, 8)).astype(int)
}
lock_in = checked_forecasts(cases, ["leaving", "newcomers"], every=4, **sampling)

# %% tags=["hide-input"]
time = Axis("newcomers", "Newcomers since behaviour became neutral", log=True)
figure(
    6,
    plot(lock_in, time, share, level(minority), *marks, by=leaving_axis, height=220),
    """The share of the top under neutral behaviour. The dotted line is the minority's share of the
    network.""",
    description="Three curves of the top share against time, one for each chance of leaving.",
    data=lock_in,
    name="lock_in",
)

# %% tags=["prose"]
longest = lock_in.newcomers.max()
end = lock_in[lock_in.newcomers == longest].set_index("leaving").forecast
say(f"""
    After {longest:,} newcomers, the minority is {minority:.0%} of the network. It holds
    {end[0]:.1%} of the top if nobody leaves, {end[0.5]:.1%} at $\\ell = 0.5$, and {end[1]:.1%} at
    $\\ell = 1$.
""")

# %% [markdown]
# With any turnover, the lock-in ends at last, since the old hubs all go and fair rules choose their
# successors. But it can take many times the network's size in newcomers. And it works only if the
# rules *are* fair: under the old ones, equation (6) brings back the old tails.
#
# ## The leaky pipeline
#
# The groups need not leave alike. [Huang et al. (2020)](bibliography.md#huang2020) found that women
# and men in science publish at about the same yearly rate, and that differences in dropping out and
# in the length of careers explain much of the gap in their totals. Such a loss along the way is
# called a [leaky pipeline](glossary.md#leaky-pipeline). How much of a quota does it undo?

# %%
pipelines = {"no leak": majority_leaving, "leak": (minority_leaving, majority_leaving)}
cases = {
    (name, f2): [past, ne.Phase(newcomers, homophily, f2, leaving=chances)]
    for name, chances in pipelines.items()
    for f2 in sorted({minority, 0.3, 0.5, quota})
}
leaking = checked_forecasts(cases, ["pipeline", "f2"], **sampling)

# %% tags=["prose"]
table(leaking, "leaky_pipeline", show=False)
shares = leaking.pivot(index="f2", columns="pipeline", values="forecast")[["no leak", "leak"]]
gain = shares["no leak"] - shares["no leak"][minority]
shares["gain undone"] = (shares["no leak"] - shares["leak"]) / gain.where(gain > 0.005)
formats = {"quota": ".0%", "no leak": ".1%", "leak": ".1%", "gain undone": "z.0%"}
table(shares.rename_axis(index="quota", columns=None), "undone", formats=formats)
undone = shares["gain undone"].dropna()
if minority_leaving <= majority_leaving:
    verdict = "Here the minority leaves no more readily than the majority, so there is no leak."
elif undone.empty:
    verdict = "Here none of these quotas raises the share, so the leak has no gain to undo."
else:
    parts = (f"{part:z.0%} of what a quota of {f2:.0%} gains" for f2, part in undone.items())
    verdict = f"The leak undoes {', and '.join(list(parts)[:: max(1, len(undone) - 1)])}."
say(f"""
    These are forecasts of the top share at the deadline, for $\\ell_b = {majority_leaving:g}$
    and, with the leak, $\\ell_a = {minority_leaving:g}$. Simulation differs from them by at most
    {100 * (leaking.simulated - leaking.forecast).abs().max():.1f} points, with margins of up to
    {100 * leaking.margin.max():.1f}. {verdict}
""")

# %% [markdown]
# ### Keeping or admitting?
#
# An institution with a leak can close it, or leave it open and admit more. We find the share that
# closing the leak would give, and ask [the planner](planning.ipynb) for the least quota that does
# as well. The answer depends on how people behave from now on.

# %%
matches = {}
for h2 in (0.3, 0.5, 0.6, 0.7, 0.9):
    leaky = ne.Phase(newcomers, h2, minority, leaving=pipelines["leak"])
    kept = ne.theory.top_share([past, replace(leaky, leaving=majority_leaving)], m, k)
    worth = kept - ne.theory.top_share([past, leaky], m, k)
    plan = ne.plan.least_quota(past, np.clip(kept, 0, 1), newcomers, rules=leaky, m=m, k=k)
    matches[h2] = 100 * worth, plan.value if plan.reached else np.nan

# %% tags=["prose"]
columns = ["points from keeping", "quota that matches"]
keeping = pd.DataFrame(matches, index=columns).T.rename_axis("h₂")
table(keeping, "keeping", digits=1, formats={"quota that matches": ".0%"})
helps = keeping[keeping["points from keeping"] >= 0.1]["quota that matches"]
if helps.empty:
    say("Here equal leaving would not lift the top by even a tenth of a point.")
else:
    sentences = []
    if len(matched := helps.dropna()):
        sentences.append(f"""At $h_2 = {matched.index[-1]:g}$, closing the leak is worth as much as
        raising the intake from {minority:.0%} to {matched.iloc[-1]:.0%}.""")
    if len(unmatched := helps.index[helps.isna()]):
        sentences.append(f"""At $h_2 = {unmatched[-1]:g}$, **no quota at all** does as much by the
        deadline, and the table has a dash.""")
    say(" ".join(" ".join(sentences).split()))

# %% [markdown]
# Keeping someone keeps all the links that they have gathered. A newcomer has just $m$, and before a
# near deadline it helps the minority mainly by linking to it, which takes homophily. So with the
# default parameters, a few more admissions make up for the leak when homophily is strong. When
# behaviour is neutral or heterophilic, only keeping people helps the top.
#
# ## Explore

# %% tags=["hide-input"]
odd, quarters = np.arange(1, 10, 2) / 10, np.arange(5) / 4
explorer = pd.DataFrame(product(odd, odd, quarters, quarters), columns=["h2", "f2", "a", "b"])
explorer["share"] = [
    ne.theory.top_share([past, ne.Phase(newcomers, h2, f2, leaving=chances)], m, k)
    for h2, f2, *chances in explorer.to_numpy()
]
nobody = explorer.query("a == 0 and b == 0").drop(columns=["a", "b"])
explorer = explorer.merge(nobody.rename(columns={"share": "still"}))

# %% tags=["hide-input"]
controls = [Control("h2", "New homophily h₂", homophily)]
controls += [Control("a", "Minority leaves ℓa", 1), Control("b", "Majority leaves ℓb", 1)]
without = line("still", label="nobody leaves", style="neutral")
lines = without, line(label="this turnover", style="minority")
across, up = percent("f2", "Quota, f₂"), percent("share", share.title)
figure(
    7,
    plot(explorer, across, up, *lines, controls=controls),
    """The forecast share at the deadline. It opens with every newcomer replacing someone. Lower
    only the majority's chance of leaving, to make a leak. Then make behaviour neutral, and see
    whether the quota still matters.""",
    description="Two curves of the top share against the quota, with three sliders.",
    data=explorer,
    name="explorer",
)

# %% [markdown]
# ## What we learned
#
# - Equal turnover multiplies both growth exponents by $1/(1-\ell)$, and leaves the tails as they
#   were. It speeds up whatever the rules do, good or bad.
# - So a quota acts sooner when it replaces people, and fair behaviour ends the lock-in at last.
# - The reversal at one half survives leaving. Renewal moves it.
# - A group that leaves more readily has a thinner tail. Keeping its members helps it whatever
#   the behaviour. To lift a small top soon, admitting more needs homophily.
#
# In our rule, leaving does not depend on age or on success, and in real careers it does. Next we
# take the model to [real networks](growth_in_data.ipynb).
#
# ## Further reading
#
# [Moore et al. (2006)](bibliography.md#moore2006) solve growth with leaving for one group. There a
# node takes its links with it, and the degree exponent rises without limit as growth stops. So our
# unchanged tails rest on partners keeping their degree.
# [Seierstad and Opsahl (2011)](bibliography.md#seierstad2011) tell what Norway's quota did.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (by hand).** Both groups leave with $\ell = 0.5$. What is the chance that someone who
# arrived at $t_0 = 1{,}000$ is still present at $t = 4{,}000$?

# %% [markdown] tags=["solution"]
# Here $\kappa = 0.5$, so $\mu = 1$, and equation (2) gives one in four.

# %% tags=["solution"]
nets = (ne.grow(ne.Phase(4000, 0.8, 0.2, leaving=0.5), rng=run) for run in range(20))
cohort = np.array([net.present[950:1050] for net in nets])
assert abs(cohort.mean() - 0.25) < 0.025

# %% [markdown] tags=["exercise"]
# **Exercise 2 (derivation).** Half of all newcomers are from the minority, but $\ell_a = 1$ and
# $\ell_b = 0$. Use equation (1) to find the minority's share of those present.

# %% [markdown] tags=["solution"]
# The majority has $x = 1/2$, and the minority $x = \frac12\,\kappa/(\kappa + 1)$. These add up to
# $\kappa$ if $\kappa^2 = 1/2$. The minority's share is $1 - 1/(2\kappa) = 1 - 1/\sqrt2$, or 29%.

# %% tags=["solution"]
net = ne.grow(ne.Phase(100_000, 0.5, 0.5, leaving=(1, 0)), rng=1)
assert abs(net.group[net.present].mean() - (1 - 0.5**0.5)) < 0.01

# %% [markdown] tags=["exercise"]
# **Exercise 3 (coding).** A network of 2,500 has $h = 0.9$ and $f = 0.1$. Then 2,500 newcomers
# replace people under a quota of 90%. They act as much as growth by a factor of $e = 2.718$ would,
# since each adds $1/2{,}500$ to the network. Forecast the share of the top 100 after such growth,
# with nobody leaving. Which size of top gives the share that replacement does?

# %% tags=["solution"]
today, grown = ne.Phase(2500, 0.9, 0.1), ne.Phase(round(2500 * (np.e - 1)), 0.9, 0.9)
added, replaced = (
    ne.theory.top_share([today, ne.Phase(2500, 0.9, 0.9, leaving=chance)]) for chance in (0, 1)
)
faster, wider = (ne.theory.top_share([today, grown], k=top) for top in (100, 272))
assert added < faster < wider and abs(wider - replaced) < 0.005

# %% tags=["solution", "prose"]
say(f"""
    Adding 2,500 people gives {added:.0%}, and the faster clock raises that to {faster:.0%}.
    Replacement also leaves only one in $e$ of the people, picked at random. So its top 100 is like
    the grown network's top 272, where the minority has {wider:.0%}. Replacement gives
    {replaced:.0%}.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 4 (interpretation).** Everyone is blind to groups, $h = 0.5$, and one newcomer in five
# is from the minority. It leaves with $\ell_a = 0.6$, and the majority with $\ell_b = 0.3$. An
# audit finds that the two groups gain links at the same rate. Is there a
# [glass ceiling](glossary.md#glass-ceiling)?

# %% [markdown] tags=["solution"]
# Yes. The groups have the same $\beta$, but the minority has the larger $\mu$, and so by equation
# (6) the thinner tail. Its share falls as the top gets smaller, though no link is ever unfair.

# %% tags=["solution"]
blind = ne.Phase(20_000, 0.5, 0.2, leaving=(0.6, 0.3))
assert np.isclose(*ne.theory.exponents(blind))
assert ne.theory.top_share(blind, k=5000) > 2 * ne.theory.top_share(blind, k=100)

# %% [markdown] tags=["exercise"]
# **Exercise 5 (coding).** The network of exercise 3 has its quota for 2,500 newcomers, and then
# returns to the old intake for 20,000 more. Does the gain last longer with replacement, or without?

# %% tags=["solution"]
lasting = {}
for chance in (0, 1):
    during = ne.Phase(2500, 0.9, 0.9, leaving=chance)
    lasting[chance] = ne.theory.top_share([today, during, replace(during, n=20_000, minority=0.1)])
assert lasting[1] < lasting[0] - 0.01

# %% tags=["solution", "prose"]
say(f"""
    Without. The share falls from {added:.0%} to {lasting[0]:.0%} if nobody leaves, and from
    {replaced:.0%} to {lasting[1]:.0%} with replacement. A network that forgets its past forgets
    the quota too.
""")

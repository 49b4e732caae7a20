# %% [markdown]
# # Growth in real networks

# %% tags=["parameters"]
k: int = 100  # size of the top (1 to 300)
homophilies: list[float] = [0.2, 0.5, 0.8]  # behaviours to try (0 to 1)
goal: float = 0.5  # women's share of all economists that a quota aims for (0 to 1)
board_quota: float = 0.4  # women's share of new directors in the forecast (0 to 1)
forecast_year: int = 2003  # last year of Norway's data that the forecast may see (2003 to 2007)
replicates: int = 100  # networks behind each average (2 to 10,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
import pandas as pd

import netequity as ne
from netequity.notebook import (
    Axis,
    band,
    error_bars,
    figure,
    group_styles,
    line,
    percent,
    plot,
    points,
    say,
    ticks,
)

rows, everyone = [], ne.datasets.load("nber")
for year in range(1980, 2021):
    then = everyone.at(year)
    labelled = then.group[then.group >= 0]
    chance = ne.measures.chance_band(labelled, min(k, len(labelled)))
    rows.append(
        (year, then.n_nodes, labelled.mean(), ne.top_share(then.degree, then.group, k), *chance)
    )
history = pd.DataFrame(rows, columns=["year", "authors", "all", "top", "low", "high"])

# %% tags=["hide-input"]
years, share = Axis("year", "Year", "d"), percent("share", f"Women's share of the top {k}")
chance = band(style="neutral"), line("all", label="all authors", style="neutral")
figure(
    1,
    plot(
        history,
        years,
        percent("top", "Women's share"),
        *chance,
        line(label=f"the top {k}", style="minority"),
    ),
    f"""Women among the authors of NBER working papers, and among the {k} with most co-authors. The
    shading is the [chance band](glossary.md#chance-band): where the top would be if gender had
    nothing to do with it.""",
    description="Two lines against the year, for women's share of all authors and of the top.",
    data=history,
    name="nber_history",
)

# %% tags=["prose"]
first, last = history.iloc[0], history.iloc[-1]
say(f"""
    Between 1980 and 2020 this network of economists grew from {first.authors:,.0f} authors to
    {last.authors:,.0f}, and women's share of them from {first["all"]:.0%} to {last["all"]:.0%}. In
    2020 they held {last.top:.0%} of the top {k}. That share was below the chance band in
    {(history.top < history.low).sum()} of the {len(history)} years.
""")

# %% [markdown]
# So far every network that we grew came from the model, so the model has never been wrong. This
# chapter lets it be. **What would a [quota](glossary.md#quota) have done for women in economics,
# and should we believe the model's answer?**
#
# You will learn to estimate [homophily](glossary.md#homophily) from data, to replay a network's
# history under other rules, and to check a replay against what happened.
#
# ## Four decades of economists
#
# [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023) replay three decades of co-authorship in
# physics. We do not have their data, so we follow their design on the working papers of the
# National Bureau of Economic Research (NBER), as compiled by
# [Davies (2022)](bibliography.md#davies2022). An author arrives with their first paper, and two
# authors are linked from their first joint one. Gender was mostly inferred from names, which has
# [limits that you should know](ethics.md). Authors of unknown gender stay in the network, and count
# on neither side of a share.

# %%
import numpy as np
import pandas as pd

import netequity as ne
from netequity.notebook import table


def women(group: np.ndarray) -> float:
    """Women's share of those whose gender is known."""
    return group[group >= 0].mean()


def top(net: ne.Network) -> float:
    return ne.top_share(net.degree, net.group, k)


economists = ne.datasets.load("nber")
snapshots = {year: economists.at(year) for year in range(1980, 2021)}
decades = [1980, 1990, 2000, 2010, 2020]
tails = pd.concat(
    ne.measures.ccdf(snapshots[year].degree, snapshots[year].category).assign(year=year)
    for year in decades[:-1]
).query("score > 0")

# %% tags=["hide-input"]
axes = Axis("score", "Degree, d", log=True), percent("fraction", "With at least d", log=True)
styles = group_styles(economists.labels)
figure(
    2,
    plot(tails, *axes, line(steps=True), by="group", styles=styles, panels="year", height=150),
    """Each group's [degrees](glossary.md#degree) at the start of each decade. In 1980 there are no
    [hubs](glossary.md#hub) to speak of. Then the tail lengthens, and the men's reaches further than
    the women's. The curves bend downwards, where the model's would be nearly straight.""",
    description="Four panels, 1980 to 2010, of the two groups' degrees on logarithmic axes.",
    data=tails,
    name="nber_degrees",
)

# %% [markdown]
# ## Estimating homophily
#
# Most co-authors of men are men, but that shows no preference: most authors are men, and they hold
# a still larger share of the links. We must compare each choice with what was on offer.
#
# Let each group have its own homophily, $h_a$ for the minority and $h_b$ for the majority. A
# minority newcomer faces the total degree $D_a$ of its own group, which it weighs by $h_a$, and
# $D_b$ of the other, which it weighs by $1 - h_a$. So it picks its own group with probability
#
# $$\frac{h_a D_a}{h_a D_a + (1 - h_a) D_b}. \tag{1}$$
#
# We know $D_a$ and $D_b$ at each arrival, so every first link from a newcomer to an earlier author
# is a coin flip with one unknown, $h_a$. The *likelihood* is the probability of all the flips that
# we saw. Our estimate is the $h_a$ that makes it largest, and the 95% interval holds the values
# that the flips do not rule out. The majority's $h_b$ is found in the same way.

# %%
fits = {start: ne.estimate_homophily(snapshots[start + 10], after=start) for start in decades[:-1]}
rows = [(f"{y}s", repr(fit.minority), repr(fit.majority)) for y, fit in fits.items()]
table(pd.DataFrame(rows, columns=["arrivals", "women's h", "men's h"]), "nber_homophily")

# %% [markdown]
# One half would be no preference, so both groups lean mildly towards their own. The lean need not
# be a taste. If women and men gather in different fields, and people write within their field, we
# would see the same thing.
#
# An estimate comes out even from a model that is wrong. To check the model, we grow networks of the
# same size with the estimated homophily, and compare them with the real one.
# [Clustering](glossary.md#clustering) is the chance that two co-authors of the same person have
# also written together.

# %%
comparison = ne.fit.check(snapshots[2020], k=k, replicates=replicates, rng=seed)
table(comparison, "nber_check_of_fit", show=False)
table(comparison[["observed", "model", "fits"]], "nber_check_in_brief")

# %% tags=["prose"]
arriving = (economists.node_time[economists.edges] == economists.edge_time[:, None]).sum(axis=1)
both_old, one_new, both_new = np.bincount(arriving) / economists.n_edges
say(f"""
    The real value lies outside the range of the model's networks on
    {(~comparison["fits"]).sum()} of the {len(comparison)} statistics. With so much data even a
    small flaw shows, so look at the size of each gap. Clustering is
    {comparison.observed["clustering"]:.2f} against the model's
    {comparison.model["clustering"]:.3f}, because papers are written in teams. And the model makes
    every link between a newcomer and an earlier author. Here {1 - one_new:.0%} of links are of
    another kind: {both_old:.0%} join two established authors, and {both_new:.0%} join two who
    arrived in the same year.
""")

# %% [markdown]
# ## Replaying each decade
#
# Growing a network from nothing asks too much of the model. The paper asks less: start from the
# real network, and let the model add only the next decade's newcomers. We try each behaviour twice,
# once with the share of women who really arrived, and once with the quota that would bring
# *parity*, a network with as many women as men, by the end of the decade.
#
# That quota is a matter of counting. The network has $T$ nodes, of whom $f_1 T$ are women, and will
# grow to $N$. Parity needs $N/2$ women, and those who are missing must be among the $N - T$
# newcomers. So their share must be
#
# $$f_2 = \frac{N/2 - f_1 T}{N - T}. \tag{2}$$
#
# The parameter `goal` puts any other share in place of the half. The paper does not give its $m$;
# we choose the whole number that comes nearest to the real count of new links.


# %%
def quota(before: ne.Network, after: ne.Network, goal: float) -> float:
    """The share of newcomers that brings women's share of all nodes to `goal`."""
    new = after.n_nodes - before.n_nodes
    return (goal * after.n_nodes - women(before.group) * before.n_nodes) / new


def links_each(before: ne.Network, after: ne.Network) -> int:
    return round((after.n_edges - before.n_edges) / (after.n_nodes - before.n_nodes))


def simulate(start: ne.Network, m: int, phases: list[ne.Phase]) -> dict[str, float]:
    """Women's share of the top after `phases`: its mean, and the range of 95% of the runs."""
    runs = ne.sweep([phases], replicates, m, k, start=start, rng=seed).after
    low, high = runs.quantile(0.025, "lower"), runs.quantile(0.975, "higher")
    return {"share": runs.mean(), "low": low, "high": high}


# %%
def replay(start: int, end: int, h: float | tuple[float, float], policy: str) -> dict[str, float]:
    before, after = snapshots[start], snapshots[end]
    real = women(after.group[before.n_nodes :])
    f = real if policy == "no quota" else np.clip(quota(before, after, goal), 0, 1)
    phase = ne.Phase(after.n_nodes - before.n_nodes, h, f)
    return {"newcomers": f} | simulate(before, links_each(before, after), [phase])


policies, behaviours = ["no quota", "quota"], sorted(set(homophilies))
replays = pd.DataFrame(
    {"start": year, "policy": policy, "h": h} | replay(year, year + 10, h, policy)
    for year in decades[:-1] for policy in policies for h in behaviours
)  # fmt: skip
replays["real"] = [top(snapshots[year + 10]) for year in replays["start"]]

# %% tags=["hide-input"]
rows = []
for year in decades[:-1]:
    before, after = snapshots[year], snapshots[year + 10]
    needed = {y: quota(before, snapshots[y], goal) for y in range(year + 1, year + 11)}
    earliest = next((str(y) for y, f in needed.items() if 0 <= f <= 1), "not in the decade")
    rows.append((year, women(after.group[before.n_nodes :]), needed[year + 10], earliest))
columns = ["start", "real intake", "quota needed", "first possible"]
quotas = pd.DataFrame(rows, columns=columns)
table(quotas, "nber_quotas", formats={"real intake": ".0%", "quota needed": ".0%"})

# %% tags=["prose"]
needs = quotas.set_index("start")["quota needed"]
impossible = needs[(needs > 1) | (needs < 0)]
if len(impossible):
    which = ", ".join(f"{f:.0%} from {year}" for year, f in impossible.items())
    limit = f"""No quota can exceed 100% or fall below 0%, so the goal is out of reach where it
    needs {which}. There we simulate the nearest possible quota."""
else:
    limit = "All of these are possible, because the network more than doubled in every decade."
beyond = "exceed 100%" if goal > history["all"].max() else "lie outside 0% to 100%"
say(f"""
    A share of {goal:.0%} within ten years needs a quota of {needs.min():.0%} to {needs.max():.0%}.
    {limit} The last column gives the first year by which the goal could be met at all: for any
    earlier deadline, the quota would have to {beyond}.
""")

# %% tags=["hide-input"]
marks = error_bars(), points(), ticks("real", label="what happened", style="what happened")
starts, behaviour = (
    Axis("start", "Year the replay starts", discrete=True),
    Axis("h", "Homophily, h"),
)
figure(
    3,
    plot(replays, starts, share, *marks, by=behaviour, panels="policy", dodge=True),
    f"""Women's share of the top after ten replayed years, following figure 6 of the paper. Points
    are means of {replicates:,} runs, and vertical lines hold 95% of the runs. The horizontal bars
    are what really happened.""",
    description="""Two panels, without and with the quota. Each shows the simulated top share for
    every decade and behaviour, beside the real share.""",
    data=replays,
    name="nber_replays",
)

# %% tags=["prose"]
means = replays.pivot_table("share", ["policy", "start"], "h")
best = {policy: means.loc[policy].mean() for policy in policies}
plain, pushed = (best[policy].idxmax() for policy in policies)
if plain < 0.5 < pushed:
    reading = """This is the reversal that the paper found among physicists. While most newcomers
    are men, women gain when newcomers look across the divide. Once most are women, they gain when
    newcomers stay in their own group."""
else:
    reading = """The paper found that the best behaviour turns from heterophily to homophily under
    the quota. These parameters do not show that reversal."""
say(f"""
    Averaged over the decades, the best of these behaviours without a quota is $h = {plain:g}$
    ({best["no quota"].max():.1%} of the top). With the quota it is $h = {pushed:g}$
    ({best["quota"].max():.1%}). {reading}
""")

# %% [markdown]
# ## Timing
#
# The paper also found that a quota helped most in its earliest network, which had no hubs yet. You
# can look for that in the first decade of Figure 3. But those decades differ in many ways.
# To isolate timing, we hold the end fixed: every run finishes at the size of 2020,
# and every quota aims at the same share of women in that year. Only the starting year changes, and
# with it the size of quota that is needed.

# %%
timing = pd.DataFrame(
    {"start": year, "policy": policy, "h": h} | replay(year, 2020, h, policy)
    for year in decades[:-1] for policy in policies for h in behaviours
)  # fmt: skip
table(timing, "nber_timing", show=False)

# %% tags=["prose"]
middle = min(behaviours, key=lambda h: abs(h - 0.5))
ends = 100 * timing.pivot_table("share", ["policy", "start"], "h")
gains = ends.loc["quota"] - ends.loc["no quota"]
gain = gains[middle]
early, late = timing.query("policy == 'quota'").groupby("start").newcomers.first()[[1980, 2010]]
# The range of single runs is about four standard deviations, and two means are compared.
doubt = 100 * (timing.high - timing.low).max() / 2 * (2 / replicates) ** 0.5
moral = ""
if gain[1980] > max(gain[2010], 0) + 1 and early < late:
    moral = "In the model, early arrivals become the hubs, so the milder, earlier quota does more."
say(f"""
    With $h = {middle:g}$, a quota of {early:.0%} from 1980 changes women's share of the top by
    {gain[1980]:+z.1f} percentage points against no quota. A quota of {late:.0%} from 2010
    changes it by {gain[2010]:+z.1f}. {moral} The table gives this difference,
    in points, for every start and behaviour. Where it is negative, the quota costs women places.
    Chance in the runs can move an entry by up to about {doubt:.1f}.
""")
table(gains.rename(columns="h = {:g}".format).rename_axis(columns=None), "nber_gains", digits=1)

# %% [markdown]
# ## How far to trust a replay
#
# All of that is what the model says. One replay can be checked: with the real share of women and
# the estimated behaviour, it should give back the real decade. This is an easy test, since the
# estimates come from the very decade that is replayed.

# %%
control = pd.DataFrame(
    {"decade": f"{y}s", "at its start": top(snapshots[y]), "real end": top(snapshots[y + 10])}
    | replay(y, y + 10, fit.pair, "no quota")
    for y, fit in fits.items()
).set_index("decade")
control = control.rename(columns={"share": "model's end"})
shown = control[["at its start", "real end", "model's end"]]
table(shown, "nber_control", formats=dict.fromkeys(shown, ".1%"))

# %% tags=["prose"]
real, modelled = (control[end] - control["at its start"] for end in ("real end", "model's end"))
wrong_way = control.index[real * modelled < 0]
if len(wrong_way):
    direction = f"In the {' and the '.join(wrong_way)} it even moves the share the wrong way."
else:
    direction = "With these parameters it never moves the share in the wrong direction."
say(f"""
    The model misses women's real share of the top by {100 * (modelled - real).abs().mean():.1f}
    percentage points on average, and that share is outside the range of 95% of its runs in
    {(~control["real end"].between(control.low, control.high)).sum()} of the decades. {direction}
""")

# %% [markdown]
# With the default parameters, the model has women's share falling in the last two decades, and it
# rose. So a replay vouches for neither the size of a change nor its direction. Two of the model's
# assumptions pull opposite ways. Its hubs never retire, which makes the top too hard to enter. And
# it hands every new link to a newcomer, so that a quota governs links which in life are made among
# established authors. We cannot say which error is the larger.
#
# ## Norway: a quota that happened
#
# Norway required the boards of its public limited companies to have at least 40% of each gender by
# January 2008. [Seierstad and Opsahl (2011)](bibliography.md#seierstad2011) recorded who sat on
# them. We take each August from 2002 to 2011, and link two directors once they have shared a board.
# Our network holds everyone who has served so far.
#
# Now we forecast, using nothing after `forecast_year`. From the years before we take the network,
# the homophily, the number of newcomers a year and their $m$. From the law we take one number: we
# read its 40% of seats as 40% of new directors (`board_quota`).

# %%
directors = ne.datasets.load("norway")
known = directors.at(forecast_year)
yearly = round((known.n_nodes - directors.at(2002).n_nodes) / (forecast_year - 2002))
h, m = ne.estimate_homophily(known).pair, links_each(directors.at(2002), known)

norway = pd.DataFrame(
    {"year": year, "real": top(directors.at(year))} for year in range(2002, 2012)
).set_index("year")
for year in range(forecast_year, 2012):
    newcomers = ne.Phase(yearly * (year - forecast_year), h, board_quota)
    norway.loc[year, ["share", "low", "high"]] = pd.Series(simulate(known, m, [newcomers]))

# %% tags=["hide-input"]
modelled = band(style="paper's model"), line(label="the model", style="paper's model")
figure(
    4,
    plot(norway, years, share, *modelled, line("real", label="what happened")),
    f"""Women's share of the top {k} by number of fellow directors so far, and the model's forecast
    from {forecast_year}. The shading holds 95% of its runs.""",
    description="The real top share from 2002 to 2011, and the model's forecast with its band.",
    data=norway,
    name="norway_forecast",
)

# %% [markdown]
# A forecast can fail through its inputs or through its rules. To tell which, we correct the inputs
# one at a time. First we give the model each year's true newcomers. Then we also give it the
# homophily of the years that it is forecasting.

# %%
cohorts = [directors.group[directors.node_time == y] for y in range(forecast_year + 1, 2012)]
later_h = ne.estimate_homophily(directors, after=forecast_year).pair
true_cohorts, fitted_h = (
    simulate(known, m, [ne.Phase(len(cohort), pair, cohort.mean()) for cohort in cohorts])
    for pair in (h, later_h)
)

# %% tags=["prose"]
final = norway.loc[2011]
if true_cohorts["low"] <= final.real <= true_cohorts["high"]:
    blame = "With the true newcomers the real share is within the range of the runs."
else:
    blame = "Even with the true newcomers, the real share is outside the range of the runs."
say(f"""
    In 2011 women held **{final.real:.1%}** of the top. The forecast was {final.share:.1%}. With the
    true newcomers it is {true_cohorts["share"]:.1%}, and with the later homophily as well it is
    {fitted_h["share"]:.1%}. {blame}
""")

# %% [markdown]
# Whatever the last step gains is no success of the model. That homophily was fitted to the outcome:
# it records that the law put women beside the new directors, and calls it a preference.
#
# ## What we learned
#
# - Homophily is a choice measured against what was on offer. Among economists it is mild.
# - The quota for parity follows from counting, and exceeds 100% if the deadline is too near.
# - With the default parameters, the paper's two findings recur in a new field: a quota reverses
#   which behaviour helps, and an early quota has far more effect than a late one. Both are
#   statements about the model, started from real data.
# - With the default parameters, the model fails where it can be checked. It moves the economists'
#   top the wrong way in two decades, and forecasts far too little change in Norway.
#
# The model shows what two habits would do if they acted alone. To predict a real network we need
# more, and [the next chapter](forecasting.ipynb) builds it.
#
# ## Further reading
#
# The replays follow the study of physicists in
# [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023).
# [McPherson et al. (2001)](bibliography.md#mcpherson2001) review homophily and its many sources.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (derivation).** By what factor $N/T$ must a network grow before a quota of at most
# 100% can bring parity? In which year did that become possible for the economists of 2010?

# %% [markdown] tags=["solution"]
# Setting $f_2 \le 1$ in equation (2) gives $N/2 - f_1 T \le N - T$, or $N/T \ge 2(1 - f_1)$. In
# words, the network must reach twice the number of men that it already has. For the economists
# that took until 2017.

# %% tags=["solution"]
start = snapshots[2010]
enough = 2 * (1 - women(start.group)) * start.n_nodes
year = min(y for y, net in snapshots.items() if net.n_nodes >= enough)
assert year == 2017
assert quota(start, snapshots[year], 0.5) <= 1 < quota(start, snapshots[year - 1], 0.5)

# %% [markdown] tags=["exercise"]
# **Exercise 2 (by hand).** Women hold 10% of the total degree, and 25% of the links made by new
# women go to women. Is that homophily or heterophily? Find $h_a$.

# %% [markdown] tags=["solution"]
# Write equation (1) as odds: $25/75 = h_a/(1 - h_a) \times 10/90$. So $h_a/(1 - h_a) = 3$ and
# $h_a = 0.75$. Three quarters of their links go to men, and yet they favour women three to one.

# %% tags=["solution"]
assert np.isclose(0.75 * 10 / (0.75 * 10 + 0.25 * 90), 0.25)

# %% [markdown] tags=["exercise"]
# **Exercise 3 (coding).** Test the estimator where you know the truth. Grow 200 networks of 5,000
# nodes with $h_a = 0.7$, $h_b = 0.4$ and $f = 0.2$. How far is the mean estimate of $h_a$ from 0.7,
# and how often does the interval hold it?

# %% tags=["solution"]
truth = ne.Phase(5000, (0.7, 0.4), 0.2)
estimates = [ne.estimate_homophily(ne.grow(truth, rng=r)).minority for r in range(200)]
covered = np.mean([estimate.low <= 0.7 <= estimate.high for estimate in estimates])
assert abs(np.mean(estimates) - 0.7) < 0.01 and 0.92 <= covered <= 0.98

# %% tags=["solution", "prose"]
say(f"The mean is {np.mean(estimates):.3f}, and {covered:.1%} of the intervals hold the truth.")

# %% [markdown] tags=["exercise"]
# **Exercise 4 (interpretation).** Estimate the homophily of Norway's male directors from the
# arrivals after 2007. Did men come to prefer women?

# %% [markdown] tags=["solution"]
# The estimate is well below one half, but it does not show a preference. The law put women on every
# board, so a new director met them whatever he preferred. And the estimator counts every man who
# ever served as on offer, including those who had left. It measures who was linked to whom, against
# a pool that we chose.

# %% tags=["solution"]
assert ne.estimate_homophily(directors, after=2007).majority.high < 0.4

# %% [markdown] tags=["exercise"]
# **Exercise 5 (coding).** Is the economists' gap only a matter of arriving late? Shuffle the gender
# labels among authors who arrived in the same year, 200 times, and compare women's share of the top
# 1,000 in 2020 with the real one.

# %% tags=["solution"]
net, shuffler = snapshots[2020], np.random.default_rng(0)
by_year, shuffled = np.argsort(net.node_time, kind="stable"), []
for _ in range(200):
    within_years = np.lexsort((shuffler.random(net.n_nodes), net.node_time))
    shuffled.append(ne.top_share(net.degree[by_year], net.group[within_years], 1000))
real = ne.top_share(net.degree, net.group, 1000)
assert real < np.mean(shuffled) < women(net.group)

# %% tags=["solution", "prose"]
say(f"""
    Women are {women(net.group):.1%} of the authors. Arrival years alone would give them
    {np.mean(shuffled):.1%} of the top 1,000 (95% of shuffles give
    {np.quantile(shuffled, 0.025):.1%} to {np.quantile(shuffled, 0.975):.1%}), and they hold
    {real:.1%}. So late arrival accounts for
    {(women(net.group) - np.mean(shuffled)) / (women(net.group) - real):.0%} of the gap.
""")

# %% [markdown]
# # Planning a campaign

# %% tags=["parameters"]
nodes: int = 400  # people in the town (100 to 20,000)
homophily: float = 0.99  # weight that a newcomer gives to its own ward (0 to 1)
budget: float = 1000.0  # what all the ambassadors may cost together (200 to 10,000)
refusing: float = 0.25  # chance that a person will not be an ambassador (0 to 0.9)
wanted: float = 0.12  # the share of the audience that the funder wants for Harbour (0 to 1)
runs: int = 10000  # cascades behind each reported score (100 to 100,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
from dataclasses import replace

import netequity as ne
from netequity.notebook import Axis, draw, error_bars, figure, heat_map, percent, plot, points, say

shown = ne.grow(ne.Phase(min(nodes, 400), homophily, [0.06, 0.12, 0.22]), rng=seed)
named = shown.category.rename_categories(["Harbour", "Mill", "Hill", "Centre"])
shown = replace(shown, own_labels=named)
figure(
    1,
    draw(shown, height=380),
    f"""Who talks to whom among {shown.n_nodes} people in a simulated town of four wards. More
    contacts make a larger mark. Look at where the largest marks are, and at how many links cross
    from one colour to another.""",
    description="A network in four colours, in which a few nodes have very many links.",
)

# %% [markdown]
# A clinic offers free health checks, and too few people know. It will pay some residents, its
# *ambassadors*, to tell their friends. Money is short, popular people charge more, and some will
# say no. The funder cares about Harbour, the smallest ward. The council wants no ward left
# out. **Whom should the clinic hire?**
#
# You will take this case from the question to a list of people. On the way you will learn to state
# four ideas of fairness exactly, to see what each costs, and to judge how far the list can be
# trusted. The town is simulated, so that we can print its people. The same calls work on
# [a network of your own](your_network.ipynb).
#
# ## Write the problem down
#
# We need three things: a network with its groups, a rule for how news travels, and the limits on
# whom we can hire. The town grows by [the rule that you know](model.ipynb), with four groups and
# strong [homophily](glossary.md#homophily). An ambassador's fee is 30, and 5 more for each contact.

# %%
from dataclasses import replace

import numpy as np
import pandas as pd

import netequity as ne
from netequity.notebook import table

grown = ne.grow(ne.Phase(nodes, homophily, [0.06, 0.12, 0.22]), rng=seed)
ward = grown.category.rename_categories(["Harbour", "Mill", "Hill", "Centre"])
people = pd.DataFrame({"ward": ward, "contacts": grown.degree, "fee": 30 + 5 * grown.degree})
town = replace(grown, node_table=people).regroup("ward", focal="Harbour")

# %% [markdown]
# News travels as an [independent cascade](glossary.md#independent-cascade). Whoever hears it has
# one try at each contact, and a person with $d$ contacts listens to each with probability $1/d$.
# The ambassadors are the cascade's [seeds](glossary.md#seed).
#
# Some people have refused, so we *exclude* them. The town's newest resident has already signed, so
# we *include* that person. And since the ambassadors know about the checks anyway, we do not count
# them as reached.

# %%
cascade = ne.Cascade(town)
signed = [nodes - 1]
refused = np.flatnonzero(np.random.default_rng(seed).random(nodes - 1) < refusing)
limits = {"cost": "fee", "budget": budget, "exclude": refused, "include": signed}


def ask(model: ne.Cascade = cascade, **request: object) -> ne.seeding.Selection:
    """A plan within our limits. A larger epsilon than the usual 0.1 makes the search quicker."""
    options = limits | {"count_seeds": False, "runs": runs, "epsilon": 0.16, "rng": seed}
    return ne.select_seeds(model, **options | request)


# %% [markdown]
# ## The most people
#
# Start with no thought of fairness, and ask for the furthest [spread](glossary.md#spread). The
# result's `by_group` says how each ward fares.

# %%
plans = {"most people": ask()}
plain = plans["most people"].by_group
columns = ["size", "seeds", "others", "fraction"]
table(plain[columns], "most_people", digits=1, formats={"fraction": ".0%"})

# %% tags=["prose"]
first = plans["most people"]
worst, best = plain["fraction"].idxmin(), plain["fraction"].idxmax()
say(f"""
    For {first.cost:,.0f} the clinic hires {len(first.seeds)} people, who reach
    **{first.value:,.0f}** others on average. That is {plain["fraction"][best]:.0%} of {best}, and
    {plain["fraction"][worst]:.0%} of {worst}.

    Could a cleverer search do better? Every result has a `bound`, which no list within our limits
    can beat. Here it is {first.bound:,.0f}, so we have at least {first.value / first.bound:.0%} of
    the best. [The previous chapter](frontier.ipynb) shows where it comes from.
""")

# %% [markdown]
# ## Four ideas of fairness
#
# Write $S_g$ for the number of people that we expect to reach in ward $g$, and $N_g$ for the
# number who live there. "Be fair" can mean at least four things.
#
# - **Leave no one behind.** Make the ward that does worst do as well as it can. This is
#   [maximin](glossary.md#maximin), which [Tsang et al. (2019)](bibliography.md#tsang2019) brought
#   to seeding. It compares fractions, so that a small ward counts as much as a large one:
#
# $$\text{make } \min_g \frac{S_g}{N_g} \text{ as large as possible.} \tag{1}$$
#
# - **Serve one group.** Reach as many in Harbour as we can, whatever happens elsewhere.
# - **Set a floor.** Reach the most people, provided that Harbour has at least a share $\zeta$ of
#   the audience:
#
# $$S_\text{Harbour} \geq \zeta \sum_g S_g. \tag{2}$$
#
# - **Hit a mix.** The same, but Harbour's share must *equal* $\zeta$, give or take a tolerance.
#
# Each is one argument. For comparison we add what many campaigns do, which is to hire the
# best-connected people until the money runs out.

# %%
plans["maximin"] = ask(objective="maximin")
plans["most in Harbour"] = ask(objective="Harbour")
plans["floor"] = ask(at_least={"Harbour": wanted})
plans["exact mix"] = ask(target=wanted)
plans["best connected"] = ask(method="degree")

outcomes = pd.concat({name: plan.by_group for name, plan in plans.items()}, names=["plan"])
by_plan, harbour = outcomes.groupby("plan", sort=False), outcomes.xs("Harbour", level="group")
scores = pd.DataFrame({"people": by_plan["others"].sum(), "worst": by_plan["fraction"].min()})
scores["in Harbour"], scores["its share"] = harbour["others"], harbour["share"]
table(scores, "plans", digits=1, formats={"people": ",.0f", "worst": ".0%", "its share": ".0%"})

# %% tags=["prose"]
price = (1 - scores["people"] / scores["people"].max()).to_dict()
floor_note = "" if plans["floor"].reached else ", and still falls short of it"
say(f"""
    Each column is one idea's own measure: everyone reached, the fraction reached of the ward
    that does worst, the number reached in Harbour, and Harbour's share of the audience. No number
    of people in it has a standard error above {max(p.spread.stderr for p in plans.values()):.1f}.

    A plan's **price** is the part of the largest audience that it gives up. Maximin takes the worst
    ward from {scores["worst"]["most people"]:.0%} to **{scores["worst"]["maximin"]:.0%}**, at a
    price of **{price["maximin"]:.0%}**. A floor of {wanted:.0%} has a price of
    {price["floor"]:.0%}{floor_note}. Serving Harbour alone has a price of
    {price["most in Harbour"]:.0%}, and leaves the worst ward at
    {scores["worst"]["most in Harbour"]:.0%}.
""")

# %% [markdown]
# These are averages over many campaigns, and the clinic will run one. So `by_group` also gives the
# range that holds 95% of single campaigns.

# %% tags=["hide-input"]
from netequity.notebook import group_styles

rows, ranges = outcomes.reset_index(), error_bars("fraction_low", "fraction_high")
heard, looks = (
    percent("fraction", "Part of the ward that hears", ticks=[0, 0.2, 0.4, 0.6, 0.8, 1]),
    group_styles(plain.index),
)
options = {"by": "group", "styles": looks, "dodge": True, "height": 420}
figure(
    2,
    plot(rows, heard, Axis("plan", ""), ranges, points(), **options),
    """How each plan treats each ward. Points are averages, and strokes hold 95% of single
    campaigns. Maximin pushes the leftmost point of its row as far right as it can. It does nothing
    to shorten the strokes.""",
    description="Six rows of four points with long horizontal strokes, one row for each plan.",
    data=rows,
)

# %% tags=["prose"]
once = harbour.loc["floor"]
say(f"""
    Under the floor, Harbour is {once["share"]:.0%} of the audience on average. In a single campaign
    it is anywhere from **{once["share_low"]:.0%} to {once["share_high"]:.0%}**. The clinic can
    promise the funder a fair plan. It cannot promise a fair result.
""")

# %% [markdown]
# ## Where the ideas conflict
#
# With the default parameters, no plan wins in every column. Maximin is cheap because the first
# ambassador in a neglected ward has fresh listeners, while the last one in Centre mostly tells
# people who would have heard anyway. A floor far above Harbour's share of the town is dear, since
# equation (2) can also be met by telling *fewer people elsewhere*. That is just what equation (1)
# is there to prevent. The funder and the council want different things, and no algorithm can settle
# that for them. It can find the best compromise: maximin among the lists that meet the floor.

# %%
both = ask(objective="maximin", at_least={"Harbour": wanted})

# %% tags=["prose"]
say(f"""
    That list {"meets" if both.reached else "misses"} the floor, and its worst ward gets
    **{both.value:.0%}**, against {scores["worst"]["maximin"]:.0%} for maximin alone and
    {scores["worst"]["floor"]:.0%} for the floor alone.
""")

# %% [markdown]
# Shares hold two more traps. The first is to count the ambassadors themselves as audience, which
# lets a plan meet a share by whom it *hires*. The second is to ask for an exact mix when we mean a
# floor: if Harbour would have done better unaided, the search works to hold it back. We set both
# traps, the second on a plan that serves Harbour alone.

# %%
doubled = min(2 * wanted, 1)
counted = ask(at_least={"Harbour": doubled}, count_seeds=True).by_group.loc["Harbour"]
lower = harbour["share"]["most in Harbour"] / 4
held_back = ask(objective="Harbour", target=lower).by_group.loc["Harbour"]

# %% tags=["prose"]
unaided = harbour.loc["most in Harbour"]
say(f"""
    Asked for {doubled:.0%} with the ambassadors counted, we get {counted["share"]:.0%}. But
    that counts {counted["seeds"]:.0f} on the payroll, and Harbour's share of the others is
    **{counted["share_of_others"]:.0%}**. And an exact mix of {lower:.0%} takes the number who hear
    in Harbour from {unaided["others"]:.1f} to **{held_back["others"]:.1f}**, where a floor of
    {lower:.0%} would have changed nothing.
""")

# %% [markdown]
# Some requests cannot be met at all. The library then returns the closest answer that it found, and
# `unmet` says which part failed. Here the two floors add up to more than the whole audience.

# %%
impossible = ask(at_least={"Harbour": 0.6, "Mill": 0.6})

# %% tags=["prose"]
say(f"The entry of `unmet` for `at_least` reads: {impossible.unmet['at_least']}.")

# %% [markdown]
# ## What if the model is wrong?
#
# Nobody has measured how this news travels. We assumed it, so we should try other assumptions. One
# is the [linear threshold](glossary.md#linear-threshold) model, in which persuasion adds up: each
# person draws a number between 0 and 1, and is won over once that fraction of their contacts are.
# Another is that every try succeeds with the same probability, low or high. We choose a maximin
# list under each assumption, and score it under all of them.

# %%
models = {
    "ours": cascade,
    "threshold": ne.Cascade(town, model="threshold"),
    "p = 0.1": ne.Cascade(town, 0.1),
    "p = 0.3": ne.Cascade(town, 0.3),
}
lists = {name: ask(model, objective="maximin").seeds for name, model in models.items()}

rows = []
for truth, model in models.items():
    for assumed, seeds in lists.items():
        found = model.by_group(seeds, runs, count_seeds=False, rng=seed + 1)
        least = found.loc[found["fraction"].idxmin()]
        rows.append((assumed, truth, least["fraction"], least["fraction_stderr"]))
tested = pd.DataFrame(rows, columns=["assumed", "truth", "worst", "stderr"])
tested["kept"] = tested["worst"] / tested.groupby("truth")["worst"].transform("max")

# %% tags=["hide-input"]
axes = Axis("truth", "How news really travels"), Axis("assumed", "What we assumed")
figure(
    3,
    heat_map(tested, *axes, percent("kept", "Part of the best list's score"), details=["worst"]),
    f"""What a wrong assumption costs. Each cell is the worst ward's fraction under one list, as
    a percentage of that under the best list in its column. The fractions' standard errors are below
    {100 * tested["stderr"].max() + 0.05:.1f} points.""",
    description="A grid of four assumed models by four true models, with a percentage in each.",
    data=tested,
)

# %% tags=["prose"]
ours = tested[tested["assumed"] == "ours"]
say(f"""
    Our list keeps at least **{ours["kept"].min():.0%}** of the best score under every model. Its
    forecast is another matter: the worst ward's fraction runs from {ours["worst"].min():.0%} to
    {ours["worst"].max():.0%}, depending on the model. The bound gives no warning of this, because
    it too holds only within the model.
""")

# %% [markdown]
# One more assumption hides in directed data. We take an arc from $u$ to $v$ to mean that $u$
# follows $v$, so news runs *against* it. If your arcs are e-mails, news runs with them: write
# `ne.Cascade(net, direction="along")`.
#
# ## The list
#
# Say that the funder and the council agree on the compromise. This is what the clinic gets.

# %%
table(town.nodes.loc[both.seeds].sort_values(["ward", "fee"]), "ambassadors")

# %% [markdown]
# Someone on it may yet refuse. Then add them to `exclude`, add those who have signed to `include`,
# and ask again. And remember that a list like this sorts real people by their group and their
# friends, which [calls for their consent](ethics.md).
#
# ## Which method, when
#
# - **The most people:** the default. Watch for a group that hardly hears.
# - **No group left out:** `objective="maximin"`. A tiny group can take the whole budget.
# - **The most of one group:** its label as the `objective`. Check what the others lose.
# - **A promised share:** `at_least`. It may be won by telling fewer people.
# - **A panel with a set mix:** `target`. It may hold a group back.
# - **A rule that anyone can check:** `method="degree"`, or `"parity"`. The bound shows how much
#   that simplicity can cost.
#
# If you are unsure, run the first two and compare them by group. Set `count_seeds=False` unless
# being chosen is itself the benefit.
#
# ## What we learned
#
# - Fairness has several exact meanings, and they lead to different lists. Choosing among them is a
#   decision for people.
# - A share can rise because others hear less, or because the seeds are counted. Look at numbers of
#   people too.
# - One campaign can land far from the average.
# - The bound says how good the search was. Only scoring under other models says how much rests on
#   our assumptions.
#
# Next we try the methods [on real networks](seeding_in_data.ipynb).
#
# ## Further reading
#
# [Tsang et al. (2019)](bibliography.md#tsang2019) introduce maximin seeding.
# [Kempe, Kleinberg and Tardos (2003)](bibliography.md#kempe2003) treat both models of spreading.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (by hand).** A village has 20 people in group A and 80 in B. One plan reaches 8 and
# 32 of them, a second 10 and 10, and a third 4 and 60. Which is best for spread, which for maximin,
# and which gives A the largest share?

# %% [markdown] tags=["solution"]
# The third reaches the most, 64. The first is best for maximin, with 40% of each group. The second
# gives A half of the audience, and reaches the fewest people.

# %% tags=["solution"]
reached = np.array([[8, 32], [10, 10], [4, 60]])
measures = (
    reached.sum(axis=1),
    (reached / [20, 80]).min(axis=1),
    reached[:, 0] / reached.sum(axis=1),
)
assert [measure.argmax() for measure in measures] == [2, 0, 1]

# %% [markdown] tags=["exercise"]
# **Exercise 2 (by hand).** Two of a person's four contacts are ambassadors, and the other two can
# hear only through that person. What is the chance that the person hears, under independent
# cascades with probability $1/4$, and under linear thresholds?

# %% [markdown] tags=["solution"]
# Two independent tries both fail with probability $(3/4)^2$, which leaves $7/16$. Under thresholds
# the two influences add up to $1/2$. Nothing is wasted on convincing someone twice, so thresholds
# spread further.

# %% tags=["solution"]
star = ne.Network(np.array([[0, 1], [0, 2], [0, 3], [0, 4]]), np.array([1, 0, 0, 0, 0]))
for name, chance in ("independent", 7 / 16), ("threshold", 1 / 2):
    assert abs(ne.Cascade(star, model=name).spread([1, 2], 100_000, rng=1).focal - chance) < 0.01

# %% [markdown] tags=["exercise"]
# **Exercise 3 (derivation).** Harbour is a fraction $f$ of a town of $N$ people. Show that a list
# that meets equation (2) reaches at most $fN/\zeta$ people. If $f = 0.06$ and $\zeta = 0.3$, what
# is the most that the rest of the town can hope for?

# %% [markdown] tags=["solution"]
# Equation (2) says that the audience is at most $S_\text{Harbour}/\zeta$, and $S_\text{Harbour}$ is
# at most $fN$. So the audience is at most a fifth of the town. The rest get $0.14N$ of their
# $0.94N$ people, or 15%, however large the budget.

# %% tags=["solution"]
example = ne.Cascade(ne.grow(ne.Phase(300, 0.95, 0.06), rng=1))
floored = ne.select_seeds(example, 30, at_least={"minority": 0.3}, epsilon=0.3, rng=1)
assert floored.reached and floored.value < floored.by_group["size"]["minority"] / 0.3

# %% [markdown] tags=["exercise"]
# **Exercise 4 (coding).** Does twice the effort reach twice the people? Grow 400 people with
# $h = 0.9$ and $f = 0.2$, and compare maximin for 10 seeds and for 20. Use the bound to make sure
# that the answer is not just a fault of the search.

# %% [markdown] tags=["solution"]
# No. Even the bound for 20 seeds is well below twice what we found for 10. The first seeds take the
# hubs, and later ones tell people who would have heard anyway.

# %% tags=["solution"]
example = ne.Cascade(ne.grow(ne.Phase(400, 0.9, 0.2), rng=1))
ten, twenty = (
    ne.select_seeds(example, k, objective="maximin", epsilon=0.3, rng=1) for k in (10, 20)
)
assert ten.value < twenty.value < twenty.bound < 1.6 * ten.value

# %% [markdown] tags=["exercise"]
# **Exercise 5 (interpretation).** Two people who know nobody move to a town, and the records list
# them as a group of their own. What does maximin do, if seeds count as reached? And if they do not?
# What would you advise?

# %% [markdown] tags=["solution"]
# If seeds count, it must hire one of the two, or their group's fraction is 0. If seeds do not
# count, nothing can reach them, and every list scores 0. Maximin is only as sensible as its groups.
# Tell the two directly, and merge tiny groups or leave them unlabelled before you search.

# %% tags=["solution"]
links = ne.grow(ne.Phase(100, 0.5, 0), rng=1).edges
strangers = ne.Cascade(ne.Network(links, (np.arange(102) >= 100).astype(int)))
hired, ignored = (
    ne.select_seeds(strangers, 3, objective="maximin", count_seeds=count, epsilon=0.3, rng=1)
    for count in (True, False)
)
assert hired.by_group["seeds"]["minority"] == 1 and ignored.value == 0

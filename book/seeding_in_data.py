# %% [markdown]
# # Seeding in real networks

# %% tags=["parameters"]
datasets: list[str] = ["facebook_tags", "congress", "deezer"]  # data sets to seed, by name
n_seeds: int = 100  # people who start the message (1 to 5,000)
targets: list[float] = [0.2, 0.35, 0.5, 0.65, 0.8]  # shares to aim at (0 to 1)
tolerance: float = 0.01  # how far the share may be from the target (0 to 1)
top: float = 0.1  # the fraction of people who count as the top (0.01 to 0.5)
thorough: bool = False  # give large networks every target and method, which takes minutes
runs: int = 1000  # cascades behind each reported score (100 to 1,000,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["prose"]
import pandas as pd

import netequity as ne

loaded = {
    f"copenhagen {kind}": ne.datasets.load("copenhagen", kind=kind) for kind in ("calls", "sms")
}
facts = []
for name, net in (loaded | {name: ne.datasets.load(name) for name in datasets}).items():
    ends = net.group[net.edges]
    ends = ends[(ends >= 0).all(axis=1)]
    same, blind = (ends[:, 0] == ends[:, 1]).mean(), ends.mean() ** 2 + (1 - ends.mean()) ** 2
    facts.append((name, net.n_nodes, net.group[net.group >= 0].mean(), same, blind))
facts = pd.DataFrame(facts, columns=["network", "people", "focal share", "same", "blind"])

# %% tags=["hide-input"]
from netequity.notebook import (
    Axis,
    error_bars,
    figure,
    level,
    line,
    percent,
    plot,
    points,
    say,
    ticks,
)

marks = ticks("blind", style="neutral", label="if blind to groups"), points(label="found")
inside = percent("same", "Links that stay inside a group", zero=False)
figure(
    1,
    plot(facts, inside, Axis("network", ""), *marks, details=["people"], height=180),
    """How often a link joins two people of the same group (dots), and how often it would if the
    same link ends were paired at random (ticks). The gap is a rough sign of homophily.""",
    description="A row for each network, with a dot and a tick on a scale of percentages.",
    data=facts,
    name="networks",
)

# %% [markdown]
# Students who phone each other, friends who tag each other in photographs, politicians who retweet
# each other: real networks have cliques and quirks that no two-line rule produces. And their
# [homophily](glossary.md#homophily) can be far weaker than in the networks that we grew.
# [The price of a mix](frontier.ipynb) taught us that homophily is what lets
# [seeds](glossary.md#seed) steer an audience. **Does what we found hold on real networks?**
#
# You will test one for a [glass ceiling](glossary.md#glass-ceiling), check our simulator against
# numbers stored by [Teng et al. (2021)](bibliography.md#teng2021), and compare the seeding methods.
# Along the way you will learn how to compare two methods fairly when each has two goals.
#
# ## The networks
#
# The paper's main network, from Instagram, was not released. We use four that are public. They are
# downloaded on first use, and without a connection the book shows its stored results.
#
# - **copenhagen** records calls and text messages (`sms`) among about 600 students
#   ([Sapiezynski et al. 2019](bibliography.md#sapiezynski2019)). It is the only one here with two
#   kinds of interaction and a count of each, which the tests for a glass ceiling call for.
# - **facebook_tags** records who tagged whom among 1,780 people, and is the seeding paper's own.
#   Its weights are already probabilities under the rule `"published"`, so we use that rule for it,
#   and `"weighted"` for the rest.
# - **congress** records influence among 475 members of the US Congress on Twitter in 2022
#   ([Fink et al. 2023](bibliography.md#fink2023)), with gender from a public register.
# - **deezer** records mutual followers among 28,281 users of a music service
#   ([Rozemberczki and Sarkar 2020](bibliography.md#rozemberczki2020)). Its two labels were inferred
#   from names, and the source does not say which means women.
#
# The group whose share we steer is the [focal group](glossary.md#focal-group): women, or label 1 in
# `deezer`. It need not be a minority. The labels are binary and some are guesses, which
# [limits what we can conclude](ethics.md).

# %%
import numpy as np
import pandas as pd
from scipy.stats import gmean

import netequity as ne
from netequity.notebook import margin_from, table

students = {kind: ne.datasets.load("copenhagen", kind=kind) for kind in ("calls", "sms")}
tags = ne.datasets.load("facebook_tags")
networks = {name: ne.datasets.load(name) for name in datasets}

# %% [markdown]
# ## Is there a glass ceiling?
#
# On Instagram, the paper finds that women receive as many likes as men on average, and yet fall
# behind in the top few per cent. We put the same question to the students, with the six measures
# from [the chapter on the glass ceiling](glass_ceiling.ipynb). Calls stand in for comments, and
# text messages for likes.

# %%
tests = pd.concat(
    ne.ceiling.report(net, tops=[top]).assign(kind=kind) for kind, net in students.items()
)
for kind, size in tests.groupby("kind")["nodes"].first().items():
    low, high = ne.measures.chance_band(students[kind].group, size)
    tests.loc[tests["kind"] == kind, ["low", "high"]] = float(low), float(high)

# %% tags=["hide-input"]
chance = (
    error_bars(style="neutral", strokeWidth=10, opacity=0.3),
    ticks("expected", style="neutral"),
)
women = percent("share", "Women's share of the top")
figure(
    2,
    plot(
        tests, women, Axis("measure", ""), *chance, points(), panels="kind", width=190, height=170
    ),
    f"""Women's share of the top {top:.0%} of students by each measure (dots), against their share
    of all students (ticks) and the [chance band](glossary.md#chance-band) (bars). A glass ceiling
    would put dots to the left of their bars.""",
    description="Two panels, for calls and for text messages, each with six dots over shaded bars.",
    data=tests,
    name="copenhagen_tests",
)

# %% tags=["prose"]
under, over = ((tests["finding"] == f"{side}-represented").sum() for side in ("under", "over"))
strict = (tests["p_value"] < 0.05 / len(tests)).sum()
if (tests["finding"] == "too few nodes").all():
    reading = "But this top is too small for any test to find a ceiling."
elif under == 0:
    reading = "So there is no sign of a ceiling for women at this height."
else:
    reading = "A ceiling would show as too few women under several measures at once."
summit = pd.concat(ne.ceiling.report(net, tops=[0.01, 0.001]) for net in students.values())
say(f"""
    Of these {len(tests)} tests, **{under}** find too few women at the top and **{over}** find too
    many. With so many tests, one alarm could well be chance. Dividing the 5% level by their number,
    which is the cautious *Bonferroni* correction, leaves {strict}. {reading}

    The paper also tests the top 1% and 0.1%. Here the top 1% is
    only {summit["nodes"].max()} people, and
    {(summit["finding"] == "too few nodes").sum()} of the {len(summit)} tests there report too few
    nodes: even a top with no women in it could be chance.
""")

# %% [markdown]
# This neither confirms nor refutes the paper. Texting a classmate is not endorsing a celebrity, and
# a few hundred students cannot show what happens to the top thousandth of a platform. A test that
# finds nothing tells us something only if it could have found something.
#
# ## Do we get the authors' numbers?
#
# Before comparing methods, we should check that our cascades are the paper's cascades. With their
# code, the authors stored results for simple seed sets on `facebook_tags`: the 100 best-supported
# men, the 100 best-supported women, and 50 of each. That is parity seeding at three targets.

# %%
stored = pd.DataFrame({"men": [160.4, 104.0, 59.3], "women": [87.1, 124.3, 187.0]})
published = ne.Cascade(tags, "published")
ours = ne.seeding.frontier(published, 100, [0, 0.5, 1], "parity", runs=runs, rng=seed)
gap = np.abs(ours[["other", "focal"]].to_numpy() / stored.to_numpy() - 1).max()

# %% tags=["hide-input"]
side_by_side = {
    "seeds": np.repeat(["all men", "half and half", "all women"], 2),
    "reached": ["men", "women"] * 3,
    "theirs": stored.to_numpy().ravel(),
    "ours": ours[["other", "focal"]].to_numpy().ravel(),
}
table(pd.DataFrame(side_by_side), "stored_results", digits=1)

# %% tags=["prose"]
say(f"""
    The largest of the six differences is **{gap:.1%}**, so we
    {"reproduce" if gap < 0.03 else "do not reproduce"} their results to within 3%. Some difference
    is to be expected: both sides are simulations, and people tied for the last places can be chosen
    in more than one way.
""")

# %% [markdown]
# ## Every method, on every network
#
# Now we give each method the same number of seeds and the same targets. To keep the chapter quick,
# we draw smaller samples than usual, and a network of more than 5,000 people gets two of the
# targets and no neural network. Rerun with `thorough` set to true for the full comparison.

# %%
methods = ["targeted", "imm", "im_balanced", "disparity_hi", "diversity", "parity", "degree"]
cascades = {
    name: ne.Cascade(net, "published" if name == "facebook_tags" else "weighted")
    for name, net in networks.items()
}


def compare(name: str, goals: list[float], methods: list[str], margin: object) -> pd.DataFrame:
    K = min(n_seeds, networks[name].n_nodes)
    effort = {"runs": runs, "epsilon": 0.1 if thorough else 0.2, "rng": seed}
    found = ne.seeding.frontier(cascades[name], K, goals, methods, margin, **effort)
    return found.drop(columns="seeds").assign(network=name, margin=margin_from(found["stderr"]))


few = sorted({sorted(targets)[len(targets) * eighth // 8] for eighth in (2, 5)})
results = pd.concat(
    compare(name, targets, [*methods, "disparity_embedding"], tolerance)
    if thorough or net.n_nodes <= 5000
    else compare(name, few, methods, tolerance)
    for name, net in networks.items()
)
outline = results[results["method"].isin(["targeted", "imm"])].assign(method="targeted")

# %% tags=["hide-input"]
axes = percent("share", "Focal share, ρ", domain=(0, 1)), Axis("total", "Spread, S", free=True)
marks = line(data=outline), points(size=35), error_bars()
figure(
    3,
    plot(results, *axes, *marks, by="method", panels="network", columns=2, details=["target"]),
    """Spread against share, for each method and target. The line joins the answers of `targeted`
    and IMM, and is our estimate of the [frontier](glossary.md#frontier). Each panel has its own
    vertical scale. Margins may be too short to see.""",
    description="One panel for each network, with a curve and a symbol for each method and target.",
    data=results,
    name="methods",
)

# %% [markdown]
# The chart shows where each method landed. The table shows how far that was from where it was sent:
# the error $|\rho - \zeta|$ in percentage points, averaged over the targets.

# %% tags=["hide-input"]
errors = 100 * results.pivot_table("error", "method", "network", sort=False)
spaced = errors.rename(columns=lambda name: name.replace("_", " "))
spaced = spaced.rename(index=lambda name: name.replace("_", " "))  # so that a phone can wrap them
table(spaced.rename_axis(columns=None), "mean_errors", digits=1)

# %% [markdown]
# With the default parameters, the three networks tell three stories.
#
# On `facebook_tags` the rule `"published"` keeps cascades short, so the audience stays close to the
# seeds and is easy to steer. The frontier is broad, and Disparity Seeding follows the target far
# better than diversity seeding or IM-balanced do.
#
# `congress` is small and dense, and 100 seeds are a fifth of it. There are only about 140 women to
# reach, and any large cascade reaches many men as well. No method gets far past one half.
#
# In `deezer` links are nearly blind to the label, and the cascades from well-known people are long.
# Whichever of them we choose, the audience looks like the network. `targeted` can still meet a
# distant target, by finding the few people whose surroundings happen to be lopsided, but the
# frontier is steep and the price is high.
#
# ## A fair comparison
#
# Which method spreads further? Comparing spreads at the same target would be unfair, because a
# method that misses the target stays nearer the summit and is rewarded for missing. So we let
# `disparity_hi` go first, and give `targeted` the error that it made as the tolerance. Now
# `targeted` must be as accurate, and only the spread is left to compare.

# %%
matched = []
for name, rows in results[results["method"] == "disparity_hi"].groupby("network", sort=False):
    theirs = rows.reset_index()
    ours = compare(name, theirs["target"], ["targeted"], theirs["error"])
    gain = ours["total"] / theirs["total"]
    doubt = np.hypot(ours["margin"] / ours["total"], theirs["margin"] / theirs["total"])
    matched.append(ours.assign(gain=gain, margin=gain * doubt))
matched = pd.concat(matched)[["network", "target", "gain", "margin", "reached"]]

# %% tags=["hide-input"]
axes = percent("target", "Target, ζ", domain=(0, 1)), Axis("gain", "Ratio of spreads", zero=False)
figure(
    4,
    plot(matched, *axes, level(1), line(), points(), error_bars(), by="network"),
    f"""How many times as many people `targeted` reaches, when it is allowed the error of
    `disparity_hi`. Above the dotted line it spreads further. It keeps within that error in
    {matched["reached"].sum()} of {len(matched)} cases. Margins may be too short to see.""",
    description="One line for each network, of the ratio of the two spreads against the target.",
    data=matched,
    name="matched_gains",
)

# %% tags=["prose"]
gains = matched.groupby("network", sort=False)["gain"].agg(gmean)
listed = ", ".join(f"**{gain:.2f}** on `{name}`" for name, gain in gains.items())
lost = (matched["gain"] + matched["margin"] < 1).sum()
verdict = f"In {lost} of the cases it is" if lost else "In no case is it"
say(f"""
    Ratios are best averaged by their geometric mean, which is {listed}. The smallest single ratio
    is {matched["gain"].min():.2f}. {verdict} below 1 by more than its margin.
""")

# %% [markdown]
# A gain depends on the rival as much as on the winner. Our `disparity_hi` is stronger than the
# published method, since it tries two readings of the [HI-index](glossary.md#hi-index) and corrects
# its own misses. When two readings of a rival are both defensible, the honest figure is the one
# against the stronger.
#
# ## More than two groups
#
# In [our simulated town](campaigns.ipynb), [maximin](glossary.md#maximin) helped the group that did
# worst, and cost little. Congress lets us try that on real links. We divide its members by gender
# and party, with the few independents left unlabelled, and choose ten seeds.

# %%
congress = networks["congress"] if "congress" in networks else ne.datasets.load("congress")
effort = {"runs": runs, "epsilon": 0.2, "rng": seed}
blocs = congress.regroup(["gender", "party"], focal="women, Republican", unknown=["Independent"])
plain, fair = (
    ne.select_seeds(ne.Cascade(blocs), 10, objective=aim, count_seeds=False, **effort)
    for aim in ("spread", "maximin")
)
heard = {"most people": plain.by_group["fraction"], "maximin": fair.by_group["fraction"]}
heard = pd.DataFrame(heard).dropna()
table(heard, "congress_blocs", formats=dict.fromkeys(heard, ".0%"))

# %% tags=["prose"]
doubt = max(margin_from(plan.by_group["fraction_stderr"].max()) for plan in (plain, fair))
say(f"""
    The table gives the part of each group that hears, to within {100 * doubt:.1f} points. The worst
    goes from {heard["most people"].min():.1%} to **{fair.value:.1%}**, and no ten seeds can lift it
    above {fair.bound:.1%}. The whole audience goes from {plain.spread.total:.0f} people to
    {fair.spread.total:.0f}.
""")

# %% [markdown]
# So here there is little to repair. Congress is densely linked, and the seeds that spread furthest
# already treat all four groups about equally. Look at `by_group` before you pay for fairness.
#
# Spread is not the only thing to weigh. `targeted` trusts every probability in the model, and may
# stake its answer on obscure people whose influence we have only assumed. None of these data sets
# records a real campaign, so all our scores are scores within the model.
#
# ## What we learned
#
# With the default parameters:
#
# - The students' network shows no glass ceiling for women, and is too small to test its very top.
# - Our cascades reproduce the authors' stored results, and on their network Disparity Seeding
#   steers far better than the two rivals in the paper.
# - How far an audience can be steered depends on the network. Long cascades, weak homophily and a
#   small focal group all narrow the range or raise the price.
# - At equal accuracy, choosing seeds by the spread they add reaches more people than ranking them.
#   The size of the gain depends on the network, and on how strong we make the rival.
#
# Now try it on [a network of your own](your_network.ipynb).
#
# ## Further reading
#
# [The claims of the seeding paper](claims_seeding.ipynb) goes through its findings one by one.
# For the baselines of parity and diversity, see [Stoica et al. (2020)](bibliography.md#stoica2020).
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (derivation).** Women are 22% of a large network. How many people must it have before
# a top 0.1% with no women in it falls outside the chance band?

# %% [markdown] tags=["solution"]
# A top of $k$ has no women with probability $0.78^k$, which is below 2.5% from $k = 15$ on. So we
# need 15,000 people, nearly thirty times as many as there are students, to detect even the starkest
# ceiling at that height.

# %% tags=["solution"]
for people, finding in (14_000, "too few nodes"), (15_000, "under-represented"):
    women = (np.arange(people) < 0.22 * people).astype(int)  # they hold the lowest scores
    assert ne.ceiling.top_tests(np.arange(people), women, [0.001])["finding"][0] == finding

# %% [markdown] tags=["exercise"]
# **Exercise 2 (derivation).** Under the rule `"published"`, an active person with supporters
# activates one of them on average. Let a fraction $x$ of those activated have supporters of their
# own, and ignore collisions. How many people does a seed with supporters reach? What does that say
# about seeding by in-degree?

# %% [markdown] tags=["solution"]
# The seed activates one person on average, who leads to $x$ more, and so on. With the seed, that is
# $1 + 1/(1 - x)$ people. The seed's own number of supporters does not appear. What matters under
# this rule is who those supporters are, so people with few can be the better seeds. IMM's are
# indeed far less well known than the top 100.

# %% tags=["solution"]
supporters = ne.ranking.in_degree(tags)
greedy = ne.select_seeds(published, 100, method="imm", runs=100, rng=1).positions
assert supporters[greedy].mean() < 0.5 * np.sort(supporters)[-100:].mean()

# %% [markdown] tags=["exercise"]
# **Exercise 3 (coding).** Suppose that we have the rule wrong. Choose 100 seeds on `facebook_tags`
# for $\zeta = 0.3$ under `"published"`, and score them under `"weighted"` and with $p = 0.2$ on
# every arc. Does the mix survive?

# %% tags=["solution"]
planned = ne.select_seeds(published, 100, 0.3, rng=1)
similar, viral = (ne.Cascade(tags, rule).spread(planned.seeds, rng=1) for rule in ("weighted", 0.2))
assert planned.reached and abs(similar.share - 0.3) < 0.03 < abs(viral.share - 0.3)

# %% tags=["solution", "prose"]
say(f"""
    Under `"published"` the share is {planned.spread.share:.2f}. Under `"weighted"` we get
    {similar.share:.2f}, which is close. With $p = 0.2$ the message reaches {viral.total:,.0f}
    people instead of {planned.spread.total:,.0f}, and the share is {viral.share:.2f}.
    A tolerance of 0.01 describes the search, and says nothing about how well we know the
    probabilities.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 4 (coding).** The share $\rho$ describes the average over many cascades, but a campaign
# runs once. For the seeds of exercise 3, how far can the share of a single cascade stray? Compare
# that with the tolerance of 0.01.

# %% tags=["solution"]
once = planned.by_group.loc["women"]
assert once["share_low"] < 0.27 and once["share_high"] > 0.33

# %% tags=["solution", "prose"]
say(f"""
    The middle 95% of single cascades run from {once["share_low"]:.2f} to {once["share_high"]:.2f}.
    Even if the model is exactly right, one campaign will often land outside the tolerance.
""")

# %% [markdown] tags=["exercise"]
# **Exercise 5 (interpretation).** A report says: "On `facebook_tags`, with a target of 10% women,
# IM-balanced reaches more people than `targeted`, so it is the better method." Check the fact, and
# judge the conclusion.

# %% [markdown] tags=["solution"]
# The fact is right. But IM-balanced reads the target as a floor on the number of women reached,
# which the unconstrained seeds already clear, so its audience is mostly women. It answers another
# question. Given the same error to spend, `targeted` spreads as far.

# %% tags=["solution"]
balanced, strict = ne.seeding.frontier(published, 100, 0.1, ["im_balanced", "targeted"], rng=1).iloc
loose = ne.select_seeds(published, 100, 0.1, tolerance=balanced["error"], rng=1)
assert balanced["total"] > strict["total"] and balanced["share"] > 0.5
assert loose.spread.total > 0.99 * balanced["total"]

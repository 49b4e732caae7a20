# %% [markdown]
# # Forecasting the top

# %% tags=["parameters"]
origin: int = 2005  # last year of the economists' data that the example may see (1990 to 2010)
k: int = 100  # size of the top (10 to 300)
programmes: int = 8  # research programmes to score, in alphabetical order (0 to 21)
vacancy: float = 0.22  # chance that a board seat falls vacant in a year (0.05 to 1)
sharing: float = 0.27  # chance that a vacant seat goes to a sitting director (0 to 0.9)
replicates: int = 40  # runs behind each forecast; a 95% band needs 40 (2 to 10,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
import pandas as pd

import netequity as ne
from netequity.notebook import (
    Axis,
    band,
    error_bars,
    figure,
    line,
    listed,
    percent,
    plot,
    points,
    say,
)

everyone = ne.datasets.load("nber")
past = [everyone.at(year) for year in range(1980, origin + 1)]
so_far = pd.DataFrame(
    [(n.group[n.group >= 0].mean(), ne.top_share(n.degree, n.group, k)) for n in past],
    pd.RangeIndex(1980, origin + 1, name="year"),
    ["all", "top"],
)

# %% tags=["hide-input"]
years, share = Axis("year", "Year", "d"), percent("share", f"Women's share of the top {k}")
lines = (
    line(label=f"the top {k}", style="minority"),
    line("all", label="all authors", style="neutral"),
)
figure(
    1,
    plot(
        so_far,
        Axis("year", "Year", "d", domain=(1980, origin + 10)),
        percent("top", "Women's share"),
        *lines,
    ),
    f"""Women among the authors of NBER working papers, and among the {k} with most co-authors, up
    to {origin}. Where will the top be ten years on? Write down a number, and a range that you are
    95% sure of.""",
    description=f"Two lines that stop in {origin}, with ten empty years to their right.",
)

# %% [markdown]
# You have just made a forecast. So does anyone who says that a gap will close by itself, or that it
# never will. [The last chapter](growth_in_data.ipynb) found that the model of this book, the
# *paper's model*, is a poor guide to the next ten years. **Can we predict the top of a real
# network, and how would we know?**
#
# You will learn to score a forecast on the past, to fit a model that learns from a network who
# gains links, and to tell what such a test can show from what it cannot.
#
# ## A test on the past
#
# We need not wait ten years to mark a forecast. In a [back-test](glossary.md#back-test) we pick a
# year that has passed, the *origin*, and hide everything after it. A method forecasts some years
# ahead, the *horizon*. Then we uncover the answer.
#
# We let one thing through: the [intake](glossary.md#intake), which is each later year's number of
# newcomers and the share of women among them. An institution can often foresee its intake, or
# choose it. The hard question is what the network does with it.

# %%
import random

import networkx as nx
import numpy as np
import pandas as pd

import netequity as ne
from netequity.notebook import summarise, table

economists = ne.datasets.load("nber")
known = economists.at(origin)

women = pd.Series(economists.group).replace(-1, np.nan)  # unknown gender counts on neither side
intake = women.groupby(economists.node_time).agg(n="size", minority="mean")
intake = intake.loc[origin + 1 : origin + 10]

# %% [markdown]
# ## Four forecasts to beat
#
# Is an error of three percentage points good? Only if something simpler does worse. Write $s$ for
# women's share of the top at the origin, $f$ for their share of all authors then, and $f'$ for that
# share at the horizon, which follows from the intake. Four *naive* forecasts need nothing more:
#
# $$
# \begin{aligned}
# \text{no change:} &\quad s \\
# \text{proportional:} &\quad f' \\
# \text{same ratio:} &\quad s \times f'/f \\
# \text{same gap:} &\quad s + f' - f.
# \end{aligned} \tag{1}
# $$
#
# Each is a small theory. The first says that the top is frozen, and the second that it will soon
# mirror everyone else. The last two say that women stay as far behind as they are now.


# %%
def top(net: ne.Network) -> float:
    return ne.top_share(net.degree, net.group, k)


def overall(net: ne.Network) -> float:
    return net.group[net.group >= 0].mean()


later = economists.at(origin + 10)
s, f, f_later = top(known), overall(known), overall(later)
naive = {"no change": s, "proportional": f_later}
naive |= {"same ratio": s * f_later / f, "same gap": s + f_later - f}
guesses = pd.Series(naive | {"what happened": top(later)}, name="share").rename_axis("method")
table(guesses.to_frame(), "naive", formats={"share": ".1%"})

# %% [markdown]
# How did you do? Keep your number: it is one more method to beat.
#
# ## Who gains links?
#
# To do better, we must know who will gain co-authors. The paper's model has one answer: people gain
# in proportion to their [degree](glossary.md#degree), for ever. We can check that without looking
# past the origin. Go back five years, and sort the authors by degree and by whether they had lately
# been active.

# %%
then = economists.at(origin - 5)
degree_before, degree_now = (
    pd.Series(net.degree, net.ids).reindex(then.ids, fill_value=0)
    for net in (economists.at(origin - 8), known)
)
authors = pd.DataFrame({"degree": then.degree, "gained": degree_now - then.degree})
authors["lately"] = np.where(then.degree > degree_before, "active", "idle")
authors = authors[authors.degree > 0]
authors["at least"] = 2 ** np.log2(authors.degree).astype(int)
enough = authors.groupby(["at least", "lately"]).filter(lambda alike: len(alike) >= 10)
gains = summarise(enough.sort_values("at least"), ["at least", "lately"], "gained")

# %% tags=["hide-input"]
axes = Axis("at least", "Co-authors so far, at least", discrete=True), Axis("gained", "Mean gain")
figure(
    2,
    plot(gains, *axes, error_bars(), points(), by="lately", dodge=True),
    f"""New co-authors in the five years after {origin - 5}, with 95% intervals, wherever there are
    ten authors or more. An *active* author had gained one in the three years before. In the paper's
    model, active and idle authors of one degree would gain the same.""",
    description="The mean gain against degree, for active and for idle authors.",
    data=gains,
)

# %% [markdown]
# With the default origin, an active author gains about twice as much as an idle one of the same
# degree. Degree is the record of a whole career, and careers end. So we keep the form of the
# paper's rule, in which links are shared out by weight, and give the weight more to go on:
#
# $$
# \begin{aligned}
# \text{weight} = {} & \text{liking} \times \text{degree}^{x_1} \\
# & \times \text{recent gains}^{x_2} \\
# & \times \text{years idle}^{x_3} \\
# & \times \text{years since arrival}^{x_4}.
# \end{aligned} \tag{2}
# $$
#
# *Liking* depends on the groups of the chooser and the chosen, as
# [homophily](glossary.md#homophily) does. The paper's model is the case $x_1 = 1$, with the other
# exponents 0. Here we do not choose them. `fit_growth` finds the values that make the last ten
# years' links most probable, a method known as the *conditional logit*. It adds a second, shorter
# memory of gains and a correction for people with few links. In the same way it learns which
# established authors make links, and who leaves, if the data records that.
#
# A forecast runs these rules forward many times. Each run draws its own exponents from those that
# the data allows, and gives out links in bursts, as teams do. So its band holds our doubt about the
# rules as well as plain luck.

# %%
model = ne.fit_growth(known)
forecast = model.forecast(intake, k, replicates=replicates, rng=seed)
happened = pd.Series({year: top(economists.at(year)) for year in range(1980, origin + 11)})
outcome = pd.concat([happened.rename("real"), forecast], axis=1).rename_axis("year")

# %% tags=["hide-input"]
fitted = band(style="fitted model"), line(label="fitted model", style="fitted model")
figure(
    3,
    plot(outcome, years, share, *fitted, line("real", label="what happened")),
    f"""The forecast from {origin}, with its 95% band, and what happened. Compare the band with your
    own range.""",
    description="The real share of the top, and a forecast whose band widens over ten years.",
    data=outcome,
)

# %% tags=["prose"]
last, real = forecast.iloc[-1], happened.iloc[-1]
move = f"the move is {100 * last.pull:+z.1f} points" if last.pull else "no move was needed"
say(f"""
    For {origin + 10} the fitted model says {last.share:.1%}, with a band from {last.low:.1%} to
    {last.high:.1%}. The real share was {real:.1%}, which is
    {"inside" if last.low <= real <= last.high else "outside"} the band.

    The model also hedges. If its runs end above or below all of no change, same ratio and same gap,
    it moves its forecast part of the way back, and further the less of the past its rules explain.
    Here that part is {model.caution:.0%}, and {move}.
""")

# %% [markdown]
# ## The score table
#
# One hit or miss proves nothing. `backtest` repeats the whole exercise from other origins, fitting
# afresh each time. We run it on the economists, on the authors of single research programmes, which
# are smaller *fields* with a top 50, and on Norway's directors up to 2011.


# %%
def scored(name: str, net: ne.Network, origins: list[int], horizon: int, k: int) -> pd.DataFrame:
    return ne.backtest(net, origins, horizon, k, replicates=replicates, rng=seed).assign(data=name)


directors = ne.datasets.load("norway")
tests = [scored("NBER", economists, [1990, 1995, 2000, 2005, 2010], 10, k)]
for code in ne.datasets.PROGRAMMES[:programmes]:
    field = ne.datasets.load("nber", programme=code)
    first, last = field.node_time.min(), field.node_time.max()
    long_enough = [year for year in (2000, 2005, 2010) if first + 6 <= year <= last - 10]
    if origins := [year for year in long_enough if field.at(year).n_nodes >= 250]:
        tests.append(scored("fields", field, origins, 10, 50))
tests += [scored("Norway", directors, [year], 2011 - year, k) for year in range(2003, 2008)]
scores = pd.concat(tests, ignore_index=True)

errors = 100 * scores.pivot_table("error", "method", "data", sort=False)
errors["all"] = 100 * scores.groupby("method").error.mean()
table(errors.rename_axis(columns=None), "errors", digits=1)

# %% tags=["prose"]
table(scores, "back_tests", show=False)
rivals = errors.drop("fitted model")
lost = [name for name in errors.columns[:-1] if errors[name].idxmin() != "fitted model"]
lead = rivals["all"].min() - errors["all"]["fitted model"]
if lead > 0:
    overall_result = f"The fitted model errs least, by {lead:.1f} points"
else:
    overall_result = f"The fitted model is behind the best, by {-lead:.1f} points"
by_data = "It is first in every column."
if lost:
    winners = (f'to "{errors[name].idxmin()}" on {name}' for name in lost)
    by_data = f"It loses {listed(winners)}."
say(f"""
    These are mean errors in percentage points, over {len(scores) // len(errors)} cases.
    {overall_result}; its nearest rival is "{rivals["all"].idxmin()}". {by_data}
""")

# %% [markdown]
# Read small differences with care. The cases overlap in years and in people, so they are fewer than
# they look, and in a top 50 one person is two points. We also chose the model's settings with some
# of these cases in view, which flatters it. [The benchmarks](benchmarks.md#forecasts) give all 60
# cases with 200 runs each, and set apart the 30 that we did not tune on.
#
# An error is not the only thing to mark. A 95% band makes a promise: it should hold the truth in
# about 95 cases of 100. And a model can get the share right for the wrong reason, so we also ask
# how much of the top it gives to the newcomers, women or men, who came after the origin.

# %%
models = scores.dropna(subset="covered").groupby("method", sort=False)
checks = models[["covered", "newcomers", "real_newcomers"]].mean()
checks.columns = ["band holds", "newcomers", "really"]
table(checks, "bands", formats=dict.fromkeys(checks, ".0%"))

# %% tags=["prose"]
held = checks["band holds"]


def promise(rate: float) -> str:
    return "are too narrow" if rate < 0.85 else "are wide enough"


width = scores.query("method == 'fitted model'").eval("high - low").mean()
say(f"""
    The bands of the paper's model {promise(held["paper's model"])}. Those of the fitted model
    {promise(held["fitted model"])}: on average they span {100 * width:.0f} points. That is the
    price of admitting how much is luck, such as who joins which team.
""")

# %% [markdown]
# ## What a back-test cannot check
#
# The same model will answer "what if?". Here it runs on from the origin with half of all newcomers
# women, and then with every author indifferent to gender.

# %%
plans = {
    "as it was": (intake, None),
    "half women": (intake.assign(minority=0.5), None),
    "h = 0.5": (intake, 0.5),
}
what_if = pd.DataFrame(
    model.forecast(plan, k, h, replicates, rng=seed).iloc[-1].rename(name)
    for name, (plan, h) in plans.items()
).rename_axis("scenario")[["share", "low", "high"]]
table(what_if, "what_if", formats=dict.fromkeys(what_if, ".1%"))

# %% [markdown]
# The three rows look equally solid, but only the first can be marked.
# **A back-test checks predictions, not the effects of policies.** History ran once, with one
# intake. The other rows suppose that the rules stay as they were while a policy is imposed, and
# that the people whom it brings in are like those who came without it. No score here tests that.
#
# ## Norway is a story of seats
#
# Norway is the one case here in which a policy really arrived, and it did change the rules. The law
# did not count people. It asked for 40% of the *seats*, and a company can give a
# seat to a woman who already has one. She then gains a whole board of partners at once.
#
# Here is that story as a model. Each year a seat falls vacant with the chance `vacancy`, and new
# boards are founded. An empty seat goes to a woman with whatever chance brings women to that year's
# share of the seats. With the chance `sharing`, it goes to someone of that gender who already sits
# on a board. Nobody prefers anybody, and degree plays no part.
#
# **We made this model after the fact.** We knew the outcome when we designed it. It is told each
# year's real number of seats and women's share of them, and its two default chances were chosen to
# give about the real number of directors. It explains, and has no place in the score table.

# %%
augusts = {year: ne.datasets.load("norway", year=year) for year in range(2002, 2012)}
seats = {year: net.nodes.seats.sum() for year, net in augusts.items()}
womens_seats = {year: net.nodes.seats @ net.group for year, net in augusts.items()}
# The members of a board are all linked to each other, which finds nearly all the boards of 2002.
first_boards = sorted(map(sorted, nx.find_cliques(nx.Graph(augusts[2002].edges.tolist()))))


def next_year(
    boards: list[list[int]], woman: list[int], year: int, sharing: float, dice: random.Random
) -> list[list[int]]:
    """The boards a year later. New directors are added to `woman`."""
    sitting = [[p for board in boards for p in board if woman[p] == g] for g in (0, 1)]
    sizes = [len(board) for board in boards]
    boards = [[p for p in board if dice.random() > vacancy] for board in boards]
    while sum(sizes) < seats[year]:
        sizes.append(dice.choice(sizes))
        boards.append([])
    kept = [woman[p] for board in boards for p in board]
    wanted = womens_seats[year] / seats[year] * sum(sizes) - sum(kept)
    chance = wanted / (sum(sizes) - len(kept))
    for board, size in zip(boards, sizes, strict=True):
        while len(board) < size:
            gender = int(dice.random() < chance)
            if dice.random() < sharing and sitting[gender]:
                board.append(dice.choice(sitting[gender]))
            else:
                board.append(len(woman))
                woman.append(gender)
    return boards


# %%
def seat_model(sharing: float, dice: random.Random) -> list[dict[str, float]]:
    """Women's share of the top in each year, by the number of fellow directors so far."""
    boards, woman, rows = first_boards, augusts[2002].group.tolist(), []
    circle: dict[int, set[int]] = {}
    for year in augusts:
        if year > 2002:
            boards = next_year(boards, woman, year, sharing, dice)
        for board in boards:
            for person in board:
                circle.setdefault(person, set()).update(board)
        degree = [len(circle.get(person, [person])) - 1 for person in range(len(woman))]
        rows.append({"year": year, "share": ne.top_share(degree, woman, k), "people": len(woman)})
    return rows


dice = random.Random(seed)
runs = pd.DataFrame(row for _ in range(replicates) for row in seat_model(sharing, dice))
norway = summarise(runs, "year", "share", "people", scatter=True).set_index("year")
norway["real"] = [top(directors.at(year)) for year in augusts]
norway["proportional"] = [overall(directors.at(year)) for year in augusts]

# %% tags=["hide-input"]
seated = band(style="model"), line(label="model of seats", style="model")
others = (
    line("proportional", label="proportional", style="proportional"),
    line("real", label="what happened"),
)
figure(
    4,
    plot(norway, years, share, *seated, *others),
    """Norway's directors, and a model of seats that was made after the fact. The shading holds 95%
    of its runs. The proportional line is women's share of all who have served.""",
    description="The real share of the top in each year, the model's, and women's share of all.",
    data=norway,
)

# %% tags=["prose"]
missed = 100 * norway[["share", "proportional"]].sub(norway.real, axis=0).abs().iloc[1:].mean()
end, sitting = norway.iloc[-1], augusts[2009]
several = (sitting.nodes.seats > 1).groupby(sitting.group).mean()
say(f"""
    By 2011 the model has had {end.people:,.0f} directors, against {directors.n_nodes:,} in fact,
    and gives women {end.share:.0%} of the top, against {end.real:.0%}. Over the years it errs by
    {missed.share:.1f} points, and the proportional guess by {missed.proportional:.1f}.

    Why should women gain from a rule that treats both genders alike? The law opened many seats to
    women while few were sitting, so the shared seats fell to the same few again and again. The data
    shows that too: in 2009, {several[1]:.0%} of the women sat on several boards, and
    {several[0]:.0%} of the men. Meanwhile men left, and their degrees stopped growing.
""")

# %% [markdown]
# ## What we learned
#
# - A back-test hides the future, forecasts it, and marks the result. An error means something only
#   beside that of a naive forecast, and a band only if it holds as often as it says.
# - Who gains links depends on who is active now, as well as on degree. A model that learns this
#   lets newcomers reach the top, as they do in life.
# - The top of a network is a few people, so even an honest forecast of it is wide.
# - A good score is no evidence about a policy. A policy can change the rules, as Norway's did, and
#   a model that explains this afterwards has predicted nothing.
#
# The next chapters turn from who has links to [who is heard](glass_ceiling.ipynb).
#
# ## Further reading
#
# [Neuhäuser et al. (2023)](bibliography.md#neuhauser2023) give the paper's model.
# [Davies (2022)](bibliography.md#davies2022) compiled the economists' network, and
# [Seierstad and Opsahl (2011)](bibliography.md#seierstad2011) recorded Norway's boards as the law
# took hold.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (by hand).** Women are 20% of a network and 5% of its top, and an intake will make
# them 30% of the network. Give the four naive forecasts. When do same ratio and same gap agree?

# %% [markdown] tags=["solution"]
# By equation (1) they are 5%, 30%, 7.5% and 15%. The last two differ by $(f' - f)(1 - s/f)$, so
# they agree if women's overall share stands still, or if the top already mirrors it.

# %% tags=["solution"]
assert np.isclose((0.05 + 0.3 - 0.2) - 0.05 * 0.3 / 0.2, (0.3 - 0.2) * (1 - 0.05 / 0.2))

# %% [markdown] tags=["exercise"]
# **Exercise 2 (coding).** Test the fit where you know the truth. Grow 20,000 nodes by the paper's
# rules with $h = 0.8$. What should `fit_growth` find in its `coefficients` and `homophily`?

# %% tags=["solution"]
recovered = ne.fit_growth(ne.grow(ne.Phase(20_000, 0.8, 0.3), rng=1))
exponents = recovered.coefficients.estimate
assert abs(exponents["degree"] - 1) < 0.1 and abs(exponents["idleness"]) < 0.1
assert np.allclose(recovered.homophily, 0.8, atol=0.03)
table(recovered.coefficients, "recovered", digits=2)

# %% [markdown] tags=["exercise"]
# **Exercise 3 (interpretation).** A colleague estimates homophily from all the years, uses it to
# forecast from 2003, and reports a small error. What is wrong? Check whether it matters for
# Norway's men.

# %% [markdown] tags=["solution"]
# The estimate has seen the years that it is asked to forecast. This is called a *leak*. Here it
# matters a great deal: from all the years, men seem to seek out women, because the law put women on
# their boards. Nobody could have measured that in 2003.

# %% tags=["solution"]
honest, leaked = (ne.estimate_homophily(net).majority for net in (directors.at(2003), directors))
assert leaked < honest - 0.05

# %% [markdown] tags=["exercise"]
# **Exercise 4 (derivation).** A band is exactly right, and holds the truth with probability 0.95.
# In 20 independent cases, how likely is it to hold every time? And 17 times or fewer?

# %% [markdown] tags=["solution"]
# Every time: $0.95^{20} = 0.36$. Nineteen and eighteen times have the chances 0.38 and 0.19, which
# leaves 0.08. So twenty cases cannot tell a band of 95% from one of 99%, but they do expose one of
# 50%.

# %% tags=["solution"]
chances = [0.95**20, 20 * 0.95**19 * 0.05, 190 * 0.95**18 * 0.05**2]
assert np.round([*chances, 1 - sum(chances)], 2).tolist() == [0.36, 0.38, 0.19, 0.08]

# %% [markdown] tags=["exercise"]
# **Exercise 5 (coding).** Suppose that Norway had let no sitting director take another seat.
# Run the model of seats with no sharing, and with sharing of 0.4. Which gives women more of the top
# in 2011? Which gives more people a seat?

# %% tags=["solution"]
ends = {
    chance: pd.DataFrame(seat_model(chance, dice)[-1] for _ in range(5)).mean()
    for chance in (0, 0.4)
}
assert ends[0].people > ends[0.4].people

# %% tags=["solution", "prose"]
say(f"""
    In five runs without sharing, women hold {ends[0].share:.0%} of the top and
    {ends[0].people:,.0f} people serve. With it, the figures are {ends[0.4].share:.0%} and
    {ends[0.4].people:,.0f}. With the default parameters, then, sharing puts more women at the top
    and fewer people on boards. This too is a "what if?" that nobody has tested.
""")

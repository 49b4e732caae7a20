# %% [markdown]
# # Week 3: Plan an intervention
#
# Read "Quota, behaviour, or both?", "How much is enough?" and "Forecasting the top" first. This
# assignment has 10 points. You advise one research programme of the US National Bureau of Economic
# Research. Its authors are linked if they have written a working paper together, and visibility is
# women's share of the 100 with the most co-authors. The first run downloads the data, in which
# gender is mostly inferred from names.

# %%
import numpy as np
import pandas as pd

import netequity as ne
from netequity.notebook import Axis, band, figure, line, percent, plot
from netequity.notebook.students import by_hand, check_id, expect, keep_given, student_rng

rng = student_rng(student_id, "week3", key="COURSE KEY")  # noqa: F821
programme = str(rng.choice(["AP", "CF", "EFG", "IFM", "IO", "ITI", "ME", "PR"]))
net = ne.datasets.load("nber", programme=programme)
model = ne.fit_growth(net)


def outlook(quota: float | None = None, homophily: float | None = None) -> pd.DataFrame:
    """Women's visibility in each of the next ten years. None leaves a thing as it is."""
    return model.forecast(model.intake(10, quota), 100, homophily, replicates=100, rng=1)


unaided, utmost = outlook()["share"].iloc[-1], outlook(quota=0.9)["share"].iloc[-1]
goal = round(unaided + rng.uniform(0.4, 0.7) * (utmost - unaided), 3)
keep_given(net=net, model=model, outlook=outlook, goal=goal)
print(f"You advise the programme {programme}: {net}")
print(f"In ten years, women should have {goal:.1%} of its top. It is heading for {unaided:.1%}.")

# %% [markdown]
# ## 1. How long for a head count? (derivation, 2 points)
#
# A community has $N$ members, and women are a fraction $p$ of them. From now on it takes in $n$
# people a year, of whom a fraction $q$ are women, and nobody leaves. Derive the number of years
# until women are a fraction $g > p$ of everyone, and say when that never happens. Show your steps
# (1 point, if each follows from the last). Write the result as `years_until(g, p, q, size, n)`,
# with `np.inf` for never, and do not round (1 point).

# %% [markdown] tags=["answer"] points=1
# After $T$ years there are $Np + nqT$ women among $N + nT$ people. Setting the ratio to $g$ gives
# $nT(q - g) = N(g - p)$, so $T = N(g-p) / (n(q-g))$. The share is a weighted mean of $p$ and $q$,
# which approaches $q$ and never gets there, so the goal is met only if $q > g$.


# %% tags=["answer"]
def years_until(g: float, p: float, q: float, size: int, n: int) -> float:
    ### BEGIN SOLUTION
    return size * (g - p) / (n * (q - g)) if q > g else np.inf
    ### END SOLUTION


# %% points=1
found = by_hand(years_until, 0.4, 0.1, 0.5, 100, 30)
expect(found, 10, "After 10 years there are 10 + 150 women among 400 people.")
### BEGIN HIDDEN TESTS
expect(years_until(0.3, 0.2, 0.7, 900, 50), 4.5, "Then there are 337.5 women among 1,125 people.")
for _intake in (0.5, 0.4):
    found = years_until(0.5, 0.2, _intake, 100, 10)
    assert found == np.inf, f"Expected np.inf, but got {found}. The share stays below {_intake}."
### END HIDDEN TESTS

# %% [markdown]
# ## 2. Better, or just lucky? (function, 2 points)
#
# Two methods have forecast the same cases, and `first` and `second` are arrays of their errors.
# Write `advantage(first, second)`. Return the mean amount by which the first error is *smaller*,
# and the half-width of its 95% interval, which is 1.96 standard errors. Treat the cases as
# independent, and use the sample standard deviation (`ddof=1`).


# %% tags=["answer"]
def advantage(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    ### BEGIN SOLUTION
    saved = second - first
    return saved.mean(), 1.96 * saved.std(ddof=1) / np.sqrt(len(saved))
    ### END SOLUTION


# %% points=1
found = by_hand(advantage, np.array([0.1, 0.3]), np.array([0.3, 0.3]))
expect(found[0], 0.1, "The first method saves 0.2 in one case, and nothing in the other.")
### BEGIN HIDDEN TESTS
found = advantage(np.array([0.5, 0.5, 0.8]), np.array([0.1, 0.4, 0.4]))
expect(found[0], -0.3, "The advantage is negative where the first method does worse.")
### END HIDDEN TESTS

# %% points=1
found = by_hand(advantage, np.array([0.1, 0.5]), np.array([0.2, 0.6]))
expect(found[1], 0, "The first method saves the same in both cases. Work with the pairs.")
### BEGIN HIDDEN TESTS
found = advantage(np.zeros(4), np.array([0.1, 0.1, 0.1, 0.5]))
expect(found[1], 0.196, "The savings have the standard deviation 0.2, and the root of 4 is 2.")
### END HIDDEN TESTS

# %% [markdown]
# ## 3. Your plan (2 points)
#
# First see whether the forecast deserves trust. The next cell tests it on your programme's past.

# %%
scores = ne.backtest(net, origins=[2006, 2011, 2016], horizon=5, k=100, replicates=50, rng=1)
errors = scores.pivot(index="origin", columns="method", values="error")
keep_given(scores=scores, errors=errors)
errors.round(3)

# %% [markdown]
# Set `edge` to your `advantage` of the "fitted model" over "no change", as a pair (1 point).
#
# Then choose a plan that meets your `goal` in the tenth year of `outlook(quota, homophily)`. Set
# `quota`, women's share of the newcomers, and `homophily`, from 0 to 1. Either may be `None`, for
# no change. Any mix will do, but ask for no more than you need: the plan must not pass the goal by
# over 0.02 (1 point). Search in a cell of your own, then delete it and type in the values, so that
# your notebook stays quick. You will defend the plan in question 5.

# %% tags=["answer"]
### BEGIN SOLUTION
edge = advantage(errors["fitted model"].to_numpy(), errors["no change"].to_numpy())
too_low, enough = 0.0, 0.9
for _ in range(5):
    middle = (too_low + enough) / 2
    if outlook(middle)["share"].iloc[-1] >= goal:
        enough = middle
    else:
        too_low = middle
quota, homophily = enough, None
### END SOLUTION

# %% points=1
check_id(student_id)  # noqa: F821
assert len(edge) == 2, "Expected a pair: the mean, and the half-width of its interval."
### BEGIN HIDDEN TESTS
_savings = errors["no change"] - errors["fitted model"]
_why = "Pass the fitted model's errors first, and those of no change second."
expect(edge, [_savings.mean(), 1.96 * _savings.sem()], _why, within=0.002)
### END HIDDEN TESTS

# %% points=1
check_id(student_id)  # noqa: F821
found = outlook(quota, homophily)["share"].iloc[-1]
assert found >= goal - 0.005, f"Expected at least {goal:.1%}, but your plan gives {found:.1%}."
assert found <= goal + 0.025, f"Expected about {goal:.1%}, but your plan gives {found:.1%}."

# %% [markdown]
# ## 4. Show it (chart, 1 point)
#
# Draw the next ten years under your plan, under one other plan that you considered, and with no
# change. `pd.concat({"my plan": outlook(...), ...}, names=["plan"]).reset_index()` makes one table
# of them. Half the point is for three forecasts with their bands, on labelled axes. Half is for a
# caption that says what the bands mean for the goal.

# %% tags=["answer"] points=1
### BEGIN SOLUTION
options = {"quota": outlook(quota), "mixing": outlook(None, 0.5), "nothing": outlook()}
futures = pd.concat(options, names=["plan"]).reset_index()
sides = Axis("period", "Year", format="d"), percent("share", "Women's share of the top 100")
figure(
    1,
    plot(futures, *sides, band(), line(), by="plan"),
    "The quota meets the goal on average, so it misses in about half of the futures in its band.",
    description="Three forecasts of women's visibility over ten years, each with its 95% band.",
)
### END SOLUTION

# %% [markdown]
# ## 5. Defend it (judgement, 3 points)
#
# Write to the programme's director in about 200 words. Recommend your plan, or say why the goal
# should change.
#
# - One point for saying what the plan asks of whom, and why you prefer it to your other one. Half
#   if you make no comparison.
# - One point for giving its forecast with the band, and using `edge` to say how far to trust it.
#   Half if you give only one.
# - One point for saying what a back-test cannot check about a policy, and what you would monitor.
#   Half if it is a general caution.

# %% [markdown] tags=["answer"] points=3
# A full answer sets the quota beside today's intake, `model.intake()`, and says who must recruit
# differently. It compares a change of behaviour: where `model.homophily` is near one half, there is
# little to gain from mixing. It gives the tenth year's band, and notes that a plan which meets the
# goal on average misses it about half the time. It reads the edge with its margin, and sees that
# three origins in one network are thin evidence. Above all, the back-test scored forecasts under
# the intake that really came. Nobody has seen this quota, and recruits under it may link
# differently. It proposes to follow each new cohort's co-authors, and to review after a few years.
# A reasoned case that the goal asks too much earns the same marks.

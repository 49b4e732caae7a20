# %% [markdown]
# # Groups, triangles and arrows

# %% tags=["parameters"]
homophily: float = 0.8  # weight that a newcomer gives to its own group (0 to 1)
smaller: float = 0.1  # with three groups, the smallest one's share of newcomers (0.01 to 0.2)
larger: float = 0.3  # the middle one's share (0.2 to 0.35)
minority: float = 0.2  # with two groups, the minority's share of newcomers (0.01 to 0.5)
activity: float = 4.0  # how many times as many arcs an active minority makes (1 to 10)
m: int = 2  # links that each newcomer makes (2 to 10)
nodes: int = 5000  # size of each network (100 to 100,000)
k: int = 100  # size of the top, at most the number of nodes (1 to 100,000)
replicates: int = 40  # networks behind each average (3 to 10,000)
seed: int = 1  # random seed (0 to 4,294,967,295)

# %% tags=["hide-input"]
import networkx as nx

import netequity as ne
from netequity import notebook
from netequity.notebook import Axis, band, figure, level, line, percent, plot, points, say


def sides_of_triangles(net: ne.Network) -> list[tuple[int, int]]:
    graph = nx.Graph(net.edges.tolist())
    return [(u, v) for u, v in net.edges.tolist() if nx.common_neighbors(graph, u, v)]


made_up = ne.grow(ne.Phase(40, 0.7, 0.2, closure=0.7), rng=1)
closed = sides_of_triangles(made_up)
figure(
    1,
    notebook.draw(notebook.sketch(made_up, marked=closed)),
    f"""A made-up field, in which newcomers often meet their second co-author through their first.
    Bold links are sides of a triangle: {len(closed)} of the {made_up.n_edges}.""",
    description="A drawing of a network of co-authors, in which most links lie in triangles.",
)
with notebook.needs_data():
    authors = ne.datasets.load("nber", programme="AG").at(1995)
    say(f"""
        Among the real co-authors of the NBER's programme on ageing, in 1995,
        {len(sides_of_triangles(authors))} of {authors.n_edges} links were sides of a triangle
        ([Davies, 2022](bibliography.md#davies2022)).
    """)

# %% [markdown]
# Real networks are full of triangles. Three people write a paper together, or one introduces the
# other two. [Our model](model.ipynb) makes few, and that is only one of the things it
# leaves out. People fall into more than two groups. And many links point one way: you can cite or
# follow someone who has never heard of you.
#
# **Does the model's verdict on minorities survive when we put these things back?** You will change
# one rule at a time, see which results hold, and learn to describe your own case to `ne.Phase`.
#
# ## Three groups
#
# Number the groups, minorities first, and let group $i$ have a share $f_i$ of the newcomers. A
# newcomer from group $i$ gives a node of group $j$ with [degree](glossary.md#degree) $d$ the weight
#
# $$
# \text{weight} = h_{ij} \cdot d. \tag{1}
# $$
#
# The numbers $h_{ij}$ form a table of *liking*. Plain [homophily](glossary.md#homophily) puts $h$
# on its diagonal and $1 - h$ everywhere else, so $h = 0.5$ still means that groups make no
# difference. To get three groups, give `Phase` the shares of two minorities. The majority has the
# rest.

# %%
import numpy as np
import pandas as pd
import sympy as sp

import netequity as ne
from netequity.notebook import equation, summarise, table

groups = ["minority 1", "minority 2", "majority"]
three = ne.Phase(nodes, homophily, minority=[smaller, larger])
table(pd.DataFrame(three.liking, pd.Index(groups, name="chooser"), groups), "liking", digits=2)

# %% [markdown]
# `ne.sweep` grows many [replicates](glossary.md#replicate) of each scenario, and records every
# group's [share of the top](glossary.md#visibility). To compare groups of different sizes, we
# divide that by the group's share of the newcomers. A ratio of 1 is proportional.


# %%
def top_shares(phases: dict, **options: object) -> pd.DataFrame:
    """One row for each run, with the key of its phase in the column "setting"."""
    runs = ne.sweep([[phase] for phase in phases.values()], replicates, m, k, rng=seed, **options)
    return runs.assign(setting=np.repeat(list(phases), replicates))


levels = np.arange(11) / 10
runs = top_shares({h: ne.Phase(nodes, h, [smaller, larger]) for h in levels})
each = [
    runs.assign(group=group, ratio=runs[f"after {group}"] / share)
    for group, share in zip(groups, three.shares, strict=True)
]
ratios = summarise(pd.concat(each), ["group", "setting"], "ratio")

# %% tags=["hide-input"]
h_axis, ratio = Axis("setting", "Homophily, h"), Axis("ratio", "Share of the top ÷ share of all")
marks, styles = (band(), level(1), line(), points()), notebook.group_styles(groups)
figure(
    2,
    plot(ratios, h_axis, ratio, *marks, by="group", styles=styles),
    f"""Each group's share of the top {k:,}, against its size. Minority 1 is {smaller:.0%} of the
    nodes and minority 2 is {larger:.0%}. Bands are 95% intervals, from {replicates:,} networks of
    {nodes:,} nodes.""",
    description="Three curves of representation against homophily, one for each group.",
    data=ratios,
    name="three_groups",
)

# %% tags=["prose"]
at_high = ratios[ratios["setting"] == 0.8].set_index("group")
first, second = at_high.loc["minority 1"], at_high.loc["minority 2"]
pooled = (smaller * first["ratio"] + larger * second["ratio"]) / (smaller + larger)
if first["high"] < second["low"]:
    reading = "That one number would hide how much worse the smaller group fares."
else:
    reading = "These runs do not show the smaller group faring worse than the larger."
say(f"""
    At $h = 0.8$, minority 1 has {first["ratio"]:.2f} times its proportional share, and minority 2
    has {second["ratio"]:.2f} times. A report that counted all minorities together would give
    {pooled:.2f}. {reading}
""")

# %% [markdown]
# ### The first of your kind
#
# Why does the smallest group do worst under homophily? Take the extreme case: one person of a new
# group, in a network of $J$ established groups of equal size. We want that person's
# [growth exponent](glossary.md#growth-exponent) $\beta$, by the steps of
# [the last chapter](exponents.ipynb).
#
# At time $t$ the total degree is $2mt$, so each established group holds $2mt/J$. A newcomer weighs
# its own group by $h$ and the $J - 1$ others by $1 - h$. Adding these up gives the total weight
# that it sees. Our stranger is an outsider to everyone, and weighs $(1-h) \cdot d$. So with $m$
# links for each newcomer, the stranger's degree grows at the rate
#
# $$
# \dot d = m \cdot \frac{(1-h) \cdot d}{\text{total weight}}.
# $$
#
# The exponent is defined by $\dot d = \beta \cdot d/t$. So we multiply the rate by $t/d$.

# %%
h, J, d, t, links = sp.symbols("h J d t m", positive=True)
total_weight = (h + (J - 1) * (1 - h)) * 2 * links * t / J
rate = links * (1 - h) * d / total_weight
beta = rate * t / d
equation(r"\beta", beta, tag=2)

# %% [markdown]
# Established nodes have $\beta = 1/2$. We try equation (2) at $h = 0.8$, beside the library's
# general solution, in which the stranger is a group with a share of 0.

# %%
rows = []
for count in (1, 2, 5, 20):
    society = ne.Phase(nodes, 0.8, minority=[0] + [1 / count] * (count - 1))
    rows.append((count, float(beta.subs({h: 0.8, J: count})), ne.theory.exponents(society)[0]))
table(pd.DataFrame(rows, columns=["J", "equation (2)", "library"]), "stranger")

# %% [markdown]
# Facing one large group, the stranger needs a network 256 times as large to double their degree,
# where everyone else needs four times. Among twenty groups the handicap has nearly gone, since
# everyone is an outsider to nearly everyone. The harm comes from homophily *together with* a group
# large enough to supply its own links.
#
# ### Allies
#
# A table of liking need not be so regular. Suppose that one minority treats the other as its own,
# or that both do.

# %%
own, other = homophily, 1 - homophily
apart = [[own, other, other], [other, own, other], [other, other, own]]
allied = [own, own, other]
likings = {
    "neither": apart,
    "only 1": [allied, apart[1], apart[2]],
    "only 2": [apart[0], allied, apart[2]],
    "both": [allied, allied, apart[2]],
}
runs = top_shares({who: ne.Phase(nodes, rows, [smaller, larger]) for who, rows in likings.items()})
allies = summarise(runs, "setting", "after minority 1", "after minority 2")

# %% tags=["prose"]
names = {"setting": "who is an ally", **{f"after {group}": group for group in groups[:2]}}
shares = dict.fromkeys(groups[:2], ".1%")
table(allies[list(names)].rename(columns=names), "allies", formats=shares)
widest = allies.filter(like="margin").max().max()
say(f"""
    These are shares of the top {k:,}, each with a [margin](glossary.md#margin) of at most
    {100 * widest:.1f} points. The majority behaves the same in all four rows.
""")

# %% [markdown]
# At the default settings, minority 1 halves its share if it alone is an ally: it gives away links
# that it used to keep, and gets none back. A mutual alliance lifts it most of the way to its tenth.
# What a group gains depends on who likes *it*.
#
# ## Friends of friends
#
# Back to two groups, and to the triangles of Figure 1. A newcomer makes its first link by the usual
# rule. Then each further link, with chance $\tau$, goes to a partner of someone it has already
# chosen. This is [closure](glossary.md#closure). Among those partners it chooses by liking alone,
# and pays no attention to degree.
#
# You might expect that to weaken the [hubs](glossary.md#hub). To see why it does not, leave groups
# aside and follow one node of degree $d$. The newcomer's first target is a given partner $u$ of
# that node with chance $d_u/(2mt)$. It then picks our node among the $d_u$ partners of $u$ with
# chance $1/d_u$. In the product $d_u$ cancels, so each of our node's $d$ partners is an equally
# good way in:
#
# $$
# \sum_{u} \frac{d_u}{2mt} \cdot \frac{1}{d_u} = \frac{d}{2mt}. \tag{3}
# $$
#
# That is [preferential attachment](glossary.md#preferential-attachment) again. Nobody needs to know
# anyone's degree, because the well connected are simply easier to run into. With groups the
# cancellation is no longer exact, so we simulate.


# %%
def in_triangles(net: ne.Network) -> float:
    """The fraction of links whose two ends have a partner in common."""
    linked = net.arcs()
    return (linked @ linked).multiply(linked).count_nonzero() / linked.nnz


taus, each, rows = np.arange(5) / 4, [], []
for liked in (0.2, 0.8):
    phases = {tau: ne.Phase(nodes, liked, minority, closure=tau) for tau in taus}
    each.append(top_shares(phases).assign(h=f"h = {liked}"))
closure = summarise(pd.concat(each), ["h", "setting"], "after")

for tau in taus:
    phase = ne.Phase(1000, homophily, minority, closure=tau)
    rows += [(tau, in_triangles(ne.grow(phase, m, rng=seed + run))) for run in range(10)]
triangles = summarise(pd.DataFrame(rows, columns=["setting", "share"]), "setting", "share")

# %% tags=["hide-input"]
tau_axis, top = (
    Axis("setting", "Closure, τ"),
    percent("after", f"Minority's share of the top {k:,}"),
)
left = plot(
    triangles, tau_axis, percent("share", "Links in a triangle"), style=notebook.NEUTRAL_COLOR
)
right = plot(closure, tau_axis, top, band(), level(minority), line(), points(), by="h")
figure(
    3,
    notebook.side_by_side(left, right),
    f"""What closure does to triangles (ten networks of 1,000 nodes, $h = {homophily:g}$) and to the
    top ({replicates:,} networks of {nodes:,}). Bands are 95% intervals. The dotted level in the
    second panel is proportional.""",
    description="Two panels against closure: links in triangles, and the minority's top share.",
    data=closure,
    name="closure",
)

# %% tags=["prose"]
ends = closure.set_index(["h", "setting"])


def moved(liked: float) -> str:
    none, full = ends.loc[f"h = {liked}", 0], ends.loc[f"h = {liked}", 1]
    change = f"from {none['after']:.0%} to {full['after']:.0%}"
    if full["high"] < none["low"]:
        return f"lowers it {change}"
    if full["low"] > none["high"]:
        return f"raises it {change}"
    return f"makes no clear difference ({none['after']:.1%} and {full['after']:.1%})"


say(f"""
    Now for the minority's share of the top. At $h = 0.2$, going from no closure to full closure
    {moved(0.2)}. At $h = 0.8$ it {moved(0.8)}.
""")

# %% [markdown]
# At the default settings the two cases differ, because of whom a friend knows. Under heterophily a
# majority newcomer first links to a minority hub, whose partners are mostly in the majority.
# Closure then leads it back to its own group, against its taste. Under homophily a friend's friends
# are mostly the people it would have chosen anyway.
#
# The package netin, by Lisette Espín-Noboa and her colleagues, has a `PATCHModel` that follows the
# same rules when $m = 2$. We grew 100 networks of 500 nodes with its version 2.0.0a2, at $h = 0.8$,
# $f = 0.2$ and $\tau = 0.5$. Here they are beside 1,000 of ours. The first row is the
# [clustering](glossary.md#clustering) around a node, averaged over the nodes.

# %% tags=["prose"]
recorded = {
    "clustering": (0.3922, 0.0021),
    "links within a group": (0.8477, 0.0014),
    "link ends in the minority": (0.1602, 0.002),
}
rows = []
for run in range(1000):
    net = ne.grow(ne.Phase(500, 0.8, 0.2, closure=0.5), m=2, rng=run)
    pairs, linked = net.group[net.edges], net.arcs()
    around = (linked @ linked).multiply(linked).sum(axis=1) / (net.degree * (net.degree - 1))
    rows.append([around.mean(), np.mean(pairs[:, 0] == pairs[:, 1]), pairs.mean()])
ours = pd.DataFrame(rows, columns=list(recorded))
theirs = pd.DataFrame(recorded, index=["mean", "error"]).T
doubt = notebook.margin_from(np.hypot(ours.sem(), theirs["error"]))
compared = pd.DataFrame({"netin": theirs["mean"], "ours": ours.mean(), "margin": doubt})
table(compared.rename_axis("fraction"), "against_netin")
agreeing = ((compared["ours"] - compared["netin"]).abs() < doubt).sum()
say(f"The difference is within the margin that chance allows in {agreeing} of the 3 rows.")

# %% [markdown]
# ## Links that point one way
#
# With `directed=True`, each link is an [arc](glossary.md#arc) from the chooser to the chosen. A
# node is now prominent if many arcs point *at* it, which is its *in-degree* $d^{\text{in}}$. A
# newcomer has none, and would never be chosen, so every node gets a head start of $m$:
#
# $$
# \text{weight} = h_{ij} \cdot (d^{\text{in}} + m). \tag{4}
# $$
#
# A node that made $m$ arcs has degree $d^{\text{in}} + m$, so this is equation (1) again, and
# all that we know about the top by degree holds for the top by in-degree. What is new is that there
# is more than one way to rank. [PageRank](glossary.md#pagerank) gives each node a score that it
# passes on, in equal parts, to those it points at. An arc then counts for more if it comes from a
# node with a high score, or from one that makes few arcs.
#
# Direction also separates being liked from being busy. A group's [activity](glossary.md#activity)
# multiplies the number of arcs that its members make. We try an ordinary minority and an active
# one.

# %%
rankings = {"in_degree": "in-degree", "pagerank": "PageRank"}
each = []
for times in (1, activity):
    phases = {h: ne.Phase(nodes, h, minority, activity=[times, 1]) for h in levels[1::2]}
    for rank_by, name in rankings.items():
        runs = top_shares(phases, directed=True, rank_by=rank_by)
        each.append(runs.assign(activity=times, ranking=name))
ranked = summarise(pd.concat(each), ["activity", "ranking", "setting"], "after")

# %% tags=["hide-input"]
marks, panels = (band(), level(minority), line(), points()), Axis("activity", "Minority's activity")
figure(
    4,
    plot(ranked, h_axis, top, *marks, by="ranking", panels=panels),
    f"""The same directed networks under two rankings. Bands are 95% intervals, from {replicates:,}
    networks. The dotted level is proportional.""",
    description="The minority's top share against homophily for two rankings, in two panels.",
    data=ranked,
    name="rankings",
)

# %% tags=["prose"]
share = ranked.set_index(["activity", "ranking", "setting"])["after"]
say(f"""
    With equal activity and $h = 0.1$, the minority holds {share[1, "in-degree", 0.1]:.0%} of the
    top by in-degree, and {share[1, "PageRank", 0.1]:.0%} by PageRank. At $h = 0.7$ it holds
    {share[1, "in-degree", 0.7]:.0%} and {share[1, "PageRank", 0.7]:.0%}. With an activity of
    {activity:g} and $h = 0.9$, it holds {share[activity, "in-degree", 0.9]:.0%} by in-degree, and
    {share[activity, "PageRank", 0.9]:.0%} by PageRank.
""")

# %% [markdown]
# At the default settings, PageRank takes back much of the minority's lead under heterophily, and of
# the lead that activity gives it under homophily. There are two different reasons. Under
# heterophily, the minority's hubs point at the majority and pass their high scores on to it. And an
# active group that points at its own members piles up in-degree, but each of its arcs carries a
# smaller part of a score. Whoever chooses the ranking has a say in who is seen.
#
# ## What we learned
#
# - With several minorities, homophily short of full separation costs the smallest one most, and
#   counting them together hides that. A group's fate depends on who likes it.
# - Closure makes triangles and keeps the hubs. In our runs it trims a minority's lead under
#   heterophily, and does little for it under homophily.
# - Direction leaves the ranking by in-degree as it was. PageRank can give a very different top for
#   the same network, and making more links does not help alike in every ranking.
#
# All these rules can be combined in one `Phase`. Two more, for people who leave and for links
# between old nodes, have [a chapter of their own](turnover.ipynb).
#
# ## Further reading
#
# - [McPherson et al. (2001)](bibliography.md#mcpherson2001) review the many lines along which real
#   networks divide.
# - [Espín-Noboa et al. (2022)](bibliography.md#espin2022) study PageRank and minorities in directed
#   networks. In their model, netin's `DPAHModel`, all nodes are there from the start, so its
#   numbers differ from ours.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (by hand).** Three groups hold 10, 30 and 60 of a network's 100 link ends. With
# $h = 0.8$, what is the chance that a newcomer from the first group makes its first link within it?

# %% [markdown] tags=["solution"]
# The groups weigh $0.8 \times 10$, $0.2 \times 30$ and $0.2 \times 60$, so the chance is
# $8/26 = 31\%$. Despite a strong preference, most of this group's links go to others.

# %% tags=["solution"]
weights = ne.Phase(1, 0.8, [0.1, 0.3]).liking[0] * [10, 30, 60]
assert np.isclose(weights[0] / weights.sum(), 8 / 26)

# %% [markdown] tags=["exercise"]
# **Exercise 2 (derivation).** Show from equation (2) that the stranger has $\beta = 1/2$ when
# $h = 1/2$, and also as $J$ grows without limit. For $J = 1$ and $h < 1/3$ the formula gives
# $\beta > 1$. Why can that not last?

# %% [markdown] tags=["solution"]
# With $\beta > 1$ the stranger's degree would outgrow the number of nodes. Long before that, it
# stops being a negligible part of the total weight, as the derivation assumed.

# %% tags=["solution"]
half = sp.Rational(1, 2)
assert sp.simplify(beta.subs(h, half)) == half
assert sp.simplify(sp.limit(sp.cancel(beta), J, sp.oo)) == half
assert beta.subs({J: 1, h: sp.Rational(1, 3)}) == 1

# %% [markdown] tags=["exercise"]
# **Exercise 3 (coding).** Equation (3) says that closure keeps the hubs. With $h = 0.5$, compare
# the degree that it takes to reach the top 100 of 50,000 nodes, at $\tau = 0$ and $\tau = 1$.

# %% tags=["solution"]
nets = [ne.grow(ne.Phase(50_000, 0.5, 0.2, closure=tau), rng=1) for tau in (0, 1)]
cut_offs = [int(np.sort(net.degree)[-100]) for net in nets]
assert abs(cut_offs[1] / cut_offs[0] - 1) < 0.15
cut_offs

# %% [markdown] tags=["exercise"]
# **Exercise 4 (interpretation).** A minority of one fifth makes four times as many arcs as the
# majority, and nobody cares about groups. A report ranks people by their number of contacts in
# either direction, and finds the minority over-represented at the top. Is it better liked?

# %% [markdown] tags=["solution"]
# No. Its members lift themselves with the arcs that they make. By in-degree, it has its fifth.

# %% tags=["solution"]
busy = [[ne.Phase(5000, 0.5, 0.2, activity=[4, 1])]]
by_contacts = ne.sweep(busy, directed=True, rank_by="degree", rng=1)["after"].mean()
by_endorsements = ne.sweep(busy, directed=True, rank_by="in_degree", rng=1)["after"].mean()
assert by_contacts > 0.25 and abs(by_endorsements - 0.2) < 0.015

# %% [markdown] tags=["exercise"]
# **Exercise 5 (exploration).** Two traits cross: 30% of people have the first and, independently,
# 20% have the second. A newcomer's liking is the product of 0.8 for each trait on which it matches,
# and 0.2 for each on which it does not. Predict how those in both minorities fare. Then find out,
# with `np.kron` for the table and `ne.theory.top_shares`.

# %% tags=["solution"]
one_trait = np.array([[0.8, 0.2], [0.2, 0.8]])
sizes = np.kron([0.3, 0.7], [0.2, 0.8])
crossed = ne.Phase(5000, np.kron(one_trait, one_trait), minority=sizes[:-1])
who = pd.Index(["both", "the first", "the second", "neither"], name="in the minority on")
fared = pd.DataFrame({"share of the top ÷ size": ne.theory.top_shares(crossed) / sizes}, who)
assert fared.iloc[:, 0].idxmin() == "both"
table(fared, "crossed", digits=2)

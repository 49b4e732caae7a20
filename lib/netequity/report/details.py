"""The report's charts, and the sections that follow its four answers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .. import ranking
from ..audit import FEWEST, Outlook
from ..audit.top import OVER, TOO_FEW, UNDER
from ..core.network import OTHER, UNKNOWN, Network
from ..fit import Estimate, Homophily
from ..fit.counts import distinct_links, tally
from ..notebook import (
    Axis,
    band,
    error_bars,
    figure,
    line,
    listed,
    literal,
    percent,
    plot,
    points,
    say,
    table,
    ticks,
)
from . import answers, terms
from .terms import FINDINGS, count, share, span

# The four answers must fit one screen and one sheet, and a label should not look like code.
STYLE = """
body:has(> main) { margin-top: 1.1rem; max-width: 54rem; line-height: 1.45; }
main p { margin: 0.7rem 0; }
main h1 { font-size: 1.6rem; margin-bottom: 0.5rem; }
main :is(p, h1, li) code { font-family: inherit; font-size: inherit; }
main p code { font-style: italic; }
main figure.chart { margin: 0.2rem 0 0.6rem; }
main figure.chart figcaption { margin-top: 0; }
main button.save-svg { display: none; }
@media print { main { font-size: 10.5pt; } main table { break-inside: avoid; } }
"""
_MOST_DRAWN, _MOST_ROWS = 5, 25


def require_a_question(
    net: Network, n_seeds: int | None, budget: float | None, campaign: Mapping[str, Any]
) -> None:
    """Refuse a network, or a request, that leaves nothing to report."""
    if not net.n_edges:
        raise ValueError("the edge list has no link between two different nodes")
    if not (net.group == OTHER).any():
        raise ValueError(
            f"every labelled node is {net.labels[0]!r}, so there is no other group; if a label "
            "such as NA is a real one, pass unknown= with the labels that are not"
        )
    if n_seeds is not None and n_seeds > net.n_nodes:
        raise ValueError(f"n_seeds= must be at most the {net.n_nodes:,} nodes, not {n_seeds:,}")
    given = [name for name, value in campaign.items() if value is not None]
    if given and n_seeds is None and budget is None:
        raise ValueError(f"{given[0]}= is about a campaign, so it needs n_seeds= or budget= too")


def people(net: Network, score: np.ndarray, rank_by: str) -> pd.DataFrame:
    """Each person's id, label and scores, for the files that are not passed on."""
    scores = {"partners (degree)": net.degree}
    if net.directed:
        scores["supporters"] = ranking.in_degree(net)
    if "weight" in net.columns:
        scores["weight received" if net.directed else "total weight"] = ranking.received(net)
    label = pd.Series(net.category, dtype=object).fillna("")
    return pd.DataFrame({"id": net.ids, "label": label, **scores, rank_by: score})


def standing_chart(groups: pd.DataFrame, k: int) -> None:
    drawn = pd.concat([groups.iloc[:1], groups.iloc[1:].nlargest(_MOST_DRAWN - 1, "people")])
    drawn = drawn[["share", "overall", "low", "high"]].reset_index()
    chance = error_bars(style="neutral", strokeWidth=14, opacity=0.3)
    marks = chance, ticks("overall", style="neutral", size=18), points(size=110)
    axes = percent("share", f"Share of the top {k:,}", zero=True), Axis("group", "")
    figure(
        1,
        plot(drawn, *axes, *marks, height=26 * len(drawn) + 8),
        "The dot is what a group holds, the stroke its share of the network, and the grey bar what "
        "chance allows." + " The largest groups are shown." * (len(drawn) < len(groups)),
        description="Each group's share of the top, against the range that chance would give it.",
    )


def trend_chart(history: pd.DataFrame) -> None:
    drawn = history[["share", "overall", "low", "high"]].reset_index()
    table(history, "trend", show=False)
    marks = band(style="neutral"), line("overall", style="neutral"), line()
    when = Axis("time", "Time", None if drawn.time.dtype.kind == "M" else "~f", zero=False)
    figure(
        2,
        plot(drawn, when, percent("share", "The group's share"), *marks, height=200),
        """The group's share of the top (solid), its share of the network (dotted), and what chance
        allows (shaded). While the network was small, the top was its highest tenth.""",
        description="The group's share of the top and of the network over time, with chance.",
    )


def what_was_read(
    whole: Network, net: Network, files: Sequence[str | None], more: Mapping[str, str | None]
) -> None:
    names = listed(literal(Path(file).name) for file in files if file)
    way = "A link runs from one person to another, whom they endorse or write to."
    say(f"""
        From {names} we read {count(net.n_nodes)} people and {count(net.n_edges)} links.
        {way if net.directed else "Links have no direction, and two linked people are *partners*."}
        Check the columns first: a wrong one spoils everything else.
    """)
    roles = dict(whole.columns) | {role: (name,) for role, name in more.items() if name}
    rows = [(terms.ROLES.get(role, role), ", ".join(map(str, c))) for role, c in roles.items()]
    table(pd.DataFrame(rows, columns=["role", "column"]), "columns")
    # Counts by label are left out here, since a rare label could point to one person.
    elsewhere = ("nodes labelled", "columns read")
    counts = {what: n for what, n in whole.summary.items() if not what.startswith(elsewhere)}
    counts["people who have left"] = int((~net.present).sum())
    counts["people in groups too small to show"] = int((net.group != whole.group).sum())
    rows = [(what, count(n)) for what, n in counts.items() if n]
    table(pd.DataFrame(rows, columns=["what", "count"]), "what_was_read", show=bool(rows))


def top(
    net: Network, k: int, asked: int | None, groups: pd.DataFrame, rankings: pd.DataFrame
) -> None:
    changed = "" if asked in (None, k) else f" (A top of {asked:,} does not suit this network.)"
    say(f"""
        People are ranked by {terms.ranking(net, rankings.index[0])}, and the *top* is the highest
        {k:,}.{changed} *Chance* is the range in which a group's share would fall 95 times in 100
        if groups played no part.{" It allows for the number of groups." * (len(groups) > 2)}
    """)
    table(groups, "groups", show=False)
    _show(_shares(groups.head(_MOST_ROWS)).rename_axis("group"), len(groups), "groups")
    table(rankings.assign(k=k), "top_share", show=False)
    if len(rankings) > 1:
        say(f"Here is group {literal(groups.index[0])} again, under each way of ranking people.")
        shown = _shares(rankings).drop(columns=["of network", "chance"])
        _show(shown.rename(lambda name: terms.ranking(net, name)).rename_axis("ranked by"))


def within(net: Network, strata: pd.DataFrame, by: str) -> None:
    table(strata, "strata", show=False)
    left_out = net.nodes[by].replace("", None).nunique() - len(strata)
    hidden = f" We leave out {left_out:,} with fewer than {FEWEST} people on one side."
    say(f"""
        Each value of {literal(by)} is a *stratum*. Within each, we take the highest tenth (or
        five), by the same ranking. With many tests some would stand out by chance, and the
        findings allow for that.{hidden * (left_out > 0)}
    """)
    if len(strata):
        first = strata.nsmallest(_MOST_ROWS, "p_value")
        shown = {
            "of stratum": first.overall.map(share),
            "of its top": first.share.map(_share_or_dash),
            "finding": first.finding.map(FINDINGS),
        }
        _show(pd.DataFrame(shown), len(strata), "strata")


def parts(found: pd.DataFrame, by: str | None) -> None:
    table(found, "why", show=False)
    say("""
        The *gap* is the group's share of the top less its share of the network, in percentage
        points. Below it is split into parts, which add up before rounding. A negative part goes
        with fewer top places. An *interval* holds the values that the data allows, with 95%
        confidence; if it includes 0, that part may be nothing.
    """)
    words = {"strata": "their strata", "unexplained": "left unexplained", "gap": "the whole gap"}
    unseen = {"arrival": "arriving later", "making links": "making fewer links", "mixing": "mixing"}
    rows = []
    for name, row in found.iterrows():
        if not np.isnan(row.part):
            label = words.get(name) or terms.part(name, row.pattern, by)
            interval = f"{100 * row.low:+z.1f} to {100 * row.high:+z.1f}"
            rows.append((label, f"{100 * row.part:+z.1f}", interval))
        elif name in unseen:
            rows.append((unseen[name], "–", "the data does not show"))
    _show(pd.DataFrame(rows, columns=["goes with", "points", "interval"]))
    say("""
        When links stay within groups, a group that makes fewer of all links also gets fewer a
        head. What is left unexplained includes chance, anything that the data does not show, and
        any tendency of everyone to favour one group.
    """)


def forecast(ahead: Outlook) -> None:
    if ahead.obstacle == "no model":
        say(f"No forecast could be made. The reason given was: {literal(ahead.detail)}")
        return
    ours = ahead.scores[ahead.scores.method == "fitted model"]
    table(ahead.scores, "backtest", show=False)
    say(f"""
        To test the forecast, we stood at {listed(map(terms.moment, ours.origin))}, predicted the
        group's later share of the top, and compared that with what happened. Its 95% range held
        the truth {ours.covered.sum():.0f} of {len(ours)} times. Here is its average miss, beside
        those of simple guesses. It **{"failed" if ahead.obstacle else "passed"}** this test.
    """)
    guesses = {
        "fitted model": "our forecast",
        "no change": "the share stays as it is",
        "proportional": "it equals the share of the network",
        "same ratio": "it keeps its ratio to that share",
        "same gap": "it keeps its gap from that share",
    }
    errors = 100 * ahead.scores.groupby("method").error.mean()[list(guesses)].rename(guesses)
    _show(errors.map("{:.1f}".format).rename("miss, in points").to_frame())
    if ahead.obstacle:
        return
    table(ahead.policies, "policies", show=False)
    say(f"""
        This is the group's share of the top by {terms.moment(ahead.end)}, if newcomers keep coming
        at their recent rate. Each policy is the mildest of its kind that reaches the goal of
        {share(ahead.goal)}, or else the best that we tried. The test above does not show that a
        policy would work as modelled.
    """)
    nothing = ahead.policies.iloc[0]
    rows = [
        (answers.policy(row, nothing), share(row.share), span(row), share(row.overall))
        for _, row in ahead.policies.iterrows()
    ]
    _show(pd.DataFrame(rows, columns=["if", "of top", "range", "of network"]))


def plans(net: Network, chosen: Mapping[str, Any]) -> None:
    say(f"""
        A few people are told first, and the news spreads from them. The table gives how many
        *others* each plan reaches on average, and what part of each group that is. The fair plan
        {answers.aim(chosen["fair"])}. “Best connected” simply tells those with the most links.
    """)
    reach = pd.concat(
        {name: plan.by_group for name, plan in chosen.items()}, names=["plan", "group"]
    )
    reach = reach[reach["size"] >= FEWEST]
    table(reach[["size", "others", "others_stderr"]], "reach", show=False)
    cells = (
        reach.others.map("{:,.0f}".format) + " (" + (reach.others / reach["size"]).map(share) + ")"
    )
    grid = cells.unstack("plan", sort=False).rename_axis(columns=None)
    everyone = {name: f"{plan.spread.total:,.0f}" for name, plan in chosen.items()}
    shown = pd.concat([grid.head(_MOST_ROWS), pd.DataFrame(everyone, ["all together"])])
    _show(shown.rename_axis("group"))
    fair = chosen["fair"].by_group.iloc[0]
    if not np.isnan(fair.share_low):
        say(f"""
        Single campaigns vary. Under the fair plan, group {literal(fair.name)} is between
        {share(fair.share_low)} and {share(fair.share_high)} of those reached, 95 times in 100.
        """)
    for reason in dict.fromkeys(x for plan in chosen.values() for x in plan.unmet.values()):
        say(f"**Not met:** {literal(reason)}")


def mixing(net: Network, fit: Homophily, assortativity: Estimate) -> None:
    links = tally(distinct_links(net)).links
    if not links.sum():
        say("No link joins two people who both have a label.")
        return
    ends = links if net.directed else links + links.T
    by_chance = 1 - ends.sum(axis=0) @ ends.sum(axis=1) / ends.sum() ** 2
    verdict = "is not clearly different"
    if assortativity.low > 0 or assortativity.high < 0:
        way = "stay within" if assortativity > 0 else "cross between"
        verdict = f"means that links {way} groups more than by chance"
    say(f"""
        {share(1 - links.trace() / links.sum())} of links join the group to the others, where chance
        would give {share(by_chance)}. That {verdict}. *Homophily* is the weight that people give to
        their own side when they choose, allowing for size and standing: 0.5 is no preference, and 1
        is choosing only their own.
    """)
    sides = zip(net.labels, (fit.minority, fit.majority), strict=True)
    rows = [(name, fit.method, float(h), h.low, h.high, _leaning(h)) for name, h in sides]
    found = pd.DataFrame(rows, columns=["group", "method", "h", "low", "high", "leans to"])
    table(found, "homophily", show=False)
    shown = [
        (name, "cannot be told" if np.isnan(h) else f"{h:.2f}", f"{low:.2f} to {high:.2f}")
        for name, _, h, low, high, _ in rows
    ]
    _show(pd.DataFrame(shown, columns=["group", "homophily", "interval"]))
    if not fit.identified:
        say("""
        This data cannot separate liking one's own group from making more links, or from being
        better known. The intervals hold every value that it allows. Dates would narrow them.
        """)


def _leaning(h: Estimate) -> str:
    return "own group" if h.low > 0.5 else "other group" if h.high < 0.5 else "no clear lean"


def glass_ceiling(net: Network, tests: pd.DataFrame) -> None:
    tests = tests[tests.nodes >= FEWEST]
    table(tests, "glass_ceiling", show=False)
    meaning = "A *glass ceiling* is a share that falls towards the very top."
    if (tests.finding == TOO_FEW).all():
        say(f"{meaning} There are too few people here to test for one.")
        return
    overall = net.group[net.present & (net.group != UNKNOWN)].mean()
    say(f"""
        {meaning} Read each row from left to right, against the group's {share(overall)} of the
        network. ▼ is below chance and ▲ above it, and a dash is a top too small to test. Rankings
        that agree exactly appear once. The rest still overlap, so they are not separate findings.
    """)
    marks = tests.finding.map({UNDER: "\N{NO-BREAK SPACE}▼", OVER: "\N{NO-BREAK SPACE}▲"})
    cells = (tests.share.map(_share_or_dash) + marks.fillna("")).mask(tests.finding == TOO_FEW, "–")
    names = tests.measure.map(lambda name: terms.ranking(net, name))
    if tests.kind.nunique() > 1:
        names = tests.kind.astype(str) + ": " + names
    columns = tests.top.map(lambda top: f"top {100 * top:g}%")
    grid = cells.groupby([names, columns], sort=False).first().unstack(sort=False)
    table(grid.rename_axis(index="ranked by", columns=None), "glass_ceiling_summary")


def _shares(found: pd.DataFrame) -> pd.DataFrame:
    shown = {
        "of network": found.overall.map(share),
        "of top": found.share.map(_share_or_dash),
        "chance": [span(row) for row in found.itertuples()],
        "finding": found.finding.map(FINDINGS),
    }
    return pd.DataFrame(shown)


def _share_or_dash(value: float) -> str:
    return "–" if np.isnan(value) else share(value)


def _show(shown: pd.DataFrame, of: int = 0, file: str = "") -> None:
    """Show a table of words, whose numbers are saved elsewhere."""
    table(shown, None)
    if of > len(shown):
        say(f"These are {len(shown)} of {of:,}. The report's author has all, in `{file}.csv`.")

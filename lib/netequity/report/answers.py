"""The report's four answers, in plain sentences. Each is Markdown in which users' text is inert."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..audit import Outlook
from ..audit.top import CHANCE, OVER, TOO_FEW, UNDER
from ..core.network import Network
from ..notebook import listed, literal
from . import terms
from .terms import points, share

_VERDICTS = {
    UNDER: "so it is **under-represented**",
    OVER: "so it is **over-represented**",
    CHANCE: "so there is **no clear gap**, though a small one would go unseen",
    TOO_FEW: "so with this few people the data **cannot tell** whether it has its share",
}
_MOST_NAMED = 3


def who(
    net: Network,
    k: int,
    groups: pd.DataFrame,
    rankings: pd.DataFrame,
    strata: pd.DataFrame | None = None,
    by: str | None = None,
    history: pd.DataFrame | None = None,
) -> str:
    """From the tables of `standing`, `compare_rankings`, `within` and `trend`."""
    focal, ranked_by = groups.iloc[0], terms.ranking(net, rankings.index[0])
    if np.isnan(focal.share):
        return f"We **cannot tell**: by {ranked_by}, too few people with a label stand out."
    sentences = [
        f"Group {literal(groups.index[0])} is {share(focal.overall)} of the network and holds "
        f"**{share(focal.share)}** of the top {k:,} by {ranked_by}. "
        f"Chance would give it {terms.span(focal)}, {_VERDICTS[focal.finding]}."
    ]
    if len(groups) > 2:
        sentences.append(_other_groups(groups.iloc[1:]))
    sentences.append(_disagreement(net, rankings))
    if strata is not None and len(strata):
        sentences.append(_in_strata(strata, by))
    if history is not None and len(then := history.dropna()) > 1:
        start = then.iloc[(len(then) - 1) // 2]
        sentences.append(
            f"As of {terms.moment(start.name)} it was {share(start.overall)} of the network and "
            f"held {share(start.share)} of the top."
        )
    return " ".join(filter(None, sentences))


def _other_groups(table: pd.DataFrame) -> str:
    clauses = [
        f"{_some(names)} {'is' if len(names) == 1 else 'are'} {finding}"
        for finding, names in _beyond_chance(table).items()
    ]
    found = ", and ".join(clauses) or "none is clearly above or below chance"
    return f"Of the other groups, {found}."


def _beyond_chance(table: pd.DataFrame) -> dict[str, pd.Index]:
    """The names of the rows that are under-represented, and of those over-represented, if any."""
    names = {finding: table.index[table.finding == finding] for finding in (UNDER, OVER)}
    return {finding: some for finding, some in names.items() if len(some)}


def _some(names: pd.Index) -> str:
    shown = [literal(name) for name in names[:_MOST_NAMED]]
    return listed(shown + [f"{len(names) - len(shown)} more"] * (len(names) > len(shown)))


def _disagreement(net: Network, rankings: pd.DataFrame) -> str:
    others = rankings[(rankings.finding != rankings.finding.iloc[0]) & rankings.share.notna()]
    if others.empty:
        return ""
    other = others.loc[(others.share - rankings.share.iloc[0]).abs().idxmax()]
    return (
        f"**Another ranking disagrees:** by {terms.ranking(net, other.name)} it holds "
        f"{share(other.share)}, which is {terms.FINDINGS[other.finding]}."
    )


def _in_strata(strata: pd.DataFrame, by: str | None) -> str:
    clauses = [f"{finding} in {_some(names)}" for finding, names in _beyond_chance(strata).items()]
    found = ", and ".join(clauses) or "not clearly above or below chance in any"
    return f"Taking each {literal(by)} apart, it is {found}."


def why(parts: pd.DataFrame | None, finding: str, by: str | None = None) -> str:
    """From the table of `explain`, and the focal group's finding in `standing`."""
    if parts is None:
        return "There is no share of the top to explain."
    gap, rest = parts.part["gap"], parts.loc["unexplained"]
    causes = parts.drop(["unexplained", "gap"])
    is_clear = ((causes.low > 0) | (causes.high < 0)) & (causes.part.abs() >= 0.005)
    clear = causes[is_clear].sort_values("part", key=abs, ascending=False)
    clear["words"] = [terms.part(name, row.pattern, by) for name, row in clear.iterrows()]
    if finding in (UNDER, OVER):
        sentences = _parts_of_a_gap(gap, clear, rest)
    elif clear.empty:
        return "There is no clear gap to explain."
    else:
        moves = [
            f"{x.words} ({points(x.part)} {'up' if x.part > 0 else 'down'})"
            for x in clear.itertuples()
        ]
        sentences = [f"There is no clear gap, though the share goes with {listed(moves)}."]
    unseen = {"arrival": "who arrived later", "making links": "who makes fewer links"}
    if missing := [words for name, words in unseen.items() if np.isnan(parts.part[name])]:
        sentences.append(f"The data does not show {' or '.join(missing)}.")
    return " ".join([*sentences, "These are associations, not proof of cause."])


def _parts_of_a_gap(gap: float, clear: pd.DataFrame, rest: Any) -> list[str]:
    def sized(row: Any) -> str:
        low, high = sorted(round(100 * np.sign(gap) * end) for end in (row.low, row.high))
        return f"{points(row.part)} ({low} to {high})".replace("-", "\N{MINUS SIGN}")

    size = points(gap).replace("point", "percentage point")
    sentences = [f"The group is {size} {'short of' if gap < 0 else 'above'} its share."]
    along, against = clear[clear.part * gap > 0], clear[clear.part * gap < 0]
    if len(along):
        shares = (f"{sized(row)} with **{row.words}**" for row in along.itertuples())
        sentences.append(f"We associate {listed(shares)}.")
    else:
        sentences.append("No difference that we can measure clearly goes with that.")
    if len(against):
        sentences.append(f"From {listed(against.words)} we would expect the opposite.")
    if rest.part * np.sign(gap) >= 0.005:
        sentences.append(f"That leaves {sized(rest)} unexplained.")
    return sentences


def what_would_change_it(ahead: Outlook) -> str:
    """From the result of `outlook`."""
    if ahead.obstacle == "no times":
        return (
            "We **cannot say**: the links have no dates, so no forecast can be made or tested. "
            "The date of each link, over several years or other periods, would allow one."
        )
    if ahead.obstacle == "no model":
        return (
            "We **cannot say**: no forecast could be fitted and tested on this history and "
            "ranking. It takes dated links over several periods, in which both groups gain links."
        )
    if ahead.obstacle == "failed":
        return (
            "We **cannot say**: our forecast failed its test on this network's own past, so we "
            "give no figure from it. A longer history, with dates of leaving, might allow one."
        )
    nothing, policies = ahead.policies.iloc[0], ahead.policies.iloc[1:]
    text = (
        f"With no change, we forecast {share(nothing.share)} of the top by "
        f"{terms.moment(ahead.end)} ({terms.span(nothing)})"
    )
    goal = f"the goal of {share(ahead.goal)}"
    if nothing.reaches:
        doubt = ", though it could fall short" if nothing.low < ahead.goal else ""
        return f"{text}. That meets {goal}, so **no policy is needed** on average{doubt}."
    enough = policies[policies.reaches]
    if len(enough):
        singly = enough.drop("both", errors="ignore")
        ways = [policy(row, nothing) for _, row in (singly if len(singly) else enough).iterrows()]
        return f"{text}. It **would reach {goal}** on average if {'; or if '.join(ways)}."
    text += f". **No policy that we tried reaches {goal}** by then."
    if len(policies):
        best = policies.loc[policies.share.idxmax()]
        text += f" The best gives {share(best.share)}, if {policy(best, nothing)}."
    return text


def policy(row: Any, nothing: Any) -> str:
    """A row of `Outlook.policies`, to follow "if"."""
    changes = []
    if row.intake > nothing.intake:
        new, today = terms.odds(row.intake, nothing.intake)
        changes.append(f"{new} newcomers were from the group (now {today})")
    if not np.isnan(row.homophily):
        new, today = terms.odds(row.crossing, nothing.crossing)
        changes.append(f"{new} new links crossed between groups (now {today})")
    return " and ".join(changes) or "nothing changes"


def whom_to_tell(net: Network, plans: Mapping[str, Any] | None) -> str:
    """From the result of `campaigns`."""
    if plans is None:
        return "No campaign was planned. The report's author can add one, with `--seeds`."
    most, fair = plans["most reach"], plans["fair"]
    group = f"group {literal(net.labels[0])}"
    text = (
        f"News given to {_people(len(most.seeds))}, chosen for reach, would get to about "
        f"**{most.spread.total:,.0f}** others, {most.spread.focal:,.0f} of them in {group}. "
    )
    if set(most.seeds) == set(fair.seeds):
        text += "The same people also make the fairest plan."
    else:
        text += (
            f"The fair plan, which {aim(fair)}, would get to **{fair.spread.total:,.0f}**, "
            f"{fair.spread.focal:,.0f} of them in the group."
        )
    name, best = max(plans.items(), key=lambda plan: plan[1].spread.focal)
    if best.spread.focal > 1.03 * fair.spread.focal + 1:
        rival = (
            "the plan for reach" if name == "most reach" else "simply telling the best connected"
        )
        text += f" That is **fewer of the group** than {rival} ({best.spread.focal:,.0f})"
        text += ", since another group is reached least." if fair.objective == "maximin" else "."
    if not fair.reached:
        text += " **The request could not be met in full**; see below."
    return text


def aim(fair: Any) -> str:
    """What a fair plan is for."""
    if fair.objective == "maximin":
        return "does most for the least reached group"
    if fair.target is not None:
        return f"aims to make the group {share(fair.target)} of the audience"
    return "keeps the group's share of the audience above a floor"


def _people(number: int) -> str:
    return "one person" if number == 1 else f"{number:,} people"

"""Find the least intervention that reaches a goal, by inverting `theory.top_share`.

A goal is for the expected share. Single networks scatter around it, as `sweep` will show.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from .core import checks
from .core.chance import Rng, fork
from .core.network import FOCAL, OTHER, Network, first_of_pair
from .growth.phase import Phase, checked
from .theory import top_share

__all__ = ["Plan", "gradual", "least_change", "least_quota", "rewire", "time_to_proportional"]

_MOVERS = {"both": (1, 1), "minority": (1, 0), "majority": (0, 1)}


class Plan(NamedTuple):
    """The least intervention that reaches a goal or, if none does, the one that comes closest.

    Attributes
    ----------
    value : float
        The quota, the change in homophily or the number of newcomers.
    share, goal : float
        The minority's predicted share of the top, and the share that was asked for.
    phases : list of Phase
        The past and then the intervention, ready for `grow` or `sweep`.
    """

    value: float
    share: float
    goal: float
    phases: list[Phase]

    @property
    def reached(self) -> bool:
        """Whether the predicted share meets the goal."""
        return self.share >= self.goal - 1e-9


def least_quota(
    past: Phase | Iterable[Phase],
    goal: float,
    newcomers: int,
    *,
    homophily: float | tuple[float, float] | None = None,
    m: int = 2,
    k: int = 100,
) -> Plan:
    """The least quota that gives the minority the share `goal` of the top `k` within `newcomers`.

    Quotas run from the present share of newcomers up to 1. Behaviour stays as in the last phase
    of `past`, unless `homophily` is given.

    >>> plan = least_quota(Phase(2500, 0.9, 0.1), goal=0.2, newcomers=2500)
    >>> plan.reached, round(plan.value, 1)
    (True, 0.8)
    """
    past, goal = checked(past, m), checks.share("goal", goal)
    newcomers, now = checks.count("newcomers", newcomers), past[-1]

    def attempt(quota: float) -> Plan:
        phases = [*past, Phase(newcomers, now.homophily if homophily is None else homophily, quota)]
        return Plan(quota, top_share(phases, m, k), goal, phases)

    return _first(attempt, np.linspace(now.minority, 1, 21).tolist())


def least_change(
    past: Phase | Iterable[Phase],
    goal: float,
    newcomers: int,
    *,
    minority: float | None = None,
    who: str = "both",
    m: int = 2,
    k: int = 100,
) -> Plan:
    """The least change in homophily, up or down, that reaches `goal` within `newcomers`.

    `who` changes: "both" groups, the "minority" or the "majority". The minority's share of
    newcomers stays as in the last phase of `past`, unless `minority` is given.

    >>> plan = least_change(Phase(2500, 0.9, 0.1), goal=0.2, newcomers=2500)
    >>> plan.reached, round(plan.value, 1)
    (True, -0.7)
    """
    past, goal = checked(past, m), checks.share("goal", goal)
    newcomers, now = checks.count("newcomers", newcomers), past[-1]
    moves = np.array(_MOVERS[checks.choice("who", who, _MOVERS)])
    quota = now.minority if minority is None else minority

    def attempt(change: float) -> Plan:
        h_a, h_b = np.clip(now.homophilies + change * moves, 0, 1)
        phases = [*past, Phase(newcomers, (h_a, h_b), quota)]
        return Plan(change, top_share(phases, m, k), goal, phases)

    moving = np.array(now.homophilies)[moves == 1]
    limits = -moving.max(), 1 - moving.min()
    return _best([_first(attempt, np.linspace(0, limit, 21).tolist()) for limit in limits])


def time_to_proportional(
    past: Phase | Iterable[Phase],
    homophily: float | tuple[float, float],
    minority: float,
    *,
    most: int = 10**9,
    m: int = 2,
    k: int = 100,
) -> Plan:
    """The fewest newcomers after which the minority's share of the top `k` is its share of all.

    The newcomers follow `homophily` and `minority`, and there are at `most` so many. The answer is
    0 if the minority has that share already, whether or not it will keep it.

    >>> plan = time_to_proportional(Phase(2500, 0.9, 0.1), homophily=0.1, minority=0.1)
    >>> plan.reached, round(plan.value, -2)
    (True, 600)
    """
    past, most = checked(past, m), checks.count("most", most, most=10**11)

    def attempt(newcomers: float) -> Plan:
        phases = [*past, Phase(round(newcomers), homophily, minority)]
        overall = sum(p.n * p.minority for p in phases) / sum(p.n for p in phases)
        return Plan(phases[-1].n, top_share(phases, m, k), overall, phases)

    return _first(attempt, [0, *np.geomspace(1, most, 2 * most.bit_length()).tolist()])


def gradual(before: Phase, after: Phase, steps: int = 20) -> list[Phase]:
    """The newcomers of `after`, under rules that move evenly from those of `before` to its own.

    >>> [phase.minority for phase in gradual(Phase(100, 0.8, 0), Phase(100, 0.8, 1), steps=2)]
    [0.25, 0.75]
    """
    before, after = checked([before, after], 1, fresh=False)
    steps = checks.count("steps", steps, most=10_000)
    old, new = np.array([before.rules, after.rules])
    sizes = np.diff(np.arange(steps + 1) * after.n // steps)
    rules = old + np.outer((np.arange(steps) + 0.5) / steps, new - old)
    return [Phase(n, (h_a, h_b), f) for n, (h_a, h_b, f) in zip(sizes, rules, strict=True)]


def rewire(net: Network, fraction: float, *, rng: Rng = None) -> Network:
    """Move a random `fraction` of the links that the majority received over to the minority.

    The node that made a link keeps it, and its new partner is a minority node chosen in
    proportion to degree. A link stays put if moving it would make a loop or a repeat, and
    `summary["links moved"]` counts the others. The result is undirected and unweighted.

    >>> import netequity as ne
    >>> net = ne.grow([Phase(1000, 0.9, 0.1)], rng=1)
    >>> after = rewire(net, 0.2, rng=1)
    >>> ne.top_share(net.degree, net.group) < 0.15 < ne.top_share(after.degree, net.group)
    True
    """
    checks.instance("net", net, Network)
    fraction, generator = checks.share("fraction", fraction), fork(rng)
    edges = net.simple().edges.copy()
    partners = edges[net.group[edges] == FOCAL]  # each node once for each of its links
    received = np.flatnonzero(net.group[edges[:, 1]] == OTHER)
    n_moved = round(fraction * len(received)) if len(partners) else 0
    chosen = generator.permutation(received)[:n_moved]
    moved = np.column_stack([edges[chosen, 0], generator.choice(partners, len(chosen))])
    allowed = first_of_pair(np.concatenate([edges, moved]), net.n_nodes)[len(edges) :]
    allowed &= moved[:, 0] != moved[:, 1]
    edges[chosen[allowed]] = moved[allowed]
    summary = {"links moved": int(allowed.sum())}
    return Network(edges, net.group, names=net.names, labels=net.labels, summary=summary)


def _first(attempt: Callable[[float], Plan], values: list[Any]) -> Plan:
    """Scan `values` in order, since more is not always better, then bisect the last step."""
    tried: list[Plan] = []
    for value in values:
        tried.append(attempt(value))
        if tried[-1].reached:
            break
    if len(tried) == 1 or not tried[-1].reached:
        return _best(tried)
    short, enough = tried[-2:]
    for _ in range(12):
        middle = attempt((short.value + enough.value) / 2)
        short, enough = (short, middle) if middle.reached else (middle, enough)
    return enough


def _best(plans: list[Plan]) -> Plan:
    """The least plan that reaches its goal or, failing that, comes as good as closest."""
    shortfall = min(plan.goal - plan.share for plan in plans)
    close = [plan for plan in plans if plan.goal - plan.share < shortfall + 1e-4]
    return min([plan for plan in plans if plan.reached] or close, key=lambda plan: abs(plan.value))

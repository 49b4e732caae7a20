"""A plan, and the search for the least one that works."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.chance import Rng
from ..core.network import Network
from ..growth.phase import Phase
from ..growth.sweeps import sweep

if TYPE_CHECKING:
    import pandas as pd


class Plan(NamedTuple):
    """The least intervention that reaches a goal or, if none does, the one that comes closest.

    Attributes
    ----------
    value : float
        The quota, the change in homophily or the number of newcomers.
    share, goal : float
        The minority's predicted share of the top, and the share that was asked for.
    phases : list of Phase
        The past, unless that was a network, and then the intervention.
    start : Network or None
        The network that `phases` continue. Pass it to `grow` or `sweep` with them, and `m` too.
    m, k : int
        Links for each newcomer, and the size of the top.
    """

    value: float
    share: float
    goal: float
    phases: list[Phase]
    start: Network | None = None
    m: int = 2
    k: int = 100

    @property
    def reached(self) -> bool:
        """Whether the predicted share meets the goal."""
        return self.share >= self.goal - 1e-9

    def simulate(self, replicates: int = 100, *, rng: Rng = None) -> pd.DataFrame:
        """Carry out the plan many times, and give the table of `sweep`.

        >>> import netequity as ne
        >>> plan = ne.plan.least_quota(Phase(2500, 0.9, 0.1), goal=0.2, newcomers=2500)
        >>> print(plan.simulate(400, rng=1).after.mean().round(2))
        0.2
        """
        return sweep([self.phases], replicates, self.m, self.k, start=self.start, rng=rng)


def first_that_works(attempt: Callable[[float], Plan], values: list[Any]) -> Plan:
    """Scan `values` in order, since more is not always better, then bisect the last step."""
    tried: list[Plan] = []
    for value in values:
        tried.append(attempt(value))
        if tried[-1].reached:
            break
    if len(tried) == 1 or not tried[-1].reached:
        return best(tried)
    short, enough = tried[-2:]
    for _ in range(12):
        middle = attempt((short.value + enough.value) / 2)
        if middle.reached:
            enough = middle
        else:
            short = middle
    return enough


def best(plans: list[Plan]) -> Plan:
    """The least plan that reaches its goal or, failing that, comes as good as closest."""
    shortfall = min(plan.goal - plan.share for plan in plans)
    close = [plan for plan in plans if plan.goal - plan.share < shortfall + 1e-4]
    return min([plan for plan in plans if plan.reached] or close, key=lambda plan: abs(plan.value))

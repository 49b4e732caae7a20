"""A stretch of growth under fixed rules."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, fields
from functools import partial
from typing import Any

import numpy as np

from ..core import checks

MOST_LINKS = 1000  # a repeat means a search of the newcomer's links, so cost can grow as m squared
MOST_GROUPS = 100  # each link weighs every group
_USUAL = {"leaving": 0, "renewal": 0, "closure": 0, "activity": 1}


@dataclass(frozen=True, repr=False)
class Phase:
    """`n` newcomers who arrive one at a time under the same rules.

    With two groups and no other argument, these are the rules of Neuhäuser et al. Wherever there
    is one value for each group, the minorities come first and the majority last.

    Parameters
    ----------
    n : int
        The number of newcomers.
    homophily : float, one for each group, or a matrix
        The weight h, from 0 to 1, that a node gives to its own group. Each other group gets
        1 - h, so 1/2 is indifference among any number of groups. A matrix gives every weight:
        the row's group chooses the column's, and only the ratios within a row matter.
    minority : float or list of float
        The chance, from 0 to 1, that a newcomer belongs to the minority, or to each of up to 99
        minorities. The majority has the rest.
    leaving : float, or one for each group
        After each arrival, one of those present is picked at random, and leaves with this chance.
    renewal : float
        How many more links are made for each arrival, on average, each by a random node present.
    closure : float
        The chance that each of a newcomer's links after the first goes to a partner of one of its
        earlier targets, chosen by liking alone. A partner of two targets counts twice. If they
        have no partner to offer, the link is made by the usual rule.
    activity : float, or one for each group
        Multiplies the number of links that a group's members make, as newcomers and in renewal.
        Here and in `renewal`, a number that is not whole is rounded up or down at random.

    Examples
    --------
    >>> Phase(2500, homophily=0.8, minority=0.2).homophilies
    (0.8, 0.8)
    >>> three = Phase(2500, homophily=0.8, minority=[0.1, 0.3], leaving=[0.5, 0.2, 0.2])
    >>> three.shares
    array([0.1, 0.3, 0.6])
    >>> three.liking[0]
    array([0.8, 0.2, 0.2])
    """

    n: int
    homophily: Any
    minority: Any
    _: KW_ONLY
    leaving: Any = 0.0
    renewal: float = 0.0
    closure: float = 0.0
    activity: Any = 1.0

    def __post_init__(self) -> None:
        store = partial(object.__setattr__, self)  # as floats and tuples, which cannot change
        links = partial(checks.number, least=0, most=MOST_LINKS)
        store("n", checks.count("n", self.n, least=0))
        store("minority", _minorities(self.minority))
        store("homophily", _homophily(self.homophily, self.n_groups))
        store("leaving", _by_group("leaving", self.leaving, self.n_groups, checks.share))
        store("renewal", links("renewal", self.renewal))
        store("closure", checks.share("closure", self.closure))
        store("activity", _by_group("activity", self.activity, self.n_groups, links))

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        shown = (f"{name}={value!r}" for name, value in values if value != _USUAL.get(name))
        return f"Phase({', '.join(shown)})"

    @property
    def n_groups(self) -> int:
        """The number of groups, with the majority."""
        return len(self.minority) + 1 if isinstance(self.minority, tuple) else 2

    @property
    def shares(self) -> np.ndarray:
        """Each group's share of the newcomers."""
        minorities = np.atleast_1d(self.minority)
        return np.append(minorities, max(1 - minorities.sum(), 0))

    @property
    def liking(self) -> np.ndarray:
        """The weight that each row's group gives to each column's."""
        h = np.array(self.homophily)
        if h.ndim == 2:
            return h
        own = h.reshape(-1, 1)
        return np.where(np.eye(self.n_groups), own, 1 - own)

    @property
    def leavings(self) -> np.ndarray:
        """Each group's `leaving`."""
        return np.full(self.n_groups, self.leaving)

    @property
    def activities(self) -> np.ndarray:
        """Each group's `activity`."""
        return np.full(self.n_groups, self.activity)

    @property
    def extensions(self) -> list[str]:
        """What these rules add to the paper's, in words, such as "3 groups" or "leaving"."""
        found = [] if self.n_groups == 2 else [f"{self.n_groups} groups"]
        for name, usual in _USUAL.items():
            if getattr(self, name) not in (usual, (usual,) * self.n_groups):
                found.append(name)
        return found

    @property
    def is_paper(self) -> bool:
        """Whether these are the paper's rules, with no `extensions`."""
        return not self.extensions

    @property
    def homophilies(self) -> tuple[float, float]:
        """The minority's homophily and the majority's, where there are two groups."""
        if self.n_groups != 2:
            raise ValueError(f"minority must be one share here, not {self.minority}")
        h = self.homophily
        if not isinstance(h, tuple):
            return h, h
        if isinstance(h[0], tuple):
            return h[0][0] / sum(h[0]), h[1][1] / sum(h[1])
        return h

    @property
    def rules(self) -> tuple[float, float, float]:
        """Both `homophilies`, and then `minority`: all the rules, if `is_paper`."""
        return *self.homophilies, self.minority


def checked(phases: Phase | Iterable[Phase], m: int, *, fresh: bool = True) -> list[Phase]:
    """Return `phases` as a list, if they can grow a network (from nothing, if `fresh`)."""
    checks.count("m", m, most=MOST_LINKS)
    listed: list[Any] = list(phases) if isinstance(phases, Iterable) else [phases]
    if not listed or not all(isinstance(phase, Phase) for phase in listed):
        raise ValueError(f"phases must be a list of one or more Phase, not {phases!r}")
    if len(sizes := {phase.n_groups for phase in listed}) > 1:
        raise ValueError(
            f"phases must all have the same number of groups, not {min(sizes)} and {max(sizes)}; "
            "give a share of 0 to a group that has no newcomers"
        )
    if fresh and listed[0].n <= m:
        raise ValueError(
            f"the first phase needs at least m + 1 = {m + 1} nodes, not n = {listed[0].n}"
        )
    return listed


def _is_list(value: Any) -> bool:
    return isinstance(value, tuple | list) or getattr(value, "ndim", 0) > 0


def _minorities(given: Any) -> float | tuple[float, ...]:
    if not _is_list(given):
        return checks.share("minority", given)
    checks.count("the number of shares in minority", len(given), most=MOST_GROUPS - 1)
    shares = tuple(checks.share("minority", share) for share in given)
    if sum(shares) > 1 + 1e-9:
        raise ValueError(f"minority must add up to at most 1, not {sum(shares):.10g}: {shares}")
    return shares if len(shares) > 1 else shares[0]


def _by_group(name: str, given: Any, n_groups: int, check: Callable[[str, Any], float]) -> Any:
    if not _is_list(given):
        return check(name, given)
    if len(given) != n_groups:
        each = "a pair" if n_groups == 2 else f"one for each of the {n_groups} groups"
        raise ValueError(f"{name} must be one number or {each} (majority last), not {given!r}")
    return tuple(check(name, value) for value in given)


def _homophily(given: Any, n_groups: int) -> Any:
    rows = np.asarray(given) if getattr(given, "ndim", 0) == 2 else given  # a table's, by position
    if not _is_list(rows) or not any(map(_is_list, rows)):
        return _by_group("homophily", given, n_groups, checks.share)
    if len(rows) != n_groups or not all(_is_list(row) and len(row) == n_groups for row in rows):
        raise ValueError(
            f"homophily as a matrix must have a row and a column for each of the {n_groups} "
            f"groups, not {given!r}"
        )
    matrix = tuple(tuple(checks.share("homophily", h) for h in row) for row in rows)
    if not all(map(any, matrix)):
        raise ValueError(f"homophily must have a weight above 0 in each row, not {matrix}")
    return matrix

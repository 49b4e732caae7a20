"""A stretch of growth under fixed rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..core import checks

MOST_LINKS = 1000  # a repeat means a search of the newcomer's links, so cost can grow as m squared


@dataclass(frozen=True)
class Phase:
    """`n` newcomers who arrive one at a time under the same rules.

    Parameters
    ----------
    n : int
        The number of newcomers.
    homophily : float or (float, float)
        The weight h, from 0 to 1, that a newcomer gives to its own group; the other group gets
        1 - h. A pair gives the minority's value and then the majority's.
    minority : float
        The chance, from 0 to 1, that a newcomer belongs to the minority.

    Examples
    --------
    >>> Phase(2500, homophily=0.8, minority=0.2).homophilies
    (0.8, 0.8)
    """

    n: int
    homophily: float | tuple[float, float]
    minority: float

    def __post_init__(self) -> None:
        given: Any = self.homophily
        if isinstance(given, tuple | list) or getattr(given, "ndim", 0) > 0:
            if len(given) != 2:
                raise ValueError(f"homophily must be one number or a pair, not {given!r}")
            given = tuple(checks.share("homophily", h) for h in given)
        else:
            given = checks.share("homophily", given)
        object.__setattr__(self, "homophily", given)
        object.__setattr__(self, "minority", checks.share("minority", self.minority))
        object.__setattr__(self, "n", checks.count("n", self.n, least=0))

    @property
    def homophilies(self) -> tuple[float, float]:
        """The minority's homophily and the majority's."""
        h = self.homophily
        return h if isinstance(h, tuple) else (h, h)

    @property
    def rules(self) -> tuple[float, float, float]:
        """Both `homophilies`, and then `minority`."""
        return *self.homophilies, self.minority


def checked(phases: Phase | Iterable[Phase], m: int, *, fresh: bool = True) -> list[Phase]:
    """Return `phases` as a list, if they can grow a network (from nothing, if `fresh`)."""
    checks.count("m", m, most=MOST_LINKS)
    listed: list[Any] = list(phases) if isinstance(phases, Iterable) else [phases]
    if not listed or not all(isinstance(phase, Phase) for phase in listed):
        raise ValueError(f"phases must be a list of one or more Phase, not {phases!r}")
    if fresh and listed[0].n <= m:
        raise ValueError(
            f"the first phase needs at least m + 1 = {m + 1} nodes, not n = {listed[0].n}"
        )
    return listed

"""A phase's rules in the form that the compiled loops read."""

from dataclasses import asdict
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from .phase import Phase


class Rules(NamedTuple):
    """Groups are numbered as in `World`. Unknown labels have every rule but a share."""

    shares: np.ndarray
    liking: np.ndarray  # the row's group chooses the column's
    leaving: np.ndarray
    most_leaving: float
    activity: np.ndarray
    most_activity: float  # at least 1
    renewal: float
    closure: float
    is_paper: bool

    def links_at_once(self, m: int) -> int:
        """The most links that one newcomer makes."""
        return ceil(m * self.most_activity)

    def links_per_arrival(self, m: int) -> int:
        """The most links that one arrival brings."""
        return self.links_at_once(m) + ceil(self.renewal) * ceil(self.most_activity)


def rules_of(phase: Phase) -> Rules:
    """The rules of `phase`, with those for nodes of unknown label.

    They are liked halfway between one's own group and the others, which is 1/2. They like all
    groups alike, and are as active and as likely to leave as the average newcomer.
    """
    if type(phase) is not Phase:  # a look-alike holds a network, which must not be remembered
        phase = Phase(**asdict(phase))
    return _remembered_rules(phase)


@lru_cache(maxsize=1024)  # this takes as long as growing a few thousand nodes
def _remembered_rules(phase: Phase) -> Rules:
    given, own = phase.liking[::-1, ::-1], np.eye(phase.n_groups, dtype=bool)
    own_and_others = given[own] + given.mean(axis=1, where=~own)
    liking = np.full((phase.n_groups + 1, phase.n_groups + 1), 0.5)
    liking[:-1, :-1] = given / own_and_others[:, None]
    shares = phase.shares

    def with_unknown(values: np.ndarray) -> np.ndarray:
        average = np.clip(shares @ values, values.min(), values.max())  # despite rounding
        return np.append(values[::-1], average)

    return Rules(
        shares=shares[::-1].copy(),
        liking=liking,
        leaving=with_unknown(phase.leavings),
        most_leaving=float(phase.leavings.max()),
        activity=with_unknown(phase.activities),
        most_activity=float(phase.activities.max(initial=1)),
        renewal=phase.renewal,
        closure=phase.closure,
        is_paper=phase.is_paper,
    )

"""Memberships, such as papers and their authors, as links between the members of each team."""

import numpy as np

MOST_PAIRS = 20_000_000


def count_pairs(team: np.ndarray) -> np.ndarray:
    """The number of pairs of rows in each team. Teams are numbered from 0."""
    size = np.bincount(team)
    return size * (size - 1) // 2


def teammates(team: np.ndarray, member: np.ndarray) -> np.ndarray:
    """Each two rows with the same team and different members, the later member first.

    The pairs are in the order of their first row, and then of their second.
    """
    by_team, size = np.argsort(team, kind="stable"), np.bincount(team)
    team_start, n_mates = (np.cumsum(size) - size)[team], size[team]
    row = np.repeat(np.arange(len(team), dtype=np.int32), n_mates)
    row_start = np.cumsum(n_mates) - n_mates
    mate = by_team[np.arange(len(row)) + (team_start - row_start)[row]]
    once = member[row] > member[mate]
    return np.column_stack([row[once], mate[once]])

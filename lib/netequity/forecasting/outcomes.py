"""What is measured in each run, and how the runs are summed up."""

import numpy as np
import pandas as pd

from .people import MINORITY, UNLABELLED, People


def of_people(people: People, n_old: int, k: int) -> np.ndarray:
    """In each run: the minority's and the newcomers' share of the top, and the minority's of all.

    This is `top_share` among those present, for many runs at once.
    """
    score = np.where(people.present, people.score, -1)
    cutoff = np.partition(score, -k)[:, -k]
    contenders = np.flatnonzero(score >= np.maximum(cutoff, 0)[:, None])
    run, who = np.divmod(contenders, score.shape[1])
    tied = score[run, who] == cutoff[run]

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(run, values, len(score))

    minority, labelled = people.group == MINORITY, people.group != UNLABELLED
    part_of_a_place = _share(k - total(~tied), total(tied))
    places = np.where(tied, part_of_a_place[run], 1)
    heads = (people.present @ members.astype(float) for members in (minority, labelled))
    return np.array(
        [
            _share(total(places * minority[who]), total(places * labelled[who])),
            _share(total(places * (who >= n_old)), total(places)),
            _share(*heads),
        ]
    )


def crossing(links: np.ndarray) -> np.ndarray:
    """In each run, the share of the links between labelled people that join the two groups."""
    return _share(links[:, 0, 1] + links[:, 1, 0], links[:, :2, :2].sum(axis=(1, 2)))


def summary(shares: np.ndarray) -> pd.DataFrame:
    """The centre of each row of runs, and a band that 95% of further runs would fall in.

    A median would err least, but it moves in whole places. The mean of the middle half is smooth.
    """
    rows = []
    for row in shares:
        runs = np.sort(row[~np.isnan(row)])  # a top may hold nobody with a label
        if not len(runs):
            runs = np.array([np.nan])
        middle = runs[len(runs) // 4 : len(runs) - len(runs) // 4]
        rows.append([middle.mean(), *np.quantile(runs, [0.025, 0.975], method="weibull")])
    return pd.DataFrame(rows, columns=["share", "low", "high"])


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, np.nan)

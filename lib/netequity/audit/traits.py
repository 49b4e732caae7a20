"""What may set people apart besides their group: cohort, stratum, and the links that they make."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from ..core.network import FOCAL, Network
from ..fit import signs
from ..fit.counts import distinct_links
from .cells import strata

_MOST_STRATA = 20


class Traits(NamedTuple):
    """One value for each node, or None if the data does not show it, and the distinct links."""

    cohort: np.ndarray | None
    stratum: np.ndarray | None
    made: np.ndarray | None
    links: np.ndarray  # from the maker, who is drawn by lot where that is not known
    tally: np.ndarray  # links received or, without direction, all links

    def levels(self) -> tuple[np.ndarray | None, np.ndarray | None, np.ndarray | None]:
        """The cohorts, strata and links made, each as a few levels numbered from 0."""
        return self.cohort, self._classes_of_strata(), self._relative_activity()

    def _classes_of_strata(self) -> np.ndarray | None:
        """Where there are many strata, those whose members have as many links go together."""
        if self.stratum is None or self.stratum.max() < _MOST_STRATA:
            return self.stratum
        mean = pd.Series(self.tally).groupby(self.stratum).transform("mean")
        return (_MOST_STRATA * (rankdata(mean, "min") - 1) / len(mean)).astype(int)

    def _relative_activity(self) -> np.ndarray | None:
        """Links made, against the usual for the person's cohort and stratum, in steps of √2."""
        if self.made is None:
            return None
        made = pd.Series(self.made + 0.1)
        ratio = made / made.mean()
        for peers in (self.cohort, self.stratum):
            if peers is not None:
                ratio /= made.groupby(peers).transform("mean") / made.mean()
        return (np.rint(2 * np.log2(ratio)).clip(-4, 6) + 4).to_numpy(int)


def of(net: Network, k: int, by: str | None, random: np.random.Generator) -> Traits:
    """The traits of each node, with cohorts that suit a top of `k`."""
    distinct = distinct_links(net)
    links, n = distinct.edges, net.n_nodes
    count = np.bincount(links[:, 1] if net.directed else links.ravel(), minlength=n)
    stratum = None if by is None else np.unique(strata(net, by).codes, return_inverse=True)[1]
    earlier = np.zeros(n)  # the fraction of people who came before each
    if net.node_time is not None:
        earlier = (rankdata(net.node_time.astype(float), "min") - 1) / n
    # Top places are most at stake among the first few, so the early cohorts are the smallest.
    starts = np.append(np.geomspace(min(k / n / 4, 0.05), 0.1, 7), np.arange(2, 10) / 10)
    cohort = np.searchsorted(starts, earlier, side="right") if earlier.any() else None

    made = None
    if not net.directed:
        lateness = earlier[links] + random.random(links.shape) / (2 * n)
        links = np.where((lateness[:, 0] > lateness[:, 1])[:, None], links, links[:, ::-1])
    if cohort is None and (each := signs.links_made(distinct)) is not None:
        made = np.where(net.group == FOCAL, *each)
    elif net.directed or cohort is not None:
        # Between two who came together, a hub would seem to have made half of its links.
        is_known = net.directed | (earlier[links[:, 0]] > earlier[links[:, 1]])
        made = np.bincount(links[is_known, 0], minlength=n)
        usual = pd.Series(made).groupby(net.group).transform("median").to_numpy(int)
        # The first few had too few to link to, whatever their habits.
        is_founder = rankdata(earlier, "max") <= np.quantile(made, 0.9) + 1
        made = np.where(is_founder, usual, made)
    return Traits(cohort, stratum, made, links, count)

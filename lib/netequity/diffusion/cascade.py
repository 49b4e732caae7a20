"""The Independent Cascade model: how far a message travels from its seeds, and whom it reaches."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from ..core import checks
from ..core.chance import Rng
from ..core.compiled import STEPS_PER_CALL
from ..core.network import Network
from .walks import Arcs, codes, in_blocks, walk

RULES = ("weighted", "published", "given")


class Spread(NamedTuple):
    """The mean outcome of many cascades.

    Attributes
    ----------
    total, stderr : float
        The number of nodes reached, seeds included, and its standard error.
    share, share_stderr : float
        `focal / (focal + other)` and its standard error. NaN if no one reached has a known group.
    focal, other : float
        The number reached in each group. The rest of `total` are of unknown group.
    """

    total: float
    share: float
    stderr: float
    share_stderr: float
    focal: float
    other: float


class Cascade:
    """A network on which each node, once reached, has one chance to activate each supporter.

    Influence runs against the arcs: if u endorses v, then v can activate u. An undirected edge
    is two arcs.

    Parameters
    ----------
    net : Network
    probability : str or float
        The chance that v activates u, where w is how much u endorses v. "weighted" is w over all
        that u gave, "published" is w over all that v received, and "given" is w itself. A number
        from 0 to 1 applies to every arc.

    Attributes
    ----------
    net : Network
    probabilities : sparse (CSR) array
        Entry [v, u] is the chance that v activates u.

    Examples
    --------
    >>> path = Network(np.array([[0, 1], [1, 2]]), group=np.array([1, 0, 0]))
    >>> spread = Cascade(path, probability=0.5).spread([0], runs=100_000, rng=1)
    >>> round(spread.total, 2), round(spread.share, 2)  # 1 + 1/2 + 1/4 nodes, 1 of them focal
    (1.75, 0.57)
    """

    def __init__(self, net: Network, probability: str | float = "weighted") -> None:
        checks.instance("net", net, Network)
        self.net = net
        self.probabilities = _probabilities(net, probability)
        self._arcs = Arcs.of(self.probabilities)

    def __repr__(self) -> str:
        return f"<Cascade on {self.net!r}>"

    def spread(self, seeds: Iterable[Any], runs: int = 10_000, *, rng: Rng = None) -> Spread:
        """Average `runs` cascades that start from the nodes whose ids are `seeds`."""
        if isinstance(seeds, str) or not isinstance(seeds, Iterable):
            raise ValueError(f"seeds must be a list of node ids, not {seeds!r}")
        seeds = list(seeds)
        if not all(isinstance(seed, Hashable) for seed in seeds):
            raise ValueError(f"seeds must be a list of node ids, not {seeds!r:.60}")
        positions = pd.Index(self.net.ids).get_indexer(pd.Index(seeds, tupleize_cols=False))
        if (positions < 0).any():
            unknown = pd.Series(seeds)[positions < 0].tolist()[0]
            example = self.net.ids[:1].tolist()
            raise ValueError(f"seeds must be node ids, such as {example}, but {unknown!r} is not")
        return self.spread_from(positions, runs, rng=rng)

    def spread_from(self, positions: ArrayLike, runs: int = 10_000, *, rng: Rng = None) -> Spread:
        """The same as `spread`, for seeds given by their positions in the network."""
        runs, seeds, group = checked_runs(runs), self._checked(positions), codes(self.net.group)

        def count(start: int, stop: int, state: np.uint64) -> np.ndarray:
            counts = np.zeros((stop - start, 3), np.int32)
            walk(self._arcs, np.tile(seeds, (len(counts), 1)), group, counts, 0, False, state)
            return counts

        block = np.clip(STEPS_PER_CALL // (1 + len(group) + self.probabilities.nnz), 1, 500)
        counts = np.concatenate(list(in_blocks(count, runs, int(block), rng)))
        other, focal, _ = counts.T
        total, known = counts.sum(axis=1), focal + other
        share = share_stderr = np.nan
        if known.any():
            share = focal.sum() / known.sum()
            # The delta method, for a ratio of two means.
            share_stderr = (focal - share * known).std(ddof=1) / known.mean() / runs**0.5
        stderr = total.std(ddof=1) / runs**0.5
        figures = total.mean(), share, stderr, share_stderr, focal.mean(), other.mean()
        return Spread(*map(float, figures))

    def _checked(self, positions: ArrayLike) -> np.ndarray:
        positions = np.asarray(positions)
        if positions.ndim != 1 or (len(positions) and positions.dtype.kind not in "iu"):
            raise ValueError(f"positions must be a list of whole numbers, not {positions.tolist()}")
        seeds, times = np.unique(positions, return_counts=True)
        for extreme in (*seeds[:1], *seeds[-1:]):
            checks.count("each position", extreme, least=0, most=self.net.n_nodes - 1)
        if (times > 1).any():
            repeated = self.net.ids[seeds[times > 1]].tolist()[0]
            raise ValueError(f"seeds must all differ, but {repeated!r} is repeated")
        return seeds.astype(np.uint32)


def checked_runs(runs: int) -> int:
    """Return a number of cascades that gives a standard error, and fits in memory."""
    runs = checks.count("runs", runs, least=2)
    checks.fits_in_memory(f"{runs:,} runs", 64 * runs)
    return runs


def _probabilities(net: Network, rule: str | float) -> sparse.csr_array:
    matrix = net.arcs().T.tocsr()
    weight = matrix.data
    if not isinstance(rule, str):
        weight[:] = checks.share("probability", rule)
    elif checks.choice("probability", rule, RULES) == "weighted":
        weight /= matrix.sum(axis=0)[matrix.indices]
    elif rule == "published":
        weight /= np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr))
    elif (weight > 1).any():
        raise ValueError(f"probability 'given' needs weights from 0 to 1, not {weight.max():g}")
    matrix.eliminate_zeros()
    return matrix

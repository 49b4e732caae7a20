"""Grow a network by preferential attachment with homophily."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from ..core import checks
from ..core.chance import Rng, states
from ..core.network import Network
from .look_alike import resumed
from .phase import Phase, checked
from .run import Growth, label_codes, labels_of
from .start import NO_PAST, as_start, ids_after, past_of
from .world import GONE, Records, World


def grow(
    phases: Phase | Iterable[Phase],
    m: int = 2,
    *,
    directed: bool = False,
    start: Network | None = None,
    rng: Rng = None,
) -> Network:
    """Grow a network through one or more phases.

    Each newcomer links to `m` distinct nodes, each chosen in proportion to its degree times h
    (same group), 1 - h (other group) or 1/2 (unknown label). If too few nodes have any weight,
    the remaining links go to the shunned groups in proportion to degree. Then come the phase's
    `renewal` and `leaving`, if it has any.

    Those who have left make and get no links and score 0, but their partners keep the degree.
    Nobody leaves unless more nodes with a link would remain than the most active newcomer needs.
    A link is left unmade only if there is no one left to make it to.

    Parameters
    ----------
    phases : list of Phase
        Without `start`, the first m + 1 nodes of the first phase form a clique. Three or more
        groups are named in `category`: "minority 1", which is the focal `group`, "minority 2",
        and so on to "majority".
    m : int
        Links for each newcomer, from 1 to 1,000.
    directed : bool
        Make each link an arc from the chooser to its target, and choose by in-degree + m in place
        of degree. A node's partners are then those whom it endorses.
    start : Network, optional
        A network to continue, taken as unweighted, and as undirected unless `directed`. It is left
        unchanged. Rules for two groups are for its focal group and the rest; rules for more follow
        the order of its `category`. Its nodes of unknown label like all groups alike, and are as
        active and as likely to leave as the average newcomer.
    rng : int or numpy.random.Generator, optional
        The same value gives the same network, and later phases never change the earlier ones.

    Examples
    --------
    >>> net = grow([Phase(2500, 0.8, 0.2), Phase(2500, 0.2, 0.8)], m=2, rng=1)
    >>> net.n_nodes, net.n_edges
    (5000, 9997)
    >>> net = grow(Phase(1000, 0.8, [0.1, 0.3], leaving=0.5), rng=1)
    >>> list(net.category.categories), round(float(net.present.mean()), 1)
    (['minority 1', 'minority 2', 'majority'], 0.5)
    """
    phases, start = resumed(checked(phases, m, fresh=start is None), start)
    checks.instance("directed", directed, bool)
    n_groups = phases[0].n_groups
    growth = Growth(phases, int(m), directed, as_start(start, n_groups, m, directed))
    *_, (world, records) = growth.stages(states(rng))
    world.edges.setflags(write=False)
    times = _times(growth, world, records, start)
    return growth.network(world, **times, **_names(world, n_groups, start))


def _times(
    growth: Growth, world: World, records: Records | None, start: Network | None
) -> dict[str, Any]:
    """Time is the number of nodes. Most uses need no times, so they are worked out when read."""
    past = NO_PAST if start is None else past_of(start, growth.directed)
    # Under the paper's rules, only the newest node makes links.
    newest = world.edges[:, 0] if records is None else records.newest[: world.now["links"]]
    times = {
        "node_time": partial(_arrivals, growth.size.nodes, past.begins),
        "edge_time": partial(_link_times, newest, past.edge_time),
    }
    if past.departure is not None or any(rules.most_leaving for rules in growth.rules):
        left_at = np.nan if records is None else records.departure
        times["departure"] = partial(_departures, world.status, left_at, past.departure)
    return times


def _arrivals(n_nodes: int, first: int) -> np.ndarray:
    """The `first` nodes were there together."""
    return np.arange(1, n_nodes + 1).clip(min=first)


def _link_times(newest: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    times = newest.astype(np.int64) + 1
    times[: len(earlier)] = earlier
    return times


def _departures(status: np.ndarray, left_at: Any, earlier: np.ndarray | None) -> np.ndarray:
    times = np.where(status == GONE, left_at, np.nan)
    if earlier is not None:
        np.copyto(times[: len(earlier)], earlier, where=~np.isnan(earlier))
    return times


def _names(world: World, n_groups: int, start: Network | None) -> dict[str, Any]:
    """What the nodes and the groups are called."""
    names: dict[str, Any] = {}
    if n_groups > 2:
        labels = labels_of(n_groups, start)
        names["own_labels"] = partial(_category, world.group, labels)
        names["labels"] = labels[0], f"not {labels[0]}"
    if start is not None:
        names["labels"], names["names"] = start.labels, ids_after(start, len(world.group))
    return names


def _category(group: np.ndarray, labels: list[str]) -> Any:
    import pandas as pd

    return pd.Categorical.from_codes(label_codes(group, len(labels)), labels)

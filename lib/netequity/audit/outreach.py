"""Whom to tell: the plan for most reach, beside a fair one and the obvious one."""

import numpy as np

from ..core.chance import Rng, generator
from ..core.network import Network
from ..diffusion.cascade import Cascade
from ..seeding import Selection, select_seeds
from .cells import column, pooled, require_two_groups

_YES, _NO = {"yes", "y", "true", "1", "1.0", "x"}, {"no", "n", "false", "0", "0.0", ""}


def campaigns(
    net: Network,
    n_seeds: int | None,
    *,
    target: float | None = None,
    at_least: float | None = None,
    exclude: str | None = None,
    include: str | None = None,
    cost: str | None = None,
    budget: float | None = None,
    direction: str = "against",
    rng: Rng = 0,
) -> dict[str, Selection]:
    """Three plans for a campaign: "most reach", "fair" and "best connected".

    All count only the people reached besides the seeds, so that no share can be met by choosing
    seeds of one group. The fair plan does its best for the group that is reached least, unless
    the focal group's share of the audience is given as an exact `target` or as a floor `at_least`.

    Parameters
    ----------
    exclude, include : str, optional
        Columns of `net.nodes` that mark, with yes or no, who cannot be a seed and who already is.
    cost, budget
        A column of costs, and the most to spend, as in `select_seeds`.
    direction : str
        As in `Cascade`.
    """
    net = pooled(net)
    require_two_groups(net)
    if target is not None and at_least is not None:
        raise ValueError("give target= or at_least=, not both")
    fairness: dict = {"objective": "maximin"}
    if target is not None:
        fairness = {"target": target}
    elif at_least is not None:
        fairness = {"at_least": {net.labels[0]: at_least}}
    is_large = net.n_edges > 300_000
    shared: dict = {
        "exclude": _marked(net, "exclude", exclude),
        "include": _marked(net, "include", include),
        "cost": cost,
        "budget": budget,
        "count_seeds": False,
        "runs": int(np.clip(2e8 // max(net.n_edges, 1), 300, 10_000)),
        "epsilon": 0.2 if is_large else 0.1,
        "rng": int(generator(rng).integers(2**32)),
    }
    cascade = Cascade(net, direction=direction)
    aims: dict = {"most reach": {}, "fair": fairness, "best connected": {"method": "degree"}}
    plans = {name: select_seeds(cascade, n_seeds, **aim, **shared) for name, aim in aims.items()}
    # No search is exact, and one with another aim can happen to reach further.
    return plans | {"most reach": max(plans.values(), key=lambda plan: plan.spread.total)}


def _marked(net: Network, argument: str, name: str | None) -> np.ndarray | None:
    """The ids of those with a yes in a column."""
    if name is None:
        return None
    cells = column(net, argument, name).astype(object).fillna("").astype(str)
    answers = cells.str.strip().str.lower()
    if len(unclear := cells[~answers.isin(_YES | _NO)]):
        raise ValueError(
            f"{argument}={name!r} must be a column of yes and no (or 1 and 0, or x and blank), "
            f"but it holds {unclear.iloc[0]!r}"
        )
    return net.ids[answers.isin(_YES).to_numpy()]

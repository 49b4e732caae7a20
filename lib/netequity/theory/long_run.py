"""Where a network settles when one phase's rules hold for long.

If everyone who arrives replaces someone, the network stops growing and t is a poor clock. So rates
are worked out for each turn of the network: as many arrivals as there are people present.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core import checks
from ..growth.phase import Phase, checked
from ..growth.population import net_growth
from . import paper
from .scope import require_covered


class _Settled(NamedTuple):
    """The long run. Each array has one value for each group."""

    growth: float  # the number present, divided by t
    degree: np.ndarray  # the total degree of the members present, for each person present
    gain: np.ndarray  # the rate at which a member's links attract more, in a turn
    dilution: np.ndarray  # the rate at which growth and leaving thin out any cohort, in a turn


def fixed_point(homophily: ArrayLike | Phase, minority: Any = None, *, m: int = 2) -> Any:
    """C, the total degree of the (first) minority's members who are present, divided by m·t.

    It is the value in the long run. The arguments are those of `exponents`.

    >>> round(fixed_point(homophily=0.8, minority=0.2), 4)
    0.3241
    """
    if not isinstance(homophily, Phase):
        return paper.long_run(homophily, minority)[0]
    settled = _settle(_alone(homophily, minority), m)
    return float(settled.growth * settled.degree[0] / m)


def exponents(homophily: ArrayLike | Phase, minority: Any = None, *, m: int = 2) -> tuple[Any, ...]:
    """Each group's growth exponent β, minorities first: a member's degree grows as t^β.

    If a group has no newcomers, its exponent is the one that a lone member would have.

    Parameters
    ----------
    homophily : Phase, float, array or (minority's, majority's)
        A phase may have leaving, renewal, activity and any number of groups. Numbers, from 0 to 1,
        are for the paper's rules: a tuple gives each group its own, and lists and arrays broadcast.
    minority : float or array
        The minority's share of newcomers, from 0 to 1. Leave it out with a phase.
    m : int
        Links for each newcomer. It matters only with both renewal and unequal leaving.

    Examples
    --------
    >>> [round(beta, 4) for beta in exponents(homophily=0.8, minority=0.2)]
    [0.383, 0.5226]
    >>> [round(beta, 4) for beta in exponents(Phase(1000, 0.8, 0.2, leaving=0.3))]
    [0.5471, 0.7466]
    """
    if not isinstance(homophily, Phase):
        return paper.long_run(homophily, minority)[1:]
    settled = _settle(_alone(homophily, minority), m)
    if settled.growth == 0:
        raise ValueError(
            "leaving must be below 1 for a growth exponent: at 1 the network keeps its size, and "
            "degrees grow exponentially; tail_exponents and top_share cover that case"
        )
    return tuple((settled.gain / settled.growth).tolist())


def tail_exponents(phase: Phase, *, m: int = 2) -> tuple[float, ...]:
    """Each group's degree exponent γ: the share of its members present with degree d is ∝ d^-γ.

    That holds for large d, in the long run. Where nobody leaves, γ is 1 + 1/β. It is infinite for
    a group that receives no links.

    >>> [round(gamma, 2) for gamma in tail_exponents(Phase(1000, 0.8, 0.2, leaving=[0.5, 0.25]))]
    [4.03, 2.89]
    """
    checks.instance("phase", phase, Phase)
    settled = _settle(phase, m)
    with np.errstate(divide="ignore"):
        return tuple((1 + settled.dilution / settled.gain).tolist())


def _alone(phase: Phase, minority: Any) -> Phase:
    if minority is not None:
        raise ValueError(
            f"minority must be left out with a Phase, which has its own, not {minority!r}; "
            "give the number of links as m="
        )
    return phase


def _settle(phase: Phase, m: int) -> _Settled:
    require_covered(checked(phase, m, fresh=False), "this formula")
    growth = net_growth(phase)
    dilution = growth + phase.leavings
    present = phase.shares / np.where(phase.shares > 0, dilution, 1)
    made = phase.activities * (m * phase.shares + phase.renewal * present)  # links, per arrival
    active = made > 1e-20 * made.sum()  # a rarer group is as good as absent
    if not active.any():
        raise ValueError(f"activity must be above 0 for some of the newcomers, not as in {phase!r}")
    liking = phase.liking[active] / phase.liking[active].max(axis=1, keepdims=True)
    # Those who like none of the groups that have links choose by degree alone.
    shunning = ~liking[:, active].any(axis=1)
    liking[np.ix_(shunning, active)] = 1e-30
    degree = np.zeros(phase.n_groups)
    degree[active] = _balance(liking[:, active], made[active], dilution[active])
    gain = (made[active] / (liking @ degree)) @ liking
    # A lone member's degree cannot outgrow the number of links that there are to be had.
    return _Settled(growth, degree, np.where(active, gain, np.minimum(gain, dilution)), dilution)


def _balance(liking: np.ndarray, made: np.ndarray, dilution: np.ndarray) -> np.ndarray:
    """The total degrees at which each group makes and receives as many links as dilution takes.

    These equations set the gradient of a convex function to 0, so they have one solution. Newton's
    method finds it, in relative steps that keep the smallest groups positive and precise.
    """
    degree = 2 * made / dilution
    for _ in range(500):
        chosen = liking * degree / (liking @ degree)[:, None]
        spare = dilution * degree - made @ chosen
        curvature = np.diag(np.maximum(made, spare)) + (made * chosen.T) @ chosen
        step = np.linalg.solve(curvature, made - spare)
        degree *= (1 + abs(step)) ** np.sign(step)
        if abs(step).max() < 1e-13:
            break
    return degree

"""What the mean-field equations predict, without growing a network.

The minority's total degree is c·m·t, so c runs from 0 to 2. A node's degree grows as t^β, where
β depends on the node's group and on c, and c drifts towards a fixed point C.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core import checks
from .growth.master import expected_counts
from .growth.phase import Phase, checked

__all__ = [
    "exponents",
    "fixed_point",
    "old_node_exponents",
    "published_old_node_exponents",
    "top_share",
]

_MOST_NODES = 10**12  # beyond this, one link is lost in the rounding of a node's chance


def fixed_point(homophily: ArrayLike, minority: ArrayLike) -> Any:
    """C, the minority's total degree divided by m·t in the long run.

    The arguments are those of `exponents`.

    >>> round(fixed_point(homophily=0.8, minority=0.2), 4)
    0.3241
    """
    h_a, h_b, f = _rules(homophily, minority)
    return _plain(np.where((f == 0) | (f == 1), 2 * f, _settled(h_a, h_b, f)[0]))


def exponents(homophily: ArrayLike, minority: ArrayLike) -> tuple[Any, Any]:
    """The growth exponents β of the minority and the majority: a node's degree grows as t^β.

    The exponent of a group's degree distribution is 1 + 1/β. If a group has no newcomers, its
    exponent is the one that a lone member would have, and the other group's is 1/2.

    Parameters
    ----------
    homophily : float, array or (minority's, majority's)
        From 0 to 1. A tuple gives each group its own value; lists and arrays broadcast.
    minority : float or array
        The minority's share of newcomers, from 0 to 1.

    Examples
    --------
    >>> [round(beta, 4) for beta in exponents(homophily=0.8, minority=0.2)]
    [0.383, 0.5226]
    """
    h_a, h_b, f = _rules(homophily, minority)
    beta_a, beta_b = _rates(*_settled(h_a, h_b, f), h_a, h_b, f)
    # Under heterophily a group of vanishing size still takes links, but an absent one takes none.
    return _plain(np.where(f == 1, 0.5, beta_a)), _plain(np.where(f == 0, 0.5, beta_b))


def old_node_exponents(phases: Iterable[Phase], m: int = 2) -> tuple[float, float]:
    """How fast the minority's and the majority's old nodes grow after the first phase.

    Each is the mean-field value of ln(d(N) / d(T)) / ln(N / T), where T is the end of the first
    phase and N that of the last. It is NaN for a group that has no old nodes.

    >>> [round(x, 2) for x in old_node_exponents([Phase(2500, 0.8, 0.2), Phase(2500, 0.2, 0.2)])]
    [1.03, 0.37]
    """
    from scipy.integrate import solve_ivp

    phases = _intervened(phases, m)
    times = np.log(np.cumsum([m + 1, phases[0].n - m - 1, *(phase.n for phase in phases[1:])]))
    f = phases[0].minority
    states = [np.array([2 * f, 2 - 2 * f, 0, 0])]  # c and 2 - c, then each group's ln d
    for phase, length in zip(phases, np.diff(times), strict=True):
        # Just short of 0 and 1, a group with no links yet still gives a defined equation.
        rules = (*np.clip(phase.homophilies, 1e-9, 1 - 1e-9), phase.minority)
        path = solve_ivp(_drift, (0, length), states[-1], args=rules, rtol=1e-9, atol=1e-12)
        states.append(path.y[:, -1])
    grown = (states[-1] - states[1])[2:] / (times[-1] - times[1])
    return float(grown[0]) if f > 0 else np.nan, float(grown[1]) if f < 1 else np.nan


def published_old_node_exponents(phases: Iterable[Phase]) -> tuple[float, float]:
    """The approximation to `old_node_exponents` by Neuhäuser et al., for two phases.

    It gives weight α = (1 + T/N) / 2 to the first phase's exponents, and the rest to the second
    phase's growth rates when both groups hold the same total degree.

    >>> phases = [Phase(2500, 0.8, 0.2), Phase(2500, 0.2, 0.2)]
    >>> [round(x, 2) for x in published_old_node_exponents(phases)]
    [0.46, 0.47]
    """
    phases = _intervened(phases, m=1)
    if len(phases) != 2:
        raise ValueError(f"phases must be exactly two for this formula, not {len(phases)}")
    first, second = phases
    alpha = (1 + first.n / (first.n + second.n)) / 2
    early_a, early_b = exponents(first.homophily, first.minority)
    late_a, late_b = _rates(1, 1, *second.rules)
    return alpha * early_a + (1 - alpha) * late_a, alpha * early_b + (1 - alpha) * late_b


def top_share(phases: Phase | Iterable[Phase], m: int = 2, k: int = 100) -> float:
    """The minority's expected share of the `k` highest degrees, without simulation.

    It solves the master equation for each group's degree distribution, allowing for the ban on
    repeated links, for up to 10^12 nodes. The error is usually below 0.01, but can pass 0.05 when
    `k` is below about 5 and the top turns on the luck of the first few nodes.

    >>> round(top_share([Phase(2500, 0.9, 0.1), Phase(2500, 0.1, 0.1)], m=2, k=100), 2)
    0.41
    """
    from scipy.stats import binom

    phases = checked(phases, m)
    n = checks.count("the number of nodes", sum(phase.n for phase in phases), most=_MOST_NODES)
    k = checks.count("k", k, most=n)
    counts = expected_counts(phases, int(m))[1][:, ::-1]
    level = counts.sum(axis=0)
    # The number of nodes at or above a degree is taken as binomial. They hold min(that, k) places.
    fraction = np.clip(level.cumsum() / n, 0, 1)
    held = n * fraction * binom.cdf(k - 1, n - 1, fraction) + k * binom.sf(k, n, fraction)
    minority = counts[0] / np.where(level > 0, level, 1)
    return float(np.clip(np.diff(held, prepend=0) @ minority / held[-1], 0, 1))


def _intervened(phases: Iterable[Phase], m: int) -> list[Phase]:
    phases = checked(phases, m)
    if not any(phase.n for phase in phases[1:]):
        raise ValueError(f"phases must add nodes after the first phase, and {phases!r} do not")
    return phases


def _drift(_: float, state: np.ndarray, h_a: float, h_b: float, f: float) -> list[float]:
    """The change, for each unit of ln t, in c, in 2 - c and in each group's ln d."""
    c_a, c_b = state[:2]
    beta_a, beta_b = _rates(c_a, c_b, h_a, h_b, f)
    return [f + c_a * (beta_a - 1), 1 - f + c_b * (beta_b - 1), beta_a, beta_b]


def _rates(c_a: Any, c_b: Any, h_a: Any, h_b: Any, f: Any) -> tuple[Any, Any]:
    """Both growth rates, when the groups' total degrees are c_a·m·t and c_b·m·t."""
    per_a = f / (h_a * c_a + (1 - h_a) * c_b)
    per_b = (1 - f) / ((1 - h_b) * c_a + h_b * c_b)
    return h_a * per_a + (1 - h_b) * per_b, (1 - h_a) * per_a + h_b * per_b


def _settled(h_a: Any, h_b: Any, f: Any) -> tuple[Any, Any]:
    """C and 2 - C, by bisection on ln(c_a / c_b), which keeps the smaller of the two precise."""
    odds = np.zeros(np.broadcast(h_a, h_b, f).shape)
    for step in 128 * 0.5 ** np.arange(62):
        c_a, c_b = 2 / (1 + np.exp(-odds)), 2 / (1 + np.exp(odds))
        beta_a, beta_b = _rates(c_a, c_b, h_a, h_b, f)
        odds = odds + step * np.sign(f / c_a + beta_a - (1 - f) / c_b - beta_b)
    return c_a, c_b


def _rules(homophily: Any, minority: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    if isinstance(homophily, tuple) and len(homophily) != 2:
        raise ValueError(f"homophily as a tuple must be a pair, not {homophily!r}")
    h_a, h_b = homophily if isinstance(homophily, tuple) else (homophily, homophily)
    return _shares("homophily", h_a), _shares("homophily", h_b), _shares("minority", minority)


def _shares(name: str, given: Any) -> np.ndarray:
    values = np.asarray(given)
    numeric = values.dtype.kind in "iuf"
    for suspect in values[~((values >= 0) & (values <= 1))] if numeric else values.ravel().tolist():
        checks.share(name, suspect)
    return values.astype(float)


def _plain(values: np.ndarray) -> Any:
    """Round off what bisection cannot resolve, and give a float for a single value."""
    values = np.round(values, 14)
    return values if values.ndim else float(values)

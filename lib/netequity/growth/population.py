"""How many people stay, and of which groups, when one phase's rules hold for long."""

import numpy as np

from .phase import Phase


def net_growth(phase: Phase) -> float:
    """The number present, divided by the number who have arrived. It is 0 if all are replaced."""
    from scipy.optimize import brentq

    arriving = phase.shares > 0
    shares, leaving = phase.shares[arriving], phase.leavings[arriving]
    if leaving.min() == leaving.max():
        return float(1 - leaving[0])

    def excess(growth: float) -> float:
        """A group is f / (growth + r) of those present, and these shares must add up to 1."""
        return shares @ ((1 - leaving - growth) / (growth + leaving))

    return brentq(excess, np.finfo(float).tiny, 1, xtol=1e-15, maxiter=2000)

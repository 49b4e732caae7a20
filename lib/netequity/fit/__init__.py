"""Estimate each group's homophily in a network, and see where the fitted model fails it."""

from .checking import check, imitate
from .counts import assortativity
from .estimate import Estimate
from .homophily import Homophily, estimate_homophily

__all__ = ["Estimate", "Homophily", "assortativity", "check", "estimate_homophily", "imitate"]

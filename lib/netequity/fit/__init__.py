"""Estimate each group's homophily in a network, and see where the fitted model fails it."""

from .estimate import Estimate
from .homophily import Homophily, check, estimate_homophily, imitate

__all__ = ["Estimate", "Homophily", "check", "estimate_homophily", "imitate"]

"""What the mean-field equations predict, without growing a network.

The minority's total degree is c·m·t. A node's degree grows as t^β, where β depends on the node's
group and on c, and c drifts towards a fixed point C. Links are undirected, and each formula
refuses the rules that it does not cover. None covers closure.
"""

from .long_run import exponents, fixed_point, tail_exponents
from .old_nodes import old_node_exponents, published_old_node_exponents
from .top import top_share, top_shares

__all__ = [
    "exponents",
    "fixed_point",
    "old_node_exponents",
    "published_old_node_exponents",
    "tail_exponents",
    "top_share",
    "top_shares",
]

"""Choose the seeds of a cascade, by any method, and score them on fresh cascades."""

from ..diffusion.outcomes import Spread as Spread
from .choose import frontier, select_seeds
from .methods import METHODS
from .selection import Selection

__all__ = ["METHODS", "Selection", "frontier", "select_seeds"]

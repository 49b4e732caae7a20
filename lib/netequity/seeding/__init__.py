"""Choose the seeds of a cascade, by any method, and score them on fresh cascades."""

from .choose import METHODS, Selection, frontier, select_seeds

__all__ = ["METHODS", "Selection", "frontier", "select_seeds"]

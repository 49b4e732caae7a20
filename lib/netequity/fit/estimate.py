"""A number that carries its interval."""

import numpy as np

Z = 1.959964  # a 95% interval reaches this many standard errors to either side


class Estimate(float):
    """A number with its 95% interval, from `low` to `high`.

    It is NaN if the data cannot tell. The interval then holds every value that the data allows.
    """

    low: float
    high: float

    def __new__(cls, value: float = np.nan, low: float = 0.0, high: float = 1.0) -> "Estimate":
        self = super().__new__(cls, value)
        self.low, self.high = float(low), float(high)
        return self

    @property
    def interval(self) -> tuple[float, float]:
        """The two ends of the interval."""
        return self.low, self.high

    def __repr__(self) -> str:
        value = "cannot be told" if np.isnan(self) else f"{self:.2f}"
        return f"{value} ({self.low:.2f} to {self.high:.2f})"


def reach(by_node: np.ndarray, shared: float, independent: float) -> float:
    """How far a 95% interval must reach to either side, if links that share a node are related.

    `by_node` is each node's part in the estimate's error. A link is in the parts of both its ends,
    so the sum of their squares counts `shared` twice. The variance is never taken to be less than
    that of `independent` links. Where a few nodes make up most of it, it is itself uncertain, and
    Student's t takes the place of Z.
    """
    from scipy.special import stdtrit

    squares = by_node**2
    variance = squares.sum() - shared
    if variance <= independent:
        return Z * np.sqrt(independent)
    freedom = 3 * squares.sum() ** 2 / (squares**2).sum()
    # Student's allowance applies only to the part that was estimated from the nodes.
    return np.sqrt(Z**2 * independent + stdtrit(freedom, 0.975) ** 2 * (variance - independent))

"""A number that carries its interval."""

import numpy as np

Z = 1.959964  # a 95% interval reaches this many standard errors to either side


class Estimate(float):
    """A number with its 95% interval, from `low` to `high`. NaN if the data cannot tell."""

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
        return f"{self:.2f} ({self.low:.2f} to {self.high:.2f})"

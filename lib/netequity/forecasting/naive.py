"""Forecasts that need only arithmetic, and how a model's forecast leans on them."""

import numpy as np
from numpy.typing import ArrayLike


def forecasts(top: float, overall: float, later: ArrayLike) -> dict[str, np.ndarray]:
    """From the minority's share of the `top` and `overall`, and its overall share `later`.

    >>> {name: round(float(share), 2) for name, share in forecasts(0.1, 0.2, 0.3).items()}
    {'no change': 0.1, 'proportional': 0.3, 'same ratio': 0.15, 'same gap': 0.2}
    """
    later = np.asarray(later, float)
    return {
        "no change": np.full(later.shape, top),
        "proportional": later,
        "same ratio": np.minimum(top * later / overall, 1) if overall else later,
        "same gap": np.clip(top + later - overall, 0, 1),
    }


def way_back(share: np.ndarray, top: float, overall: float, later: np.ndarray) -> np.ndarray:
    """The step from `share` into the range of the three forecasts that start from today's top."""
    others = [v for name, v in forecasts(top, overall, later).items() if name != "proportional"]
    return np.nan_to_num(np.clip(share, np.min(others, axis=0), np.max(others, axis=0)) - share)

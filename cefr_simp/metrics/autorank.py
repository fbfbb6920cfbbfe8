"""AUTORANK, which ordered the submissions to the TSAR 2025 shared task."""

from collections.abc import Mapping

import numpy as np

WEIGHTS = {"rmse": -0.5, "meaningbert_source": 0.167, "meaningbert_reference": 0.333}
"""Negative where lower is better."""


def autorank(values: Mapping[str, np.ndarray]) -> np.ndarray:
    """From 1 for the best run to the number of runs for the worst. The first axis is the runs'."""
    total = sum(weight * _scaled(np.asarray(values[name], float)) for name, weight in WEIGHTS.items())
    best, worst = np.max(total, axis=0), np.min(total, axis=0)
    return 1 + (np.shape(total)[0] - 1) * _ratio(best - total, best - worst)


def _scaled(values: np.ndarray) -> np.ndarray:
    low, median, high = np.percentile(values, (10, 50, 90), axis=0)
    return _ratio(values - median, high - low)


def _ratio(part: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """0 where the runs do not differ."""
    return part / np.where(spread == 0, np.inf, spread)

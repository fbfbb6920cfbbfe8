"""Bootstrap samples and paired randomisation tests, on figures that add up over rows."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

_INTERVAL = (2.5, 97.5)


class Resampler:
    """Rows of one group are not independent, so they are drawn and swapped together.

    Every run and metric gets the same draws, which is what pairs them.
    """

    def __init__(self, groups: Sequence[Hashable], resamples: int, seed: int) -> None:
        numbers: dict[Hashable, int] = {}
        self._group = np.array([numbers.setdefault(group, len(numbers)) for group in groups])
        self._size = size = len(numbers)
        random = np.random.default_rng(seed)
        self._draws = np.zeros((resamples, size), np.uint8)
        for draw in self._draws:
            draw[:] = np.bincount(random.integers(size, size=size), minlength=size)
        self._swaps = random.integers(2, size=(resamples, size), dtype=np.uint8)

    def bootstrap(self, figures: np.ndarray) -> np.ndarray:
        """Sums by run and sample, from figures by run and row."""
        return self._sums(self._draws, figures)

    def paired_test(
        self, figures: np.ndarray, formula: Callable[[np.ndarray], np.ndarray]
    ) -> Callable[[int, int], float]:
        """A function from two runs to the chance of as large a difference, if they were interchangeable."""
        totals, swapped = figures.sum(axis=1), self._sums(self._swaps, figures)

        def p_value(one: int, other: int) -> float:
            observed = abs(formula(totals[one]) - formula(totals[other]))
            moved = swapped[other] - swapped[one]
            differences = abs(formula(totals[one] + moved) - formula(totals[other] - moved))
            # An undefined difference counts as large, and so does one that only rounding makes smaller.
            smaller = (differences < observed) & ~np.isclose(differences, observed)
            return float((1 + (~smaller).sum()) / (1 + len(differences)))

        return p_value

    def _sums(self, weights: np.ndarray, figures: np.ndarray) -> np.ndarray:
        runs, rows, *shape = figures.shape
        grouped = np.zeros((self._size, figures.size // rows))
        np.add.at(grouped, self._group, figures.swapaxes(0, 1).reshape(rows, -1))
        # A few samples at a time, since the product widens the weights to eight bytes each.
        sums = np.concatenate([part @ grouped for part in np.array_split(weights, 1 + len(weights) // 100)])
        return sums.reshape(len(weights), runs, *shape).swapaxes(0, 1)


def interval(samples: np.ndarray) -> tuple[float, float] | None:
    """The central 95% of the samples in which the metric is defined."""
    defined = samples[np.isfinite(samples)]
    if not defined.size:
        return None
    low, high = np.percentile(defined, _INTERVAL)
    return float(low), float(high)

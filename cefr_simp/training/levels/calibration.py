"""Fits the logistic regression that turns a complexity into levels."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from cefr_simp.levels.model import Calibration
from cefr_simp.records import Level
from cefr_simp.training.levels.examples import Example

_SLOPE_PENALTY = 0.02
_MIN_WIDTH = 0.25
_MIN_TEXTS = 5


def fit_calibration(
    means: np.ndarray, passages: np.ndarray, examples: Sequence[Example], levels: Sequence[Level]
) -> Calibration:
    """Give it the mean complexities of held-out texts: a model is too sure of those that it was trained on.

    The texts that `passages` marks get thresholds of their own, if there are enough texts of both kinds.
    """
    long, short = list(compress(examples, passages)), list(compress(examples, ~passages))
    passage_levels = _common_levels(long)
    if len(passage_levels) < 2 or _common_levels(short) != list(levels):
        return _regression(means, examples, levels)
    own = _regression(means[passages], long, passage_levels)
    starts = {
        upper: at
        for (lower, upper), at in zip(pairwise(passage_levels), own.thresholds, strict=True)
        if (lower, upper) in pairwise(levels)
    }
    return _regression(means[~passages], short, levels).replace(passage_thresholds=starts)


def _common_levels(examples: Sequence[Example]) -> list[Level]:
    counts = Counter(level for example in examples for level in set(example.levels))
    return sorted(level for level, count in counts.items() if count >= _MIN_TEXTS)


def _regression(
    complexities: np.ndarray, examples: Sequence[Example], levels: Sequence[Level]
) -> Calibration:
    counts = np.array(
        [
            [example.weight * example.levels.count(level) / len(example.levels) for level in levels]
            for example in examples
        ]
    )
    steps = len(levels) - 1

    def loss(parameters: np.ndarray) -> float:
        thresholds, slopes = parameters[:steps].cumsum(), parameters[steps:]
        logits = np.pad((slopes * (complexities[:, None] - thresholds)).cumsum(axis=1), ((0, 0), (1, 0)))
        return (
            _SLOPE_PENALTY * slopes @ slopes - (counts * log_softmax(logits, axis=1)).sum()
        ) / counts.sum()

    start = [np.quantile(complexities, 1 / len(levels)), *[1.0] * (2 * steps - 1)]
    bounds = [(None, None), *[(_MIN_WIDTH, None)] * (steps - 1), *[(0.05, None)] * steps]
    best = minimize(loss, start, method="L-BFGS-B", bounds=bounds).x
    return Calibration(
        levels=tuple(levels),
        thresholds=tuple(best[:steps].cumsum().round(4)),
        slopes=tuple(best[steps:].round(4)),
    )

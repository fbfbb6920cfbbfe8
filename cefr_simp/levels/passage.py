"""From the complexities of a passage's distinct sentences to its own."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from cefr_simp.levels.model import Calibration

_FULL_PASSAGE = 40
"""Words besides the longest sentence's. It comes gradually, so that splitting a sentence costs little."""
_MAX_LEAD = 1.25
"""In levels: how far a sentence may stand above its passage before it pulls the passage up."""
_PULL = 0.9
"""Under 1, so that the other sentences still count."""
_FULL_SENTENCE = 10
"""In words. A shorter one pulls less, since one rare word can make a heading look hard."""


def passage_share(lengths: Sequence[float]) -> float:
    """From 0 for one sentence to 1 for a full paragraph."""
    return min((sum(lengths) - max(lengths)) / _FULL_PASSAGE, 1.0)


def passage_complexity(
    complexities: Sequence[float], lengths: Sequence[float], calibration: Calibration
) -> float:
    whole = fmean(complexities, lengths)
    if calibration.passage_thresholds:
        # Even a hard text has easy sentences, so the means of passages lie closer together than sentences do.
        starts = dict(zip(calibration.levels[1:], calibration.thresholds, strict=True))
        means, shifts = zip(
            *((at, starts[level] - at) for level, at in sorted(calibration.passage_thresholds.items())),
            strict=True,
        )
        whole += passage_share(lengths) * float(np.interp(whole, means, shifts))
    limit = whole + _MAX_LEAD * calibration.level_width
    return whole + _PULL * max(
        max(complexity - limit, 0.0) * min(length / _FULL_SENTENCE, 1.0)
        for complexity, length in zip(complexities, lengths, strict=True)
    )

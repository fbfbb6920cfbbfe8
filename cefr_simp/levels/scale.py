"""The score's scale, the same for every classifier: the middle of A1 is 1, and that of C2 is 6."""

import math
from typing import NamedTuple

from cefr_simp.records import LEVELS, Level

THRESHOLDS = {level: level.rank + 0.5 for level in LEVELS[1:]}
"""The score at which each level begins."""
_DECIMALS = 4


class Rating(NamedTuple):
    level: Level
    score: float
    probabilities: dict[Level, float]


def midpoint(level: Level) -> float:
    return level.rank + 1.0


def score_within(level: Level, position: float) -> float:
    """The score `position` of the way through `level`. It rounds to that level, half to even or not."""
    margin = 10**-_DECIMALS
    return round(level.rank + 0.5 + min(max(position, margin), 1 - margin), _DECIMALS)


def level_of(score: float) -> Level:
    return LEVELS[min(max(math.floor(score - 0.5), 0), len(LEVELS) - 1)]

"""A level model: an ordered-probit complexity, and a logistic regression on it for the levels.

Each level's logit is linear in the complexity, so the most probable level changes exactly at the
thresholds, and the level, the score and the probabilities cannot disagree.
"""

import math
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import ConfigDict, Field, PositiveFloat, ValidationError, model_validator

from cefr_simp.errors import SetupError, describe_invalid
from cefr_simp.levels.network import Network
from cefr_simp.levels.scale import Rating, score_within
from cefr_simp.records import Level, Record


class Calibration(Record):
    """An adjacent-category logistic regression: log P(next) / P(this) = slope * (complexity - threshold)."""

    model_config = ConfigDict(allow_inf_nan=False)

    levels: tuple[Level, ...] = Field(min_length=2)
    thresholds: tuple[float, ...]
    slopes: tuple[PositiveFloat, ...]
    passage_thresholds: dict[Level, float] = Field(default_factory=dict)
    """Where levels begin for the mean of a passage's sentences. Empty unless it learned from both kinds."""

    @model_validator(mode="after")
    def _is_ordered(self) -> Self:
        sizes_fit = len(self.thresholds) == len(self.slopes) == len(self.levels) - 1
        rising = all(a < b for a, b in pairwise(self.thresholds)) and all(
            a < b for a, b in pairwise(self.levels)
        )
        if not (sizes_fit and rising):
            raise ValueError("there must be a rising threshold and a slope between each two levels")
        starts = [
            self.passage_thresholds[each] for each in self.levels[1:] if each in self.passage_thresholds
        ]
        if len(starts) != len(self.passage_thresholds) or any(a >= b for a, b in pairwise(starts)):
            raise ValueError("the passage thresholds must rise, and belong to levels above the lowest")
        return self

    def rate(self, complexity: float) -> Rating:
        steps = (slope * (complexity - at) for slope, at in zip(self.slopes, self.thresholds, strict=True))
        logits = list(accumulate(steps, initial=0.0))
        index = bisect_right(self.thresholds, complexity)
        odds = [math.exp(logit - logits[index]) for logit in logits]
        total = sum(odds)
        level = self.levels[index]
        return Rating(
            level,
            score_within(level, self._position(complexity, index)),
            {each: odd / total for each, odd in zip(self.levels, odds, strict=True)},
        )

    def slope_between(self, source: Level, target: Level) -> float:
        """w_source - w_target of the logistic regression is this, times the complexity's weights."""
        return sum(
            slope
            for slope, level in zip(self.slopes, self.levels[1:], strict=True)
            if target < level <= source
        )

    def _position(self, complexity: float, index: int) -> float:
        """From 0 to 1 through a level. The two outer levels are open-ended, so they are squeezed."""
        edges = self.thresholds
        if 0 < index < len(edges):
            return (complexity - edges[index - 1]) / (edges[index] - edges[index - 1])
        beyond = edges[0] - complexity if index == 0 else complexity - edges[-1]
        squeezed = beyond / math.hypot(beyond, self.level_width)
        return 1 - squeezed if index == 0 else squeezed

    @cached_property
    def level_width(self) -> float:
        steps = len(self.thresholds) - 1
        return (self.thresholds[-1] - self.thresholds[0]) / steps if steps else 2.0


class Bend(Record):
    model_config = ConfigDict(allow_inf_nan=False)

    gain: float
    bias: float
    weights: tuple[float, ...]


class LevelModel(Record):
    model_config = ConfigDict(allow_inf_nan=False)

    format: Literal["cefr-simp level model 1"] = "cefr-simp level model 1"
    language: str
    parser: str
    word_list: str | None
    """A digest of the user's word list that it was trained with."""
    feature_version: int
    calibration: Calibration
    weights: dict[str, float]
    bends: tuple[Bend, ...] = Field(min_length=1)
    typical: dict[Level, tuple[float, ...]]
    """Each level's mean features. These and each bend's weights are in the order of `weights`."""
    lexical_weights: dict[str, float]

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        rows = [self.typical.get(level, ()) for level in self.calibration.levels]
        if any(len(row) != len(self.weights) for row in [*rows, *(bend.weights for bend in self.bends)]):
            raise ValueError("each level and each bend needs a value for each feature")
        return self

    def network(self) -> Network:
        return Network(
            linear=np.array(list(self.weights.values())),
            inner=np.array([bend.weights for bend in self.bends]).T,
            biases=np.array([bend.bias for bend in self.bends]),
            gains=np.array([bend.gain for bend in self.bends]),
        )

    @classmethod
    def load(cls, path: Path) -> LevelModel:
        try:
            return cls.model_validate_json(path.read_bytes())
        except OSError as error:
            raise SetupError(f"Cannot read the level model {path}: {error.strerror}.") from error
        except ValidationError as error:
            raise SetupError(
                f"{path} is not a level model of this version ({describe_invalid(error)[:200]}). "
                "Make one with: cefr-simp train classifier"
            ) from error

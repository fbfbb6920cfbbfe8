"""Fits the complexity: an ordered probit over passages, with each weight's sign held to its feature's direction."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, ndtr

from cefr_simp.levels.features import EASIER, FEATURES, HARDER
from cefr_simp.records import LEVELS
from cefr_simp.training.levels.design import Design
from cefr_simp.training.levels.examples import Example

FEATURE_PENALTY = 10.0
LEXICAL_PENALTY = 10.0
PAIR_WEIGHT = 0.5
PAIR_SHARPNESS = 3.0
MIN_HINT_WEIGHT = 0.02
"""In standard deviations. Overlapping features could otherwise leave a passive or a clause with no weight."""
_MIN_USES = 3
_MAX_GROUP = 12
"""A larger group is a book or a topic, not versions of one text."""
_SLIP = 1e-3
"""The chance of a label that has nothing to do with its text. It keeps one such label from steering the fit."""
_STEPS = len(LEVELS) - 1


class Weights(NamedTuple):
    features: np.ndarray
    lexical: np.ndarray

    def complexities(self, design: Design) -> np.ndarray:
        return design.pool(design.values @ self.features + design.uses @ (design.spellings @ self.lexical))[0]


def fit_probit(design: Design, examples: Sequence[Example]) -> Weights:
    spread = design.values.std(axis=0)
    varies = spread > 1e-9
    spread[~varies] = 1
    values = (design.values - design.values.mean(axis=0)) / spread
    uses = (design.uses != 0).sum(axis=0) @ design.spellings
    known = np.flatnonzero(uses >= _MIN_USES)
    spellings = design.spellings[:, known]
    labels = _Labels(examples)
    # L-BFGS converges in far fewer steps when every parameter has about the same curvature.
    mass = labels.weights.sum()
    units = (
        np.concatenate(
            [
                np.full(len(FEATURES), mass),
                uses[known] / 15 + 2 * LEXICAL_PENALTY,
                np.full(labels.size, mass / 10),
            ]
        )
        ** -0.5
    )
    cuts = [len(FEATURES), len(FEATURES) + len(known)]

    def objective(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        features, lexical, scales = np.split(scaled * units, cuts)
        pooled, shares = design.pool(values @ features + design.uses @ (spellings @ lexical))
        loss, by_text, by_scale = labels.loss(pooled, scales)
        by_sentence = by_text[design.owners] * shares
        loss += FEATURE_PENALTY * features @ features + LEXICAL_PENALTY * lexical @ lexical
        by_feature = by_sentence @ values + 2 * FEATURE_PENALTY * features
        by_key = spellings.T @ (design.uses.T @ by_sentence) + 2 * LEXICAL_PENALTY * lexical
        return loss, np.concatenate([by_feature, by_key, by_scale]) * units

    bounds = np.array(
        [*map(_bounds, range(len(FEATURES))), *[(-np.inf, np.inf)] * len(known), *labels.bounds]
    )
    start = np.concatenate([np.zeros(cuts[1]), labels.start]).clip(*bounds.T)
    best = minimize(
        objective,
        start / units,
        jac=True,
        method="L-BFGS-B",
        bounds=bounds / units[:, None],
        options={"maxiter": 400, "ftol": 1e-6},
    )
    features, fitted, _ = np.split(best.x * units, cuts)
    lexical = np.zeros(len(design.keys))
    lexical[known] = fitted
    return Weights(features / spread * varies, lexical)


def _bounds(index: int) -> tuple[float, float]:
    feature = FEATURES[index]
    least = MIN_HINT_WEIGHT if feature.topic else 0.0
    return {HARDER: (least, np.inf), EASIER: (-np.inf, -least)}.get(feature.direction, (-np.inf, np.inf))


class _Labels:
    """The loss. Each scale has its own thresholds (the first, then the gaps) and its own precision."""

    def __init__(self, examples: Sequence[Example]) -> None:
        names = sorted({example.scale for example in examples})
        self.weights = np.array([example.weight for example in examples])
        self._scales = np.array([names.index(example.scale) for example in examples])
        self._low = np.array([min(example.levels).rank for example in examples])
        self._high = np.array([max(example.levels).rank for example in examples]) + 1
        self._harder, self._easier = _ordered_pairs(examples)
        self.start = np.tile([-2.5, *[1.5] * (_STEPS - 1), 1.0], len(names))
        self.size = len(self.start)
        edges = [(-30.0, 30.0), *[(0.05, 30.0)] * (_STEPS - 1)]
        self.bounds = [bound for name in names for bound in (*edges, (0.05, 1.0) if name else (1.0, 1.0))]

    def loss(self, complexities: np.ndarray, parameters: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """With its derivatives by the complexities and by the parameters."""
        table = parameters.reshape(-1, _STEPS + 1)
        edges = np.pad(table[:, :-1].cumsum(axis=1), ((0, 0), (1, 1)), constant_values=(-1e3, 1e3))
        precision = table[self._scales, -1]
        below = edges[self._scales, self._low] - precision * complexities
        above = edges[self._scales, self._high] - precision * complexities
        chance = ndtr(above) - ndtr(below) + _SLIP
        by_below, by_above = (
            self.weights / chance * np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi) for x in (below, above)
        )

        by_edge = np.zeros_like(edges)
        np.add.at(by_edge, (self._scales, self._low), by_below)
        np.add.at(by_edge, (self._scales, self._high), -by_above)
        by_gap = by_edge[:, -2:0:-1].cumsum(axis=1)[:, ::-1]
        by_precision = np.bincount(self._scales, (by_above - by_below) * complexities)
        by_text = (by_above - by_below) * precision

        lead = PAIR_SHARPNESS * (complexities[self._harder] - complexities[self._easier])
        pair_weights = PAIR_WEIGHT * self.weights[self._harder]
        pull = pair_weights * PAIR_SHARPNESS * expit(-lead)
        by_text += np.bincount(self._easier, pull, len(by_text)) - np.bincount(
            self._harder, pull, len(by_text)
        )
        loss = pair_weights @ np.logaddexp(0, -lead) - self.weights @ np.log(chance)
        return loss, by_text, np.column_stack([by_gap, by_precision]).ravel()


def _ordered_pairs(examples: Sequence[Example]) -> np.ndarray:
    groups = defaultdict(list)
    for index, example in enumerate(examples):
        if example.group:
            groups[example.group, example.scale].append(index)
    pairs = [
        (harder, easier)
        for members in groups.values()
        if len(members) <= _MAX_GROUP
        for harder, easier in permutations(members, 2)
        if min(examples[harder].levels) > max(examples[easier].levels)
    ]
    return np.array(pairs, dtype=int).reshape(-1, 2).T

"""Fits the complexity: an ordered probit, with each weight's sign held to its feature's direction."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import expit, ndtr

from cefr_simp.levels.features import FEATURES
from cefr_simp.levels.features.feature import EASIER, HARDER
from cefr_simp.levels.network import Network
from cefr_simp.records import LEVELS
from cefr_simp.training.levels.design import Design
from cefr_simp.training.levels.examples import Example

FEATURE_PENALTY = 10.0
BENDS = 8
"""An even number, so that bends keep their shape when networks are joined."""
BEND_PENALTY = 2.0
LEXICAL_PENALTY = 6.0
ITERATIONS = 120
PAIR_WEIGHT = 0.5
PAIR_SHARPNESS = 3.0
MIN_HINT_WEIGHT = 0.02
"""In standard deviations. Overlapping features could otherwise leave a passive with no weight."""
_MIN_USES = 4
_MAX_GROUP = 12
"""A larger group is a book or a topic, not versions of one text."""
_SLIP = 1e-3
"""The chance of a label that has nothing to do with its text, so that none can steer the fit."""
_STEPS = len(LEVELS) - 1


class Weights(NamedTuple):
    network: Network
    lexical: np.ndarray

    def complexities(self, design: Design) -> np.ndarray:
        """Of the sentences."""
        return self.network.complexities(design.values) + design.uses @ (design.spellings @ self.lexical)


def mean_of(fits: Sequence[Weights]) -> Weights:
    """One set of weights whose complexity is the mean of theirs."""
    linear, inner, biases, gains = zip(*(fit.network for fit in fits), strict=True)
    network = Network(
        np.mean(linear, axis=0), np.hstack(inner), np.hstack(biases), np.hstack(gains) / len(fits)
    )
    return Weights(network, np.mean([fit.lexical for fit in fits], axis=0))


class _Block(NamedTuple):
    """Parameters of one kind. Each field is a number, or an array that fits `start`."""

    start: np.ndarray
    curvature: np.ndarray | float
    """Roughly, of the loss. L-BFGS needs far fewer steps when this is scaled to be the same for all."""
    penalty: float = 0.0
    low: np.ndarray | float = -np.inf
    high: np.ndarray | float = np.inf


def fit_probit(design: Design, examples: Sequence[Example], seed: int) -> Weights:
    mean, spread = design.values.mean(axis=0), design.values.std(axis=0)
    spread[spread < 1e-9] = np.inf  # A feature that never varies gets no weight.
    values = ((design.values - mean) / spread).astype(np.float32)
    uses = (design.uses != 0).sum(axis=0) @ design.spellings
    known = np.flatnonzero(uses >= _MIN_USES)
    spellings = design.spellings[:, known]
    # Most word pairs are too rare to get a weight, and would only slow each step.
    weighed = np.flatnonzero(np.diff(spellings.indptr))
    spellings, terms = spellings[weighed], design.uses[:, weighed]
    labels = _Labels(examples)

    def loss(parameters: list[np.ndarray]) -> tuple[float, list[np.ndarray]]:
        *dense, lexical, scales = parameters
        network = Network(*(each.astype(np.float32) for each in dense))
        bends, slopes = network.bends(values)
        by_sentence = values @ network.linear + bends @ network.gains + terms @ (spellings @ lexical)
        total, by_text, by_scale = labels.loss(design.pool(by_sentence), scales)
        pull = (by_text[design.owners] * design.shares).astype(np.float32)
        by_input = pull[:, None] * network.gains * slopes
        by_key = spellings.T @ (terms.T @ pull)
        return total, [
            pull @ values,
            values.T @ by_input,
            by_input.sum(axis=0),
            pull @ bends,
            by_key,
            by_scale,
        ]

    mass = labels.weights.sum()
    lexical_block = _Block(np.zeros(len(known)), uses[known] / 15 + 2 * LEXICAL_PENALTY, LEXICAL_PENALTY)
    scale_block = _Block(labels.start, mass / 10, 0.0, *np.array(labels.bounds).T)
    linear, inner, biases, gains, fitted, _ = _minimise(
        loss, [*_network_blocks(mass, seed), lexical_block, scale_block]
    )
    lexical = np.zeros(len(design.keys))
    lexical[known] = fitted
    inner = inner / spread[:, None]
    return Weights(Network(linear / spread, inner, biases - mean @ inner, gains), lexical)


def _network_blocks(mass: float, seed: int) -> list[_Block]:
    directions = np.array([feature.direction for feature in FEATURES])
    least = np.array([MIN_HINT_WEIGHT if feature.topic else 0.0 for feature in FEATURES])
    low = np.where(directions == HARDER, 0.0, -np.inf)
    high = np.where(directions == EASIER, 0.0, np.inf)
    random = np.random.default_rng(seed)
    return [
        _Block(np.zeros(len(FEATURES)), mass, FEATURE_PENALTY, low + least, high - least),
        _Block(
            random.normal(0, 0.05, (len(FEATURES), BENDS)),
            mass / 4,
            BEND_PENALTY,
            low[:, None],
            high[:, None],
        ),
        _Block(random.normal(0, 1, BENDS), mass / 10),
        _Block(np.full(BENDS, 0.3), mass / 10, BEND_PENALTY, low=0.0),
    ]


def _minimise(
    loss: Callable[[list[np.ndarray]], tuple[float, list[np.ndarray]]], blocks: list[_Block]
) -> list[np.ndarray]:
    start, curvature, penalty, low, high = (
        np.concatenate([np.broadcast_to(block[field], block.start.shape).ravel() for block in blocks])
        for field in range(len(_Block._fields))
    )
    units = curvature**-0.5
    cuts = np.cumsum([block.start.size for block in blocks])[:-1]

    def unpack(flat: np.ndarray) -> list[np.ndarray]:
        return [
            part.reshape(block.start.shape) for part, block in zip(np.split(flat, cuts), blocks, strict=True)
        ]

    def objective(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        flat = scaled * units
        total, gradients = loss(unpack(flat))
        gradient = np.concatenate([each.ravel() for each in gradients]) + 2 * penalty * flat
        return total + penalty @ flat**2, gradient * units

    best = minimize(
        objective,
        start.clip(low, high) / units,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(low / units, high / units),
        options={"maxiter": ITERATIONS, "ftol": 1e-6},
    )
    return unpack(best.x * units)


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

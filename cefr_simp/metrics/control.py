"""Where each output lies on the level scale, beside its source and its target."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cefr_simp.files.reader import chunks
from cefr_simp.metrics.corpus import Corpus
from cefr_simp.records import LEVELS, Level

if TYPE_CHECKING:
    from cefr_simp.levels import Analyser


class Control(NamedTuple):
    """Arrays by run and row. Levels are ranks, and figures about the target hold only where there is one."""

    rated: np.ndarray
    """The source has words."""
    worded: np.ndarray
    """The output has words. One without is placed at C2, so that writing nothing never pays."""
    level: np.ndarray
    target: np.ndarray
    band: np.ndarray
    """The level between whose thresholds the score lies."""
    gain: np.ndarray
    """The source's score less the output's."""
    midpoint_error: np.ndarray
    expected_error: np.ndarray

    def within(self, levels: int) -> np.ndarray:
        return self.worded & (abs(self.level - self.target) <= levels)

    def confusion(self) -> np.ndarray:
        """For each row a matrix of target by level, with a single 1."""
        identity = np.eye(len(LEVELS))
        return identity[self.target][..., :, None] * identity[self.level][..., None, :]


class _Reading(NamedTuple):
    worded: bool
    rank: int
    score: float
    probabilities: Sequence[float]


def measure_control(analyser: Analyser, corpus: Corpus) -> Control:
    runs = [[item.source for item in corpus.items], *corpus.outputs()]
    readings = _read(analyser, list(dict.fromkeys(text for run in runs for text in run)))
    worded, level, score, probabilities = (
        np.array([[readings[text][field] for text in run] for run in runs]) for field in range(4)
    )
    targets = [item.target or Level.A1 for item in corpus.items]
    target = np.array([each.rank for each in targets])
    bands = np.array([each.rank for each in analyser.levels])
    distances = abs(np.arange(len(LEVELS)) - target[:, None])
    return Control(
        rated=np.broadcast_to(worded[0], worded[1:].shape),
        worded=worded[1:],
        level=level[1:],
        target=np.broadcast_to(target, level[1:].shape),
        band=bands[np.searchsorted(list(analyser.thresholds.values()), score[1:], side="right")],
        gain=np.where(worded[1:], score[0] - score[1:], np.minimum(score[0] - score[1:], 0)),
        midpoint_error=abs(score[1:] - [analyser.midpoint(each) for each in targets]),
        expected_error=(probabilities[1:] * distances).sum(axis=-1),
    )


def weighted_f1(confusion: np.ndarray) -> np.ndarray:
    """Each target level's F1, weighted by its number of rows."""
    targeted, predicted = confusion.sum(axis=-1), confusion.sum(axis=-2)
    f1 = 2 * np.diagonal(confusion, axis1=-2, axis2=-1) / np.maximum(targeted + predicted, 1)
    return (f1 * targeted).sum(axis=-1) / targeted.sum(axis=-1)


def _read(analyser: Analyser, texts: list[str]) -> dict[str, _Reading]:
    wordless = _Reading(
        False, Level.C2.rank, analyser.midpoint(Level.C2), [each == Level.C2 for each in LEVELS]
    )
    readings = {}
    for batch in chunks(texts):
        for text, found in zip(batch, analyser.assess(batch, hints=False), strict=True):
            chances = [found.probabilities.get(each, 0.0) for each in LEVELS]
            readings[text] = (
                wordless
                if found.level is None or found.score is None
                else _Reading(True, found.level.rank, found.score, chances)
            )
    return readings

"""The trained part: trees judge each suspect word, and a logistic model sums up a group of sentences."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit, logsumexp

from cefr_simp.errors import SetupError
from cefr_simp.languages import Language
from cefr_simp.meaning.features import Evidence
from cefr_simp.meaning.habits import habit_rows

VERSION = 1
TREES_FILE = Path(__file__).with_name("word_trees.json")
MODEL_FILE = "meaning_model.json"
"""In each language's folder."""
_CERTAIN_FAULT = 0.03
"""What each certain finding multiplies the score by."""
_NO_SUSPECT = -6.0


class Trees:
    """Boosted trees in flat arrays. A leaf points to itself, so that all rows take as many steps."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._roots, self._feature, self._left, self._right = (
            np.array(data[name], np.int32) for name in ("roots", "feature", "left", "right")
        )
        self._threshold, self._value = np.array(data["threshold"]), np.array(data["value"])
        self._depth, self._bias = data["depth"], data["bias"]

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        nodes = np.tile(self._roots, (len(rows), 1))
        flat, starts = rows.ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        for _ in range(self._depth):
            low = flat[starts + self._feature[nodes]] <= self._threshold[nodes]
            nodes = np.where(low, self._left[nodes], self._right[nodes])
        return self._bias + self._value[nodes].sum(axis=1)


def group_row(evidence: Evidence, word_odds: np.ndarray) -> list[float]:
    in_output = np.array([is_output for is_output, _ in evidence.places], bool)
    padded = [
        np.append(odds, _NO_SUSPECT) for odds in (word_odds[~in_output], word_odds[in_output], word_odds)
    ]
    return [
        *(float(np.logaddexp.reduce(odds)) for odds in padded),
        float(padded[2].max()),
        float(np.log(expit(padded[2]).sum())),
        *evidence.overall,
    ]


def combined_score(group_odds: Sequence[float], certain_faults: int) -> float:
    """From the log odds of an error in each changed group, the probability that the whole is faithful.

    The mean of the odds, not their sum: a longer text is not taken to be more often wrong, so false
    alarms do not pile up, while one group with high odds still decides.
    """
    if not len(group_odds):
        return 1.0
    return float(expit(np.log(len(group_odds)) - logsumexp(group_odds))) * _CERTAIN_FAULT ** min(
        certain_faults, 5
    )


class MeaningModel:
    def __init__(self, language: Language) -> None:
        self.files = TREES_FILE, language.folder / MODEL_FILE
        trees, own = (json.loads(file.read_bytes()) for file in self.files)
        if {trees["version"], own["version"]} != {VERSION}:
            raise SetupError(
                "The meaning model does not fit this version of cefr-simp. Reinstall, or retrain it."
            )
        self._trees = Trees(trees)
        self._habits: dict[str, int] = own["habits"]
        self._weights, self._bias = np.array(own["weights"]), own["bias"]
        self.threshold: float = own["threshold"]

    def judge(self, evidence: Evidence) -> tuple[float, np.ndarray]:
        """The log odds of an error in the group, and in each of its suspect words."""
        word_odds = np.empty(0)
        if evidence.places:
            habits = habit_rows(evidence.usages, lambda key: self._habits.get(key, 0))
            word_odds = self._trees.log_odds(np.hstack([evidence.rows, habits]))
        return float(self._weights @ group_row(evidence, word_odds) + self._bias), word_odds

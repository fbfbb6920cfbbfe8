"""The trained part: each suspect word is judged, and logistic models sum up a group of sentences."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open
from scipy.special import expit

from cefr_simp.errors import SetupError
from cefr_simp.languages import Language
from cefr_simp.meaning.features import Evidence, Overall
from cefr_simp.meaning.habits import habit_rows
from cefr_simp.meaning.network import network_inputs, network_odds

VERSION = 2
TREES_FILE = Path(__file__).with_name("word_trees.json")
NETWORK_FILE = TREES_FILE.with_name("word_network.safetensors")
MODEL_FILE = "meaning_model.json"
"""In each language's folder."""
_CERTAIN_FAULT = 0.03
"""What each certain finding multiplies the score by."""
_NO_SUSPECT = -6.0
_ROWS_IN_CACHE = 64
_FREE = 0.45
"""The share of new words from which a rewrite is no near copy at all."""


class Trees:
    """Boosted trees in flat arrays. A leaf points to itself, so that all rows take as many steps."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._roots, self._feature = np.array(data["roots"]), np.array(data["feature"])
        self._children = np.array([data["right"], data["left"]]).T.ravel()
        self._threshold, self._value = np.array(data["threshold"]), np.array(data["value"])
        self._depth, self._bias = data["depth"], data["bias"]

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        parts = (rows[at : at + _ROWS_IN_CACHE] for at in range(0, len(rows), _ROWS_IN_CACHE))
        return self._bias + np.concatenate([self._leaves(part).sum(axis=1) for part in parts])

    def _leaves(self, rows: np.ndarray) -> np.ndarray:
        nodes = self._roots
        flat, starts = rows.ravel().astype(float), np.arange(len(rows))[:, None] * rows.shape[1]
        for _ in range(self._depth):
            low = flat.take(starts + self._feature.take(nodes)) <= self._threshold.take(nodes)
            nodes = self._children.take(2 * nodes + low)
        return self._value.take(nodes)


class WordModel(NamedTuple):
    trees: Trees
    network: dict[str, np.ndarray]

    def log_odds(self, groups: Sequence[Evidence], rows: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For each group, of each of its suspect words. `rows` has a table for each group."""
        odds = np.empty(0)
        if tables := [table for table in rows if len(table)]:
            stacked = np.concatenate(tables)
            inputs = network_inputs(groups, stacked, self.network)
            odds = (self.trees.log_odds(stacked) + network_odds(inputs, self.network)) / 2
        return [odds[start:end] for start, end in pairwise([0, *accumulate(map(len, rows))])]


def word_rows(group: Evidence, count: Callable[[str], int]) -> np.ndarray:
    """The evidence on each suspect word, and then its habits."""
    return np.hstack([group.rows, habit_rows(group.usages, count)]) if group.places else np.empty((0, 0))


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


def coverage_row(overall: Overall) -> list[float]:
    """Signs of a gross error, none of which may count in a rewrite's favour. Last, how near a copy it is."""
    nearness = max(1 - overall.freedom / _FREE, 0)
    signs = [
        overall.distance,
        overall.lost,
        overall.added,
        overall.shortening,
        overall.lost_words,
        overall.added_words,
    ]
    return [*signs, *(nearness * sign for sign in signs), nearness]


def group_odds(rows: np.ndarray, coverage: np.ndarray, model: Mapping[str, Any]) -> np.ndarray:
    """The log odds of an error in each group. However harmless its words look, poor coverage decides."""
    by_words, by_coverage = (
        each @ weights[:-1] + weights[-1]
        for each, weights in ((rows, model["weights"]), (coverage, model["coverage"]))
    )
    # A rewrite that changes little has little excuse for a doubtful word.
    return np.maximum(by_words, by_coverage) + model["strictness"] * coverage[:, -1]


def combined_score(odds: Sequence[float] | np.ndarray, certain_faults: int) -> float:
    """From the log odds of an error in each changed group, the probability that the whole is faithful.

    The mean of the odds, not their sum: a longer text is not taken to be more often wrong, so false
    alarms do not pile up, while one group with high odds still decides.
    """
    if not len(odds):
        return 1.0
    return float(expit(np.log(len(odds)) - np.logaddexp.reduce(odds))) * _CERTAIN_FAULT ** min(
        certain_faults, 5
    )


class Judgement(NamedTuple):
    odds: float
    """The log odds of an error in the group."""
    word_odds: np.ndarray
    """And in each of its suspect words."""


class MeaningModel:
    def __init__(self, language: Language) -> None:
        self.files = TREES_FILE, language.folder / MODEL_FILE, NETWORK_FILE
        trees, self._own = (json.loads(file.read_bytes()) for file in self.files[:2])
        with safe_open(NETWORK_FILE, "numpy") as file:
            network = {name: file.get_tensor(name) for name in file.offset_keys()}
            versions = {trees["version"], self._own["version"], int(file.metadata()["version"])}
        if versions != {VERSION}:
            raise SetupError(
                "The meaning model does not fit this version of cefr-simp. Reinstall, or retrain it."
            )
        self._words = WordModel(Trees(trees), network)
        self._habits: dict[str, int] = self._own.pop("habits")
        self.threshold: float = self._own["threshold"]

    def judge(self, groups: Sequence[Evidence]) -> list[Judgement]:
        if not groups:
            return []
        count = cache(lambda key: self._habits.get(key, 0))
        word_odds = self._words.log_odds(groups, [word_rows(group, count) for group in groups])
        rows = np.array(list(map(group_row, groups, word_odds, strict=True)))
        coverage = np.array([coverage_row(group.overall) for group in groups])
        return list(map(Judgement, group_odds(rows, coverage, self._own).tolist(), word_odds, strict=True))

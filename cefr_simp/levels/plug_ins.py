"""Hugging Face sequence classifiers as the judge of the level, alone or as an ensemble."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cefr_simp.errors import SetupError
from cefr_simp.levels.scale import Rating, score_within
from cefr_simp.memo import BatchMemo
from cefr_simp.models import hub
from cefr_simp.models.network import Network
from cefr_simp.records import LEVELS, Level

TSAR = (
    "AbdullahBarayan/ModernBERT-base-doc_en-Cefr",
    "AbdullahBarayan/ModernBERT-base-doc_sent_en-Cefr",
    "AbdullahBarayan/ModernBERT-base-reference_AllLang2-Cefr2",
)
"""The official classifiers of the TSAR 2025 shared task."""
_LEVEL_NAME = re.compile(r"(?<![A-Z])[ABC][12](?!\d)")


class Ensemble:
    """For each text the most confident classifier wins, as in TSAR's evaluation."""

    def __init__(self, names: Sequence[str]) -> None:
        self._members = [
            _Member(name) for given in names for name in (TSAR if given.lower() == "tsar" else [given])
        ]
        self.levels = tuple(sorted({level for member in self._members for level in member.levels}))
        self.signature = "+".join(member.signature for member in self._members)
        self._ratings = BatchMemo(self._rate, size=4096)

    def rate(self, texts: Sequence[str]) -> list[Rating]:
        return self._ratings(texts)

    def _rate(self, texts: list[str]) -> list[Rating]:
        by_text = np.stack([member.probabilities(texts) for member in self._members], axis=1)
        return [self._rating(opinions) for opinions in by_text]

    def _rating(self, opinions: np.ndarray) -> Rating:
        winner = opinions[opinions.max(axis=1).argmax()]
        level = LEVELS[winner.argmax()]
        # The winner sets the level. Every member's doubt places the text within it.
        lean = opinions.mean(axis=0) @ np.arange(len(LEVELS)) - level.rank
        probabilities = {each: float(winner[each.rank]) for each in self.levels}
        return Rating(level, score_within(level, (1 + math.tanh(2 * lean)) / 2), probabilities)


class _Member:
    def __init__(self, name: str) -> None:
        self._network = Network(name, "AutoModelForSequenceClassification")
        self.signature = f"{Path(name).name}@{hub.fingerprint(hub.snapshot(name))}"
        labels = [label for _, label in sorted(self._network.model.config.id2label.items())]
        named = [_LEVEL_NAME.findall(str(label).upper()) for label in labels]
        if len(labels) < 2 or any(len(found) != 1 for found in named):
            raise SetupError(
                f"The classifier {name} has the labels {', '.join(map(str, labels))[:100]}, not CEFR levels. "
                "Name each label's level (A1 to C2) under id2label in its config.json."
            )
        self.levels = [Level(found[0]) for found in named]
        self._to_levels = np.eye(len(LEVELS))[[level.rank for level in self.levels]]

    def probabilities(self, texts: list[str]) -> np.ndarray:
        """Texts by levels. A text too long for the model is read in windows, so that all of it counts."""
        network = self._network
        windows = network.tokenizer(
            texts, truncation=True, max_length=network.max_tokens, return_overflowing_tokens=True
        )
        owners = windows.pop("overflow_to_sample_mapping")
        inputs = [{key: values[index] for key, values in windows.items()} for index in range(len(owners))]
        sums = np.zeros((len(texts), len(LEVELS)))
        for index, logits in network.run(inputs, "logits"):
            chances = logits.softmax(-1).cpu().numpy() @ self._to_levels
            sums[owners[index]] += len(inputs[index]["input_ids"]) * chances
        return sums / sums.sum(axis=1, keepdims=True)

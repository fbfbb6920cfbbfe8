"""MeaningBERT (Beauchemin et al. 2023), as the TSAR 2025 shared task reports it."""

from collections.abc import Sequence

import numpy as np

from cefr_simp.errors import SetupError
from cefr_simp.models.network import Network

_FULL_MARKS = 100


class MeaningBert:
    def __init__(self, name: str) -> None:
        self.signature = name
        self._network = Network(name, "AutoModelForSequenceClassification")
        config = self._network.model.config
        if config.num_labels != 1 or getattr(config, "meaningbert_output_head", "linear") != "linear":
            raise SetupError(
                f"{name} does not put out a score from 0 to 100. Name a MeaningBERT model that does."
            )

    def score(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """From 0 to 1 for each (reference, output). As in the authors' metric, a copy gets full marks."""
        network = self._network
        changed = [index for index, (reference, output) in enumerate(pairs) if reference != output]
        inputs = [
            network.tokenizer(*pairs[index], truncation=True, max_length=network.max_tokens)
            for index in changed
        ]
        scores = np.ones((len(pairs), 1))
        for at, logits in network.run(inputs, "logits"):
            scores[changed[at]] = logits.item() / _FULL_MARKS
        return scores

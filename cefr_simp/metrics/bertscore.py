"""BERTScore (Zhang et al. 2020), without idf weights or baseline rescaling."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cefr_simp.errors import SetupError
from cefr_simp.files.reader import chunks
from cefr_simp.memo import BatchMemo
from cefr_simp.models.encoder import unit
from cefr_simp.models.network import Network

_TUNED_LAYERS = {
    "bert-base-multilingual-cased": 9,
    "bert-base-uncased": 9,
    "distilbert-base-uncased": 5,
    "roberta-base": 10,
    "roberta-large": 17,
    "xlm-roberta-base": 9,
    "xlm-roberta-large": 17,
}
_PAIRS_AT_ONCE = 256


class BertScorer:
    def __init__(self, name: str, layer: int | None = None) -> None:
        layer = layer or _TUNED_LAYERS.get(Path(name).name)
        if layer is None:
            raise SetupError(f"No BERTScore layer is known for {name}. Name one with --bertscore-layer.")
        self.signature = f"{name}|layer:{layer}|no-idf|no-rescaling"
        # The layers above are never built, so they cost neither time nor memory.
        self._network = Network(name, "AutoModel", num_hidden_layers=layer)
        self._tokens = BatchMemo(self._embed, size=2 * _PAIRS_AT_ONCE)

    def score(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Precision, recall and F1 for each (reference, output)."""
        scores: list[tuple[float, float, float]] = []
        for batch in chunks(pairs, _PAIRS_AT_ONCE):
            tokens = self._tokens([text for pair in batch for text in pair])
            scores += map(_match, tokens[::2], tokens[1::2], strict=True)
        return np.array(scores)

    def _embed(self, texts: list[str]) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each text, its tokens' unit vectors, and which tokens are not the model's own marks."""
        tokenizer = self._network.tokenizer
        inputs = [tokenizer(text, truncation=True, max_length=self._network.max_tokens) for text in texts]
        marks = [tokenizer.cls_token_id, tokenizer.sep_token_id]
        found = {}
        for index, states in self._network.run(inputs, "last_hidden_state"):
            ids = inputs[index]["input_ids"]
            found[index] = unit(states[: len(ids)].cpu().numpy()), ~np.isin(ids, marks)
        return [found[index] for index in range(len(texts))]


def _match(
    reference: tuple[np.ndarray, np.ndarray], output: tuple[np.ndarray, np.ndarray]
) -> tuple[float, float, float]:
    (reference_vectors, in_reference), (output_vectors, in_output) = reference, output
    if not (in_reference.any() and in_output.any()):
        return 0.0, 0.0, 0.0
    # As in the authors' package, a mark can be a token's best match, though it is not itself scored.
    cosines = output_vectors @ reference_vectors.T
    precision = float(cosines.max(axis=1)[in_output].mean())
    recall = float(cosines.max(axis=0)[in_reference].mean())
    return precision, recall, 2 * precision * recall / (precision + recall)

"""A masked language model of the RoBERTa family: how well words fit their context."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cefr_simp.errors import SetupError
from cefr_simp.models import hub
from cefr_simp.records import Span
from cefr_simp.storage import built_once

DEFAULT_MASKED_LM = "FacebookAI/xlm-roberta-base"
_HEAD_VERSION = 1
_BATCH_TOKENS = 512
_ROWS_AT_ONCE = 2048
_VOCABULARY_CHUNK = 2048


class _Question(NamedTuple):
    ids: list[int]
    """With masks in place."""
    answers: list[int]


class MaskedLM:
    def __init__(self, name: str) -> None:
        import ctranslate2
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        self.name = name
        self._head = load_file(_head_file(name))
        folder = hub.converted(name)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # A "<mask>" in the user's text is text.
        self._tokenizer.encode_special_tokens = True
        self._opening, self._closing, self._mask = map(self._tokenizer.token_to_id, ("<s>", "</s>", "<mask>"))
        self._encoder = ctranslate2.Encoder(str(folder), device=hub.device(), compute_type="auto")
        self._on_host = ctranslate2.Device.cpu, ctranslate2.DataType.float32

    def span_log_probabilities(self, spans: Sequence[tuple[str, Span]], context: int = 64) -> list[np.ndarray]:
        """For each text, the log-probability of each subword token of its span, when all of them are hidden.

        The model reads `context` subword tokens on either side.
        """
        questions = []
        for text, span in spans:
            ids, offsets = self._tokenise(text)
            hidden = [at for at, (start, end) in enumerate(offsets) if span.overlaps(start, end)]
            questions.append(self._question(ids, hidden, context))
        return self._answer(questions)

    def token_log_probabilities(self, texts: Sequence[str], context: int = 64) -> list[np.ndarray]:
        """For each text, the log-probability of each subword token when it alone is hidden.

        The pseudo-perplexity of a text is `exp(-mean)` of these. Each token costs one pass.
        """
        found = []
        for text in texts:
            ids, _ = self._tokenise(text)
            answers = self._answer([self._question(ids, [at], context) for at in range(len(ids))])
            found.append(np.array([each[0] for each in answers]))
        return found

    def _tokenise(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        # The tokenizer refuses lone surrogates. Each becomes one "?", so offsets hold.
        encoding = self._tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False)
        return encoding.ids, encoding.offsets

    def _question(self, ids: list[int], hidden: list[int], context: int) -> _Question:
        if not hidden:
            return _Question([self._opening, self._closing], [])
        start, end = hidden[0], hidden[-1] + 1
        before = [self._opening, *ids[max(start - context, 0) : start]]
        masked = [*before, *[self._mask] * (end - start), *ids[end : end + context], self._closing]
        return _Question(masked, ids[start:end])

    def _answer(self, questions: list[_Question]) -> list[np.ndarray]:
        if not questions:
            return []
        host, float32 = self._on_host
        # Rival words for one gap share a pass.
        inputs = sorted({tuple(question.ids): None for question in questions}, key=len)
        size = max(1, min(8, _BATCH_TOKENS // len(inputs[-1])))
        states = {}
        for at in range(0, len(inputs), size):
            batch = inputs[at : at + size]
            output = self._encoder.forward_batch([list(ids) for ids in batch])
            rows = np.array(output.last_hidden_state.to(float32).to_device(host))
            states |= {ids: row[: len(ids)][np.equal(ids, self._mask)] for ids, row in zip(batch, rows, strict=True)}
        stacked = np.concatenate([states[tuple(question.ids)] for question in questions])
        answers = np.array([answer for question in questions for answer in question.answers], int)
        scores = np.zeros(len(answers), np.float32)
        for at in range(0, len(answers), _ROWS_AT_ONCE):
            part = slice(at, at + _ROWS_AT_ONCE)
            scores[part] = self._log_softmax(stacked[part], answers[part])
        return np.split(scores, np.cumsum([len(question.answers) for question in questions])[:-1])

    def _log_softmax(self, states: np.ndarray, answers: np.ndarray) -> np.ndarray:
        """The output layer, which CTranslate2's encoders lack. Its int8 rows are widened a few at a time."""
        from scipy.special import erf

        head = self._head
        states = states @ head["dense.weight"].T + head["dense.bias"]
        states = states * (1 + erf(states / 2**0.5)) / 2
        states = (states - states.mean(1, keepdims=True)) / np.sqrt(states.var(1, keepdims=True) + 1e-5)
        states = (states * head["layer_norm.weight"] + head["layer_norm.bias"]).astype(np.float32)
        total = np.full(len(states), -np.inf, np.float32)
        for at in range(0, len(head["words"]), _VOCABULARY_CHUNK):
            part = slice(at, at + _VOCABULARY_CHUNK)
            logits = states @ head["words"][part].astype(np.float32).T * head["scale"][part] + head["bias"][part]
            top = logits.max(1)
            total = np.logaddexp(total, top + np.log(np.exp(logits - top[:, None]).sum(1)))
        chosen = (states * head["words"][answers]).sum(1) * head["scale"][answers] + head["bias"][answers]
        return chosen - total


def _head_file(name: str) -> Path:
    source = hub.snapshot(name)
    weights = source / "model.safetensors"
    config = json.loads((source / "config.json").read_bytes()) if weights.exists() else {}
    if config.get("model_type") not in ("roberta", "xlm-roberta") or "MaskedLM" not in str(config):
        raise SetupError(f"{name} is not a masked RoBERTa model in safetensors. Use {DEFAULT_MASKED_LM}.")

    def extract(destination: Path) -> None:
        from safetensors import safe_open
        from safetensors.numpy import save_file

        with safe_open(weights, "numpy") as tensors:
            parts = ("dense.weight", "dense.bias", "layer_norm.weight", "layer_norm.bias", "bias")
            head = {part: tensors.get_tensor(f"lm_head.{part}") for part in parts}
            words = tensors.get_tensor("roberta.embeddings.word_embeddings.weight")
        head["scale"] = np.maximum(np.maximum(words.max(1), -words.min(1)), 1e-9) / 127
        words /= head["scale"][:, None]
        head["words"] = words.round(out=words).astype(np.int8)
        save_file(head, destination / "head.safetensors")

    folder = f"{Path(name).name}-head-v{_HEAD_VERSION}-{hub.fingerprint(source)}"
    return built_once(folder, f"Preparing the output layer of {name} (once).", extract) / "head.safetensors"


_load = cache(MaskedLM)


def load_masked_lm(name: str = DEFAULT_MASKED_LM) -> MaskedLM:
    """By its Hugging Face name or its folder. Each is loaded once."""
    return _load(name)

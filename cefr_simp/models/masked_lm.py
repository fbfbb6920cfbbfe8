"""A masked language model of the RoBERTa family: how well words fit their context."""

import json
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cefr_simp.errors import SetupError
from cefr_simp.models import hub
from cefr_simp.models.converted_encoder import ConvertedEncoder
from cefr_simp.records import Span
from cefr_simp.storage import built_once

DEFAULT_MASKED_LM = "FacebookAI/xlm-roberta-base"
_CONVERSION_VERSION = 1
_HEAD_TENSORS = tuple(
    f"lm_head.{part}"
    for part in ("dense.weight", "dense.bias", "layer_norm.weight", "layer_norm.bias", "bias")
)
_BATCH_TOKENS = 512
_ROWS_AT_ONCE = 2048
_VOCABULARY_CHUNK = 2048


class _Question(NamedTuple):
    ids: list[int]
    """With masks in place."""
    gap: slice
    answers: list[int]


class MaskedLM:
    def __init__(self, name: str) -> None:
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        self.name = name
        folder = _converted(name)
        self._head = load_file(folder / "head.safetensors")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._closing, self._mask = (
            self._tokenise(mark)[0][0] for mark in ("<s>", "</s>", "<mask>")
        )
        self._encoder = ConvertedEncoder(folder)

    def span_log_probabilities(
        self, spans: Sequence[tuple[str, Span]], context: int = 64
    ) -> list[np.ndarray]:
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
            return _Question([self._opening, self._closing], slice(0), [])
        start, end = hidden[0], hidden[-1] + 1
        before = [self._opening, *ids[max(start - context, 0) : start]]
        masked = [*before, *[self._mask] * (end - start), *ids[end : end + context], self._closing]
        return _Question(masked, slice(len(before), len(before) + end - start), ids[start:end])

    def _answer(self, questions: list[_Question]) -> list[np.ndarray]:
        if not questions:
            return []
        # Rival words for one gap share a pass.
        inputs = sorted({tuple(question.ids): None for question in questions}, key=len)
        size = max(1, min(8, _BATCH_TOKENS // len(inputs[-1])))
        batches = [list(map(list, inputs[at : at + size])) for at in range(0, len(inputs), size)]
        states = dict(zip(inputs, self._encoder.states(batches), strict=True))
        stacked = np.concatenate([states[tuple(question.ids)][question.gap] for question in questions])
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
            logits = (
                states @ head["words"][part].astype(np.float32).T * head["scale"][part] + head["bias"][part]
            )
            top = logits.max(1)
            total = np.logaddexp(total, top + np.log(np.exp(logits - top[:, None]).sum(1)))
        chosen = (states * head["words"][answers]).sum(1) * head["scale"][answers] + head["bias"][answers]
        return chosen - total


def _converted(name: str) -> Path:
    source = hub.snapshot(name)
    complete = all(
        (source / file).exists() for file in ("model.safetensors", "tokenizer.json", "config.json")
    )
    config = json.loads((source / "config.json").read_bytes()) if complete else {}
    if not {"RobertaForMaskedLM", "XLMRobertaForMaskedLM"} & set(config.get("architectures", ())):
        raise SetupError(f"{name} is not a masked RoBERTa model in safetensors. Use {DEFAULT_MASKED_LM}.")
    folder = f"{Path(name).name}-masked-v{_CONVERSION_VERSION}-{hub.fingerprint(source)}"
    notice = f"Converting {name} to a faster format (once)."
    return built_once(folder, notice, lambda destination: _convert(source, config, destination))


def _convert(source: Path, config: dict[str, Any], destination: Path) -> None:
    """Straight from the weights, since a conversion through transformers takes 3 GB for XLM-R."""
    from ctranslate2.specs import common_spec, model_spec, transformer_spec
    from safetensors import safe_open
    from safetensors.numpy import save_file

    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )

    def tensor(key: str, rows: slice | None = None) -> np.ndarray:
        # Opened anew each time, or the whole file would stay mapped in memory.
        with safe_open(source / "model.safetensors", "numpy") as tensors:
            return tensors.get_slice(key)[rows or slice(None)]

    def read(*names: str) -> list[np.ndarray]:
        """The weights and the biases of these layers, each stacked."""
        return [
            np.concatenate([tensor(f"roberta.{name}.{part}") for name in names])
            for part in ("weight", "bias")
        ]

    head = {key.removeprefix("lm_head."): tensor(key) for key in _HEAD_TENSORS}
    size = len(head["bias"])
    head["words"], head["scale"] = (
        np.empty((size, config["hidden_size"]), np.int8),
        np.empty(size, np.float32),
    )
    for at in range(0, size, _VOCABULARY_CHUNK):
        part = slice(at, min(at + _VOCABULARY_CHUNK, size))
        rows = tensor("roberta.embeddings.word_embeddings.weight", part)
        head["scale"][part] = np.maximum(abs(rows).max(1), 1e-9) / 127
        head["words"][part] = (rows / head["scale"][part, None]).round()
    [words] = encoder.embeddings
    # A stand-in, since `optimize` would widen the real table to quantise it again.
    words.weight = np.ones((size, 1), np.float32)
    encoder.scale_embeddings = False
    # Positions count from after the padding token, and there is one token type.
    positions = tensor("roberta.embeddings.position_embeddings.weight")[config["pad_token_id"] + 1 :]
    encoder.position_encodings.encodings = positions + tensor(
        "roberta.embeddings.token_type_embeddings.weight"
    )
    encoder.layernorm_embedding.gamma, encoder.layernorm_embedding.beta = read("embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        own, attention, ffn = f"encoder.layer.{number}", layer.self_attention, layer.ffn
        for linear, names in (
            (attention.linear[0], [f"attention.self.{each}" for each in ("query", "key", "value")]),
            (attention.linear[1], ["attention.output.dense"]),
            (ffn.linear_0, ["intermediate.dense"]),
            (ffn.linear_1, ["output.dense"]),
        ):
            linear.weight, linear.bias = read(*(f"{own}.{name}" for name in names))
        attention.layer_norm.gamma, attention.layer_norm.beta = read(f"{own}.attention.output.LayerNorm")
        ffn.layer_norm.gamma, ffn.layer_norm.beta = read(f"{own}.output.LayerNorm")
    save_file(head, destination / "head.safetensors")
    model = transformer_spec.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The encoder is only ever given token ids.
    model.register_vocabulary(list(map(str, range(size))))
    model.validate()
    model.optimize(quantization="int8")
    words.weight, words.weight_scale = map(model_spec.NumpyVariable, (head["words"], 1 / head["scale"]))
    model.save(str(destination))
    shutil.copyfile(source / "tokenizer.json", destination / "tokenizer.json")


_load = cache(MaskedLM)


def load_masked_lm(name: str = DEFAULT_MASKED_LM) -> MaskedLM:
    """By its Hugging Face name or its folder. Each is loaded once."""
    return _load(name)

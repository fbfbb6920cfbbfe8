"""Seq2seq models through CTranslate2, in int8, with the adapter merged in."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.engine import BEAMS, Ids
from cefr_simp.models.devices import ctranslate_device
from cefr_simp.models.hub import loading
from cefr_simp.storage import built_once

_CONVERSION_VERSION = 1
_ARCHITECTURES = {"bart", "mbart", "mt5", "t5"}


def can_convert(checkpoint: Checkpoint) -> bool:
    mergeable = checkpoint.adapter is None or checkpoint.can_merge
    return mergeable and checkpoint.is_seq2seq and checkpoint.config.get("model_type") in _ARCHITECTURES


class CTranslateEngine:
    def __init__(self, checkpoint: Checkpoint) -> None:
        import ctranslate2

        folder = built_once(
            f"seq2seq-int8-v{_CONVERSION_VERSION}-{checkpoint.fingerprint}",
            f"Converting {checkpoint.folder.name if checkpoint.student else checkpoint.name} "
            "to a faster format (once).",
            lambda destination: _convert(checkpoint, destination),
        )
        self._translator = ctranslate2.Translator(
            str(folder), device=ctranslate_device(), compute_type="int8"
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        special = json.loads((folder / "config.json").read_bytes())
        self._end = special["eos_token"]
        self.unknown_id: Any = self._tokenizer.token_to_id(special["unk_token"])

    def encode(self, text: str) -> Ids:
        return self._tokenizer.encode(text).ids

    def decode(self, ids: Ids) -> str:
        return self._tokenizer.decode(ids)

    def complete(self, prompts: Sequence[Ids], limit: int) -> list[list[Ids]]:
        results = self._translator.translate_batch(
            [[self._tokenizer.id_to_token(token) for token in prompt] for prompt in prompts],
            beam_size=BEAMS,
            num_hypotheses=BEAMS,
            max_input_length=0,
            max_decoding_length=limit,
            return_end_token=True,
        )
        return [
            [self._ids(tokens[:-1]) for tokens in result.hypotheses if tokens[-1:] == [self._end]]
            for result in results
        ]

    def _ids(self, tokens: list[str]) -> Ids:
        """A model may have more output rows than its tokenizer has tokens."""
        ids = map(self._tokenizer.token_to_id, tokens)
        return [self.unknown_id if token is None else token for token in ids]


def _convert(checkpoint: Checkpoint, destination: Path) -> None:
    tokenizer = checkpoint.load_tokenizer()
    with loading(checkpoint.name):
        from ctranslate2.converters import TransformersConverter

        class Merged(TransformersConverter):
            def load_model(self, *_: Any, **__: Any) -> Any:
                model = checkpoint.load_model(tokenizer, dtype="float32")
                # The converter reads this field, which only old BART configurations have.
                model.config.normalize_before = model.config.model_type == "mbart"
                return model.merge_and_unload() if checkpoint.adapter else model

            def load_tokenizer(self, *_: Any, **__: Any) -> Any:
                return tokenizer

        Merged(str(checkpoint.base)).convert(str(destination), quantization="int8", force=True)
        tokenizer.backend_tokenizer.save(str(destination / "tokenizer.json"))

"""A model on disk: whole weights, or a PEFT adapter and the model that it adapts."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from cefr_simp.errors import SetupError
from cefr_simp.generators.local.student import STUDENT_FILE, Student
from cefr_simp.models.hub import fingerprint, loading, snapshot

_USUAL_CONTEXT = 512
"""For models that state none, such as T5, which was trained on this many tokens."""


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path
    base: Path
    """The folder with the whole weights, which is `folder` unless there is an adapter."""
    config: dict[str, Any]
    adapter: dict[str, Any] | None
    student: Student | None

    @classmethod
    def find(cls, name: str) -> Self:
        """From a folder or a name on Hugging Face. Imports no model library."""
        folder = base = snapshot(name)
        adapter = _read_json(folder / "adapter_config.json")
        if adapter is not None:
            if not adapter.get("base_model_name_or_path"):
                raise SetupError(f"{name} names no base model. Set base_model_name_or_path in its config.")
            base = snapshot(adapter["base_model_name_or_path"])
        config = _read_json(base / "config.json")
        if config is None:
            raise SetupError(
                f"{base} has no config.json, so it is not a model. Give a trained model's folder."
            )
        return cls(name, folder, base, config, adapter, Student.read(folder))

    @property
    def is_seq2seq(self) -> bool:
        return bool(self.config.get("is_encoder_decoder"))

    @property
    def can_merge(self) -> bool:
        """Whether there is an adapter that can become part of the whole weights."""
        return self.adapter is not None and self.adapter.get("peft_type") in ("LORA", "TRAINABLE_TOKENS")

    @property
    def context_length(self) -> int:
        config = self.config.get("text_config") or self.config
        return config.get("max_position_embeddings") or config.get("n_positions") or _USUAL_CONTEXT

    @property
    def portable_name(self) -> str:
        """A name that finds the model from any working folder."""
        return str(self.folder) if Path(self.name).expanduser().is_dir() else self.name

    @cached_property
    def fingerprint(self) -> str:
        """An adapter is small enough to know by its content, so a copy of it is not converted again."""
        if self.adapter is None:
            return fingerprint(self.folder)
        content = hashlib.sha256(fingerprint(self.base).encode())
        for file in sorted(self.folder.iterdir()):
            if file.name.startswith(("adapter_", "tokenizer", STUDENT_FILE)) and file.is_file():
                content.update(file.read_bytes())
        return content.hexdigest()[:12]

    def load_tokenizer(self) -> Any:
        with loading(self.name):
            from transformers import AutoTokenizer

            own = (self.folder / "tokenizer_config.json").is_file()
            tokenizer = AutoTokenizer.from_pretrained(
                self.folder if own else self.base, trust_remote_code=False
            )
        if tokenizer.pad_token is None:
            tokenizer.pad_token = tokenizer.eos_token
        return tokenizer

    def load_model(self, tokenizer: Any, trainable: bool = False, **options: Any) -> Any:
        with loading(self.name):
            from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

            kind = AutoModelForSeq2SeqLM if self.is_seq2seq else AutoModelForCausalLM
            model = kind.from_pretrained(self.base, trust_remote_code=False, **options)
            _keep_output_layer_apart(model)
            if len(tokenizer) > model.get_input_embeddings().num_embeddings:
                model.resize_token_embeddings(len(tokenizer))
            if self.adapter is None:
                return model
            from peft import PeftModel

            return PeftModel.from_pretrained(model, self.folder, is_trainable=trainable)


def _keep_output_layer_apart(model: Any) -> None:
    """T5 declares it tied to the embeddings even where, as in flan-t5, it is not.

    New tokens would then put the embeddings in its place.
    """
    if (
        model._tied_weights_keys
        and model.get_output_embeddings().weight is not model.get_input_embeddings().weight
    ):
        model._tied_weights_keys = {
            name: source for name, source in model._tied_weights_keys.items() if name != "lm_head.weight"
        }


def _read_json(path: Path) -> dict[str, Any] | None:
    if not path.is_file():
        return None
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise SetupError(f"{path} is damaged. Copy or download the model again.") from error

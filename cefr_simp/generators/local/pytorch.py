"""Any model that transformers can load, in this process."""

import warnings
from collections.abc import Sequence

import torch
from transformers import GenerationConfig

from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.engine import BEAMS, Ids
from cefr_simp.models.devices import torch_device
from cefr_simp.models.hub import loading


class PyTorchEngine:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.tokenizer = tokenizer = checkpoint.load_tokenizer()
        device = torch_device()
        # Half precision is slow on most CPUs.
        model = checkpoint.load_model(tokenizer, dtype="float32" if device == "cpu" else "auto")
        # Merging into half precision would round much of the adapter away.
        if checkpoint.can_merge and model.dtype == torch.float32:
            with loading(checkpoint.name):
                model = model.merge_and_unload()
        self._model = model.to(device).eval()
        self._is_seq2seq = checkpoint.is_seq2seq
        self._answers = BEAMS if self._is_seq2seq else 1
        # Some tokenizers that have no unknown token give the end token that name.
        self.unknown_id = tokenizer.unk_token_id if tokenizer.unk_token != tokenizer.eos_token else None

        own = model.generation_config
        ends = own.eos_token_id if isinstance(own.eos_token_id, list) else [own.eos_token_id]
        self._ends = {*ends, tokenizer.eos_token_id} - {None}
        if not (self._is_seq2seq or checkpoint.student or tokenizer.chat_template):
            # A model that was never taught to stop ends its answer with the line.
            self._ends |= {tokenizer.encode(end, add_special_tokens=False)[-1] for end in ("\n", "\n\n")}
        # The model's own settings may sample, or force the length of a summary.
        plain = model.get_base_model() if hasattr(model, "get_base_model") else model
        plain.generation_config = self._search = GenerationConfig(
            num_beams=self._answers,
            num_return_sequences=self._answers,
            eos_token_id=sorted(self._ends),
            pad_token_id=tokenizer.pad_token_id,
            bos_token_id=own.bos_token_id,
            decoder_start_token_id=own.decoder_start_token_id,
        )

    def encode(self, text: str) -> Ids:
        # A chat template writes the start token itself.
        start = self.tokenizer.bos_token
        return self.tokenizer.encode(text, add_special_tokens=not (start and text.startswith(start)))

    def decode(self, ids: Ids) -> str:
        return self.tokenizer.decode(ids, skip_special_tokens=True)

    def complete(self, prompts: Sequence[Ids], limit: int) -> list[list[Ids]]:
        batch = self.tokenizer.pad(
            {"input_ids": list(prompts)},
            padding_side="right" if self._is_seq2seq else "left",
            return_attention_mask=True,
            return_tensors="pt",
        ).to(self._model.device)
        with torch.inference_mode(), warnings.catch_warnings(action="ignore"):
            rows = self._model.generate(**batch, generation_config=self._search, max_new_tokens=limit)
        start = 1 if self._is_seq2seq else batch["input_ids"].shape[1]
        groups = rows[:, start:].reshape(len(prompts), self._answers, -1).tolist()
        return [[answer for row in group if (answer := self._up_to_end(row))] for group in groups]

    def _up_to_end(self, row: Ids) -> Ids:
        return next((row[:index] for index, token in enumerate(row) if token in self._ends), [])

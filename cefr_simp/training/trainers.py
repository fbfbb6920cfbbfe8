"""The transformers or TRL trainer for each objective, and the rows that it learns from."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import transformers
from huggingface_hub import constants as hub_constants

from cefr_simp.errors import InputError, SetupError, first_line, import_extra
from cefr_simp.generators.local.student import Student
from cefr_simp.models.devices import torch_device
from cefr_simp.training.pairs import Pair
from cefr_simp.training.recipe import Recipe
from cefr_simp.training.reward import Reward

logger = logging.getLogger(__name__)

_TRL_NAMES = {"supervised": "SFT", "dpo": "DPO", "grpo": "GRPO"}


def trainer_arguments(recipe: Recipe, is_seq2seq: bool, checkpoints: Path) -> Any:
    if is_seq2seq and recipe.objective != "supervised":
        raise SetupError(f"TRL runs {recipe.objective} on decoders only. Give a decoder as the base.")
    on_cpu = torch_device() == "cpu"
    settings = {
        "use_cpu": on_cpu,
        "bf16": False,
        "gradient_checkpointing": False,
        "dataloader_pin_memory": not on_cpu,
        "ddp_find_unused_parameters": False,
        "save_total_limit": 2,
        "report_to": "none",
        "disable_tqdm": True,
        **({"max_completion_length": recipe.max_length // 2} if recipe.objective == "grpo" else {}),
        **({} if is_seq2seq or recipe.objective == "grpo" else {"max_length": None}),
    }
    kind = transformers.Seq2SeqTrainingArguments if is_seq2seq else _from_trl(recipe, "Config")
    try:
        return kind(**settings | recipe.trainer | {"output_dir": str(checkpoints)})
    except (TypeError, ValueError) as error:
        raise SetupError(f"The recipe's [trainer] cannot be used: {first_line(error)}") from error


@dataclass
class Lessons:
    """Turns pairs into the rows of one recipe's trainer."""

    recipe: Recipe
    student: Student
    tokenizer: Any
    is_seq2seq: bool

    def usable(self, pairs: Sequence[Pair], name: str) -> list[Pair]:
        for field in {"supervised": ["output"], "dpo": ["output", "rejected"]}.get(self.recipe.objective, []):
            if lacking := next((pair for pair in pairs if not getattr(pair, field).strip()), None):
                raise InputError(f"The {name} row {lacking.source[:60]!r} has no {field}. Give each row one.")
        kept = [pair for pair in pairs if self._fits(pair)]
        if len(kept) < len(pairs):
            logger.info(
                f"Left out {len(pairs) - len(kept)} of {len(pairs)} {name} pairs: they are longer than "
                "max_length, or hold characters that the model cannot write."
            )
        return kept

    def trainer(self, model: Any, arguments: Any, train: Sequence[Pair], dev: Sequence[Pair]) -> Any:
        dataset = import_extra("datasets", "train").Dataset
        common = {
            "model": model,
            "args": arguments,
            "processing_class": self.tokenizer,
            "train_dataset": dataset.from_list([self._row(pair) for pair in train]),
            "eval_dataset": dataset.from_list([self._row(pair) for pair in dev]) if dev else None,
        }
        if not dev:
            arguments.eval_strategy = transformers.IntervalStrategy.NO
        if self.is_seq2seq:
            collator = transformers.DataCollatorForSeq2Seq(self.tokenizer, model)
            return transformers.Seq2SeqTrainer(data_collator=collator, **common)
        if self.recipe.objective == "grpo":
            common["reward_funcs"] = Reward(self.student).level_and_meaning
        return _from_trl(self.recipe, "Trainer")(**common)

    def _row(self, pair: Pair) -> dict[str, Any]:
        prompt = self.student.prompt(pair.source, pair.target)
        answer, rejected = (
            self.student.format.answer(text, pair.hints) for text in (pair.output, pair.rejected)
        )
        if self.is_seq2seq:
            return dict(self.tokenizer(prompt, text_target=answer, return_token_type_ids=False))
        if self.recipe.objective == "grpo":
            return {"prompt": prompt, "source": pair.source, "target": str(pair.target)}
        if self.recipe.objective == "dpo":
            return {"prompt": prompt, "chosen": f" {answer}", "rejected": f" {rejected}"}
        # Given in these two parts, TRL puts the loss on the completion only.
        return {"prompt": prompt, "completion": f" {answer}"}

    def _fits(self, pair: Pair) -> bool:
        answer = self.student.format.answer(max(pair.output, pair.rejected, key=len), pair.hints)
        length = len(self.tokenizer.encode(f"{self.student.prompt(pair.source, pair.target)} {answer}"))
        written = self.tokenizer.encode(f"{pair.source} {pair.output}", add_special_tokens=False)
        return length <= self.recipe.max_length and self.tokenizer.unk_token_id not in written


def _from_trl(recipe: Recipe, part: str) -> Any:
    # TRL would report each run to Hugging Face.
    hub_constants.HF_HUB_DISABLE_TELEMETRY = True
    return getattr(import_extra("trl", "train"), _TRL_NAMES[recipe.objective] + part)

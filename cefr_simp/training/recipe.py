"""A student's recipe: a TOML file, with changes from the command line."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, ValidationError, model_validator

from cefr_simp.errors import SetupError, describe_invalid, first_line
from cefr_simp.generators.local.student import Format
from cefr_simp.records import Settings


class Lora(Settings):
    rank: PositiveInt = 16
    alpha: PositiveInt = 32
    dropout: NonNegativeFloat = 0.0
    modules: str | tuple[str, ...] = "all-linear"
    save_dtype: Literal["float32", "float16"] = "float32"


class Recipe(Settings):
    version: Literal[1] = 1
    language: str
    base: str
    """A name on Hugging Face or a folder. A student goes on learning, with its own adapter and format."""
    objective: Literal["supervised", "dpo", "grpo"] = "supervised"
    method: Literal["lora", "qlora", "prompt", "full"] = "lora"
    """What learns. With `prompt`, only the level tokens do."""
    train: tuple[str, ...] = Field(("{data}/train.jsonl",), min_length=1)
    """{data} is the folder given with --data, and {recipe} the recipe's own."""
    dev: tuple[str, ...] = ("{data}/dev.jsonl",)
    validate_on: NonNegativeInt = 300
    """Dev pairs that the finished student rewrites for its card."""
    max_length: PositiveInt = 256
    """Tokens of input and answer together. Longer pairs are left out, never cut."""
    credit: str = ""
    """For the card: who made the training data, and its licence."""
    unit: Literal["sentence", "passage"] = "sentence"
    """What the sources are, and so what the student is given."""
    format: Format = Format()
    lora: Lora = Lora()
    model: dict[str, Any] = {}
    """Arguments of transformers' `from_pretrained`."""
    trainer: dict[str, Any] = {}
    """Arguments of the transformers or TRL trainer."""

    @model_validator(mode="after")
    def _has_something_to_train(self) -> Self:
        if self.method == "prompt" and not self.format.level_tokens:
            raise ValueError("prompt tuning needs format.level_tokens, such as 10")
        return self


def load_recipe(path: Path, data: Path | None = None, changes: Sequence[str] = ()) -> Recipe:
    """`changes` are such as `trainer.learning_rate=1e-4`."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SetupError(
            f"Cannot read the recipe {path}: {error.strerror}. See training/students/."
        ) from error
    except ValueError as error:
        raise SetupError(f"{path} is not a TOML recipe ({first_line(error)}).") from error
    for change in changes:
        _apply(change, table)
    try:
        recipe = Recipe.model_validate(table)
    except ValidationError as error:
        raise SetupError(f"{path}: {describe_invalid(error)}.") from error

    def located(name: str) -> str:
        if data is None and "{data}" in name:
            raise SetupError(f"{path} reads {name}. Name that folder with --data.")
        return name.replace("{data}", str(data)).replace("{recipe}", str(path.parent))

    return recipe.replace(
        base=located(recipe.base),
        train=tuple(map(located, recipe.train)),
        dev=tuple(map(located, recipe.dev)),
    )


def _apply(change: str, table: dict[str, Any]) -> None:
    key, equals, text = change.partition("=")
    *sections, name = key.strip().split(".")
    for section in sections:
        table = table.setdefault(section, {}) if isinstance(table, dict) else table
    if not equals or not isinstance(table, dict):
        raise SetupError(f"Cannot set {change!r}. Write it like trainer.learning_rate=1e-4.")
    try:
        table[name] = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        table[name] = text

"""What a student was trained to read and write. Training and inference both go through it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from pydantic import NonNegativeInt, ValidationError, field_validator

from cefr_simp.errors import SetupError, describe_invalid
from cefr_simp.languages import Language
from cefr_simp.records import Level, Settings

STUDENT_FILE = "student.json"
_REWRITE_LABEL = "Rewrite:"


class Format(Settings):
    template: str = "Simplify to {level}: {text}"
    """The model's input. It holds {text} and {level}, once each."""
    level_tokens: NonNegativeInt = 0
    """New tokens for each level: 1 is a control token, more are a soft prompt, 0 its plain name."""
    hints_first: bool = False
    """Chain of thought: the model writes what must change, then the rewrite."""

    @field_validator("template")
    @classmethod
    def _has_both_fields(cls, template: str) -> str:
        if template.count("{text}") != 1 or template.count("{level}") != 1:
            raise ValueError("it must hold {text} and {level}, once each")
        return template

    def tokens(self, level: Level) -> list[str]:
        return [f"<{level}_{index}>" for index in range(self.level_tokens)]

    def prompt(self, text: str, level: Level) -> str:
        control = "".join(self.tokens(level)) or level
        return self.template.replace("{level}", control).replace("{text}", " ".join(text.split()))

    def answer(self, rewrite: str, hints: Sequence[str] = ()) -> str:
        return " ".join([*hints, _REWRITE_LABEL, rewrite]) if self.hints_first else rewrite

    def rewrite_in(self, answer: str) -> str:
        """Empty if the model never got from its hints to a rewrite."""
        return (answer.partition(_REWRITE_LABEL)[2] if self.hints_first else answer).strip()


class Student(Settings):
    """Stored beside the weights."""

    version: Literal[1] = 1
    language: str
    levels: tuple[Level, ...]
    """The targets that it was trained on, easiest first."""
    format: Format = Format()
    unit: Literal["sentence", "passage"] = "sentence"

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """None if the folder holds somebody else's model."""
        path = folder / STUDENT_FILE
        try:
            return cls.model_validate_json(path.read_bytes()) if path.is_file() else None
        except ValidationError as error:
            raise SetupError(
                f"{path} cannot be used ({describe_invalid(error)}). Train the student again."
            ) from error

    def write(self, folder: Path) -> None:
        (folder / STUDENT_FILE).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")

    @property
    def new_tokens(self) -> list[str]:
        return [token for level in self.levels for token in self.format.tokens(level)]

    def check_language(self, name: str, language: Language) -> None:
        if self.language != language.code:
            raise SetupError(
                f"{name} was not trained on {language.name}. Use it with --lang {self.language}."
            )

    def nearest_level(self, target: Level) -> Level:
        return min(self.levels, key=lambda level: abs(level.rank - target.rank))

    def prompt(self, text: str, target: Level) -> str:
        return self.format.prompt(text, self.nearest_level(target))

"""The typed records that cross every seam."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict

from cefr_simp.errors import InputError


class Level(StrEnum):
    """A CEFR level. The names sort from easiest to hardest, so levels compare with < and >."""

    A1 = "A1"
    A2 = "A2"
    B1 = "B1"
    B2 = "B2"
    C1 = "C1"
    C2 = "C2"

    @classmethod
    def parse(cls, name: object) -> Level:
        try:
            return cls(str(name).strip().upper())
        except ValueError:
            raise InputError(f"Unknown level {name!r}. Use one of {', '.join(cls)}.") from None

    @property
    def rank(self) -> int:
        return LEVELS.index(self)

    def easier(self) -> Level:
        """The level below, or A1 at the bottom."""
        return LEVELS[max(self.rank - 1, 0)]

    def default_target(self) -> Level:
        """What a text of this level is rewritten to when no level is asked for."""
        return max(self.easier(), Level.A2)


LEVELS = tuple(Level)
AnyCaseLevel = Annotated[Level, BeforeValidator(Level.parse)]


def listed(values: str | Iterable[str]) -> tuple[str, ...]:
    """Where several may be given, so may one."""
    return tuple(values) if isinstance(values, Iterable) and not isinstance(values, str) else (values,)


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    def replace(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Settings(Record):
    """Base of all that users configure. A misspelt key is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Span(Record):
    """`text[start:end]` of the user's text, exactly as it was given."""

    start: int
    end: int
    text: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> Span:
        return cls(start=start, end=end, text=text[start:end])

    def shifted(self, offset: int) -> Span:
        return Span(start=self.start + offset, end=self.end + offset, text=self.text)

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


class Task(Record):
    text: str
    language: str
    target: Level
    context: str = ""
    """The text before this one. Generators may read it, but never rewrite it."""
    keep: tuple[Span, ...] = ()
    """Spans of `text` that every rewrite must hold unchanged."""


class Hint(Record):
    kind: str
    span: Span
    weight: float
    message: str


class SentenceLevel(Record):
    span: Span
    level: Level
    score: float


class Assessment(Record):
    """Level and score are None for a text without words."""

    level: Level | None
    score: float | None
    """Continuous, higher is harder."""
    probabilities: dict[Level, float] = {}
    hints: tuple[Hint, ...] = ()
    """What keeps the text above the target level, weightiest first."""
    hard_words: tuple[Span, ...] = ()
    """Words above the target level, in text order."""
    sentences: tuple[SentenceLevel, ...] = ()


class Problem(Record):
    kind: str
    message: str
    source_span: Span | None = None
    output_span: Span | None = None


class Verdict(Record):
    passed: bool
    score: float
    """From 0 to 1, higher is more likely to mean the same."""
    problems: tuple[Problem, ...] = ()
    checked_by: tuple[str, ...] = ()
    similarity: float | None = None
    """Sentence-encoder cosine between source and rewrite."""


class Edit(Record):
    kind: str
    before: str
    after: str
    reason: str


class Cost(Record):
    calls: int = 0
    """LLM calls, those that the cache answered included."""
    cached_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float = 0.0
    """Like the tokens, only what was paid for: cached calls add nothing."""

    def __add__(self, other: Cost) -> Cost:
        return Cost(**{name: value + getattr(other, name) for name, value in self})


class Candidate(Record):
    """A rewrite. Generators fill in its origin, and scoring adds the assessment and the verdict."""

    text: str
    generator: str
    parent: str | None = None
    """The text of the candidate that this one was made from."""
    edits: tuple[Edit, ...] = ()
    cost: Cost = Cost()
    assessment: Assessment | None = None
    verdict: Verdict | None = None

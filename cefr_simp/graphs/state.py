"""What goes into a graph, what it holds on the way, and what comes out."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field

from cefr_simp.generators.scoring import Scored
from cefr_simp.records import (
    AnyCaseLevel,
    Assessment,
    Candidate,
    Cost,
    Edit,
    Hint,
    Level,
    Problem,
    Record,
    Task,
)


class Input(BaseModel):
    text: str = Field(description="The text to simplify.")
    target: AnyCaseLevel | None = Field(None, description="By default one level down, never below A2.")
    context: str = Field("", description="The text before it. It is read, but not rewritten.")
    keep: tuple[str, ...] = Field((), description="Terms that must stay as they are.")


class Move(Record):
    """One request to one generator."""

    action: Literal["draw", "revise", "step"] = "draw"
    generator: str
    sample: int = 0
    parent: str | None = None
    """The candidate to revise, or to take one step further down."""
    target: Level | None = None
    """For a step, the level that it aims at."""


class Status(StrEnum):
    REACHED = "reached"
    EASIER = "easier"
    CLOSEST = "closest"
    ALREADY_SIMPLE = "already_simple"
    UNCHANGED = "unchanged"
    FAILED = "failed"


class Result(Record):
    source: str
    output: str
    status: Status
    source_level: Level | None = None
    target: Level | None = None
    level: Level | None = None
    problems: tuple[Problem, ...] = ()
    checked_by: tuple[str, ...] = ()
    """The meaning checks that ran on the output."""
    llm_calls: int = 0
    source_score: float | None = None
    score: float | None = None
    meaning_score: float | None = None
    generator: str | None = None
    classifier: str | None = None
    """The signature of the level model that selected the output."""
    edits: tuple[Edit, ...] = ()
    hints: tuple[Hint, ...] = ()
    """What is still hard in an output that is above the target."""
    cost: Cost = Cost()
    failures: tuple[Problem, ...] = ()
    """The requests that gave nothing usable."""
    candidates: tuple[Scored, ...] = ()

    @classmethod
    def failed(cls, source: str, kind: str, message: str) -> Result:
        return cls(
            source=source,
            output=source,
            status=Status.FAILED,
            problems=(Problem(kind=kind, message=message),),
        )


class State(Input):
    task: Task | None = None
    source: Assessment | None = None
    planned: tuple[Move, ...] = ()
    made: tuple[Move, ...] = ()
    drafts: tuple[Candidate, ...] = ()
    """Every rewrite as it came, repeats included."""
    candidates: tuple[Scored, ...] = ()
    """The distinct drafts, with their levels and verdicts."""
    winner: Scored | None = None
    judge_chose: bool = False
    rejections: int = 0
    cost: Cost = Cost()
    failures: tuple[Problem, ...] = ()
    result: Result | None = None

    def job(self) -> tuple[Task, Assessment]:
        """For the steps after `analyse`."""
        assert self.task is not None and self.source is not None
        return self.task, self.source

    def candidate(self, text: str | None) -> Scored | None:
        wanted = spelling(text or "")
        return next((each for each in self.candidates if spelling(each.text) == wanted), None)


def spelling(text: str) -> str:
    """The same for texts that differ only in spacing."""
    return " ".join(text.split())

"""The interface that every source of rewrites has."""

from collections.abc import Sequence
from typing import Literal, Protocol

from cefr_simp.records import Assessment, Candidate, Cost, Problem, Record, Task
from cefr_simp.worker import Batcher

Unit = Literal["sentence", "passage"]


class Request(Record):
    task: Task
    assessment: Assessment
    """Of the task's text, with hints for the task's target."""
    sample: int = 0
    """Tells repeated draws apart, so that each has its own place in the request cache."""


class Generation(Record):
    candidates: tuple[Candidate, ...] = ()
    cost: Cost = Cost()
    failures: tuple[Problem, ...] = ()

    def __add__(self, other: Generation) -> Generation:
        return Generation(**{name: value + getattr(other, name) for name, value in self})


class Generator(Protocol):
    name: str
    unit: Unit
    """A generator of sentences gets passages through `BySentence`."""
    calls: int
    """The LLM calls that one request takes."""

    async def generate(self, request: Request) -> Generation: ...


class Rewriter(Protocol):
    """Rules or a model that run on this machine, a batch at a time."""

    name: str
    unit: Unit
    signature: str
    """Changes whenever its rewrites may, so that stored results are not reused."""

    def rewrite(self, tasks: Sequence[Task]) -> list[list[Candidate]]: ...


class LocalGenerator:
    calls = 0

    def __init__(self, rewriter: Rewriter, batch: int = 32) -> None:
        self.name = rewriter.name
        self.unit = rewriter.unit
        self._rewrite = Batcher(rewriter.rewrite, size=batch)

    async def generate(self, request: Request) -> Generation:
        return Generation(candidates=tuple(await self._rewrite(request.task)))

"""Gives candidates their level and their meaning verdict."""

import re
from collections import Counter
from collections.abc import Sequence

from cefr_simp.levels import Analyser
from cefr_simp.meaning import Gate
from cefr_simp.records import Assessment, Candidate, Level, Problem, Record, Task, Verdict
from cefr_simp.texts import MAX_CHARACTERS
from cefr_simp.worker import Batcher


class Scored(Candidate):
    """A candidate that has words, and so a level."""

    assessment: Assessment
    verdict: Verdict
    overlap: float = 0.0
    """The share of the words, of both texts, that it has in common with the source."""

    @property
    def level(self) -> Level:
        assert self.assessment.level is not None
        return self.assessment.level


class _Pool(Record):
    task: Task
    candidates: tuple[Candidate, ...]


class Scorer:
    """Batches the work of all the texts in flight."""

    def __init__(self, analyser: Analyser, gate: Gate) -> None:
        self.analyser = analyser
        self.gate = gate
        self._assess = Batcher(self._assess_all, size=128)
        self._score = Batcher(self._score_all, size=32)

    async def assess(self, text: str, target: Level | None) -> Assessment:
        return await self._assess((text, target))

    async def score(self, task: Task, candidates: Sequence[Candidate]) -> list[Scored]:
        usable = tuple(candidate for candidate in candidates if len(candidate.text) <= MAX_CHARACTERS)
        return await self._score(_Pool(task=task, candidates=usable)) if usable else []

    def _assess_all(self, texts: list[tuple[str, Level | None]]) -> list[Assessment]:
        return self.analyser.assess([text for text, _ in texts], [target for _, target in texts])

    def _score_all(self, pools: list[_Pool]) -> list[list[Scored]]:
        pairs = [(pool.task, candidate) for pool in pools for candidate in pool.candidates]
        # The gate first, since it parses while its encoder works.
        verdicts = self.gate.check([(task.text, candidate.text) for task, candidate in pairs])
        assessments = self._assess_all([(candidate.text, task.target) for task, candidate in pairs])
        scored = (
            Scored(
                **dict(candidate)
                | {"assessment": assessment, "verdict": _with_keep(verdict, task, candidate)},
                overlap=_overlap(task.text, candidate.text),
            )
            for (task, candidate), assessment, verdict in zip(pairs, assessments, verdicts, strict=True)
        )
        own = [[next(scored) for _ in pool.candidates] for pool in pools]
        return [[each for each in pool if each.assessment.level is not None] for pool in own]


def _overlap(source: str, output: str) -> float:
    old, new = (Counter(re.findall(r"\w+", text.casefold())) for text in (source, output))
    return 2 * (old & new).total() / max(old.total() + new.total(), 1)


def _with_keep(verdict: Verdict, task: Task, candidate: Candidate) -> Verdict:
    if not task.keep:
        return verdict
    # A term that moves to or from the start of a sentence changes case, and is still kept.
    output = " ".join(candidate.text.casefold().split())
    lost = {
        span.text: Problem(kind="keep", message=f'"{span.text}" must stay as it is.', source_span=span)
        for span in task.keep
        if " ".join(span.text.casefold().split()) not in output
    }
    return verdict.replace(
        passed=verdict.passed and not lost,
        problems=(*lost.values(), *verdict.problems),
        checked_by=(*verdict.checked_by, "keep"),
    )

"""A beam search for the fewest edits that reach the target."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from cefr_simp.generators.generator import Unit
from cefr_simp.generators.rules.proposals import Proposer
from cefr_simp.generators.rules.protected import protected_texts
from cefr_simp.generators.rules.settings import RuleSettings
from cefr_simp.languages import Language
from cefr_simp.languages.editing import Change, Entry
from cefr_simp.levels import Analyser
from cefr_simp.meaning import Gate
from cefr_simp.records import Assessment, Candidate, Edit, Level, Task

_BRANCHES = 6
"""Edits tried on each draft: those that the weightiest hints point at."""
_MOST_REJECTIONS = 4
_EDIT_CREDIT = 0.01
"""In level score. An edit that the level model cannot see still helps a reader."""


@dataclass(frozen=True)
class _Draft:
    text: str
    edits: tuple[Edit, ...]
    assessment: Assessment
    has_new_words: bool = False

    @property
    def score(self) -> float:
        return self.assessment.score or 0.0

    @property
    def cost(self) -> float:
        return self.score - _EDIT_CREDIT * len(self.edits)

    def reaches(self, target: Level) -> bool:
        return bool(self.edits) and (self.assessment.level or target) <= target


@dataclass
class _Search:
    task: Task
    source: _Draft
    usable: set[Entry]
    protected: list[str]
    beam: list[_Draft]
    kinds: set[str] = field(default_factory=set)
    drafts: dict[str, _Draft] = field(default_factory=dict)
    passed: list[_Draft] = field(default_factory=list)
    rejected: list[_Draft] = field(default_factory=list)

    def rank(self, draft: _Draft) -> tuple[float, float]:
        return len(draft.edits) if draft.reaches(self.task.target) else float("inf"), draft.cost

    def is_ruled_out(self, draft: _Draft) -> bool:
        """It holds all the edits of a draft that the gate rejected."""
        return any(set(each.edits) <= set(draft.edits) for each in self.rejected)

    def best_unchecked(self) -> _Draft | None:
        open_drafts = (
            draft
            for draft in self.drafts.values()
            if draft.score < self.source.score and draft not in self.passed and not self.is_ruled_out(draft)
        )
        if self.rejected and not self.passed:
            # Short drafts show which edit is to blame, and so rule out all that share it.
            return min(open_drafts, key=lambda draft: (len(draft.edits), draft.cost), default=None)
        return min(open_drafts, key=self.rank, default=None)


class RuleRewriter:
    name = "rules"
    unit: Unit = "sentence"

    def __init__(self, language: Language, analyser: Analyser, gate: Gate, settings: RuleSettings) -> None:
        self._analyser = analyser
        self._gate = gate
        self._settings = settings
        self._proposer = Proposer(language, settings)
        self.signature = f"rules/{language.code}/{self._proposer.signature}"

    def rewrite(self, tasks: Sequence[Task]) -> list[list[Candidate]]:
        assessments = self._analyser.assess([task.text for task in tasks], [task.target for task in tasks])
        searches = []
        for task, assessment, usable in zip(
            tasks, assessments, self._proposer.usable_entries(tasks), strict=True
        ):
            source = _Draft(task.text, (), assessment)
            searches.append(_Search(task, source, usable, protected_texts(task), [source]))
        for _ in range(self._settings.max_edits):
            if alive := [search for search in searches if search.beam]:
                self._step(alive)
        while waiting := [each for each in searches if self._wants_more(each)]:
            self._check_best(waiting)
        return [
            [
                Candidate(text=draft.text, generator=self.name, edits=draft.edits)
                for draft in sorted(search.passed, key=search.rank)
            ]
            for search in searches
        ]

    def _step(self, searches: list[_Search]) -> None:
        """Adds one edit to each draft in the beams. A search ends when a draft is on target and passes."""
        steps = [
            (search, draft, change)
            for search in searches
            for draft in search.beam
            for change in _most_hinted(self._changes(search, draft), draft.assessment)
        ]
        formed = self._proposer.are_well_formed([(draft.text, change) for _, draft, change in steps])
        steps = [step for step, sound in zip(steps, formed, strict=True) if sound]
        texts = [change.apply(draft.text) for _, draft, change in steps]
        assessments = self._analyser.assess(texts, [search.task.target for search, _, _ in steps])
        for search in searches:
            search.beam = []
        for (search, parent, change), text, assessment in zip(steps, texts, assessments, strict=True):
            edits = (*parent.edits, _edit(parent.text, change))
            draft = _Draft(text, edits, assessment, parent.has_new_words or change.entry is not None)
            if text not in search.drafts and draft.cost < parent.cost:
                search.drafts[text] = draft
                search.beam.append(draft)
        arrived = [each for each in searches if any(draft.reaches(each.task.target) for draft in each.beam)]
        self._check_best(arrived)
        for search in searches:
            done = any(draft.reaches(search.task.target) for draft in search.passed)
            alive = [draft for draft in search.beam if not (done or search.is_ruled_out(draft))]
            search.beam = sorted(alive, key=search.rank)[: self._settings.beam]

    def _changes(self, search: _Search, draft: _Draft) -> list[Change]:
        """A new word changes the parse at random, so it may not bring in a rule that did not apply."""
        found = self._proposer.changes(draft.text, search.usable, search.protected)
        if not draft.has_new_words:
            search.kinds |= {change.kind for change in found if not change.entry}
        return [change for change in found if change.entry or change.kind in search.kinds]

    def _wants_more(self, search: _Search) -> bool:
        return (
            len(search.passed) < self._settings.candidates
            and len(search.rejected) < _MOST_REJECTIONS
            and search.best_unchecked() is not None
        )

    def _check_best(self, searches: list[_Search]) -> None:
        best = [(search, draft) for search in searches if (draft := search.best_unchecked())]
        verdicts = (
            self._gate.check([(search.task.text, draft.text) for search, draft in best]) if best else []
        )
        for (search, draft), verdict in zip(best, verdicts, strict=True):
            (search.passed if verdict.passed else search.rejected).append(draft)


def _most_hinted(changes: list[Change], assessment: Assessment) -> list[Change]:
    def weight(change: Change) -> float:
        start, end = change.patches[0].start, change.patches[-1].end
        return sum(hint.weight for hint in assessment.hints if hint.span.overlaps(start, end))

    return sorted(changes, key=weight, reverse=True)[:_BRANCHES]


def _edit(text: str, change: Change) -> Edit:
    """The stretch that changed, widened to whole words."""
    start, end = change.patches[0].start, change.patches[-1].end
    if not text[start : start + 1].isalnum():
        start -= len(re.split(r"\s", text[:start])[-1])
    after = change.apply(text)
    return Edit(
        kind=change.kind,
        before=text[start:end].strip(),
        after=after[start : end + len(after) - len(text)].strip(),
        reason=change.reason,
    )

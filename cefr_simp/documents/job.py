"""Simplifies a file of any kind, and writes it as a document, a table or JSONL."""

from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from cefr_simp.batch.items import Done, Item
from cefr_simp.batch.journal import Journal
from cefr_simp.batch.runner import run_batch
from cefr_simp.documents.context import text_before
from cefr_simp.documents.outputs import Output
from cefr_simp.documents.rounds import run_in_rounds
from cefr_simp.documents.source import Source
from cefr_simp.files import Row
from cefr_simp.files.rows import with_carried
from cefr_simp.files.table_writing import results_table
from cefr_simp.files.writing import json_line
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.profile import Profile
from cefr_simp.graphs.state import Result, Status
from cefr_simp.languages import Language
from cefr_simp.records import Level, Problem
from cefr_simp.store import digest
from cefr_simp.texts import check_text

_LEFT_ALONE = "left_alone"
_RESULT_COLUMNS = (
    "output",
    "status",
    "source_level",
    "target",
    "level",
    "problems",
    "checked_by",
    "llm_calls",
)


@dataclass
class FileJob:
    source: Source
    profile: Profile
    language: Language
    target: Level | None
    keep: tuple[str, ...]
    keep_candidates: bool = False
    _left_alone: dict[Any, str] = field(default_factory=dict, init=False)

    def signature(self, shown: str) -> str:
        """Tells this job from others that might write to the same file."""
        return digest([self.source.name, self.profile.what_shapes_results(), self.target, self.keep, shown])

    def check_input(self) -> None:
        """Raises if the input cannot be used, and notes the paragraphs that nothing should be spent on."""
        source = self.source
        if source.size == 1 and source.argument:
            check_text(source.argument.fields["text"], self.language)
        paragraphs = source.document.paragraphs if source.document else ()
        locked = {index: each.locked for index, each in enumerate(paragraphs, start=1) if each.locked}
        self._left_alone = locked | source.left_alone(self.language)

    def items(self) -> Iterator[Item]:
        rows: Iterable[Row] = self.source.rows()
        if self.source.is_running_text:
            rows = self._as_paragraphs(list(rows))
        return (Item.from_row(row, self.target, (*self.keep, *row.fields.get("keep", ()))) for row in rows)

    def _as_paragraphs(self, rows: list[Row]) -> Iterator[Row]:
        """The context is the source before, until there are rewrites. A row with an error is sent nowhere."""
        texts = [row.fields["text"] for row in rows]
        for position, row in enumerate(rows):
            fields = {**row.fields, "context": text_before(texts, position)}
            yield replace(row, fields=fields, error=self._left_alone.get(row.id))

    def results(
        self, agent: Agent, journal: Journal | None, on_done: Callable[[Done], object] = lambda done: None
    ) -> AsyncGenerator[Done]:
        """In input order. `on_done` hears of each as it ends."""

        def settle(done: Done) -> Done:
            if self.source.is_running_text:
                done = done.replace(result=self._as_in_document(done))
            if journal and done.result.status is not Status.FAILED:
                journal.mark_worth_keeping()
            on_done(done)
            return done

        finished = journal.finished if journal else None
        if self.source.is_running_text:
            return run_in_rounds(agent, list(self.items()), finished, settle, self.keep_candidates)
        return run_batch(agent, self.items(), finished, settle, self.keep_candidates)

    def _as_in_document(self, done: Done) -> Result:
        result, document = done.result, self.source.document
        reason = self._left_alone.get(done.item.id)
        if not reason and document and self.source.is_written_back:
            reason = document.obstacle(document.paragraphs[done.item.id - 1], result.output)
        if not reason:
            return result
        return result.replace(
            output=result.source,
            status=Status.UNCHANGED,
            level=result.source_level,
            score=result.source_score,
            problems=(Problem(kind=_LEFT_ALONE, message=f"Left as it was. {reason}"),),
            checked_by=(),
            meaning_score=None,
            generator=None,
            edits=(),
            hints=(),
        )

    def line(self, kind: Output, done: Done) -> str:
        if kind is Output.TEXT:
            return f"{done.result.output}\n\n"
        return json_line(with_carried(done.row(), done.item.cells, self.source.columns))

    @contextmanager
    def writer(self, kind: Output, journal: Journal) -> Iterator[Callable[[Done], object]]:
        """Yields what takes the results, in order. A table or a document appears when all are in."""
        if kind in (Output.JSONL, Output.TEXT):
            with journal.lines() as write:
                yield lambda done: write(self.line(kind, done))
            return
        with journal.whole_file() as draft:
            if kind is Output.TABLE:
                with results_table(draft, self.source.rows, _RESULT_COLUMNS, self.language.code) as add:
                    yield lambda done: add(_cells(done.result))
                return
            assert self.source.document is not None
            texts: list[str] = []
            yield lambda done: texts.append(done.result.output)
            self.source.document.write(draft, texts)


def needs_attention(result: Result) -> bool:
    """It failed, or it is a paragraph that is in another language or whose markup was in the way."""
    return result.status is Status.FAILED or any(problem.kind == _LEFT_ALONE for problem in result.problems)


def _cells(result: Result) -> dict[str, Any]:
    return result.model_dump(mode="json", include=set(_RESULT_COLUMNS)) | {
        "problems": " ".join(problem.message for problem in result.problems),
        "checked_by": ", ".join(result.checked_by),
    }

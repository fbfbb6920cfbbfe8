"""One run of `simplify`: from the user's rows to the terminal or a file."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, aclosing
from dataclasses import dataclass
from pathlib import Path

from cefr_simp.batch.estimate import estimate
from cefr_simp.batch.items import Done, Item
from cefr_simp.batch.journal import Journal, open_journal
from cefr_simp.batch.runner import run_batch
from cefr_simp.batch.summary import Summary
from cefr_simp.cli.display import show_result
from cefr_simp.cli.progress import progress_bar
from cefr_simp.cli.simplify import Format
from cefr_simp.cli.sources import Source
from cefr_simp.cli.terminal import printable, results, say
from cefr_simp.files.writing import json_line
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.profile import Profile
from cefr_simp.graphs.state import Status
from cefr_simp.graphs.toolkit import load_toolkit
from cefr_simp.languages import Language
from cefr_simp.llm.chat import MODEL_ERROR
from cefr_simp.records import Level
from cefr_simp.store import digest
from cefr_simp.texts import check_text

_MOST_COMPLAINTS = 20
_ADD_AN_LLM = (
    "Rules alone often cannot reach the target. To add an LLM on this machine: "
    "--model openai/gemma4 --api-base http://localhost:11434/v1"
)
_RENDERERS: dict[Format, Callable[[Done], str]] = {
    Format.READABLE: lambda done: f"{show_result(done.result).plain}\n",
    Format.JSONL: lambda done: json_line(done.row()),
    Format.TEXT: lambda done: f"{done.result.output}\n\n",
    Format.TSAR: lambda done: json_line({"text_id": done.item.id, "simplified": done.result.output}),
}


@dataclass
class SimplifyJob:
    source: Source
    profile: Profile
    language: Language
    target: Level | None
    keep: tuple[str, ...]
    format: Format | None
    keep_candidates: bool

    def estimate(self) -> int:
        self._check_input()
        results.print(str(estimate(self.profile, self.language, self._items())))
        return 0

    def run(self, output: Path | None, force: bool) -> int:
        """Returns the exit code."""
        self._check_input()
        shown = self.format or _default_format(output)
        with ExitStack() as stack:
            job = digest(
                [self.source.name, self.profile.what_shapes_results(), self.target, self.keep, shown]
            )
            journal = (
                stack.enter_context(open_journal(output, job, self.source.paths, force)) if output else None
            )
            agent = Agent(load_toolkit(self.profile, self.language))
            say(agent.privacy_notice())
            summary = Summary(agent.toolkit)
            emit = _emitter(shown, stack.enter_context(journal.lines()) if journal else None)
            if output and output.is_file():
                summary.record_beside(output, complete=False)
            try:
                asyncio.run(self._process(agent, journal, summary, emit))
            except KeyboardInterrupt:
                say("Stopped. Run the same command to carry on.")
                raise
        if output and output.is_file():
            summary.record_beside(output, complete=True)
        self._conclude(summary)
        return 1 if summary.statuses[Status.FAILED] else 0

    def _check_input(self) -> None:
        if self.source.size == 1 and self.source.argument:
            check_text(self.source.argument.fields["text"], self.language)

    def _items(self) -> Iterator[Item]:
        return (Item.from_row(row, self.target, self.keep) for row in self.source.rows())

    async def _process(
        self, agent: Agent, journal: Journal | None, summary: Summary, emit: Callable[[Done], object]
    ) -> None:
        complaints: set[str] = set()
        with progress_bar("Simplifying", self.source.size, journal is None) as advance:

            def on_done(done: Done) -> None:
                summary.add(done)
                advance(1)
                if journal and done.result.status is not Status.FAILED:
                    journal.mark_worth_keeping()
                for complaint in _complaints(done):
                    if complaint not in complaints and len(complaints) < _MOST_COMPLAINTS:
                        complaints.add(complaint)
                        say(complaint)

            batch = run_batch(
                agent, self._items(), journal.finished if journal else None, on_done, self.keep_candidates
            )
            async with aclosing(batch):
                async for done in batch:
                    emit(done)

    def _conclude(self, summary: Summary) -> None:
        failed = summary.statuses[Status.FAILED]
        if self.source.size > 1 or (summary.cost.calls and not failed):
            say(f"{summary}{' The next run tries the failed rows again.' if failed else ''}")
        if not self.profile.models and summary.statuses.keys() & {Status.CLOSEST, Status.UNCHANGED}:
            say(_ADD_AN_LLM)


def _default_format(output: Path | None) -> Format:
    if output is None:
        return Format.READABLE if results.is_terminal else Format.JSONL
    return Format.TEXT if output.suffix.lower() == ".txt" else Format.JSONL


def _emitter(shown: Format, write: Callable[[str], None] | None) -> Callable[[Done], object]:
    render = _RENDERERS[shown]
    if write is not None:
        return lambda done: write(render(done))
    if shown is Format.READABLE:
        return lambda done: results.print(show_result(done.result))
    clean = printable if results.is_terminal else str
    return lambda done: print(clean(render(done)), end="", file=sys.stdout, flush=True)


def _complaints(done: Done) -> list[str]:
    """A model's fault is the same for many rows, so it is worded without the row and said once."""
    if faults := [failure.message for failure in done.result.failures if failure.kind == MODEL_ERROR]:
        return faults
    if done.result.status is Status.FAILED:
        return [f"Row {done.item.number}: {done.result.problems[0].message}"]
    return []

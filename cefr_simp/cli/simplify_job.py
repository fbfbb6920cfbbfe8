"""One run of `simplify`: from the user's rows to the terminal or a file."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, aclosing, contextmanager
from pathlib import Path

from cefr_simp.batch.estimate import estimate
from cefr_simp.batch.items import Done
from cefr_simp.batch.journal import Journal, open_journal
from cefr_simp.batch.summary import Summary
from cefr_simp.cli.display import show_result
from cefr_simp.cli.options import RewriteFormat as Format
from cefr_simp.cli.progress import progress_bar
from cefr_simp.cli.terminal import printable, results, say
from cefr_simp.documents.job import FileJob, needs_attention
from cefr_simp.documents.outputs import Output, output_kind
from cefr_simp.files.writing import json_line
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.state import Status
from cefr_simp.graphs.toolkit import load_toolkit
from cefr_simp.llm.chat import MODEL_ERROR

_MOST_COMPLAINTS = 20
_ADD_AN_LLM = (
    "Rules alone often cannot reach the target. To add an LLM on this machine: "
    "--model openai/gemma4 --api-base http://localhost:11434/v1"
)


class SimplifyJob:
    def __init__(self, job: FileJob, output: Path | None, shown: Format | None) -> None:
        self._job, self._source, self._output = job, job.source, output
        self._kind = output_kind(job.source, output, rewrites=True, has_format=shown is not None)
        self._shown = shown or (Format.READABLE if output is None and results.is_terminal else None)
        self._is_for_reading = output is None and self._shown is Format.READABLE
        self._complaints: set[str] = set()
        job.source.is_written_back = self._kind is Output.DOCUMENT
        job.check_input()

    def estimate(self) -> int:
        results.print(str(estimate(self._job.profile, self._job.language, self._job.items())))
        return 0

    def run(self, report: Path | None, glossary: Path | None, force: bool) -> int:
        """Returns the exit code."""
        job, source, output = self._job, self._source, self._output
        with ExitStack() as stack:
            extras = None
            if report or glossary:
                from cefr_simp.documents.extras import open_extras

                extras = stack.enter_context(open_extras(source, output, report, glossary, force))
            signature = job.signature(self._shown or self._kind)
            journal = (
                stack.enter_context(open_journal(output, signature, source.paths, force)) if output else None
            )
            agent = Agent(load_toolkit(job.profile, job.language))
            for notice in (agent.privacy_notice(), *source.notices):
                say(notice)
            summary = Summary(agent.toolkit)
            with self._writer(journal) as write:
                self._record(summary, complete=False)
                takers = (write, extras.add) if extras else (write,)
                try:
                    asyncio.run(self._process(agent, journal, summary, takers))
                except KeyboardInterrupt:
                    say("Stopped. Run the same command to carry on.")
                    raise
            self._record(summary, complete=True)
            if extras:
                extras.write(agent.toolkit)
        self._conclude(summary)
        return 1 if summary.statuses[Status.FAILED] else 0

    def _record(self, summary: Summary, complete: bool) -> None:
        if self._output and self._output.is_file():
            summary.record_beside(self._output, complete)

    @contextmanager
    def _writer(self, journal: Journal | None) -> Iterator[Callable[[Done], object]]:
        if self._is_for_reading:
            yield self._show
        elif journal is None:
            clean = printable if results.is_terminal else str
            yield lambda done: print(clean(self._line(done)), end="", flush=True)
        elif self._shown:
            with journal.lines() as write:
                yield lambda done: write(self._line(done))
        else:
            with self._job.writer(self._kind, journal) as add:
                yield add

    def _show(self, done: Done) -> None:
        unsaid = tuple(each for each in done.result.problems if each.message not in self._complaints)
        results.print(show_result(done.result.replace(problems=unsaid)))

    def _line(self, done: Done) -> str:
        if self._shown is Format.READABLE:
            return f"{show_result(done.result).plain}\n"
        if self._shown is Format.TSAR:
            return json_line({"text_id": done.item.id, "simplified": done.result.output})
        return self._job.line(Output(self._shown or self._kind), done)

    async def _process(
        self,
        agent: Agent,
        journal: Journal | None,
        summary: Summary,
        takers: Sequence[Callable[[Done], object]],
    ) -> None:
        with progress_bar("Simplifying", self._source.size, journal is None) as advance:

            def on_done(done: Done) -> None:
                summary.add(done)
                advance(1)
                self._complain(done)

            async with aclosing(self._job.results(agent, journal, on_done)) as batch:
                async for done in batch:
                    for take in takers:
                        take(done)

    def _complain(self, done: Done) -> None:
        """A model's fault is the same for many rows, so it is worded without the row and said once."""
        result = done.result
        complaints = [failure.message for failure in result.failures if failure.kind == MODEL_ERROR]
        if not complaints and needs_attention(result) and not self._is_for_reading:
            complaints = [f"{self._source.place(done.item.number)}: {result.problems[0].message}"]
        for complaint in complaints:
            if complaint not in self._complaints and len(self._complaints) < _MOST_COMPLAINTS:
                self._complaints.add(complaint)
                say(complaint)

    def _conclude(self, summary: Summary) -> None:
        failed = summary.statuses[Status.FAILED]
        if self._source.size > 1 or (summary.cost.calls and not failed):
            say(f"{summary}{' The next run tries the failed rows again.' if failed else ''}")
        if not self._job.profile.models and summary.statuses.keys() & {Status.CLOSEST, Status.UNCHANGED}:
            say(_ADD_AN_LLM)

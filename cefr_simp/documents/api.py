"""The Python API for files."""

from collections.abc import Sequence
from contextlib import ExitStack, aclosing
from functools import partial
from pathlib import Path
from typing import Unpack

from cefr_simp.api import Options, Simplifier
from cefr_simp.batch.journal import open_journal
from cefr_simp.documents.extras import open_extras
from cefr_simp.documents.job import FileJob
from cefr_simp.documents.outputs import Output, output_kind
from cefr_simp.documents.source import Source
from cefr_simp.files import DEFAULT_ENCODING
from cefr_simp.files.rows import text_columns
from cefr_simp.graphs.state import Result
from cefr_simp.records import Level, listed
from cefr_simp.worker import on_worker, run_blocking


def simplify_file(
    path: str | Path,
    output: str | Path,
    to: str | None = None,
    lang: str = "sv",
    *,
    keep: Sequence[str] = (),
    column: str | None = None,
    sheet: str | None = None,
    encoding: str = DEFAULT_ENCODING,
    report: str | Path | None = None,
    glossary: str | Path | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> list[Result]:
    """As `cefr-simp simplify -i path -o output`. Returns a result for each paragraph or row."""
    path, output = Path(path), Path(output)
    source = Source(path.name, text_columns(column, sheet), encoding, path)
    kind = output_kind(source, output, rewrites=True, has_format=False)
    source.is_written_back = kind is Output.DOCUMENT
    agent = Simplifier(lang, **options).agent
    toolkit = agent.toolkit
    job = FileJob(source, toolkit.profile, toolkit.language, Level.parse(to) if to else None, listed(keep))
    job.check_input()
    page, words = (Path(each) if each else None for each in (report, glossary))
    results: list[Result] = []

    async def run() -> None:
        with ExitStack() as stack:
            extras = stack.enter_context(open_extras(source, output, page, words, force))
            journal = stack.enter_context(open_journal(output, job.signature(kind), source.paths, force))
            with job.writer(kind, journal) as write:
                async with aclosing(job.results(agent, journal)) as batch:
                    async for done in batch:
                        write(done)
                        extras.add(done)
                        results.append(done.result)
            await on_worker(partial(extras.write, toolkit))

    run_blocking(run())
    return results

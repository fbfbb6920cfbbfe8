from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from cefr_simp.cli import options


def simplify(
    *,
    text: options.Text = None,
    files: options.Files,
    to: Annotated[
        str | None,
        Option("--to", metavar="LEVEL", help="A1 to C2. By default one level down, never below A2."),
    ] = None,
    lang: options.Lang = "sv",
    keep: Annotated[
        list[str] | None,
        Option("--keep", metavar="TERM", help="Leave this term as it is. Give it again for more."),
    ] = None,
    rewriting: options.Rewriting,
    dry_run: options.DryRun = False,
    column: options.Column = None,
    report: Annotated[
        Path | None, Option("--report", metavar="FILE.html", help="Show source and result side by side.")
    ] = None,
    glossary: Annotated[
        Path | None,
        Option(
            "--glossary", metavar="FILE", help="List the hard words that remain: .txt, .md, .csv or .xlsx."
        ),
    ] = None,
    shown: options.RewriteShown = None,
    candidates: Annotated[
        bool, Option("--candidates", help="Put every candidate in the JSONL rows.")
    ] = False,
) -> None:
    """Rewrite a text, a document or a table to a CEFR level.

    The ending of -o picks the output: the input's own format, .jsonl, .csv, .tsv or .xlsx.
    """
    from cefr_simp.cli.simplify_job import SimplifyJob
    from cefr_simp.cli.sources import open_source
    from cefr_simp.documents.job import FileJob
    from cefr_simp.files.rows import text_columns
    from cefr_simp.languages import get_language
    from cefr_simp.records import Level

    target = Level.parse(to) if to is not None else None
    profile = rewriting.profile()
    with open_source({"text": text}, files, text_columns(column)) as source:
        job = FileJob(source, profile, get_language(lang), target, tuple(keep or ()), candidates)
        command = SimplifyJob(job, files.output, shown)
        raise Exit(command.estimate() if dry_run else command.run(report, glossary, files.force))

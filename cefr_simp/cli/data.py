from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from cefr_simp.cli import options
from cefr_simp.files import DEFAULT_ENCODING


def data(
    *,
    corpora: Annotated[
        list[Path],
        Argument(
            metavar="CORPUS...", help="Plain text, JSONL, CSV, CoNLL-U or Språkbanken XML, also as .bz2."
        ),
    ],
    output: Annotated[Path, Option("-o", "--output", metavar="FOLDER", help="Write the dataset here.")],
    size: Annotated[
        int, Option("--size", metavar="N", min=1, help="Sentences to rewrite, a third each of C1, B2 and B1.")
    ] = 3000,
    seed: Annotated[int, Option("--seed", metavar="N", help="Of the draw from the corpus.")] = 0,
    lang: options.Lang = "sv",
    rewriting: options.Rewriting,
    dry_run: options.DryRun = False,
    column: options.Column = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
    force: options.Force = False,
) -> None:
    """Make checked training pairs from a corpus. The same command carries on after a stop."""
    from cefr_simp.cli.data_job import DataJob
    from cefr_simp.languages import get_language

    # Whatever a profile leaves out to reproduce a paper, training pairs get every check.
    profile = rewriting.profile(hints=True, judge={"verify": True}, selection={"enforce_gate": True})
    job = DataJob(options.matching(corpora), column, encoding, profile, get_language(lang), size, seed)
    raise Exit(job.estimate() if dry_run else job.run(output, force))

from enum import StrEnum
from typing import Annotated

from typer import Argument, Exit, Option

from cefr_simp.cli import file_options, options
from cefr_simp.files import DEFAULT_ENCODING


class Format(StrEnum):
    READABLE = "readable"
    JSONL = "jsonl"
    TEXT = "text"
    TSAR = "tsar"


def simplify(
    text: Annotated[str | None, Argument(metavar="[TEXT]", help="Or use -i, or stdin.")] = None,
    input_file: options.InputFile = None,
    output: options.OutputFile = None,
    to: Annotated[
        str | None,
        Option("--to", metavar="LEVEL", help="A1 to C2. By default one level down, never below A2."),
    ] = None,
    lang: options.Lang = "sv",
    keep: Annotated[
        list[str] | None,
        Option("--keep", metavar="TERM", help="Leave this term as it is. Give it again for more."),
    ] = None,
    agent: options.Agent = None,
    models: options.Models = None,
    api_base: options.ApiBase = None,
    api_key_env: options.ApiKeyEnv = None,
    judge: options.Judge = None,
    concurrency: options.Concurrency = None,
    max_cost: options.MaxCost = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Estimate calls and cost, and call no model.")] = False,
    no_cache: options.NoCache = False,
    examples: options.Examples = None,
    classifier: options.Classifier = None,
    parser: options.Parser = None,
    word_list: options.WordList = None,
    column: options.Column = None,
    sheet: file_options.Sheet = None,
    report: file_options.Report = None,
    glossary: file_options.Glossary = None,
    shown: Annotated[
        Format | None, Option("--format", help="By default readable in a terminal, and else JSONL.")
    ] = None,
    candidates: Annotated[
        bool, Option("--candidates", help="Put every candidate in the JSONL rows.")
    ] = False,
    encoding: options.Encoding = DEFAULT_ENCODING,
    force: options.Force = False,
) -> None:
    """Rewrite a text, a document or a table to a CEFR level.

    The ending of -o picks the output: the input's own format, .jsonl, .csv, .tsv or .xlsx.
    """
    from cefr_simp.cli.simplify_job import SimplifyJob
    from cefr_simp.cli.sources import open_source
    from cefr_simp.documents.job import FileJob
    from cefr_simp.files.rows import text_columns
    from cefr_simp.graphs.profile import load_profile
    from cefr_simp.languages import get_language
    from cefr_simp.records import Level

    target = Level.parse(to) if to is not None else None
    overrides = options.profile_overrides(
        concurrency, max_cost, no_cache, examples, classifier, parser, word_list
    )
    profile = load_profile(agent, models or (), api_base, api_key_env, judge, overrides)
    with open_source({"text": text}, input_file, text_columns(column, sheet), encoding) as source:
        job = FileJob(source, profile, get_language(lang), target, tuple(keep or ()), candidates)
        command = SimplifyJob(job, output, shown)
        raise Exit(command.estimate() if dry_run else command.run(report, glossary, force))

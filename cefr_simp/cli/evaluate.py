import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cefr_simp.cli import options
from cefr_simp.cli.terminal import results, say
from cefr_simp.errors import InputError, describe_invalid
from cefr_simp.files import DEFAULT_ENCODING
from cefr_simp.files.writing import check_output, replacing
from cefr_simp.metrics import DEFAULT_RESAMPLES, DEFAULT_THRESHOLD

_REPORT_METRICS = ("default", "source_similarity", "admissibility")
_HEAD_BYTES = 2000


class Breakdown(StrEnum):
    TARGET = "target"
    GENERATOR = "generator"


def evaluate(
    *,
    runs: Annotated[
        list[Path],
        Argument(metavar="RUN...", help="JSONL or CSV with source and output, or one output a line."),
    ],
    lang: options.Lang = "sv",
    metric: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="A metric, such as sari or rmse, or a group: default, text, general, control, diagnostics, "
            "admissibility, gate, tsar, all. Give it again for more.",
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the values as JSON.")] = False,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write a report.")] = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="Write every figure to a .json or .csv file."),
    ] = None,
    gold: Annotated[
        Path | None,
        Option(
            "--gold",
            "--source",
            metavar="FILE",
            help="The sources, one a line or with targets and references.",
        ),
    ] = None,
    reference: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="References, one a line. Give it again, or quote a pattern, for more."),
    ] = None,
    to: Annotated[str | None, Option(metavar="LEVEL", help="The target of rows that have none.")] = None,
    by: Annotated[list[Breakdown] | None, Option(help="Break the table down.")] = None,
    levels: options.Levels,
    threshold: Annotated[
        float, Option(metavar="COSINE", help="The lowest admissible similarity to the source.")
    ] = DEFAULT_THRESHOLD,
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="The sentence encoder for similarity.")
    ] = None,
    bertscore_model: Annotated[str | None, Option(metavar="NAME", help="The encoder for BERTScore.")] = None,
    bertscore_layer: Annotated[int | None, Option(metavar="N", help="Its layer, counted from 1.")] = None,
    meaningbert_model: Annotated[str | None, Option(metavar="NAME", help="Another MeaningBERT.")] = None,
    perplexity_model: Annotated[str | None, Option(metavar="NAME", help="A causal or masked model.")] = None,
    resamples: Annotated[
        int, Option(metavar="N", help="For intervals and paired tests. 0 leaves both out.")
    ] = DEFAULT_RESAMPLES,
    seed: Annotated[int, Option(metavar="N", help="Of the resampling.")] = 0,
    encoding: options.Encoding = DEFAULT_ENCODING,
    force: options.Force = False,
) -> None:
    """Score one run or compare several. The first run is the baseline of the paired tests."""
    from pydantic import ValidationError

    from cefr_simp.cli.score_tables import show_evaluation
    from cefr_simp.metrics import evaluation, export
    from cefr_simp.metrics.report import to_html
    from cefr_simp.metrics.settings import EvaluationSettings

    try:
        settings = EvaluationSettings(
            **options.given(
                levels=levels.settings(),
                threshold=threshold,
                encoder=encoder,
                bertscore_model=bertscore_model,
                bertscore_layer=bertscore_layer,
                meaningbert_model=meaningbert_model,
                perplexity_model=perplexity_model,
                resamples=0 if as_json and not (report or output) else resamples,
                seed=seed,
            )
        )
    except ValidationError as error:
        raise InputError(f"{describe_invalid(error)}.") from error
    runs, references = options.matching(runs), options.matching(reference or ())
    writers = {report: to_html} if report else {}
    if output:
        if output == report or output.suffix.lower() not in (".json", ".csv"):
            raise InputError(
                f"Cannot write the figures to {output}. Give -o a .json or .csv file of its own."
            )
        writers[output] = export.to_json if output.suffix.lower() == ".json" else export.to_csv
    for path in writers:
        check_output(path, [*runs, *references, *filter(None, [gold])], force, _is_evaluation(path))

    metrics = metric or (_REPORT_METRICS if report else ())
    found = evaluation.evaluate(
        runs, lang, metrics, gold=gold, references=references, to=to, encoding=encoding, settings=settings
    )
    if as_json:
        values = {name: run.values for name, run in found.runs.items()}
        results.print(json.dumps(values if len(values) > 1 else values.popitem()[1]))
        say(f"Signature: {found.signature}")
    else:
        show_evaluation(found, by or ())
    for warning in found.warnings():
        say(warning)
    if not (metric or report or as_json):
        say("These metrics do not look at meaning. For that, add: --metric default --metric gate")
    for path, write in writers.items():
        with replacing(path) as draft:
            draft.write_text(write(found), encoding="utf-8")
        say(f"Wrote {path}.")


def _is_evaluation(path: Path) -> bool:
    from cefr_simp.metrics.results import FORMAT_NAME

    if not path.is_file():
        return False
    with path.open("rb") as file:
        return FORMAT_NAME.encode() in file.read(_HEAD_BYTES)

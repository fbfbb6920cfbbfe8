from typing import Annotated

from typer import Argument, Exit, Option

from cefr_simp.cli import options
from cefr_simp.files import Columns, Row
from cefr_simp.files.rows import ID_NAMES

_COLUMNS = Columns(
    required={"source": ("source", "original"), "output": ("output", "simplified", "rewrite")},
    optional={"id": ID_NAMES},
)


def check(
    *,
    source: Annotated[
        str | None, Argument(metavar="[SOURCE]", help="The original. Or use -i, or stdin.")
    ] = None,
    rewrite: Annotated[str | None, Argument(metavar="[OUTPUT]", help="The rewrite.")] = None,
    files: options.Files,
    lang: options.Lang = "sv",
    agent: Annotated[
        str | None,
        Option("--agent", metavar="NAME|FILE", help="Take the meaning settings from this profile."),
    ] = None,
    method: Annotated[
        str | None, Option("--method", metavar="NAME", help="model, or sbert for a plain cosine threshold.")
    ] = None,
    threshold: Annotated[float | None, Option("--threshold", help="The lowest score that passes.")] = None,
    shown: options.Shown = None,
) -> None:
    """Look for changes of meaning in anyone's rewrite."""
    from cefr_simp.cli.display import show_verdict
    from cefr_simp.cli.row_command import RowCommand
    from cefr_simp.cli.sources import open_source
    from cefr_simp.graphs.profile_files import profile_section
    from cefr_simp.languages import get_language
    from cefr_simp.meaning import MeaningSettings, load_gate
    from cefr_simp.records import Problem, Verdict
    from cefr_simp.texts import check_pair

    language = get_language(lang)
    settings = profile_section(
        agent, "meaning", MeaningSettings, options.given(method=method, threshold=threshold)
    )
    command = RowCommand(
        format="cefr-simp/check/1",
        language=language,
        validate=lambda row: check_pair(*_pair(row), language),
        work=lambda rows: load_gate(language, settings).check([_pair(row) for row in rows]),
        for_error=lambda error: Verdict(
            passed=False, score=0, problems=(Problem(kind="input", message=error),)
        ),
        show=lambda row, verdict: show_verdict(*_pair(row), verdict),
        cells=lambda verdict: {
            "passed": verdict.passed,
            "score": verdict.score,
            "problems": " ".join(problem.message for problem in verdict.problems),
        },
    )
    with open_source({"source": source, "output": rewrite}, files, _COLUMNS) as rows:
        raise Exit(command.run(rows, files.output, shown, files.force))


def _pair(row: Row) -> tuple[str, str]:
    return row.fields["source"], row.fields["output"]

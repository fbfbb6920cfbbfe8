from typing import Annotated

from typer import Argument, Exit, Option

from cefr_simp.cli import file_options, options
from cefr_simp.files import DEFAULT_ENCODING

_MOST_HINTS_IN_A_CELL = 5


def assess(
    text: Annotated[str | None, Argument(metavar="[TEXT]", help="Or use -i, or stdin.")] = None,
    input_file: options.InputFile = None,
    output: options.OutputFile = None,
    lang: options.Lang = "sv",
    to: Annotated[
        str | None,
        Option("--to", metavar="LEVEL", help="The level that the hints aim at. By default one down."),
    ] = None,
    agent: Annotated[
        str | None, Option("--agent", metavar="NAME|FILE", help="Take the level settings from this profile.")
    ] = None,
    classifier: options.Classifier = None,
    parser: options.Parser = None,
    word_list: options.WordList = None,
    column: options.Column = None,
    sheet: file_options.Sheet = None,
    shown: options.Shown = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
    force: options.Force = False,
) -> None:
    """Give a text's CEFR level, and what makes it hard."""
    from cefr_simp.cli.display import show_assessment
    from cefr_simp.cli.row_command import RowCommand
    from cefr_simp.cli.sources import open_source
    from cefr_simp.files.rows import text_columns
    from cefr_simp.graphs.profile_files import profile_section
    from cefr_simp.languages import get_language
    from cefr_simp.levels import LevelSettings, load_analyser
    from cefr_simp.records import Assessment, Level
    from cefr_simp.texts import check_text

    language = get_language(lang)
    target = Level.parse(to) if to is not None else None
    chosen = options.given(classifier=classifier, parser=parser, word_list=word_list)
    settings = profile_section(agent, "levels", LevelSettings, chosen)
    command = RowCommand(
        format="cefr-simp/assess/1",
        language=language,
        validate=lambda row: check_text(row.fields["text"], language),
        work=lambda rows: load_analyser(language, settings).assess(
            [row.fields["text"] for row in rows], [target] * len(rows)
        ),
        for_error=lambda error: Assessment(level=None, score=None),
        show=lambda row, assessment: show_assessment(row.fields["text"], assessment),
        cells=lambda assessment: {
            "level": assessment.level and assessment.level.value,
            "score": assessment.score,
            "hints": " ".join(hint.message for hint in assessment.hints[:_MOST_HINTS_IN_A_CELL]),
        },
    )
    with open_source({"text": text}, input_file, text_columns(column, sheet), encoding) as source:
        raise Exit(command.run(source, output, shown, force))

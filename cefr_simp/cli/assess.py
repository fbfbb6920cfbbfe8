from typing import Annotated

from typer import Exit, Option

from cefr_simp.cli import options

_MOST_HINTS_IN_A_CELL = 5


def assess(
    *,
    text: options.Text = None,
    files: options.Files,
    lang: options.Lang = "sv",
    to: Annotated[
        str | None,
        Option("--to", metavar="LEVEL", help="The level that the hints aim at. By default one down."),
    ] = None,
    agent: Annotated[
        str | None, Option("--agent", metavar="NAME|FILE", help="Take the level settings from this profile.")
    ] = None,
    levels: options.Levels,
    column: options.Column = None,
    shown: options.Shown = None,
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
    settings = profile_section(agent, "levels", LevelSettings, levels.settings())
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
    with open_source({"text": text}, files, text_columns(column)) as source:
        raise Exit(command.run(source, files.output, shown, files.force))

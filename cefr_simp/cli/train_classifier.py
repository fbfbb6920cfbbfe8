from pathlib import Path
from typing import Annotated, Literal

import typer

from cefr_simp.cli import options
from cefr_simp.cli.terminal import results, say
from cefr_simp.files import DEFAULT_ENCODING


def classifier(
    files: Annotated[
        list[Path],
        typer.Argument(help="JSONL or CSV with text and level, and optionally group, scale and weight."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write, as JSON.")],
    lang: options.Lang = "sv",
    parser: Annotated[Literal["spacy", "stanza"], typer.Option(help="The parser to train with.")] = "spacy",
    stanza_folder: Annotated[Path | None, typer.Option(help="Your own folder of Stanza models.")] = None,
    word_list: Annotated[Path | None, typer.Option(help="A CEFR word list to train with.")] = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
    force: Annotated[bool, typer.Option("--force", help="Replace the model file if it exists.")] = False,
) -> None:
    """Train a level model on your own labelled texts, and cross-validate it."""
    from cefr_simp.files.writing import check_output, replacing
    from cefr_simp.languages import get_language
    from cefr_simp.levels import LevelSettings
    from cefr_simp.training.classifier import FOLDS, train_classifier
    from cefr_simp.training.levels.examples import read_examples

    files, language = options.matching(files), get_language(lang)
    settings = LevelSettings(parser=parser, stanza_folder=stanza_folder, word_list=word_list)
    check_output(output, files, force)
    with replacing(output) as draft:
        trained = train_classifier(read_examples(files, encoding), language, settings)
        draft.write_text(trained.model.model_dump_json(indent=0) + "\n", encoding="utf-8")

    results.print(f"{f'{FOLDS}-fold cross-validation':<26}{'exact':>8}{'within one':>12}{'log loss':>10}")
    for name, ratings in (("this model", trained.held_out), ("length only", trained.baseline)):
        figures = trained.figures(ratings)
        results.print(f"{name:<26}{figures.exact:>8.1%}{figures.within_one:>12.1%}{figures.log_loss:>10.2f}")
    say(f"Wrote {output}. Use it with --classifier {output}")

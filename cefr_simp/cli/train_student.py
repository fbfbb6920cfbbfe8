from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cefr_simp.cli.terminal import results, say


def student(
    recipe: Annotated[
        Path, Argument(metavar="RECIPE", help="A TOML file, such as those in training/students.")
    ],
    output: Annotated[Path, Option("-o", "--output", metavar="FOLDER", help="Write the student here.")],
    data: Annotated[
        Path | None, Option("--data", metavar="FOLDER", help="The folder that cefr-simp data wrote.")
    ] = None,
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="Change the recipe, as in trainer.learning_rate=1e-4."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Start afresh, and replace a student in FOLDER.")] = False,
) -> None:
    """Train a student from a recipe. The same command carries on after a stop."""
    from cefr_simp.training.recipe import load_recipe

    settings = load_recipe(recipe, data, changes or ())
    # After the recipe is read, so that a fault in it does not wait for torch to load.
    from cefr_simp.training.student import train_student

    figures = train_student(settings, output, force)
    if figures is not None:
        for name, value in figures.items():
            results.print(f"{name:<22}{value:>8}")
        say(f"Wrote {output}. Use it with --lang {settings.language} --model {output}")

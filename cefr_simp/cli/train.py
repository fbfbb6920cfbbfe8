"""`train classifier ...` and `train RECIPE ...`."""

from typing import Any

from typer import Typer
from typer.core import TyperGroup

from cefr_simp.cli.train_classifier import classifier
from cefr_simp.cli.train_student import student


class _RecipeOrCommand(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        return super().resolve_command(ctx, args if args[0] in self.commands else ["student", *args])


train = Typer(
    cls=_RecipeOrCommand,
    help='Train a level classifier, or a student from a recipe. The word "student" may be left out.',
    no_args_is_help=True,
)
train.command()(classifier)
train.command()(student)

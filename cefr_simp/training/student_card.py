"""A student's model card."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from cefr_simp.generators.local.student import Student
from cefr_simp.languages import get_language
from cefr_simp.training.markdown import table
from cefr_simp.training.recipe import Recipe

_LIBRARIES = ("cefr-simp", "torch", "transformers", "peft")


def write_card(
    folder: Path, recipe: Recipe, student: Student, pairs: int, figures: Mapping[str, float]
) -> None:
    # Names without their folders, since cards are shared.
    shown = recipe.model_dump(mode="json", exclude={"credit"}, exclude_defaults=True) | {
        "base": Path(recipe.base).name if Path(recipe.base).is_dir() else recipe.base,
        "train": [Path(file).name for file in recipe.train],
        "dev": [Path(file).name for file in recipe.dev],
    }
    sections = [
        f"---\nlanguage: {student.language}\ntags: [text-simplification, cefr]\n---",
        "# A cefr-simp student",
        f"Rewrites {get_language(student.language).name} {student.unit}s to {', '.join(student.levels)}. "
        f"Run it with `cefr-simp simplify --lang {student.language} --model FOLDER`, which checks each "
        "rewrite: on its own, it can change the meaning of a text.",
        "## Training",
        f"{pairs:,} pairs, objective `{recipe.objective}`, method `{recipe.method}`, with "
        f"{', '.join(f'{name} {version(name)}' for name in _LIBRARIES)}.",
        recipe.credit.strip() or "The recipe states no credit or licence for its data.",
        "## Validation",
        table(["figure", "value"], figures.items()) if figures else "None was run.",
        "Level and meaning are judged by the models that also filter `cefr-simp data`, so they flatter it.",
        "## Recipe",
        f"```json\n{json.dumps(shown, indent=2, ensure_ascii=False)}\n```",
    ]
    (folder / "README.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")

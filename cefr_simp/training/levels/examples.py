"""Labelled texts, from the user's files."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cefr_simp.errors import InputError
from cefr_simp.files import Columns, Row
from cefr_simp.records import Level
from cefr_simp.training.data.corpus import read_corpus

_COLUMNS = Columns(
    required={"text": ("text", "sentence")},
    optional={
        "level": ("level", "levels", "cefr", "cefr_level", "label"),
        "group": ("group",),
        "scale": ("scale",),
        "weight": ("weight",),
    },
)
_MAX_WEIGHT = 1000


class Example(NamedTuple):
    text: str
    levels: tuple[Level, ...]
    """Several where raters differ. Any of them counts as right."""
    group: str = ""
    """Versions of one text share a group. They stay in one fold, and the model learns their order."""
    scale: str = ""
    """Names labels from another scale. They teach what is harder, but never where a level begins."""
    weight: float = 1.0


def read_examples(paths: Sequence[Path], encoding: str) -> list[Example]:
    examples = []
    for path in paths:
        for row in read_corpus(path, _COLUMNS, encoding):
            try:
                examples.append(_example(row))
            except InputError as error:
                raise InputError(f"{path}, row {row.number}: {error}") from error
    return examples


def chopped(text: str, every: int = 5, capitals: bool = True) -> str:
    """`text` with a full stop after every few words: shorter sentences, and no easier."""
    words = text.split()
    pieces = [" ".join(words[start : start + every]).rstrip(".,;:") for start in range(0, len(words), every)]
    return " ".join(f"{piece[:1].upper() + piece[1:] if capitals else piece}." for piece in pieces)


def chopped_copies(examples: Iterable[Example]) -> Iterator[tuple[int, Example]]:
    """Hard texts in short sentences, each with its original's index. Without them, splitting seems enough."""
    for index, example in enumerate(examples):
        hardest = min(example.levels)
        if hardest >= Level.B2 and len(example.text.split()) > 8:
            text = chopped(example.text, every=4 + index % 3, capitals=index % 2 == 0)
            yield index, example._replace(text=text, levels=(hardest.easier(), max(example.levels)))


def _example(row: Row) -> Example:
    if row.error:
        raise InputError(row.error)
    if not any(map(str.isalpha, row.fields["text"])):
        raise InputError("The text has no words, so it can have no level. Remove the row.")
    label = row.fields.get("level")
    if not label:
        raise InputError(
            "The text has no level. Give each one a level from A1 to C2, in a field named level."
        )
    names = label if isinstance(label, list) else re.split("[/,;-]", str(label))
    return Example(
        row.fields["text"],
        tuple(map(Level.parse, names)),
        str(row.fields.get("group", "")),
        str(row.fields.get("scale", "")),
        _weight(row.fields.get("weight", 1)),
    )


def _weight(cell: object) -> float:
    try:
        if 0 < (weight := float(str(cell).replace(",", "."))) <= _MAX_WEIGHT:
            return weight
    except ValueError:
        pass
    raise InputError(f"The weight {cell!r} must be a number above 0 and at most {_MAX_WEIGHT}.")

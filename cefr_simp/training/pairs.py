"""The examples that students learn from."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cefr_simp.errors import InputError, describe_invalid
from cefr_simp.files import Columns, read_rows
from cefr_simp.records import AnyCaseLevel, Record

_COLUMNS = Columns({"source": ("source",)})


class Pair(Record):
    source: str
    target: AnyCaseLevel
    output: str = ""
    """Reinforcement by reward needs none."""
    hints: tuple[str, ...] = ()
    rejected: str = ""
    """A worse rewrite than `output`, in a preference pair."""


def read_pairs(files: Sequence[str]) -> list[Pair]:
    """Rows of `cefr-simp data`, or ladders, whose `rewrites` map each level to a text."""
    pairs: list[Pair] = []
    for file in files:
        for row in read_rows(Path(file), _COLUMNS):
            if row.error:
                raise InputError(f"{file}, line {row.number}: {row.error}")
            try:
                pairs.extend(_pairs_in(row.cells))
            except ValidationError as error:
                raise InputError(f"{file}, line {row.number}: {describe_invalid(error)}") from error
    return pairs


def _pairs_in(cells: Mapping[str, Any]) -> Iterator[Pair]:
    if isinstance(rewrites := cells.get("rewrites"), dict):
        for target, output in rewrites.items():
            yield Pair(source=cells["source"], target=target, output=output)
    else:
        yield Pair.model_validate({"output": cells.get("chosen", ""), **cells})

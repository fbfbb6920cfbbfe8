"""A row of a user's file, and how its columns are found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

DEFAULT_ENCODING = "utf-8-sig"
ID_NAMES = ("id", "text_id")


@dataclass(frozen=True)
class Columns:
    """The fields that a command reads, each with the column names that it may go by, best first."""

    required: Mapping[str, tuple[str, ...]]
    optional: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def match(self, names: Iterable[str]) -> dict[str, str]:
        """The name that each field has among `names`, whatever its letter case and padding."""
        by_key = {name.strip().casefold(): name for name in names}
        return {
            field_name: by_key[alias.casefold()]
            for field_name, aliases in {**self.optional, **self.required}.items()
            for alias in reversed(aliases)
            if alias.casefold() in by_key
        }

    def missing(self, matched: Mapping[str, str]) -> list[str]:
        return [aliases[0] for name, aliases in self.required.items() if name not in matched]


def text_columns(text_column: str | None = None) -> Columns:
    """Of a file of texts to assess or simplify. TSAR's names work too."""
    return Columns(
        required={"text": (text_column,) if text_column else ("text", "original")},
        optional={"id": ID_NAMES, "target": ("target", "target_cefr"), "context": ("context",)},
    )


@dataclass(frozen=True)
class Row:
    number: int
    """Its line, or its row in a spreadsheet, as the user's editor counts."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """The fields that were asked for. The required ones are strings."""
    cells: Mapping[str, Any] = field(default_factory=dict)
    """Every column, under the file's own names."""
    error: str | None = None
    """Why this row cannot be used. The rows after it are still read."""

    @property
    def id(self) -> Any:
        return self.fields.get("id", self.number)


def make_row(number: int, cells: Mapping[str, Any], columns: Columns) -> Row:
    matched = columns.match(cells)
    fields = {name: cells[column] for name, column in matched.items() if cells[column] is not None}
    fields = {name: value for name, value in fields.items() if name in columns.required or value != ""}
    if missing := columns.missing(matched):
        return Row(number, fields, cells, f"There is no field {missing[0]!r}, only: {', '.join(cells)}.")
    for name in columns.required:
        if not isinstance(fields.get(name), str):
            return Row(number, fields, cells, f"The field {matched[name]!r} must hold text.")
    return Row(number, fields, cells)

"""A row of a user's file, and how its columns are found."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any
from unicodedata import normalize

DEFAULT_ENCODING = "utf-8-sig"
ID_NAMES = ("id", "text_id")


@dataclass(frozen=True)
class Columns:
    """The fields that a command reads, each with the column names that it may go by, best first."""

    required: Mapping[str, tuple[str, ...]]
    optional: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    sheet: str | None = None
    """In a workbook. By default the one sheet that has the columns."""

    def match(self, names: Iterable[str]) -> dict[str, str]:
        """The name that each field has among `names`, whatever its letter case and padding."""
        by_key = {name_key(name): name for name in names}
        return {
            field_name: by_key[name_key(alias)]
            for field_name, aliases in {**self.optional, **self.required}.items()
            for alias in reversed(aliases)
            if name_key(alias) in by_key
        }

    def missing(self, matched: Mapping[str, str]) -> list[str]:
        return [aliases[0] for name, aliases in self.required.items() if name not in matched]


def text_columns(text_column: str | None = None, sheet: str | None = None) -> Columns:
    """Of a file of texts to assess or simplify. TSAR's names work too."""
    return Columns(
        required={"text": (text_column,) if text_column else ("text", "original")},
        optional={"id": ID_NAMES, "target": ("target", "target_cefr"), "context": ("context",)},
        sheet=sheet,
    )


@dataclass(frozen=True)
class Layout:
    """How a table was saved, so that it can be written the same way."""

    delimiter: str | None = None
    workbook: Path | None = None
    sheet: str | None = None
    header: Sequence[str] = ()
    header_row: int = 1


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
    values: Sequence[Any] = ()
    """In a table, its cells as they stand."""
    layout: Layout | None = None

    @property
    def id(self) -> Any:
        return self.fields.get("id", self.number)


def make_row(number: int, cells: Mapping[str, Any], columns: Columns) -> Row:
    matched = columns.match(cells)
    fields = {name: cells[column] for name, column in matched.items() if cells[column] is not None}
    fields = {
        name: value for name, value in fields.items() if name in columns.required or not _is_blank(value)
    }
    if missing := columns.missing(matched):
        return Row(number, fields, cells, f"There is no field {missing[0]!r}, only: {', '.join(cells)}.")
    for name in columns.required:
        if not isinstance(fields.get(name), str):
            return Row(number, fields, cells, f"The field {matched[name]!r} must hold text.")
    return Row(number, fields, cells)


def _is_blank(value: Any) -> bool:
    return isinstance(value, str) and not value.strip()


def with_carried(result: Mapping[str, Any], cells: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    """A result's fields, and the row's other columns. One that has a result's name becomes input_NAME."""
    used = {column for name, column in columns.match(cells).items() if name in columns.required}
    used |= {name for name in cells if name in columns.optional and name in result}
    carried: dict[str, Any] = {}
    for name, value in cells.items():
        if name not in used:
            carried[unused_name(f"input_{name}", {*cells, *carried}) if name in result else name] = value
    # The result's last field stays last, since it tells whose file this is.
    *fields, last = result.items()
    return dict([*fields, *carried.items(), last])


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spacing or Unicode form."""
    return " ".join(normalize("NFC", name).split()).casefold()


def unused_name(name: str, taken: Container[str]) -> str:
    names = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(each for each in names if name_key(each) not in taken)

"""The rows of one file: a run, a gold file or a file of references."""

import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cefr_simp.errors import InputError
from cefr_simp.files import Columns, Row, read_rows
from cefr_simp.files.kinds import JSONL, TABLES, suffix_of
from cefr_simp.files.reader import check_has_rows, open_text
from cefr_simp.files.rows import ID_NAMES, make_row
from cefr_simp.records import Level
from cefr_simp.texts import check_length

Rows = str | Path | Iterable[Mapping[str, Any]]
"""A file, or its rows as dictionaries."""

TABLE_SUFFIXES = (*JSONL, *TABLES)
_MOST_NAMED = 10
_ALIASES = {
    "id": ID_NAMES,
    "source": ("source", "original", "text"),
    "output": ("output", "simplified"),
    "target": ("target", "target_cefr"),
    "references": ("references", "reference"),
    "generator": ("generator",),
    "classifier": ("classifier",),
    "checked_by": ("checked_by",),
}
_SOURCE = Columns({"source": _ALIASES["source"]})


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    id: str | None = None
    source: str | None = None
    output: str = ""
    target: Level | None = None
    references: tuple[str, ...] = ()
    generator: str | None = None
    classifier: str | None = None
    """The signature of the level model that selected the output."""
    gated: bool = False
    """Our meaning gate selected the output."""

    @property
    def label(self) -> str:
        return f"line {self.line}" if self.id is None else f"id {self.id}"


class Table(NamedTuple):
    name: str
    entries: list[Entry]
    is_plain_text: bool = False


def read_table(
    rows: Rows, name: str, holds: Literal["source", "output", "references"], encoding: str
) -> Table:
    """Every row must have the field `holds`. In a plain text file, each line is that field."""
    columns = Columns({holds: _ALIASES[holds]}, _ALIASES)
    is_plain_text = False
    if isinstance(rows, str | Path):
        name, path = str(rows), Path(rows)
        is_plain_text = suffix_of(path) not in TABLE_SUFFIXES
        found = _lines(path, holds, encoding) if is_plain_text else list(read_rows(path, columns, encoding))
    else:
        found = [make_row(number, cells, columns) for number, cells in enumerate(rows, start=1)]
    if not found:
        raise InputError(f"{name} has no rows. Give a file with one row for each text.")
    entries, faults = [], {}
    for row in found:
        try:
            entries.append(_entry(row))
        except InputError as error:
            faults[row.number] = error
    if faults:
        first, *others = faults
        also = f" Also faulty: {listing([f'line {number}' for number in others])}." if others else ""
        raise InputError(f"{name}, line {first}: {faults[first]}{also}")
    return Table(name, entries, is_plain_text)


def listing(labels: Sequence[str]) -> str:
    more = f" and {len(labels) - _MOST_NAMED:,} more" if len(labels) > _MOST_NAMED else ""
    return ", ".join(label[:60] for label in labels[:_MOST_NAMED]) + more


def _lines(path: Path, holds: str, encoding: str) -> list[Row]:
    if path.is_file():  # A pipe can be read only once.
        check_has_rows(path, encoding)
    with open_text(path, encoding) as lines:
        rows = [Row(number, {holds: line.strip()}) for number, line in enumerate(lines, start=1)]
        if rows and all(row.fields[holds].startswith('{"') for row in rows[:3]):
            raise InputError("This looks like JSONL, but would be read as plain text. Name it *.jsonl.")
    return rows


def _entry(row: Row) -> Entry:
    if row.error:
        raise InputError(row.error)
    fields = row.fields
    # The reader drops empty optional fields, but an empty source is not a missing one.
    if "source" not in fields and (column := _SOURCE.match(row.cells).get("source")):
        fields = {**fields, "source": row.cells[column] or ""}
    return Entry(
        line=row.number,
        id=_name(fields.get("id")),
        source=_text(fields["source"], "source") if "source" in fields else None,
        output=_text(fields.get("output", ""), "output"),
        target=Level.parse(fields["target"]) if "target" in fields else None,
        references=_references(fields.get("references", ())),
        generator=_name(fields.get("generator")),
        classifier=_name(fields.get("classifier")),
        gated=bool(fields.get("checked_by")),
    )


def _name(value: object) -> str | None:
    return None if value is None else str(value).strip()


def _text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"The field {field!r} must hold text.")
    check_length(value)
    return unicodedata.normalize("NFC", value).replace("\r\n", "\n").strip()


def _references(value: object) -> tuple[str, ...]:
    if isinstance(value, str) and value.lstrip().startswith("["):
        # A spreadsheet's cell can hold a list only as JSON.
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    listed = value if isinstance(value, list | tuple) else [value]
    return tuple(filter(None, (_text(each, "references") for each in listed)))

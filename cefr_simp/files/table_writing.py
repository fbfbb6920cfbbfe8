"""Writes the user's table again, with result columns after its own."""

import csv
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from cefr_simp.files.kinds import suffix_of
from cefr_simp.files.rows import Row, name_key, unused_name
from cefr_simp.files.tables import cell_text, filled
from cefr_simp.files.writing import spreadsheet_text

AddRow = Callable[[Sequence[Any]], None]


@contextmanager
def results_table(
    path: Path, rows: Callable[[], Iterator[Row]], names: Sequence[str], language: str
) -> Iterator[Callable[[Mapping[str, Any]], None]]:
    """Yields a function to call once for each of `rows`, with its results by name."""
    pending = rows()
    first = next(pending)
    pending, layout = chain([first], pending), first.layout
    if layout and layout.workbook and suffix_of(path) == ".xlsx":
        from cefr_simp.files.workbook_columns import extended_workbook

        with extended_workbook(path, layout, _titles(layout.header, names)) as put:
            yield lambda found: put(next(pending).number, [_flat(found.get(name)) for name in names])
        return

    if layout:
        # A row with too many cells gets columns for them, so that they are not taken for results.
        width = max(
            len(layout.header),
            *{len(row.values) for row in rows() if filled(row.values[len(layout.header) :])},
            0,
        )
        header = _padded(layout.header, width)
    else:
        header = list(dict.fromkeys(name for row in rows() for name in row.cells))
    # One column shows no delimiter, and a .csv with tabs would not open as a table.
    delimiter = layout.delimiter if layout and layout.delimiter in (",", ";") else None

    def add_results(found: Mapping[str, Any]) -> None:
        row = next(pending)
        own = _padded(row.values, len(header)) if layout else [row.cells.get(name) for name in header]
        add([*own, *map(found.get, names)])

    with new_table(path, [*header, *_titles(header, names)], language, delimiter) as add:
        yield add_results


@contextmanager
def new_table(
    path: Path, header: Sequence[str], language: str, delimiter: str | None = None
) -> Iterator[AddRow]:
    """A .csv is by default as Excel expects it where `language` is spoken."""
    if suffix_of(path) == ".xlsx":
        from cefr_simp.files.workbook_writing import new_workbook

        with new_workbook(path, header) as append:
            yield lambda values: append([_flat(value) for value in values])
        return
    delimiter = "\t" if suffix_of(path) == ".tsv" else delimiter or ("," if language == "en" else ";")
    # Without a byte-order mark, Excel misreads å, ä and ö.
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.writer(stream, delimiter=delimiter)

        def add(values: Sequence[Any]) -> None:
            writer.writerow(_delimited(_flat(value), delimiter) for value in values)

        add(header)
        yield add


def _titles(header: Sequence[str], names: Sequence[str]) -> list[str]:
    taken = set(map(name_key, header))
    return [unused_name(f"cefr_{name}", taken) if name in taken else name for name in names]


def _padded(values: Sequence[Any], width: int) -> list[Any]:
    return [*values[:width], *[""] * (width - len(values))]


def _flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def _delimited(value: Any, delimiter: str) -> str:
    if isinstance(value, float) and delimiter == ";":
        # Excel uses semicolons where numbers have a decimal comma.
        return str(value).replace(".", ",")
    return spreadsheet_text(cell_text(value))

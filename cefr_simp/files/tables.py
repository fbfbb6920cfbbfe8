"""Rows of a table as spreadsheets save it: blank rows, a title above the header, columns without a name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from cefr_simp.errors import InputError
from cefr_simp.files.rows import Columns, Layout, Row, make_row, name_key, unused_name

HEADER_SEARCH_ROWS = 30


class Record(NamedTuple):
    values: Sequence[Any]
    error: str | None = None


def table_rows(records: Iterable[Record], columns: Columns, layout: Layout) -> Iterator[Row]:
    stream = iter(records)
    head = list(islice(stream, HEADER_SEARCH_ROWS))
    at = header_index([record.values for record in head], columns)
    if at is None:
        widest = max((filled(record.values) for record in head), key=len, default=[])
        wanted = " and ".join(map(repr, columns.missing({})))
        seen = f"The columns seem to be: {', '.join(widest)[:200]}" if widest else "The table is empty"
        fix = "Name the text's column with --column" if "text" in columns.required else "Rename them"
        raise InputError(f"No header row has {wanted}. {seen}. {fix}, or add a header row.")
    header = [cell_text(value) for value in head[at].values]
    names = _distinct(header, columns)
    layout = replace(layout, header=header, header_row=at + 1)
    for number, (values, error) in enumerate(chain(head[at + 1 :], stream), start=at + 2):
        if not filled(values):
            continue
        cells = {name: cell_text(value) for name, value in zip_longest(names, values[: len(names)])}
        if not error and layout.delimiter and filled(values[len(names) :]):
            error = "There are more cells than the header has. Put the text in quotes."
        # Spreadsheets save empty columns at the edge of a table.
        cells = {
            name: cell for (name, cell), title in zip(cells.items(), header, strict=True) if title or cell
        }
        row = Row(number, {}, cells, error) if error else make_row(number, cells, columns)
        yield replace(row, values=values, layout=layout)


def header_index(head: Sequence[Sequence[Any]], columns: Columns) -> int | None:
    """A title can be the very word that names the column, and then has a wider header below it."""
    found = [at for at, values in enumerate(head) if not columns.missing(columns.match(filled(values)))]
    if len(found) > 1 and len(filled(head[found[0]])) == 1 < len(filled(head[found[1]])):
        return found[1]
    return next(iter(found), None)


def filled(values: Iterable[Any]) -> list[str]:
    return [text for value in values if (text := cell_text(value)).strip()]


def cell_text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else str(value)


def _distinct(header: Sequence[str], columns: Columns) -> list[str]:
    keys = [name_key(name) for name in header]
    for field, name in columns.match(header).items():
        if field in columns.required and keys.count(name_key(name)) > 1:
            raise InputError(f"Two columns are called {name.strip()!r}. Rename the one that is not the text.")
    names: list[str] = []
    taken: set[str] = set()
    for number, name in enumerate(header, start=1):
        names.append(unused_name(name if name.strip() else f"column_{number}", taken))
        taken.add(name_key(names[-1]))
    return names

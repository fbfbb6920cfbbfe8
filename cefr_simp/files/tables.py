"""Rows of a table as spreadsheets save it: any common delimiter, blank rows, a title above the header."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from cefr_simp.errors import InputError
from cefr_simp.files.rows import Columns, Row, make_row

_DELIMITERS = ",;\t"
_HEADER_SEARCH_ROWS = 30


def delimited_rows(lines: Iterator[str], columns: Columns) -> Iterator[Row]:
    head = list(islice(lines, _HEADER_SEARCH_ROWS))
    reader = csv.reader(chain(head, lines), delimiter=_delimiter(head, columns), strict=True)
    try:
        yield from table_rows(reader, columns)
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} is not valid CSV ({error}). Check its quotes.") from error


def table_rows(records: Iterable[Sequence[str]], columns: Columns) -> Iterator[Row]:
    numbered = enumerate(records, start=1)
    header = _header(islice(numbered, _HEADER_SEARCH_ROWS), columns)
    for number, record in numbered:
        if not any(cell.strip() for cell in record):
            continue
        cells = dict(zip(header, chain(record, [""] * len(header)), strict=False))
        if any(cell.strip() for cell in record[len(header) :]):
            yield Row(number, {}, cells, "There are more cells than the header has. Put the text in quotes.")
        else:
            yield make_row(number, cells, columns)


def _delimiter(head: list[str], columns: Columns) -> str:
    def header_fit(delimiter: str) -> tuple[bool, int]:
        records = (next(csv.reader([line], delimiter=delimiter), []) for line in head)
        return max(((_is_header(record, columns), len(record)) for record in records), default=(False, 0))

    return max(_DELIMITERS, key=header_fit)


def _is_header(record: Sequence[str], columns: Columns) -> bool:
    return not columns.missing(columns.match(record))


def _header(numbered: Iterable[tuple[int, Sequence[str]]], columns: Columns) -> Sequence[str]:
    widest: list[str] = []
    for _, record in numbered:
        if _is_header(record, columns):
            return record
        widest = max(widest, [cell for cell in record if cell.strip()], key=len)
    wanted = " and ".join(map(repr, columns.missing({})))
    raise InputError(f"No header row has {wanted}. The columns seem to be: {', '.join(widest)[:200]}.")

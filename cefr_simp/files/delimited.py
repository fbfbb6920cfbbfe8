"""CSV and TSV, with any common delimiter."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from cefr_simp.files.rows import Columns, Layout, Row
from cefr_simp.files.tables import HEADER_SEARCH_ROWS, Record, header_index, table_rows

# The first wins a tie, as with one column. Commas and semicolons are then part of the text.
_DELIMITERS = "\t;,"


def delimited_rows(lines: Iterator[str], columns: Columns) -> Iterator[Row]:
    head = list(islice(lines, HEADER_SEARCH_ROWS))

    def header_fit(delimiter: str) -> tuple[bool, int]:
        records = [record.values for record in _records(iter(head), delimiter)]
        at = header_index(records, columns)
        return (False, max(map(len, records), default=0)) if at is None else (True, len(records[at]))

    delimiter = max(_DELIMITERS, key=header_fit)
    return table_rows(_records(chain(head, lines), delimiter), columns, Layout(delimiter=delimiter))


def _records(lines: Iterator[str], delimiter: str) -> Iterator[Record]:
    """A stray quote swallows the lines after it, so those are read again."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, "")):
            taken.append(line)
            yield line

    while True:
        try:
            for values in csv.reader(feed(), delimiter=delimiter, strict=True):
                yield Record(values)
                taken.clear()
            return
        except csv.Error:
            first, *rest = taken
            again.extendleft(reversed(rest))
            taken.clear()
            yield _unquoted(first, delimiter)


def _unquoted(line: str, delimiter: str) -> Record:
    values = line.rstrip("\r\n").split(delimiter)
    if len(line) > csv.field_size_limit():
        return Record(values, f"A cell has more than {csv.field_size_limit():,} characters. Split it up.")
    # Many programs write tab-separated text with no quoting at all.
    if delimiter == "\t" and line.count('"') % 2 == 0:
        return Record(values)
    return Record(values, "A quote is not closed. Put the cell in quotes, and double each quote inside it.")

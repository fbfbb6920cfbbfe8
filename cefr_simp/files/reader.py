"""Opens a file and picks its reader by the name's ending."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import batched
from pathlib import Path
from typing import TextIO

from cefr_simp.errors import InputError
from cefr_simp.files.delimited import delimited_rows
from cefr_simp.files.kinds import JSONL, check_kind, suffix_of
from cefr_simp.files.paragraphs import paragraphs
from cefr_simp.files.rows import DEFAULT_ENCODING, Columns, Row, make_row

_LIST_OF_OBJECTS = re.compile(r"\s*\[\s*(?:\{|$)")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD]")


def read_rows(path: Path, columns: Columns, encoding: str = DEFAULT_ENCODING) -> Iterator[Row]:
    """JSONL, CSV, TSV and xlsx by their columns. Any other file is plain text, with a row a paragraph."""
    check_has_rows(path, encoding)
    if suffix_of(path) == ".xlsx":
        from cefr_simp.files.workbooks import workbook_rows

        yield from workbook_rows(path, columns)
    else:
        with open_text(path, encoding) as lines:
            yield from _READERS.get(suffix_of(path), _paragraph_rows)(lines, columns)


def check_has_rows(path: Path, encoding: str) -> None:
    check_kind(path, encoding)
    if suffix_of(path) in (".docx", ".pdf"):
        raise InputError(f"{path} is a document, which has no rows. Give JSONL, CSV or xlsx.")


def chunks[Item](items: Iterable[Item], size: int = 256) -> Iterator[list[Item]]:
    return map(list, batched(items, size, strict=False))


@contextmanager
def open_text(path: Path, encoding: str = DEFAULT_ENCODING) -> Iterator[TextIO]:
    """The open file. An error in reading it names the file."""
    try:
        stream = path.open(encoding=encoding, newline="")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except LookupError as error:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, cp1252 or utf-16.") from error
    try:
        with stream:
            yield stream
    except UnicodeError as error:
        raise InputError(
            f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its encoding, "
            "such as --encoding cp1252 or --encoding utf-16."
        ) from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _jsonl_rows(lines: Iterator[str], columns: Columns) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        if number == 1 and _LIST_OF_OBJECTS.match(line):
            raise InputError("This is one JSON list, not JSON Lines. Put each object on a line of its own.")
        try:
            cells = json.loads(line)
            # Half of a surrogate pair is valid JSON, but could never be written out again.
            if _ESCAPED_SURROGATE.search(line):
                json.dumps(cells, ensure_ascii=False).encode()
        except (ValueError, RecursionError) as error:
            yield Row(number, error=f"This is not valid JSON ({getattr(error, 'msg', 'broken character')}).")
            continue
        if isinstance(cells, dict):
            yield make_row(number, cells, columns)
        else:
            yield Row(number, error="Each line must hold one JSON object.")


def _paragraph_rows(lines: Iterator[str], columns: Columns) -> Iterator[Row]:
    if len(columns.required) > 1:
        raise InputError(f"Plain text has no columns. Give JSONL or CSV with {', '.join(columns.required)}.")
    (name,) = columns.required
    for paragraph in paragraphs(lines):
        text = " ".join(line.strip() for _, line in paragraph)
        yield Row(paragraph[0][0], {name: text}, {name: text})


_READERS = {**dict.fromkeys(JSONL, _jsonl_rows), ".csv": delimited_rows, ".tsv": delimited_rows}

"""Writes a new .xlsx, in which a text never becomes a formula."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from cefr_simp.errors import InputError
from cefr_simp.files.rows import name_key
from cefr_simp.files.workbooks import Sheet
from cefr_simp.files.writing import UNWRITABLE

_MOST_CHARACTERS = 32_767
_MOST_ROWS = 1_048_576
_WIDE = ("text", "source", "output", "problems", "hints", "example", "explanation")
_WRAPPED = Alignment(wrap_text=True, vertical="top")


@contextmanager
def new_workbook(path: Path, header: Sequence[str]) -> Iterator[Callable[[Sequence[Any]], None]]:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for column, name in enumerate(header, start=1):
        sheet.column_dimensions[get_column_letter(column)].width = column_width(name)
    titles = [_cell(sheet, name) for name in header]
    for title in titles:
        title.font = Font(bold=True)
    sheet.append(titles)
    room = iter(range(_MOST_ROWS - 1))

    def append(values: Sequence[Any]) -> None:
        if next(room, None) is None:
            raise InputError(f"Excel takes at most {_MOST_ROWS:,} rows. Write a .csv instead.")
        sheet.append([_cell(sheet, value) for value in values])

    try:
        yield append
    finally:
        # Saving is also what closes the sheet's temporary file.
        workbook.save(path)


def column_width(title: str) -> int:
    return 55 if name_key(title).removeprefix("cefr_") in _WIDE else 15


def storable(text: str) -> str:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(
            f"Excel takes at most {_MOST_CHARACTERS:,} characters in a cell. Write a .csv instead."
        )
    return UNWRITABLE.sub(" ", text)


def _cell(sheet: Sheet, value: Any) -> Any:
    cell = WriteOnlyCell(sheet)
    if isinstance(value, str) and value:
        cell.value, cell.data_type = storable(value), "s"
    elif value != "":
        cell.value = value
    cell.alignment = _WRAPPED
    return cell

"""Writes .xlsx, in which a text never becomes a formula."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from cefr_simp.errors import InputError
from cefr_simp.files.kinds import reading
from cefr_simp.files.rows import Layout, name_key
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
    _set_widths(sheet, header, 1)
    titles = [_filled(WriteOnlyCell(sheet), name) for name in header]
    for title in titles:
        title.font = Font(bold=True)
    sheet.append(titles)
    room = iter(range(_MOST_ROWS - 1))

    def append(values: Sequence[Any]) -> None:
        if next(room, None) is None:
            raise InputError(f"Excel takes at most {_MOST_ROWS:,} rows. Write a .csv instead.")
        sheet.append([_filled(WriteOnlyCell(sheet), value) for value in values])

    try:
        yield append
    finally:
        # Saving is also what closes the sheet's temporary file.
        workbook.save(path)


@contextmanager
def extended_workbook(
    path: Path, layout: Layout, titles: Sequence[str]
) -> Iterator[Callable[[int, Sequence[Any]], None]]:
    """The user's workbook with its sheets, formulas and formats. Yields what fills in a row's new cells."""
    assert layout.workbook is not None and layout.sheet is not None
    with reading(layout.workbook):
        workbook = load_workbook(layout.workbook, rich_text=True)
    sheet = workbook[layout.sheet]
    # Only the cells that exist: walking the sheet's whole rectangle would create the others.
    used = [cell.column for cell in sheet._cells.values() if cell.value is not None]
    first = 1 + max([*used, *(merged.max_col for merged in sheet.merged_cells.ranges)])
    model = sheet.cell(layout.header_row, max(at for at, name in enumerate(layout.header, start=1) if name))
    _set_widths(sheet, titles, first)

    def put(row: int, values: Sequence[Any]) -> None:
        for column, value in enumerate(values, start=first):
            _filled(sheet.cell(row, column), value)

    put(layout.header_row, titles)
    for column in range(first, first + len(titles)):
        title = sheet.cell(layout.header_row, column)
        title.font, title.fill = copy(model.font), copy(model.fill)
    yield put
    workbook.save(path)


def _set_widths(sheet: Sheet, titles: Sequence[str], first: int) -> None:
    for column, title in enumerate(titles, start=first):
        width = 55 if name_key(title).removeprefix("cefr_") in _WIDE else 15
        sheet.column_dimensions[get_column_letter(column)].width = width


def _filled(cell: Any, value: Any) -> Any:
    if isinstance(value, str) and len(value) > _MOST_CHARACTERS:
        raise InputError(
            f"Excel takes at most {_MOST_CHARACTERS:,} characters in a cell. Write a .csv instead."
        )
    if isinstance(value, str) and value:
        cell.value, cell.data_type = UNWRITABLE.sub(" ", value), "s"
    elif value != "":
        cell.value = value
    cell.alignment = _WRAPPED
    return cell

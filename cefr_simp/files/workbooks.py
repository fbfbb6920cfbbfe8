"""Excel's .xlsx."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook

from cefr_simp.errors import InputError
from cefr_simp.files.kinds import check_archive, reading
from cefr_simp.files.rows import Columns, Layout, Row, name_key
from cefr_simp.files.tables import HEADER_SEARCH_ROWS, Record, header_index, table_rows

Sheet = Any

# It warns of each of Excel's extensions that it does not know, and would do so on the user's terminal.
warnings.filterwarnings("ignore", module="openpyxl")


def workbook_rows(path: Path, columns: Columns) -> Iterator[Row]:
    """A formula counts as the value that Excel last gave it."""
    check_archive(path, "xl/")
    with reading(path), closing(load_workbook(path, read_only=True, data_only=True)) as workbook:
        try:
            sheet = _sheet(workbook, columns)
            records = map(Record, sheet.iter_rows(values_only=True))
            yield from table_rows(records, columns, Layout(workbook=path, sheet=sheet.title))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error


def _sheet(workbook: Workbook, columns: Columns) -> Sheet:
    sheets: list[Sheet] = workbook.worksheets
    for sheet in sheets:
        # Some programs state a wrong size, which would cut the table short.
        sheet.reset_dimensions()
    if columns.sheet is not None:
        named = [sheet for sheet in sheets if name_key(sheet.title) == name_key(columns.sheet)]
        if not named:
            raise InputError(f"There is no sheet {columns.sheet!r}, only: {_titles(sheets)}.")
        return named[0]
    fitting = [
        sheet
        for sheet in sheets
        if sheet.sheet_state == "visible"
        and header_index(list(islice(sheet.iter_rows(values_only=True), HEADER_SEARCH_ROWS)), columns)
        is not None
    ]
    if len(fitting) > 1:
        raise InputError(f"Several sheets have the column: {_titles(fitting)}. Choose one with --sheet.")
    return (fitting or sheets)[0]


def _titles(sheets: list[Sheet]) -> str:
    return ", ".join(sheet.title for sheet in sheets)

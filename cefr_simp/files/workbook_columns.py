"""Adds columns to the user's own .xlsx.

It edits the sheet's XML, since openpyxl would drop shapes, form controls and the values of formulas.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from cefr_simp.errors import InputError
from cefr_simp.files.kinds import reading
from cefr_simp.files.office import PRESERVE_SPACE, Element, Package, attribute
from cefr_simp.files.rows import Layout
from cefr_simp.files.workbook_writing import column_width, storable

_MOST_COLUMNS = 16_384


@contextmanager
def extended_workbook(
    path: Path, layout: Layout, titles: Sequence[str]
) -> Iterator[Callable[[int, Sequence[Any]], None]]:
    """Yields what fills in a row's new cells."""
    assert layout.workbook is not None
    with reading(layout.workbook):
        package = Package(layout.workbook)
        sheets = package.parse(package.main).iterfind("{*}sheets/{*}sheet")
        link = next(attribute(each, "id") for each in sheets if each.get("name") == layout.sheet)
        names = package.linked(package.main, "worksheet", link), package.linked(package.main, "styles")
        roots = {name: package.parse(name) for name in names if name}
        sheet, styles = _Sheet(roots[names[0] or ""], titles), roots.get(names[1] or "")
        last_title = max(at for at, name in enumerate(layout.header, start=1) if name)
        title_style = _wrapped_style(styles, sheet.style_at(layout.header_row, last_title))
        style = _wrapped_style(styles, 0)
    sheet.put(layout.header_row, titles, title_style)
    yield lambda row, values: sheet.put(row, values, style)
    path.write_bytes(package.with_parts(roots))


class _Sheet:
    """With new columns to the right of all that it holds."""

    def __init__(self, root: Element, titles: Sequence[str]) -> None:
        self._root = root
        self._rows: dict[int, Element] = {}
        number = 0
        for row in root.iterfind("{*}sheetData/{*}row"):
            number = int(float(row.get("r", number + 1)))
            self._rows[number] = row
        used = [at for row in self._rows.values() for at, cell in _cells(row).items() if len(cell)]
        merged = (range_boundaries(each.get("ref"))[2] for each in root.iterfind("{*}mergeCells/*"))
        first = 1 + max([*used, *merged])
        self._new = range(first, first + len(titles))
        if self._new[-1] > _MOST_COLUMNS:
            raise InputError("The sheet has no free columns for the results. Write a .csv instead.")
        self._set_widths(titles)
        # Some readers stop at the size that a sheet states.
        if (size := root.find("{*}dimension")) is not None:
            size.set("ref", f"A1:{get_column_letter(self._new[-1])}{max(self._rows)}")

    def style_at(self, row: int, column: int) -> int:
        return int(_cells(self._rows[row])[column].get("s") or 0)

    def put(self, number: int, values: Sequence[Any], style: int) -> None:
        """The new cells replace any empty ones that only held a format."""
        row = self._rows[number]
        cells = _cells(row)
        cells |= {at: _cell(row, value, style) for at, value in zip(self._new, values, strict=True)}
        for at, cell in cells.items():
            cell.set("r", f"{get_column_letter(at)}{number}")
        row[:] = [*(cells[at] for at in sorted(cells)), *row.iterfind("{*}extLst")]
        row.attrib.pop("spans", None)

    def _set_widths(self, titles: Sequence[str]) -> None:
        """Ranges of columns must not overlap, so the new columns are cut out of the others."""
        if (columns := self._root.find("{*}cols")) is None:
            self._root.find("{*}sheetData").addprevious(columns := _child(self._root, "cols"))
        for old in list(columns):
            low, high = int(old.get("min")), int(old.get("max", old.get("min")))
            columns.remove(old)
            for start, end in ((low, min(high, self._new.start - 1)), (max(low, self._new.stop), high)):
                if start <= end:
                    _child(columns, "col", **{**old.attrib, "min": start, "max": end})
        for at, title in zip(self._new, titles, strict=True):
            _child(columns, "col", min=at, max=at, width=column_width(title), customWidth=1)
        columns[:] = sorted(columns, key=lambda each: int(each.get("min")))


def _cells(row: Element) -> dict[int, Element]:
    """By column. A cell without an address follows the one before it."""
    found, column = {}, 0
    for cell in row.iterfind("{*}c"):
        column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
        found[column] = cell
    return found


def _cell(row: Element, value: Any, style: int) -> Element:
    cell = _child(row, "c", s=style)
    if isinstance(value, str) and value:
        cell.set("t", "inlineStr")
        _child(_child(cell, "is"), "t", **PRESERVE_SPACE).text = storable(value)
    elif isinstance(value, bool):
        cell.set("t", "b")
        _child(cell, "v").text = str(int(value))
    elif isinstance(value, int | float):
        _child(cell, "v").text = str(value)
    return cell


def _wrapped_style(styles: Element | None, model: int) -> int:
    """The number of a new style that is like `model`, but wraps its text."""
    formats = styles.find("{*}cellXfs") if styles is not None else None
    if formats is None or model >= len(formats):
        return 0
    formats.append(style := deepcopy(formats[model]))
    style[:] = [_child(style, "alignment", wrapText=1, vertical="top")]
    style.attrib.update({"applyAlignment": "1", "numFmtId": "0"})
    formats.set("count", str(len(formats)))
    return len(formats) - 1


def _child(parent: Element, name: str, /, **attributes: object) -> Element:
    tag = etree.QName(etree.QName(parent).namespace, name)
    return etree.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})

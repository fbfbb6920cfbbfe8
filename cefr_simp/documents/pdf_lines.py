"""The lines of a PDF's pages, in reading order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pdfminer.layout import LTChar, LTContainer, LTImage, LTItem, LTPage, LTTextBox, LTTextLine

from cefr_simp.documents.pdf_pages import page_layouts
from cefr_simp.errors import InputError
from cefr_simp.files.kinds import reading

_BULLET_GLYPH = re.compile(r"^\s*(?:\(cid:\d+\)|[\x7f\ue000-\uf8ff])(?=\s|$)")
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKER = re.compile(r"[•▪◦●–-]|\(?\w{1,2}[.)]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MARGIN = 0.09
_MOST_WORDS_IN_A_CELL = 4
_WORDS_IN_A_STAMP = 10


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    size: float
    is_bold: bool
    in_margin: bool
    is_row: bool = False
    """The cells of a table's row."""


class Page(NamedTuple):
    lines: list[Line]
    is_scanned: bool


def read_pages(path: Path) -> list[Page]:
    with reading(path):
        pages = [_page(page) for page in page_layouts(path)]
    text = "".join(line.text for page in pages for line in page.lines)
    if text.count("\ufffd") > len(text) / 10:
        raise InputError(f"{path} does not say which letters its fonts draw. Run it through OCR.")
    return pages


def _page(page: LTPage) -> Page:
    items = list(_items(page))
    boxes = [
        [line for each in box if (line := _line(each, page)).text]
        for box in items
        if isinstance(box, LTTextBox)
    ]
    lines = list(_with_rows([box for box in boxes if box]))
    is_picture = any(isinstance(item, LTImage) and item.height > page.height / 2 for item in items)
    return Page(lines, is_picture and sum(len(line.text.split()) for line in lines) < _WORDS_IN_A_STAMP)


def _items(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer) and not isinstance(item, LTTextBox):
        for child in item:
            yield from _items(child)
    else:
        yield item


def _line(line: LTTextLine, page: LTPage) -> Line:
    letters = [each for each in line if isinstance(each, LTChar) and each.get_text().strip()]
    sizes = Counter(round(letter.size, 1) for letter in letters)
    size = max(sizes, key=sizes.__getitem__, default=0)
    floor = min((letter.y0 for letter in letters), default=0)
    # A footnote's number would otherwise join the word or the figure before it.
    raised = {each for each in letters if each.size < 0.85 * size and each.y0 > floor + size / 5}
    text = "".join(each.get_text().translate(_RAISED if each in raised else {}) for each in line)
    text = _UNMAPPED.sub("\ufffd", _BULLET_GLYPH.sub("•", text)).translate(_LIGATURES)
    return Line(
        text=" ".join(text.split()),
        left=line.x0,
        right=line.x1,
        bottom=line.y0,
        size=size,
        is_bold=all("bold" in str(letter.fontname).lower() for letter in letters),
        in_margin=not _MARGIN < (line.y0 + line.y1) / 2 / page.height < 1 - _MARGIN,
    )


def _with_rows(boxes: list[list[Line]]) -> Iterator[Line]:
    """Reading order goes down each column, which would part a table's cells, or a bullet and its text."""
    levels: dict[int, list[Line]] = defaultdict(list)
    box_of = {line: box for box in boxes for line in box}
    for line in box_of:
        level = round(line.bottom)
        levels[next((near for near in range(level - 2, level + 3) if near in levels), level)].append(line)
    joined: dict[Line, Line | None] = {}
    for lines in levels.values():
        first, *rest = sorted(lines, key=lambda line: line.left)
        if rest and _MARKER.fullmatch(first.text) and (len(rest) == 1 or not _is_short(rest[0])):
            joined |= {first: None, rest[0]: rest[0]._replace(text=f"{first.text} {rest[0].text}")}
        elif rest and _is_row([first, *rest], box_of):
            text = " | ".join(line.text for line in (first, *rest))
            joined |= {**dict.fromkeys(rest), first: first._replace(text=text, is_row=True)}
    return (kept for box in boxes for line in box if (kept := joined.get(line, line)))


def _is_short(line: Line) -> bool:
    return len(line.text.split()) <= _MOST_WORDS_IN_A_CELL


def _is_row(lines: list[Line], box_of: dict[Line, list[Line]]) -> bool:
    """Or else lines of prose, from columns side by side."""
    if sum(not _is_short(line) for line in lines) > 1:
        return False
    boxes = [box_of[line] for line in lines]
    are_cells = [len(box) == 1 or all(map(_is_short, box)) or boxes.count(box) > 1 for box in boxes]
    ends_in_a_figure = all(are_cells[1:]) and lines[-1].text[0].isdigit() and _is_short(lines[-1])
    return all(are_cells) or ends_in_a_figure

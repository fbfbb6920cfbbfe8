"""Joins a PDF's lines into paragraphs, headings and list items."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import Literal, NamedTuple

from cefr_simp.documents.pdf_lines import Line
from cefr_simp.files.paragraphs import LIST_ITEM, is_finished, runs_on

_BULLET = re.compile(r"[•▪◦●*-]\s+")
_PAGE_NUMBER = re.compile(r"\W*(?:sida?|page)?\W*\d{1,3}(?:\s*(?:\(|/|av|of)\s*\d+)?\W*", re.I)
# "e-post", "EU-land" and "barn- och ungdom" keep their hyphen.
_HYPHENATED = re.compile(r"[a-zåäöé]{2}-$")
_CONJUNCTION = re.compile(r"(?:och|eller|samt|and|or)\b")
_FULL_LINE = 0.8
_DEEPEST_HEADING = 3


class Block(NamedTuple):
    kind: Literal["text", "item", "heading", "row"]
    text: str
    depth: int = 1


def blocks_of(pages: list[list[Line]]) -> list[Block]:
    lines = list(_without_running_heads(pages))
    if not lines:
        return []
    body_size = median_low(line.size for line in lines for _ in line.text.split())
    steps = [
        a.bottom - b.bottom
        for a, b in pairwise(lines)
        if a.size == b.size == body_size and a.bottom > b.bottom
    ]
    pitch = sorted(steps)[len(steps) // 4] / (body_size or 1) if steps else 1.2
    widths = sorted(line.right - line.left for line in lines)
    groups = [[lines[0]]]
    for before, line in pairwise(lines):
        if _continues(before, line, pitch, widths[len(widths) * 4 // 5]):
            groups[-1].append(line)
        else:
            groups.append([line])
    larger = sorted({line.size for line in lines if line.size > 1.1 * body_size}, reverse=True)
    return [_block(group, larger) for group in groups]


def _without_running_heads(pages: list[list[Line]]) -> Iterator[Line]:
    """Page numbers go. What the margins repeat stands once, at the end, where it cuts no sentence in two."""

    def pattern(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    counts = Counter(key for page in pages for key in {pattern(line) for line in page if line.in_margin})
    repeated: dict[str, Line] = {}
    for line in (line for page in pages for line in page):
        if line.in_margin and _PAGE_NUMBER.fullmatch(line.text):
            continue
        if line.in_margin and counts[pattern(line)] >= max(2, len(pages) / 3):
            repeated.setdefault(line.text, line._replace(is_row=True))
        else:
            yield line
    yield from repeated.values()


def _continues(before: Line, line: Line, pitch: float, full_width: float) -> bool:
    is_unlike = abs(before.size - line.size) > 0.5 or before.is_row or line.is_row
    if is_unlike or LIST_ITEM.match(line.text) or _BULLET.match(line.text):
        return False
    if runs_on(before.text, line.text):
        return True
    step = before.bottom - line.bottom
    # A line ends early only where its paragraph does, or the next word would not have fitted.
    next_word = (line.right - line.left) * len(line.text.split()[0]) / len(line.text)
    is_full = before.right - before.left + next_word >= _FULL_LINE * full_width
    if not is_full or before.is_bold != line.is_bold:
        return False
    if step <= 0:
        return not is_finished(before.text)
    is_indented = line.left > before.left + line.size / 2 and not LIST_ITEM.match(before.text)
    return step <= 1.2 * min(pitch, 2.1) * line.size and not (is_indented and is_finished(before.text))


def _block(lines: list[Line], heading_sizes: list[float]) -> Block:
    text = "".join(_joinable(line.text, after.text) for line, after in pairwise(lines)) + lines[-1].text
    first = lines[0]
    if first.is_row:
        return Block("row", text)
    if bullet := _BULLET.match(text):
        return Block("item", text[bullet.end() :])
    if len(lines) <= 2 and not text.endswith(".") and (first.size in heading_sizes or first.is_bold):
        depth = 1 + sum(size > first.size for size in heading_sizes)
        return Block("heading", text, min(depth, _DEEPEST_HEADING))
    return Block("text", text)


def _joinable(line: str, after: str) -> str:
    if line.endswith("\u00ad"):
        return line[:-1]
    if not line.endswith("-") or line.endswith(" -") or _CONJUNCTION.match(after):
        return f"{line} "
    is_address = any(sign in line.split()[-1] for sign in "/@.")
    return line[:-1] if _HYPHENATED.search(line) and after[0].islower() and not is_address else line

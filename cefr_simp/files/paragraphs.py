"""Paragraphs of plain text: one a line, unless the lines are hard-wrapped."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, islice, pairwise

_FINISHED = re.compile(r"[.!?…:][\"”’»')\]⁰¹²³⁴-⁹]*\s*$")
LIST_ITEM = re.compile(r"\s*(?:[-*•–]|\d{1,2}[.)]|[a-z]\))\s")
LINE_END = re.compile(r"\r\n|\r|\n")
_ADDRESS_LINE = re.compile(r"(?:www\.|https?://|[\w.+-]+@)\S*[^\s.]")
_WRAP_WIDTHS = range(30, 121)
_BLOCK_LINES = 500

NumberedLine = tuple[int, str]


def paragraphs(lines: Iterable[str]) -> Iterator[list[NumberedLine]]:
    """The lines of each paragraph, with their numbers from 1. Blank lines belong to none."""
    for blank, group in groupby(enumerate(lines, start=1), key=lambda line: not line[1].strip()):
        while not blank and (block := list(islice(group, _BLOCK_LINES))):
            yield from _split_block(block)


def paragraph_bounds(text: str) -> list[tuple[int, int]]:
    """Where each paragraph's lines start and end in `text`."""
    lines = text.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, lines))]
    return [(starts[paragraph[0][0] - 1], starts[paragraph[-1][0]]) for paragraph in paragraphs(lines)]


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_END.finditer(text))]


def split_lines(text: str) -> list[str]:
    """As an editor counts them, unlike `str.splitlines`, which also splits at form feeds and the like."""
    return LINE_END.split(text)


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text.rstrip()[-10:]))


def runs_on(line: str, after: str) -> bool:
    """Whether a sentence clearly continues from one line to the next."""
    opening = after.lstrip()[:60]
    is_item = LIST_ITEM.match(opening) or _ADDRESS_LINE.fullmatch(after.strip())
    return bool(line.strip()) and not is_finished(line) and opening[:1].islower() and not is_item


def _split_block(block: list[NumberedLine]) -> Iterator[list[NumberedLine]]:
    lines = [line.rstrip() for _, line in block]
    # An address cannot be wrapped, so its line may be longer than the rest.
    width = max((len(line) for line in lines if "://" not in line), default=0) or max(map(len, lines))
    breaks = list(pairwise(lines))
    # A wrapping editor breaks only where the next word would not have fitted.
    forced = [
        width in _WRAP_WIDTHS and len(line) + len(after.split()[0]) >= 0.8 * width for line, after in breaks
    ]
    unfinished = [not is_finished(line) for line, _ in breaks]
    wrapped = 2 * sum(map(min, forced, unfinished, strict=True)) >= max(sum(forced), 1)

    paragraph = [block[0]]
    for line, is_forced, (before, after) in zip(block[1:], forced, breaks, strict=True):
        if LIST_ITEM.match(after) or not ((wrapped and is_forced) or runs_on(before, after)):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph

"""A paragraph of prose, and the stretches of it that carry markup."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from cefr_simp.documents.pieces import ADDRESS, Piece, Role
from cefr_simp.files.paragraphs import is_finished, runs_on
from cefr_simp.records import Span

_LEAD = re.compile(r"\s*(?:(?:[-*•▪◦]|\[[ xX]\]|\(?\d{1,2}(?:\.\d{1,2})*[.)]|\(?[a-z]\)|\d+ ?[a-z]? ?§)\s+)*")
_WORD = re.compile(r"[^\W\d_]+")
_LAST_WORD = re.compile(r"\w+$")
_TAKES_A_FOOTNOTE = re.compile(r"(?:[^\W\d_]{4}|[.,;:!?”\"])\s?$")
_SENTENCE_BREAK = re.compile(r"[^\W\d_]{3}[.!?][\"”]?\s+[^\sa-zåäö\d]")
_FEWEST_WORDS = 3
_FEWEST_WORDS_UNFINISHED = 12
_LONGEST_KEPT_EMPHASIS = 6
_SHORTEST_TERM = 4


class Stretch(NamedTuple):
    """Pieces `first` up to `last` look alike and unlike the paragraph. They cover `start` up to `end`."""

    first: int
    last: int
    start: int
    end: int
    role: Role


class Paragraph:
    def __init__(self, number: int, pieces: Sequence[Piece], locked: str | None = None) -> None:
        self.number = number
        """Its first line in a text file, and else its place among the file's paragraphs, from 1."""
        self.pieces = pieces
        self.locked = locked
        """Why it cannot be changed at all."""
        self.whole = "".join(piece.text for piece in pieces)
        self.lead = lead[0] if (lead := _LEAD.match(self.whole)) else ""
        """Indentation, and a bullet or number that was typed by hand."""
        self.text = self.whole[len(self.lead) :].rstrip()

    @property
    def is_prose(self) -> bool:
        """Sentences, unlike a heading, a line of an address, or a list item that continues its lead-in."""
        words = _WORD.findall("".join(piece.text for piece in self.pieces if piece.role is Role.PROSE))
        if len(words) < _FEWEST_WORDS or not self.text:
            return False
        if _SENTENCE_BREAK.search(self.text):
            return True
        opening = self.text.split(maxsplit=1)[0].rstrip(",")
        first = next(piece for piece in self.pieces if piece.text.strip())
        if opening.isalpha() and opening.islower() and first.role is Role.PROSE:
            return False
        return is_finished(self.text) or len(words) >= _FEWEST_WORDS_UNFINISHED

    @cached_property
    def keep(self) -> tuple[Span, ...]:
        """The spans of `text` that a rewrite should hold unchanged, so that their markup finds them again."""
        bounds = [match.span() for match in ADDRESS.finditer(self.whole)]
        for stretch in self.stretches:
            words = self.whole[stretch.start : stretch.end]
            if stretch.role is Role.MARK:
                word = _LAST_WORD.search(self.whole, max(stretch.start - 60, 0), stretch.start)
                if word and self.whole[stretch.start :].lstrip()[:1] not in ".!?":
                    bounds.append(word.span())
            elif stretch.role is not Role.PROSE or _is_phrase(words):
                bounds.append((stretch.end - len(words.lstrip()), stretch.start + len(words.rstrip())))
        lead = len(self.lead)
        return tuple(
            Span.of(self.text, max(start - lead, 0), end - lead)
            for start, end in sorted(set(bounds))
            if end > max(start, lead)
        )

    @property
    def terms(self) -> tuple[str, ...]:
        """`keep` for a request. A term holds each word that starts with it, so short ones are left out."""
        return tuple(dict.fromkeys(span.text for span in self.keep if len(span.text) >= _SHORTEST_TERM))

    @cached_property
    def style(self) -> Hashable:
        """That of its ordinary text."""
        letters: Counter[Hashable] = Counter()
        for piece in self.pieces:
            if piece.role is Role.PROSE:
                letters[piece.style] += sum(map(len, _WORD.findall(piece.text)))
        return () if letters[()] or not letters else letters.most_common(1)[0][0]

    @cached_property
    def stretches(self) -> list[Stretch]:
        found: list[Stretch] = []
        offsets = [0, *accumulate(len(piece.text) for piece in self.pieces)]
        for index, piece in enumerate(self.pieces):
            is_ordinary = piece.role is Role.PROSE and piece.style in (self.style, None)
            if is_ordinary or not (piece.text or piece.role is Role.MARK):
                continue
            stretch = Stretch(index, index + 1, offsets[index], offsets[index + 1], piece.role)
            last = found[-1] if found and found[-1].end == stretch.start else None
            if (
                last
                and last.role is piece.role
                and (not piece.text or self.pieces[last.first].style == piece.style)
            ):
                found[-1] = last._replace(last=stretch.last, end=stretch.end)
            else:
                found.append(stretch)
        # Nobody sees that a space is bold.
        return [
            each for each in found if each.role is not Role.PROSE or self.whole[each.start : each.end].strip()
        ]


def prose_paragraphs(number: int, pieces: Iterable[Piece], locked: str | None = None) -> Iterator[Paragraph]:
    """Of one block of a document. A line break ends a paragraph, unless a sentence runs on over it."""
    lines: list[list[Piece]] = [[]]
    for piece in _without_raised(pieces):
        if piece.role is Role.BREAK:
            lines.append([])
        lines[-1].append(piece)
    joined, before = [lines[0]], _text(lines[0])
    for line_break, *line in lines[1:]:
        if runs_on(before, _text(line)):
            joined[-1] += [line_break._replace(role=Role.PROSE), *line]
        else:
            joined.append(line)
        before = _text(line)
    return (paragraph for line in joined if (paragraph := Paragraph(number, line, locked)).is_prose)


def _text(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _without_raised(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The 2 of m² is part of the text. After a longer word or a full stop, it points to a footnote."""
    before = ""
    for piece in pieces:
        if piece.role is Role.RAISED and piece.text and _TAKES_A_FOOTNOTE.search(before):
            piece = piece._replace(text="", role=Role.MARK)
        elif piece.role is Role.RAISED:
            piece = piece._replace(role=Role.VERBATIM)
        before = (before + piece.text)[-8:]
        yield piece


def _is_phrase(words: str) -> bool:
    count = len(words.split())
    return count <= (_FEWEST_WORDS if is_finished(words) else _LONGEST_KEPT_EMPHASIS)

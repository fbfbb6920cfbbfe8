"""Formats that are text. Changes are spliced into the file's own characters, and nothing is written anew."""

import codecs
import re
from collections.abc import Hashable, Iterator
from pathlib import Path

from cefr_simp.documents.document import Changes, Document, spliced
from cefr_simp.documents.paragraph import Paragraph
from cefr_simp.documents.pieces import Piece, Role, Splice
from cefr_simp.files.reader import open_text

_RUNS = re.compile(r"(?P<space>[ \t\r\n\f]+)|[^ \t\r\n\f]++(?: [^ \t\r\n\f]++)*+")


class TextDocument(Document):
    """Its pieces' places are their start and end in `source`."""

    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path)
        with open_text(path, encoding) as stream:
            self.source = stream.read()
        self._bytes = path.read_bytes()
        gains_a_mark = codecs.lookup(encoding).name == "utf-8-sig" and not self._bytes.startswith(
            codecs.BOM_UTF8
        )
        self._encoding = "utf-8" if gains_a_mark else encoding

    def _escape(self, text: str) -> str:
        return text

    def _rewritten(self, paragraph: Paragraph, splices: list[Splice]) -> str:
        """The source that takes the place of the paragraph's."""
        start, end = bounds_of(paragraph)
        return spliced(
            self.source[start:end],
            (
                (
                    _offset(each.piece, each.start) - start,
                    _offset(each.piece, each.end) - start,
                    self._escape(each.text),
                )
                for each in splices
            ),
        )

    def _render(self, changes: Changes, suffix: str) -> bytes:
        if not changes:
            return self._bytes
        replacements = (
            (*bounds_of(paragraph), self._rewritten(paragraph, splices)) for paragraph, splices in changes
        )
        return spliced(self.source, replacements).encode(self._encoding, errors="xmlcharrefreplace")


def bounds_of(paragraph: Paragraph) -> tuple[int, int]:
    return paragraph.pieces[0].place[0], paragraph.pieces[-1].place[1]


def text_pieces(
    source: str, start: int, end: int, style: Hashable = (), role: Role = Role.PROSE
) -> Iterator[Piece]:
    """Any run of spaces and line ends reads as one space."""
    for match in _RUNS.finditer(source, start, end):
        yield Piece(" " if match["space"] else match[0], match.span(), style, role)


def _offset(piece: Piece, at: int) -> int:
    """An entity or a run of spaces is longer in the source than in the text, and is never cut."""
    start, end = piece.place
    return end if piece.text and at == len(piece.text) else start + at

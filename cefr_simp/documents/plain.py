"""Plain text."""

import re
import textwrap
from pathlib import Path

from cefr_simp.documents.paragraph import Paragraph, prose_paragraphs
from cefr_simp.documents.pieces import Piece, Role, Splice, Unplaceable
from cefr_simp.documents.text_document import TextDocument, bounds_of, text_pieces
from cefr_simp.files.paragraphs import LINE_END, line_starts, paragraphs, split_lines

_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
_COLUMN_GAP = re.compile(r"\t| {4}")


class PlainDocument(TextDocument):
    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path, encoding)
        lines = [*split_lines(self.source), ""]
        starts = line_starts(self.source)
        self.paragraphs = []
        for block in paragraphs(lines):
            first, last = block[0][0], block[-1][0]
            is_heading = first == last and _UNDERLINE.fullmatch(lines[last])
            # A line that starts with > quotes a mail.
            if not is_heading and not lines[first - 1].startswith(">"):
                pieces = text_pieces(
                    self.source, starts[first - 1], starts[last - 1] + len(lines[last - 1].rstrip())
                )
                self.paragraphs += prose_paragraphs(first, map(self._with_columns, pieces))

    def _with_columns(self, piece: Piece) -> Piece:
        spaces = self.source[slice(*piece.place)]
        is_gap = _COLUMN_GAP.search(spaces) and not LINE_END.search(spaces)
        return piece._replace(role=Role.BREAK) if is_gap else piece

    def _fit(self, paragraph: Paragraph, text: str) -> list[Splice]:
        try:
            text.encode(self._encoding)
        except UnicodeEncodeError as error:
            raise Unplaceable(
                f"The rewrite holds {text[error.start]!r}, which {self._encoding} lacks."
            ) from None
        return super()._fit(paragraph, text)

    def _rewritten(self, paragraph: Paragraph, splices: list[Splice]) -> str:
        """Hard-wrapped lines are wrapped again, to their own width and indentation."""
        text = super()._rewritten(paragraph, splices)
        start, end = bounds_of(paragraph)
        line_end = LINE_END.search(self.source, start, end)
        if line_end is None:
            return text
        lines = LINE_END.split(self.source[start:end])
        words = " ".join(line.strip() for line in LINE_END.split(text))
        wrapped = textwrap.wrap(
            words,
            width=max(len(line.rstrip()) for line in lines),
            initial_indent=_indent(lines[0]),
            subsequent_indent=_indent(lines[1]),
            break_long_words=False,
            break_on_hyphens=False,
        )
        return line_end[0].join(wrapped)


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())

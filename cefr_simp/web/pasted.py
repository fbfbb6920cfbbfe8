"""Pasted text as a document. It has no markup, so any new text can take a paragraph's place."""

from cefr_simp.documents import Document, Paragraph
from cefr_simp.documents.document import Changes, spliced
from cefr_simp.documents.pieces import Piece, Splice
from cefr_simp.files.paragraphs import paragraph_bounds

_LONGEST_HEADING = 6


class PastedText(Document):
    suffixes = (".txt",)

    def __init__(self, text: str) -> None:
        self._text = text
        blocks = [self._block(number, *bounds) for number, bounds in enumerate(paragraph_bounds(text), 1)]
        blocks = [block for block in blocks if block.text]
        # People paste single sentences without their capital letter or full stop.
        prose = [each for each in blocks if each.is_prose or len(each.text.split()) > _LONGEST_HEADING]
        self.paragraphs = prose or blocks

    def _block(self, number: int, start: int, end: int) -> Paragraph:
        block = self._text[start:end]
        place = start + len(block) - len(block.lstrip()), start + len(block.rstrip())
        return Paragraph(
            number, [Piece(" ".join(line.strip() for line in block.strip().splitlines()), place)]
        )

    def _fit(self, paragraph: Paragraph, text: str) -> list[Splice]:
        whole = Splice(paragraph.pieces[0], 0, len(paragraph.whole), paragraph.lead + text)
        return [] if text == paragraph.text else [whole]

    def _render(self, changes: Changes, suffix: str) -> bytes:
        replacements = ((each.piece.place[0], each.piece.place[1], each.text) for _, (each,) in changes)
        return spliced(self._text, replacements).encode()

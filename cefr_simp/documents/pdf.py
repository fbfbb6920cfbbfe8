"""A PDF's text, written as a new .docx or Markdown file."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from cefr_simp.documents.document import Changes, Document, spliced
from cefr_simp.documents.markdown import as_markdown
from cefr_simp.documents.paragraph import prose_paragraphs
from cefr_simp.documents.pdf_blocks import Block, blocks_of
from cefr_simp.documents.pdf_lines import read_pages
from cefr_simp.documents.pieces import Piece, Role
from cefr_simp.errors import InputError

_RUNS = re.compile(r"(?P<raised>[⁰¹²³⁴-⁹]+)|[^⁰¹²³⁴-⁹]+")


class PdfDocument(Document):
    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path)
        pages = read_pages(path)
        self._blocks = blocks_of([page.lines for page in pages])
        scanned = [str(number) for number, page in enumerate(pages, start=1) if page.is_scanned]
        if not self._blocks or len(scanned) == len(pages):
            raise InputError(
                f"{path} has no text layer, so it is probably scanned. Run it through OCR first."
            )
        self.notices = ["Only the text of a PDF is read. Its pictures, links and layout are left out."]
        if scanned:
            self.notices.append(f"These pages have no text layer, and are left out: {', '.join(scanned)}.")
        self.paragraphs = [
            paragraph
            for index, block in enumerate(self._blocks)
            if block.kind in ("text", "item")
            for paragraph in prose_paragraphs(index + 1, _pieces(index, block.text))
        ]

    def _render(self, changes: Changes, suffix: str) -> bytes:
        blocks = list(self._blocks)
        for paragraph, splices in changes:
            index, _ = paragraph.pieces[0].place
            shifted = (
                (each.piece.place[1] + each.start, each.piece.place[1] + each.end, each.text)
                for each in splices
            )
            blocks[index] = blocks[index]._replace(text=spliced(blocks[index].text, shifted))
        return _docx(blocks) if suffix == ".docx" else _markdown(blocks).encode()


def _pieces(index: int, text: str) -> Iterator[Piece]:
    """Their place is their block, and their start in it."""
    for run in _RUNS.finditer(text):
        yield Piece(run[0], (index, run.start()), role=Role.RAISED if run["raised"] else Role.PROSE)
        if run["raised"]:
            yield Piece("", (index, run.end()))


def _markdown(blocks: list[Block]) -> str:
    marks = {"item": "- ", "heading": "#{} "}
    lines = (
        marks.get(block.kind, "").format("#" * (block.depth - 1)) + as_markdown(block.text)
        for block in blocks
    )
    return "\n\n".join(lines) + "\n"


def _docx(blocks: list[Block]) -> bytes:
    import docx
    from docx.shared import Mm

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.sections[0].page_width, document.sections[0].page_height = Mm(210), Mm(297)
    # Adding at the end searches the whole body each time.
    end = document.add_paragraph()
    for block in blocks:
        style = {"item": "List Bullet", "heading": f"Heading {block.depth}"}.get(block.kind)
        end.insert_paragraph_before(block.text, style)
    written = BytesIO()
    document.save(written)
    return written.getvalue()

"""A PDF's text, written as a new .docx or Markdown file."""

from io import BytesIO
from pathlib import Path

from cefr_simp.documents.document import Changes, Document, spliced
from cefr_simp.documents.markdown import as_markdown
from cefr_simp.documents.paragraph import prose_paragraphs
from cefr_simp.documents.pdf_blocks import Block, blocks_of
from cefr_simp.documents.pdf_lines import read_pages
from cefr_simp.documents.pieces import Piece
from cefr_simp.errors import InputError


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
            for paragraph in prose_paragraphs(index + 1, [Piece(block.text, index)])
        ]

    def _render(self, changes: Changes, suffix: str) -> bytes:
        blocks = list(self._blocks)
        for paragraph, splices in changes:
            (piece,) = paragraph.pieces
            text = spliced(piece.text, (splice[1:] for splice in splices))
            blocks[piece.place] = blocks[piece.place]._replace(text=text)
        return _docx(blocks) if suffix == ".docx" else _markdown(blocks).encode()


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

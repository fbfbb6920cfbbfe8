"""Documents whose prose is rewritten while all else stays as it is.

document = read_document(Path("brev.docx"))
texts = [rewrite(paragraph.text, keep=paragraph.terms) for paragraph in document.paragraphs]
not_placed = document.write(Path("enkelt.docx"), texts)
"""

from cefr_simp.documents.document import Document
from cefr_simp.documents.formats import SUFFIXES, read_document
from cefr_simp.documents.paragraph import Paragraph

__all__ = ["SUFFIXES", "Document", "Paragraph", "read_document"]

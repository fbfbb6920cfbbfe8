"""Documents whose prose is rewritten while all else stays as it is.

document = read_document(Path("brev.docx"))
texts = [rewrite(paragraph.text, keep=paragraph.terms) for paragraph in document.paragraphs]
not_placed = document.write(Path("enkelt.docx"), texts)
"""

from typing import TYPE_CHECKING

from cefr_simp.documents.document import Document
from cefr_simp.documents.formats import SUFFIXES, read_document
from cefr_simp.documents.paragraph import Paragraph

if TYPE_CHECKING:
    from cefr_simp.documents.api import simplify_file

__all__ = ["SUFFIXES", "Document", "Paragraph", "read_document", "simplify_file"]


def __getattr__(name: str) -> object:
    # Late, so that reading a document loads no graph.
    if name != "simplify_file":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cefr_simp.documents.api import simplify_file

    return simplify_file

"""Picks a document's reader by the name's ending."""

from importlib import import_module
from pathlib import Path

from cefr_simp.documents.document import Document
from cefr_simp.errors import InputError
from cefr_simp.files import DEFAULT_ENCODING
from cefr_simp.files.kinds import FORMATTED, HTML, JSONL, MARKDOWN, TABLES, check_kind, check_size, suffix_of

SUFFIXES = (".txt", *FORMATTED)

# By name, so that only the library of the format at hand is loaded.
_READERS = {
    **dict.fromkeys(MARKDOWN, ("markdown", "MarkdownDocument")),
    **dict.fromkeys(HTML, ("html", "HtmlDocument")),
    ".docx": ("word", "WordDocument"),
    ".pdf": ("pdf", "PdfDocument"),
}


def read_document(path: Path, encoding: str = DEFAULT_ENCODING) -> Document:
    """A file of no known format is plain text. All is held in memory, so the file may then be removed."""
    if suffix_of(path) in JSONL + TABLES:
        raise InputError(f"{path} is a table, not a document. Give one of {', '.join(SUFFIXES)}.")
    check_kind(path, encoding)
    check_size(path)
    module, name = _READERS.get(suffix_of(path), ("plain", "PlainDocument"))
    return getattr(import_module(f"{__package__}.{module}"), name)(path, encoding)

"""The documents that are open. They are kept in memory only, and the oldest make room for new ones."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from cachetools import LRUCache

from cefr_simp.documents import SUFFIXES, Document, Paragraph, read_document
from cefr_simp.errors import InputError
from cefr_simp.files.kinds import MEGABYTE
from cefr_simp.web.faults import Refused
from cefr_simp.web.pasted import PastedText
from cefr_simp.web.versions import Version

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_PARAGRAPHS = 3000
_MOST_OPEN = 16

# The formats' libraries are not thread-safe, and a long PDF must not hold up the models' thread.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="cefr-simp-documents")


class Shelf:
    def __init__(self) -> None:
        self._documents: LRUCache[str, Document] = LRUCache(_MOST_OPEN)

    async def open(self, name: str | None, content: bytes) -> tuple[str, Document]:
        """Of `name`, only the ending is used. Without one, `content` is pasted text."""
        document = await _on_thread(lambda: _read(name, content) if name else _pasted(content))
        if len(document.paragraphs) > MAX_PARAGRAPHS:
            raise Refused(
                "too_large", f"The page takes {MAX_PARAGRAPHS:,} paragraphs at most. Split the text up."
            )
        key = secrets.token_urlsafe()
        self._documents[key] = document
        return key, document

    def __getitem__(self, key: str) -> Document:
        if key not in self._documents:
            raise Refused("closed", "This document is no longer open. Send it again.")
        return self._documents[key]


def paragraph_at(document: Document, index: int) -> Paragraph:
    if index >= len(document.paragraphs):
        raise InputError(f"The document has no paragraph {index}. They are counted from 0.")
    return document.paragraphs[index]


async def fitted(document: Document, index: int, version: Version) -> Version:
    paragraph = paragraph_at(document, index)
    return version.replace(obstacle=await _on_thread(lambda: document.obstacle(paragraph, version.text)))


async def written(document: Document, texts: Sequence[str]) -> tuple[bytes, int]:
    """The new file, and the number of paragraphs whose new text did not fit."""
    if len(texts) != len(document.paragraphs):
        raise InputError(f"Give one text for each of the {len(document.paragraphs)} paragraphs.")

    def write() -> tuple[bytes, int]:
        with TemporaryDirectory() as folder:
            path = Path(folder, f"document{document.suffixes[0]}")
            left = document.write(path, texts)
            return path.read_bytes(), len(left)

    return await _on_thread(write)


def _read(name: str, content: bytes) -> Document:
    suffix = next((each for each in SUFFIXES if name.lower().endswith(each)), None)
    if suffix is None:
        raise Refused("format", f"This kind of file cannot be read. Use one of {', '.join(SUFFIXES)}.")
    with TemporaryDirectory() as folder:
        path = Path(folder, f"document{suffix}")
        path.write_bytes(content)
        try:
            return read_document(path)
        except InputError as error:
            raise Refused("file", str(error).replace(str(path), "The file")) from None


def _pasted(content: bytes) -> Document:
    try:
        return PastedText(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("Pasted text must be UTF-8. For a file, give its name.") from None


async def _on_thread[Value](work: Callable[[], Value]) -> Value:
    return await asyncio.wrap_future(_THREAD.submit(work))

"""A PDF's pages as pdfminer lays them out, within limits that pdfminer itself lacks."""

import logging
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, BinaryIO

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTPage
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import (
    LITERALS_CCITTFAX_DECODE,
    LITERALS_FLATE_DECODE,
    LITERALS_LZW_DECODE,
    LITERALS_RUNLENGTH_DECODE,
    PDFStream,
    stream_value,
)

from cefr_simp.errors import InputError
from cefr_simp.files.kinds import MAX_CONTENT_BYTES, MEGABYTE

MAX_PAGES = 2_000
MAX_PAGE_CHARACTERS = 100_000

# It warns of every oddity in a file, and would do so on the user's terminal.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


def page_layouts(path: Path) -> Iterator[LTPage]:
    with path.open("rb") as file:
        try:
            document = PDFDocument(_Parser(file, _Allowance(path)))
        except PDFEncryptionError:
            raise InputError(f"{path} has a password. Save a copy without one.") from None
        pages = list(islice(PDFPage.create_pages(document), MAX_PAGES + 1))
        if len(pages) > MAX_PAGES:
            raise InputError(f"{path} has more than {MAX_PAGES:,} pages, which is the limit. Split it up.")
        # Unpacking is quick beside reading, so it comes first. Pages can share a stream, and each reads it.
        to_read = _Allowance(path)
        for page in pages:
            for stream in page.contents:
                to_read.spend(len(stream_value(stream).get_data()))
        device = _Device(path)
        interpreter = PDFPageInterpreter(device.rsrcmgr, device)
        for page in pages:
            interpreter.process_page(page)
            yield device.get_result()


class _Allowance:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.left = MAX_CONTENT_BYTES

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise InputError(
                f"Without its pictures, {self._path} unpacks to more than "
                f"{MAX_CONTENT_BYTES // MEGABYTE:,} MB, which is the limit. Split it up."
            )


class _Parser(PDFParser):
    def __init__(self, file: BinaryIO, allowance: _Allowance) -> None:
        super().__init__(file)
        self._allowance = allowance

    def push(self, *entries: Any) -> None:
        for at, each in entries:
            super().push((at, _Stream(each, self._allowance) if type(each) is PDFStream else each))


class _Stream(PDFStream):
    """Is unpacked when it is first read, which a picture never is."""

    def __init__(self, stream: PDFStream, allowance: _Allowance) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self._allowance = allowance

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        # One filter at a time, since each can multiply the size.
        for name, parameters in self.get_filters():
            self._allowance.spend(_unpacked_size(name, data, self._allowance.left))
            data = PDFStream({"Filter": name, "DecodeParms": parameters}, data).get_data()
        self.data, self.rawdata = data, None


def _unpacked_size(name: object, data: bytes, limit: int) -> int:
    """Counting stops past `limit`. Filters that do not compress count as nothing."""
    if name in LITERALS_CCITTFAX_DECODE:
        raise ValueError("text is packed as a fax")
    size = 0
    for size in accumulate(_chunk_sizes(name, data)):
        if size > limit:
            break
    return size


def _chunk_sizes(name: object, data: bytes) -> Iterator[int]:
    if name in LITERALS_FLATE_DECODE:
        inflater = zlib.decompressobj()
        for at in range(0, len(data), 4096):
            try:
                yield len(inflater.decompress(data[at : at + 4096]))
            except zlib.error:
                return  # pdfminer mends what it can.
    elif name in LITERALS_LZW_DECODE:
        yield from map(len, LZWDecoder(BytesIO(data)).run())
    elif name in LITERALS_RUNLENGTH_DECODE:
        at = 0
        while at < len(data) and (code := data[at]) != 128:
            yield code + 1 if code < 128 else 257 - code
            at += code + 2 if code < 128 else 2


class _Device(PDFPageAggregator):
    def __init__(self, path: Path) -> None:
        super().__init__(PDFResourceManager(), laparams=LAParams(all_texts=True))
        self._path = path
        self._characters = 0

    def begin_page(self, *arguments: Any) -> None:
        self._characters = 0
        super().begin_page(*arguments)

    def render_char(self, *arguments: Any) -> float:
        # Each takes about a kilobyte until its page is done.
        self._characters += 1
        if self._characters > MAX_PAGE_CHARACTERS:
            raise InputError(
                f"Page {self.pageno} of {self._path} has more than {MAX_PAGE_CHARACTERS:,} characters, "
                "which is the limit. Save its text as .txt or .docx."
            )
        return super().render_char(*arguments)

    def paint_path(self, *arguments: Any) -> None:
        """Lines and curves hold no text, and a map has millions."""

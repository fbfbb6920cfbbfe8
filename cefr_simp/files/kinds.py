"""The kinds of file that are read, their limits, and what to say of a file that is not what its name says."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from cefr_simp.errors import CefrSimpError, InputError, first_line

JSONL = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".xlsx")
MARKDOWN = (".md", ".markdown")
HTML = (".html", ".htm", ".xhtml")
FORMATTED = (*MARKDOWN, *HTML, ".docx", ".pdf")
UNSUPPORTED = {
    **dict.fromkeys((".doc", ".docm", ".dotx", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx"), ".docx"),
    **dict.fromkeys((".xls", ".xlsm", ".xlsb", ".ods", ".numbers"), ".xlsx"),
}
"""Each with the format to use in its place."""

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 20 * MEGABYTE
MAX_BINARY_BYTES = 200 * MEGABYTE
MAX_ROWS_BYTES = 2_000 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_CONTENT_BYTES = 100 * MEGABYTE
"""Unpacked, and without pictures."""

_STRAY_ZEROS = 2
_ZIP, _PDF = b"PK\x03\x04", b"%PDF-"
_BINARY = {".docx": _ZIP, ".xlsx": _ZIP, ".pdf": _PDF}
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.doc or .xls), or it has a password. "
    "Save it as .docx or .xlsx, without a password",
    b"{\\rtf": "an RTF file. Save it as .docx",
    _PDF: "a PDF. Give it a name that ends in .pdf",
    _ZIP: "a zip archive, such as .docx, .xlsx or .odt. Give it its right ending, or unpack it",
    b"\x1f\x8b": "compressed with gzip. Unpack it",
}


def suffix_of(path: Path) -> str:
    return path.suffix.lower()


def document_suffixes(path: Path) -> tuple[str, ...]:
    """The endings that a document can be written with. The first is the natural one."""
    families = {
        ".pdf": (".docx", *MARKDOWN),
        ".docx": (".docx",),
        **dict.fromkeys(MARKDOWN, MARKDOWN),
        **dict.fromkeys(HTML, HTML),
    }
    return families.get(suffix_of(path), (".txt",))


def check_kind(path: Path, encoding: str) -> None:
    """Raises if the file's name or its first bytes show that it cannot be read as its name says."""
    suffix = suffix_of(path)
    if suffix in UNSUPPORTED:
        raise InputError(f"{path}: {suffix} files cannot be read. Save it as {UNSUPPORTED[suffix]}.")
    try:
        with path.open("rb") as stream:
            start = stream.read(1024)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if suffix in _BINARY and _BINARY[suffix] in start[: 1024 if suffix == ".pdf" else 4]:
        return
    for signature, cause in _SIGNATURES.items():
        if start.startswith(signature):
            raise InputError(f"{path} is {cause}.")
    if suffix in _BINARY:
        cause = f"not a {suffix} file, whatever its name says" if start else "empty"
        raise InputError(f"{path} is {cause}. Save it again as {suffix}.")
    # Zero bytes are valid UTF-8, so decoding would not object.
    if start.count(0) > _STRAY_ZEROS and not re.search("16|32", encoding):
        if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise InputError(f"{path} is UTF-16 text. Add --encoding utf-16, or save it as UTF-8.")
        raise InputError(f"{path} is a binary file, or UTF-16 text that needs --encoding utf-16-le.")


def check_size(path: Path) -> None:
    suffix = suffix_of(path)
    limit = (
        MAX_BINARY_BYTES
        if suffix in _BINARY
        else MAX_ROWS_BYTES
        if suffix in JSONL + TABLES
        else MAX_TEXT_BYTES
    )
    if path.is_file():
        _refuse_above(limit, path.stat().st_size, f"{path} is")


def check_archive(path: Path, main_folder: str) -> None:
    """For .docx and .xlsx. Unpacking never gives more than the sizes that an archive states."""
    with reading(path), ZipFile(path) as archive:
        parts = archive.infolist()
    names = [part.filename for part in parts]
    if not any(name.startswith(main_folder) for name in names):
        kind = "an OpenDocument file" if "mimetype" in names else "another kind of archive"
        raise InputError(f"{path} is {kind}, whatever its name says. Save it as {path.suffix}.")
    _refuse_above(MAX_UNPACKED_BYTES, sum(part.file_size for part in parts), f"{path} unpacks to")
    text = sum(part.file_size for part in parts if "/media/" not in part.filename)
    _refuse_above(MAX_CONTENT_BYTES, text, f"Without its pictures, {path} unpacks to")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Around a library's parser, which may raise anything at a damaged file."""
    try:
        yield
    except CefrSimpError:
        raise
    except Exception as error:
        raise InputError(f"{path} is damaged ({first_line(error)}). Open it, and save it again.") from error


def _refuse_above(limit: int, size: int, subject: str) -> None:
    if size > limit:
        raise InputError(
            f"{subject} {size / MEGABYTE:,.1f} MB, and the limit is {limit // MEGABYTE:,} MB. Split it up."
        )

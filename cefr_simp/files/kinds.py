"""The kinds of file that are read, their limits, and what to say of a file that is not what its name says."""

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
MAX_XML_BYTES = 100 * MEGABYTE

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


def check_file(path: Path) -> None:
    """Raises if the file is past its limit, or its first bytes show that it is of another kind."""
    suffix = suffix_of(path)
    if suffix in UNSUPPORTED:
        raise InputError(f"{path}: {suffix} files cannot be read. Save it as {UNSUPPORTED[suffix]}.")
    try:
        with path.open("rb") as stream:
            start = stream.read(1024)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if suffix in _BINARY:
        _check_size(path, "is", path.stat().st_size, MAX_BINARY_BYTES)
        if _BINARY[suffix] in start:
            return
    else:
        _check_size(
            path, "is", path.stat().st_size, MAX_ROWS_BYTES if suffix in JSONL + TABLES else MAX_TEXT_BYTES
        )
    for signature, cause in _SIGNATURES.items():
        if start.startswith(signature):
            raise InputError(f"{path} is {cause}.")
    if suffix in _BINARY:
        cause = f"not a {suffix} file, whatever its name says" if start else "empty"
        raise InputError(f"{path} is {cause}. Save it again as {suffix}.")


def check_archive(path: Path, main_folder: str) -> None:
    """For .docx and .xlsx. Unpacking never gives more than the sizes that an archive states."""
    with reading(path), ZipFile(path) as archive:
        parts = archive.infolist()
    names = [part.filename for part in parts]
    if not any(name.startswith(main_folder) for name in names):
        kind = "an OpenDocument file" if "mimetype" in names else "another kind of archive"
        raise InputError(f"{path} is {kind}, whatever its name says. Save it as {path.suffix}.")
    _check_size(path, "unpacks to", sum(part.file_size for part in parts), MAX_UNPACKED_BYTES)
    text = sum(part.file_size for part in parts if "/media/" not in part.filename)
    _check_size(path, "unpacks, without its pictures, to", text, MAX_XML_BYTES)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Around a library's parser, which may raise anything at a damaged file."""
    try:
        yield
    except CefrSimpError:
        raise
    except Exception as error:
        raise InputError(f"{path} is damaged ({first_line(error)}). Open it, and save it again.") from error


def _check_size(path: Path, verb: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"{path} {verb} {size / MEGABYTE:,.1f} MB; the limit is {limit // MEGABYTE:,} MB. Split it up."
        )

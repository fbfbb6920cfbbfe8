"""Writing files without ever leaving half of one, or destroying the user's."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cefr_simp.errors import InputError

UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""What XML cannot hold."""

_NUMBER = re.compile(r"[-+]?\d*(?:[.,]\d+)?%?")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Valid inside JSON strings, but many tools end a line at them.
_LINE_ENDS = str.maketrans({"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"})


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).translate(_LINE_ENDS) + "\n"


def spreadsheet_text(cell: str) -> str:
    """For a CSV cell, which a spreadsheet would otherwise run as a formula."""
    is_formula = cell.lstrip(" \n").startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def check_output(path: Path, inputs: Iterable[Path], force: bool, is_ours: bool = False) -> None:
    """Raises unless `path` may be written: it is new, empty, an earlier output of this job, or forced."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist. Make it, or write elsewhere.")
    if force or not path.is_file():
        return
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path} is the input. Write to another file, or add --force to replace it.")
    if path.stat().st_size and not is_ours:
        raise InputError(
            f"{path} exists and is not this job's output. Write elsewhere, or add --force to replace it."
        )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the block ends well."""
    if path.exists() and not path.is_file():
        yield path  # A device or a pipe must be written to, never replaced.
        return
    path = path.resolve()
    draft = path.with_name(f".{path.stem}.unfinished{path.suffix}")
    try:
        try:
            draft.write_bytes(b"")
            if path.exists():
                shutil.copymode(path, draft)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

"""Where a command's rows come from: its arguments, a file or stdin."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cefr_simp.cli.options import Files
from cefr_simp.documents.source import Source
from cefr_simp.errors import InputError
from cefr_simp.files import Columns, Row
from cefr_simp.store import digest
from cefr_simp.texts import check_not_empty

_STARTS_AS_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')


@contextmanager
def open_source(arguments: dict[str, str | None], files: Files, columns: Columns) -> Iterator[Source]:
    path, encoding, columns = files.input, files.encoding, replace(columns, sheet=files.sheet)
    given = {name: text for name, text in arguments.items() if text is not None and text != "-"}
    wanted = " and ".join(name.upper() for name in arguments)
    if given and path:
        raise InputError(f"Give either {wanted} or -i FILE, not both.")
    if given:
        if len(given) < len(arguments):
            raise InputError(f"Give both {wanted}.")
        check_not_empty(next(iter(given.values())))
        yield Source(digest(given), columns, encoding, argument=Row(1, given, given))
    elif path and path != Path("-") and not (path.is_fifo() or path.is_char_device()):
        yield Source(path.name, columns, encoding, path)
    elif (path in (None, Path("-")) and sys.stdin is None) or (not path and sys.stdin.isatty()):
        raise InputError(f"There is no text. Give {wanted}, -i FILE, or pipe the text in.")
    else:
        # Windows cannot delete a file that an error has left open, and would hide that error with its own.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield Source("The input", columns, encoding, _spool(path, Path(folder)))


def _spool(pipe: Path | None, folder: Path) -> Path:
    """A pipe can be read only once, and has no name that gives its format."""
    copy = folder / "input.txt"
    with (
        pipe.open("rb") if pipe and pipe != Path("-") else sys.stdin.buffer as stream,
        copy.open("wb") as target,
    ):
        start = stream.read(64)
        target.write(start)
        shutil.copyfileobj(stream, target)
    return copy.rename(copy.with_suffix(".jsonl")) if _STARTS_AS_JSON.match(start) else copy

"""What `assess` and `check` share: rows in, a record out for each, and no model to pay."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from rich.text import Text

from cefr_simp.cli.options import Format
from cefr_simp.cli.progress import progress_bar
from cefr_simp.cli.sources import Source
from cefr_simp.cli.terminal import results, say
from cefr_simp.errors import InputError
from cefr_simp.files import Row
from cefr_simp.files.reader import chunks
from cefr_simp.files.writing import check_output, json_line, replacing
from cefr_simp.records import Record

Found = TypeVar("Found", bound=Record)


@dataclass
class RowCommand(Generic[Found]):
    format: str
    """The name and version of its rows."""
    validate: Callable[[Row], None]
    work: Callable[[Sequence[Row]], list[Found]]
    for_error: Callable[[str], Found]
    show: Callable[[Row, Found], Text]

    def run(self, source: Source, output: Path | None, shown: Format | None, force: bool) -> int:
        """Returns the exit code."""
        if source.argument:
            self.validate(source.argument)
        if output:
            check_output(output, source.paths, force, is_ours=self._wrote(output))
        readable = shown is Format.READABLE or (shown is None and not output and results.is_terminal)
        failures = 0
        with progress_bar("Rows", source.size, not output) as advance, _writer(output) as write:
            for rows in chunks(source.rows()):
                errors = [self._error(row) for row in rows]
                found = iter(self.work([row for row, error in zip(rows, errors, strict=True) if not error]))
                for row, error in zip(rows, errors, strict=True):
                    if error:
                        failures += 1
                        say(f"Row {row.number}: {error}")
                    record = self.for_error(error) if error else next(found)
                    if not readable:
                        write(json_line(self._row(row, record, error)))
                    elif not error:
                        block = self.show(row, record)
                        if output:
                            write(f"{block.plain}\n")
                        else:
                            results.print(block)
                advance(len(rows))
        return 1 if failures else 0

    def _error(self, row: Row) -> str | None:
        try:
            if not row.error:
                self.validate(row)
        except InputError as error:
            return str(error)
        return row.error

    def _row(self, row: Row, record: Found, error: str | None) -> dict[str, Any]:
        fault = {"error": error} if error else {}
        return {"id": row.id, **record.model_dump(mode="json"), **fault, "format": self.format}

    def _wrote(self, output: Path) -> bool:
        """Its rows are cheap to make again, so a file of nothing else may be replaced."""
        if not output.is_file():
            return False
        ending = f'"format": "{self.format}"}}\n'.encode()
        with output.open("rb") as lines:
            return all(line.endswith(ending) for line in lines)


@contextmanager
def _writer(output: Path | None) -> Iterator[Callable[[str], object]]:
    if output is None:
        yield sys.stdout.write
        return
    with replacing(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        yield stream.write

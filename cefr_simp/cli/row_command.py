"""What `assess` and `check` share: rows in, a record out for each, and no model to pay."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.text import Text

from cefr_simp.batch.journal import open_journal
from cefr_simp.cli.options import Format
from cefr_simp.cli.progress import progress_bar
from cefr_simp.cli.terminal import results, say
from cefr_simp.documents.outputs import Output, output_kind
from cefr_simp.documents.source import Source
from cefr_simp.errors import InputError
from cefr_simp.files import Row
from cefr_simp.files.reader import chunks
from cefr_simp.files.rows import with_carried
from cefr_simp.files.table_writing import results_table
from cefr_simp.files.writing import check_output, json_line, replacing
from cefr_simp.languages import Language
from cefr_simp.records import Record

type Writer[Found] = Callable[[Row, Found, str | None], None]


@dataclass
class RowCommand[Found: Record]:
    format: str
    """The name and version of its rows."""
    language: Language
    validate: Callable[[Row], None]
    work: Callable[[Sequence[Row]], list[Found]]
    for_error: Callable[[str], Found]
    show: Callable[[Row, Found], Text]
    cells: Callable[[Found], dict[str, Any]]
    """Its columns in a table."""

    def run(self, source: Source, output: Path | None, shown: Format | None, force: bool) -> int:
        """Returns the exit code."""
        kind = output_kind(source, output, rewrites=False, has_format=shown is not None)
        if source.argument:
            self.validate(source.argument)
        size, left_alone = source.size, source.left_alone(self.language)
        writer: AbstractContextManager[Writer[Found]]
        if output is None:
            readable = shown is Format.READABLE or (shown is None and results.is_terminal)
            writer = nullcontext(self._show if readable else self._lines(source, sys.stdout.write, readable))
        elif kind is Output.TABLE:
            writer = self._table(source, output, force)
        else:
            writer = self._file(source, output, force, shown is Format.READABLE)
        failures = 0
        with progress_bar("Rows", size, not output) as advance, writer as write:
            for notice in source.notices:
                say(notice)
            for rows in chunks(source.rows()):
                errors = [(left_alone and left_alone.get(row.id)) or self._error(row) for row in rows]
                found = iter(self.work([row for row, error in zip(rows, errors, strict=True) if not error]))
                for row, error in zip(rows, errors, strict=True):
                    if error:
                        failures += not (left_alone and row.id in left_alone)
                        say(f"{source.place(row.number)}: {error}")
                    write(row, self.for_error(error) if error else next(found), error)
                advance(len(rows))
        return 1 if failures else 0

    def _error(self, row: Row) -> str | None:
        try:
            if not row.error:
                self.validate(row)
        except InputError as error:
            return str(error)
        return row.error

    def _show(self, row: Row, record: Found, error: str | None) -> None:
        if not error:
            results.print(self.show(row, record))

    def _lines(self, source: Source, write: Callable[[str], object], readable: bool) -> Writer[Found]:
        def add(row: Row, record: Found, error: str | None) -> None:
            if not readable:
                # A document's paragraph has no line or row to be looked up by.
                text = {"text": row.fields["text"]} if source.document else {}
                fault = {"error": error} if error else {}
                fields = {
                    "id": row.id,
                    **text,
                    **record.model_dump(mode="json"),
                    **fault,
                    "format": self.format,
                }
                write(json_line(with_carried(fields, row.cells, source.columns)))
            elif not error:
                write(f"{self.show(row, record).plain}\n")

        return add

    @contextmanager
    def _file(self, source: Source, output: Path, force: bool, readable: bool) -> Iterator[Writer[Found]]:
        check_output(output, source.paths, force, is_ours=self._wrote(output))
        with replacing(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
            yield self._lines(source, stream.write, readable)

    @contextmanager
    def _table(self, source: Source, output: Path, force: bool) -> Iterator[Writer[Found]]:
        names = (*self.cells(self.for_error("")), "error")
        with (
            open_journal(output, self.format, source.paths, force) as journal,
            journal.whole_file() as draft,
            results_table(draft, source.rows, names, self.language.code) as add,
        ):
            journal.mark_worth_keeping()
            yield lambda row, record, error: add({"error": error} if error else self.cells(record))

    def _wrote(self, output: Path) -> bool:
        """Its rows are cheap to make again, so a file of nothing else may be replaced."""
        if not output.is_file():
            return False
        ending = f'"format": "{self.format}"}}\n'.encode()
        with output.open("rb") as lines:
            return all(line.endswith(ending) for line in lines)

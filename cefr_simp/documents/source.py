"""A command's input as rows, whether it is an argument, a table or a document."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cefr_simp.documents.document import Document
from cefr_simp.documents.formats import read_document
from cefr_simp.errors import InputError
from cefr_simp.files import Columns, Row, read_rows
from cefr_simp.files.kinds import FORMATTED, JSONL, TABLES, check_size, suffix_of
from cefr_simp.languages import Language
from cefr_simp.texts import foreign_paragraphs


@dataclass
class Source:
    name: str
    """The same whenever the same command is run."""
    columns: Columns
    encoding: str
    path: Path | None = None
    argument: Row | None = None
    is_written_back: bool = False
    """Plain text is then a document, whose headings stay. Else each of its paragraphs is a row."""

    @property
    def paths(self) -> list[Path]:
        return [self.path] if self.path else []

    @property
    def is_running_text(self) -> bool:
        """Whether its rows are the paragraphs of one text."""
        return bool(
            self.path and suffix_of(self.path) not in JSONL + TABLES and "text" in self.columns.required
        )

    @cached_property
    def document(self) -> Document | None:
        if self.path and self.is_running_text and (self.is_written_back or suffix_of(self.path) in FORMATTED):
            return read_document(self.path, self.encoding)
        return None

    @property
    def notices(self) -> list[str]:
        if self.document is None:
            return []
        no_prose = [] if self.document.paragraphs else [f"{self.name} has no prose, so nothing is changed."]
        return [*self.document.notices, *no_prose]

    def rows(self) -> Iterator[Row]:
        if self.argument is not None:
            yield self.argument
        elif self.document is not None:
            for index, paragraph in enumerate(self.document.paragraphs, start=1):
                cells = {"id": index, "text": paragraph.text}
                yield Row(paragraph.number, {**cells, "keep": paragraph.terms}, cells)
        elif self.path is not None:
            check_size(self.path)
            yield from read_rows(self.path, self.columns, self.encoding)

    @cached_property
    def size(self) -> int:
        """Reads the whole input, so that a file that cannot be used is refused before anything is spent."""
        count, usable, first = 0, False, None
        for row in self.rows():
            count, usable, first = count + 1, usable or not row.error, first or row
        if first is None:
            if self.document is None or not (self.path and self.path.stat().st_size):
                raise InputError(f"{self.name} is empty. Give at least one text.")
            if not self.is_written_back:
                raise InputError(f"{self.name} has no prose. Give a document with whole sentences.")
        elif not usable:
            raise InputError(f"{self.name} has no row that can be used. Row {first.number}: {first.error}")
        return count

    def left_alone(self, language: Language) -> dict[Any, str]:
        """The paragraphs in another language, by id, each with a message. In a table such a row fails."""
        if not self.is_running_text:
            return {}
        return foreign_paragraphs(((row.id, row.fields["text"]) for row in self.rows()), language)

    def place(self, number: int) -> str:
        """What a person calls the place of a row."""
        if not self.is_running_text or self.path is None:
            return f"Row {number}"
        return f"{'Paragraph' if suffix_of(self.path) in ('.docx', '.pdf') else 'Line'} {number}"

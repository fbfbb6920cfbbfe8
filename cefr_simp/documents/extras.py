"""The report and the glossary that can be written beside a result."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from cefr_simp.batch.items import Done
from cefr_simp.batch.journal import Journal, open_journal
from cefr_simp.documents import glossary
from cefr_simp.documents.report import Passage, document_report
from cefr_simp.documents.source import Source
from cefr_simp.errors import InputError
from cefr_simp.files.kinds import HTML, suffix_of
from cefr_simp.graphs.toolkit import Toolkit


@dataclass
class Extras:
    source: Source
    report: Journal | None
    glossary: Journal | None
    passages: list[Passage] = field(default_factory=list)

    def add(self, done: Done) -> None:
        if self.report or self.glossary:
            self.passages.append(
                Passage(self.source.place(done.item.number), done.result.replace(candidates=()))
            )

    def write(self, toolkit: Toolkit) -> None:
        if not (self.report or self.glossary):
            return
        source, language = self.source, toolkit.language.code
        entries = glossary.glossary(
            [each.result for each in self.passages], toolkit.scorer.analyser, language
        )
        if self.glossary:
            with self.glossary.whole_file() as draft:
                glossary.write_glossary(draft, entries, language)
        if self.report:
            name = source.name if source.path else "The text"
            page = document_report(name, language, self.passages, entries, source.notices)
            with self.report.whole_file() as draft:
                draft.write_text(page, encoding="utf-8")


@contextmanager
def open_extras(
    source: Source, output: Path | None, report: Path | None, words: Path | None, force: bool
) -> Iterator[Extras]:
    """An earlier report or glossary is replaced, unless someone has edited it."""
    named = [path.resolve() for path in (output, report, words) if path]
    if len(set(named)) < len(named):
        raise InputError("The output, the report and the glossary must be different files. Rename one.")
    with ExitStack() as stack:

        def claim(path: Path | None, name: str, suffixes: tuple[str, ...]) -> Journal | None:
            if path is None:
                return None
            if suffix_of(path) not in suffixes:
                raise InputError(
                    f"The {name} cannot be {path.name}. End its name in {' or '.join(suffixes)}."
                )
            if any(path.resolve() == each.resolve() for each in source.paths):
                raise InputError(f"{path} is the input. Write the {name} to another file.")
            return stack.enter_context(open_journal(path, name, source.paths, force))

        yield Extras(source, claim(report, "report", HTML[:2]), claim(words, "glossary", glossary.SUFFIXES))

"""The hard words that remain in a result, for a teacher to explain."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cefr_simp.documents.context import base_form
from cefr_simp.documents.markdown import as_markdown
from cefr_simp.files.kinds import MARKDOWN, TABLES, suffix_of
from cefr_simp.files.reader import chunks
from cefr_simp.files.table_writing import new_table
from cefr_simp.graphs.state import Result
from cefr_simp.levels import Analyser

SUFFIXES = (".txt", *MARKDOWN, *TABLES)

_SWEDISH_ORDER = str.maketrans("åäöé", "{|}e")


@dataclass
class Entry:
    word: str
    """As it first stands in the text, which is where the reader meets it."""
    example: str
    count: int = 0


def glossary(results: Sequence[Result], analyser: Analyser, language: str) -> list[Entry]:
    """The words above each text's target, in alphabetical order. The forms of a word count as one."""
    entries: dict[str, Entry] = {}
    for chunk in chunks(result for result in results if result.target):
        for assessment in analyser.assess([each.output for each in chunk], [each.target for each in chunk]):
            sentences = iter(assessment.sentences)
            sentence = next(sentences, None)
            for span in assessment.hard_words:
                while sentence and sentence.span.end < span.end:
                    sentence = next(sentences, None)
                entry = Entry(span.text.lower(), " ".join((sentence.span if sentence else span).text.split()))
                entries.setdefault(base_form(span.text, language), entry).count += 1
    return sorted(entries.values(), key=lambda entry: entry.word.translate(_SWEDISH_ORDER))


def write_glossary(path: Path, entries: Sequence[Entry], language: str) -> None:
    if suffix_of(path) in TABLES:
        with new_table(path, ("word", "count", "example", "explanation"), language) as add:
            for entry in entries:
                add((entry.word, entry.count, entry.example, ""))
        return
    lines = (
        f"- **{as_markdown(entry.word)}**: {as_markdown(entry.example)}\n"
        if suffix_of(path) in MARKDOWN
        else f"{entry.word}: {entry.example}\n"
        for entry in entries
    )
    path.write_text("".join(lines), encoding="utf-8")

"""What every format has in common: prose paragraphs out, and one replacement for each back in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path

from cefr_simp.documents.paragraph import Paragraph
from cefr_simp.documents.pieces import Splice, Unplaceable
from cefr_simp.documents.placement import splices_for
from cefr_simp.errors import InputError
from cefr_simp.files.kinds import document_suffixes, suffix_of
from cefr_simp.files.writing import replacing

Changes = list[tuple[Paragraph, list[Splice]]]


class Document(ABC):
    paragraphs: list[Paragraph]
    """Its prose, in reading order."""
    notices: Sequence[str] = ()
    """What a person should know about how it was read."""

    def __init__(self, path: Path) -> None:
        self.suffixes = document_suffixes(path)
        """The endings that it can be written with. The first is the natural one."""

    def obstacle(self, paragraph: Paragraph, text: str) -> str | None:
        """Why `text` cannot take the paragraph's place, if it cannot."""
        try:
            self._fit(paragraph, text)
        except Unplaceable as reason:
            return str(reason)
        return None

    def write(self, path: Path, texts: Sequence[str]) -> dict[int, str]:
        """Writes it with one text for each paragraph, and can do so again with others.

        A paragraph whose markup cannot be placed in its text stays as it was. Returns those, by their
        index in `paragraphs`, each with the reason.
        """
        if suffix_of(path) not in self.suffixes:
            raise InputError(f"This document cannot be written as {path.name}. Use {self.suffixes[0]}.")
        changes: Changes = []
        kept = {}
        for index, (paragraph, text) in enumerate(zip(self.paragraphs, texts, strict=True)):
            try:
                if splices := self._fit(paragraph, text):
                    changes.append((paragraph, splices))
            except Unplaceable as reason:
                kept[index] = str(reason)
        content = self._render(changes, suffix_of(path))
        with replacing(path) as draft:
            draft.write_bytes(content)
        return kept

    def _fit(self, paragraph: Paragraph, text: str) -> list[Splice]:
        return splices_for(paragraph, text)

    @abstractmethod
    def _render(self, changes: Changes, suffix: str) -> bytes: ...


def spliced(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    """The replacements come in order, each as start, end and new text."""
    parts, done = [], 0
    for start, end, new in replacements:
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]

"""What a chat model is told of the rest of a document: the text before, and how its terms were rewritten."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cefr_simp.documents.alignment import Alignment, Bounds, Words
from cefr_simp.languages.lemmas import lemmatise
from cefr_simp.records import Span

MOST_ROUNDS = 4

_CHARACTERS_BEFORE = 1000
_MOST_NOTES = 12
_LONGEST_CHANGE = 12
_WORDS_AROUND = 2


def base_form(word: str, language: str) -> str:
    return lemmatise(word.lower(), language).lower()


def text_before(texts: Sequence[str], position: int) -> str:
    """Whole paragraphs if they fit, and else the end of the last one."""
    start = position
    while start and sum(map(len, texts[start - 1 : position])) <= _CHARACTERS_BEFORE:
        start -= 1
    if start == position > 0:
        return texts[position - 1][-_CHARACTERS_BEFORE:].partition(" ")[2]
    return "\n\n".join(texts[start:position])


class Terms:
    """The hard words that several paragraphs share. The first rewrite of each is the example."""

    def __init__(self, hard_words: Mapping[int, Sequence[Span]], language: str) -> None:
        """`hard_words` are those of each paragraph that needs rewriting, by its position."""
        found = {
            position: {base_form(span.text, language): span for span in spans}
            for position, spans in hard_words.items()
        }
        counts = Counter(term for terms in found.values() for term in terms)
        self._shared = {
            position: {term: span for term, span in terms.items() if counts[term] > 1}
            for position, terms in found.items()
        }
        self._notes: dict[str, str] = {}

    def next_round(self, waiting: Sequence[int]) -> Iterator[int]:
        """The paragraphs that can be rewritten at once, since no two have an open term in common."""
        claimed: set[str] = set()
        for position in waiting:
            open_terms = self._shared.get(position, {}).keys() - self._notes.keys()
            if not open_terms & claimed:
                claimed |= open_terms
                yield position

    def learn(self, position: int, source: str, output: str) -> None:
        terms = {
            term: span for term, span in self._shared.get(position, {}).items() if term not in self._notes
        }
        if output == source or not terms:
            return
        alignment = Alignment(source, output)
        changes = list(alignment.changes())
        for term, span in terms.items():
            if span.text.lower() in alignment.new.keys:
                self._notes[term] = f'"{span.text}" was kept.'
                continue
            for old, new in changes:
                if span.overlaps(*old) and max(_length(source, old), _length(output, new)) <= _LONGEST_CHANGE:
                    self._notes[term] = (
                        f'"{_excerpt(alignment.old, old)}" became "{_excerpt(alignment.new, new)}".'
                    )

    def notes(self, position: int) -> str:
        known = dict.fromkeys(
            self._notes[term] for term in self._shared.get(position, ()) if term in self._notes
        )
        heading = "Elsewhere in this document, which should use the same words throughout:"
        return "\n".join([heading, *list(known)[:_MOST_NOTES]]) if known else ""


def _length(text: str, bounds: Bounds) -> int:
    return len(text[slice(*bounds)].split())


def _excerpt(words: Words, bounds: Bounds) -> str:
    """With the words around it, which show whether the change fits another sentence."""
    inside = words.covering(*bounds)
    first, last = max(inside.start - _WORDS_AROUND, 0), min(inside.stop + _WORDS_AROUND, len(words.keys))
    return words.text[words.starts[first] : words.ends[last - 1]]

"""The token view that features, checks and rules share, whichever parser made it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from cefr_simp.records import Span


@dataclass(slots=True, eq=False)
class Token:
    index: int
    """Position in its sentence."""
    text: str
    """Normalised. `start` and `end` point into the text as it was given."""
    lower: str
    lemma: str
    pos: str
    morph: Mapping[str, str]
    dep: str
    start: int
    end: int
    head: Token | None = field(default=None, repr=False)
    children: list[Token] = field(default_factory=list, repr=False)

    def subtree(self) -> list[Token]:
        """This token and all below it, in text order."""
        found = [self]
        for token in found:
            found.extend(token.children)
        return sorted(found, key=lambda token: token.index)

    def ancestors(self) -> Iterator[Token]:
        token = self.head
        while token is not None:
            yield token
            token = token.head

    def child(self, *deps: str) -> Token | None:
        return next((child for child in self.children if child.dep in deps), None)


@dataclass(slots=True, eq=False)
class Sentence:
    text: str
    """Normalised, so equal sentences have equal text: a key for caches."""
    tokens: list[Token]

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def root(self) -> Token:
        return next(token for token in self.tokens if token.head is None)


@dataclass(slots=True, eq=False)
class Parse:
    text: str
    """As it was given."""
    sentences: list[Sentence]

    @property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence.tokens]

    def span(self, first: Token, last: Token | None = None) -> Span:
        return Span.of(self.text, first.start, (last or first).end)

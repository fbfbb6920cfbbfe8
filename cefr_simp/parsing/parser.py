"""Turns texts into the token view, parsing each distinct sentence once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from cefr_simp.languages import Language
from cefr_simp.memo import BatchMemo
from cefr_simp.parsing.normalise import Normalised, normalise
from cefr_simp.parsing.sentences import sentence_bounds
from cefr_simp.parsing.tokens import Parse, Sentence, Token


class Analysis(NamedTuple):
    """A backend's account of one token, with Universal Dependencies labels."""

    text: str
    lemma: str
    pos: str
    morph: Mapping[str, str]
    dep: str
    head: int
    """The root is its own head."""
    offset: int


class Backend(Protocol):
    name: str
    """Recorded by models that are trained on its parses."""

    def analyse(self, sentences: Sequence[str]) -> list[list[Analysis]]: ...


class Parser:
    def __init__(self, language: Language, backend: Backend) -> None:
        self.language = language
        self.name = backend.name
        self._analyse = BatchMemo(backend.analyse, size=4096)

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        normalised = [normalise(text) for text in texts]
        bounds = [sentence_bounds(each.text, self.language) for each in normalised]
        sentences = [
            each.text[start:end]
            for each, spans in zip(normalised, bounds, strict=True)
            for start, end in spans
        ]
        analyses = iter(self._analyse(sentences))
        return [
            Parse(text, [_sentence(each, start, end, next(analyses)) for start, end in spans])
            for text, each, spans in zip(texts, normalised, bounds, strict=True)
        ]


def _sentence(normalised: Normalised, start: int, end: int, analyses: list[Analysis]) -> Sentence:
    starts, ends = normalised.starts[start:end], normalised.ends[start:end]
    tokens = [
        Token(index, text, text.lower(), lemma, pos, morph, dep, starts[offset], ends[offset + len(text) - 1])
        for index, (text, lemma, pos, morph, dep, _, offset) in enumerate(analyses)
    ]
    for token, analysis in zip(tokens, analyses, strict=True):
        if analysis.head != token.index:
            token.head = tokens[analysis.head]
            token.head.children.append(token)
    return Sentence(normalised.text[start:end], tokens)

"""Sentence boundaries by rule, so that a sentence parses the same wherever it stands."""

import re
from collections.abc import Iterator

from cefr_simp.languages import Language
from cefr_simp.parsing.normalise import normalise
from cefr_simp.records import Span

_POSSIBLE_END = re.compile(
    r"(?<![^ ])(?P<word>[^ ]*[.!?])(?P<closers>[\")\]]*) (?=[\"(\[–—-]* ?(?P<next>[^ ]))"
)
_INITIAL_OR_LIST_NUMBER = re.compile(r"(?:[A-ZÅÄÖ]\.)+|\d{1,2}\.")
_LONGEST_SENTENCE = 2000
"""In characters. Text without punctuation is cut here, since some work grows faster than a sentence does."""


def sentence_bounds(normalised: str, language: Language) -> list[tuple[int, int]]:
    bounds = []
    start = 0
    for match in _POSSIBLE_END.finditer(normalised):
        if _ends_sentence(match, start, language):
            bounds.append((start, match.end() - 1))
            start = match.end()
    if start < len(normalised):
        bounds.append((start, len(normalised)))
    return [piece for start, end in bounds for piece in _pieces(normalised, start, end)]


def split_sentences(text: str, language: Language) -> list[Span]:
    normalised, starts, ends = normalise(text)
    return [
        Span.of(text, starts[start], ends[end - 1]) for start, end in sentence_bounds(normalised, language)
    ]


def _pieces(normalised: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while (space := normalised.find(" ", start + _LONGEST_SENTENCE, end)) != -1:
        yield start, space
        start = space + 1
    yield start, end


def _ends_sentence(match: re.Match[str], sentence_start: int, language: Language) -> bool:
    word = match["word"].lstrip('("[')
    if word.lower() in language.abbreviations:
        return False
    if word.lower() in language.closing_abbreviations:
        return match["next"].isupper()
    if word.lower() in language.numbering_abbreviations and match["next"].isdigit():
        return False
    if _INITIAL_OR_LIST_NUMBER.fullmatch(word) and (word[0].isalpha() or match.start() == sentence_start):
        return False
    # A quoted question, an ellipsis or an unlisted abbreviation runs on in lower case.
    runs_on = bool(match["closers"]) or word[-1] != "." or "." in word[:-1]
    return not (runs_on and match["next"].islower())

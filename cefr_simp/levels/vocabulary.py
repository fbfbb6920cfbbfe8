"""How hard each word is, whatever sentence it stands in."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from wordfreq import get_frequency_dict

from cefr_simp.languages import Language
from cefr_simp.languages.level_cues import LevelCues
from cefr_simp.parsing.tokens import Token

_LETTERS = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+)*-?")
_OPENERS = frozenset('":(-–—•*.!?…')
_MIN_PART = 3
_MAX_WORD = 60
_KNOWN_ZIPF = 3.0
_SHORT_NAME = 5


class Word(NamedTuple):
    form: str
    base: str
    level: float
    """A1 = 1. From a list, or else estimated from its parts and its frequency."""
    listed: bool
    zipf: float
    """log10 of its uses in a billion words."""
    base_zipf: float
    syllables: int
    parts: tuple[str, ...]
    """Of a compound, or empty."""
    nominalisation: bool
    learned: bool
    word_class: str | None


class Vocabulary:
    def __init__(self, language: Language, user_levels: Mapping[str, float] | None = None) -> None:
        self.cues: LevelCues = language.part("level_cues").CUES
        self._frequencies = get_frequency_dict(language.code)
        self._built_in = lru_cache(100_000)(self.cues.word_levels())
        self._user_levels = user_levels or {}
        self._classes = {form: name for name, forms in self.cues.word_classes.items() for form in forms}
        self._endings: dict[str, list[str]] = {}
        for inflected, base in self.cues.endings:
            self._endings.setdefault(inflected, []).append(base)
        self._word = lru_cache(100_000)(self._describe)

    def words(self, tokens: list[Token]) -> list[tuple[Token, Word]]:
        """The tokens that a learner must know: not names, numbers, addresses, codes or punctuation."""
        initials = [token.text[0] for token in tokens if token.text[0].isalpha()]
        capitals_mark_names = any(map(str.islower, initials))
        found = []
        opens = True
        for token in tokens:
            word = self._word(token.lower, token.lemma)
            if word and not (
                token.text != token.lower and _is_name(token, word, capitals_mark_names and not opens)
            ):
                found.append((token, word))
            opens = token.text in _OPENERS or (opens and not token.text[0].isalpha())
        return found

    def _describe(self, form: str, lemma: str) -> Word | None:
        if len(form) > _MAX_WORD or not _LETTERS.fullmatch(form) or self.cues.number_word.fullmatch(form):
            return None
        entry = self._look_up(form, lemma)
        base = entry[1] if entry else lemma
        zipf = self._zipf(form)
        base_zipf = max(zipf, self._zipf(base))
        part_level, parts = self._split(form)
        if entry:
            level = entry[0]
        else:
            level = _level_by_frequency(base_zipf)
            if parts:
                # A compound of known words is a step harder than its hardest part, however rare it is.
                level = min(level, part_level + 1.0)
        return Word(
            form=form,
            base=base,
            level=level,
            listed=entry is not None,
            zipf=zipf,
            base_zipf=base_zipf,
            syllables=len(self.cues.vowels.findall(form)) or 1,
            parts=parts,
            nominalisation=level > 2 and bool(self.cues.nominalisation.search(base)),
            learned=level > 2 and bool(self.cues.learned.search(base)),
            word_class=self._classes.get(form),
        )

    def _look_up(self, form: str, lemma: str) -> tuple[float, str] | None:
        """The level and base form, from the user's list if it has the word."""
        for spellings in ((form, lemma), self._base_forms(form)):
            spellings = tuple(spellings)
            for level_of in (self._user_levels.get, self._built_in):
                if found := [(level, word) for word in spellings if (level := level_of(word))]:
                    return min(found)
        return None

    def _base_forms(self, form: str) -> Iterator[str]:
        for stem in {form, form.removesuffix("s")}:
            yield stem
            for cut in range(max(_MIN_PART - 1, len(stem) - 5), len(stem)):
                for ending in self._endings.get(stem[cut:], ()):
                    if cut + len(ending) >= _MIN_PART:
                        yield stem[:cut] + ending

    def _split(self, form: str) -> tuple[float, tuple[str, ...]]:
        """The easiest reading of `form` as two words: the level of the harder one, and both."""
        readings = []
        for cut in range(_MIN_PART, len(form) - _MIN_PART) if self.cues.compound_links else ():
            first, last = form[:cut], form[cut:]
            firsts = [
                (level, word)
                for link, ending in self.cues.compound_links
                if first.endswith(link)
                and len(word := first.removesuffix(link) + ending) >= _MIN_PART
                and (level := self._built_in(word))
            ]
            if firsts and (head := self._look_up(last, last)):
                modifier = min(firsts)
                readings.append((max(modifier[0], head[0]), (modifier[1], head[1])))
        return min(readings, default=(math.inf, ()))

    def _zipf(self, word: str) -> float:
        return math.log10(self._frequencies.get(word, 1e-8)) + 9


def _level_by_frequency(zipf: float) -> float:
    return min(max(8.3 - 1.2 * zipf, 1.0), 5.4)


def _is_name(token: Token, word: Word, capital_is_telling: bool) -> bool:
    """Whether a word with a capital letter is a name or an acronym."""
    if token.text.isupper():
        return len(token.text) <= _SHORT_NAME and word.level > 2
    if capital_is_telling:
        return True
    if word.listed:
        return token.pos == "PROPN" and len(token.text) <= _SHORT_NAME + 1
    if token.pos == "PROPN":
        return word.zipf >= _KNOWN_ZIPF or not (word.nominalisation or word.parts)
    return False

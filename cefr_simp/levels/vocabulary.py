"""How hard each word is, whatever sentence it stands in."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from wordfreq import get_frequency_dict

from cefr_simp.languages import Language
from cefr_simp.languages.level_cues import LevelCues
from cefr_simp.levels.scale import midpoint
from cefr_simp.parsing.tokens import Token
from cefr_simp.records import Level

_LETTERS = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+)*-?")
_OPENERS = frozenset('":(-–—•*.!?…')
_MIN_PART = 3
_MIN_STEM = 2
_LONGEST_ENDING = 10
_MAX_WORD = 60
_KNOWN_ZIPF = 3.0
_COMMON_ZIPF = 3.6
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
        rows = (
            line.split("\t") for line in self.cues.word_levels.read_text(encoding="utf-8").splitlines()[1:]
        )
        numbers = {level.value: midpoint(level) for level in Level}
        table = {word: numbers[level] for word, level in rows}
        more = self.cues.more_levels
        self._built_in = (lambda word: table.get(word) or more(word)) if more else table.get
        self._user_levels = user_levels or {}
        self._classes = {form: name for name, forms in self.cues.word_classes.items() for form in forms}
        self._endings: dict[str, list[str]] = {}
        for inflected, base in (*self.cues.endings, *self.cues.irregular.items()):
            self._endings.setdefault(inflected, []).append(base)
        self._word = lru_cache(100_000)(self._describe)

    def words(self, tokens: list[Token]) -> list[tuple[Token, Word]]:
        """The tokens that a learner must know: not names, numbers, addresses, codes or punctuation."""
        initials = [token.text[0] for token in tokens if token.text[0].isalpha()]
        mixed_case = any(map(str.islower, initials))
        found = []
        opens = True
        for token in tokens:
            word = self._word(token.lower, token.lemma)
            if word and not (token.text != token.lower and _is_name(token, word, mixed_case, opens)):
                found.append((token, word))
            opens = token.text in _OPENERS or (opens and not token.text[0].isalpha())
        return found

    def _describe(self, form: str, lemma: str) -> Word | None:
        if len(form) > _MAX_WORD or not _LETTERS.fullmatch(form) or self.cues.number_word.fullmatch(form):
            return None
        form = form.removesuffix("-")
        entry = self._look_up(form, lemma)
        syllables = len(self.cues.vowels.findall(form))
        if not entry and (not syllables or len(form) < _MIN_PART):
            return None  # A unit or a stray letter.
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
            syllables=syllables or 1,
            parts=parts,
            nominalisation=level > 2 and bool(self.cues.nominalisation.search(base)),
            learned=level > 2 and bool(self.cues.learned.search(base)),
            word_class=self._classes.get(form),
        )

    def _look_up(self, form: str, lemma: str) -> tuple[float, str] | None:
        """The level and base form of the easiest reading, from the user's list if it has the word."""
        spellings = {form, lemma, self.cues.irregular.get(form, form)}
        # A listed word may only look inflected: "order" is no plural of "ord".
        if not (form in self._user_levels or self._built_in(form)):
            spellings.update(self._base_forms(form))
        for level_of in (self._user_levels.get, self._built_in):
            if found := [(level, word) for word in spellings if (level := level_of(word))]:
                return min(found)
        return None

    def _base_forms(self, form: str) -> Iterator[str]:
        for stem in {form, form.removesuffix("s")}:
            yield stem
            for cut in range(max(0, len(stem) - _LONGEST_ENDING), len(stem)):
                if cut >= _MIN_STEM or stem[cut:] in self.cues.irregular:
                    yield from (stem[:cut] + ending for ending in self._endings.get(stem[cut:], ()))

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


def _is_name(token: Token, word: Word, mixed_case: bool, opens: bool) -> bool:
    """Whether a word with a capital letter is a name or an acronym."""
    if token.text.isupper():
        short = len(token.text) <= _SHORT_NAME
        return word.level > 2 and (short or (mixed_case and not word.listed))
    if mixed_case and not opens:
        return True
    if word.listed:
        return token.pos == "PROPN" and len(token.text) <= _SHORT_NAME + 1
    if word.nominalisation or word.parts:
        return token.pos == "PROPN" and word.zipf >= _KNOWN_ZIPF
    # The lists hold the common words, so a common one that they lack is a name that the tagger missed.
    bare_subject = token.dep == "nsubj" and not token.children and len(token.text) <= _SHORT_NAME + 2
    common = word.zipf >= (_KNOWN_ZIPF if bare_subject else _COMMON_ZIPF)
    return common or token.pos == "PROPN" or token.child("flat", "flat:name") is not None

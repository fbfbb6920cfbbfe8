"""A text as the gate sees it: sentences of words, where a number, an address or a set phrase is one word."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from wordfreq import get_frequency_dict

from cefr_simp.languages import Language
from cefr_simp.languages.lemmas import lemmatise
from cefr_simp.meaning.amounts import Amount
from cefr_simp.meaning.lexicon import Lexicon, load_lexicon
from cefr_simp.meaning.roles import role_of
from cefr_simp.memo import BatchMemo
from cefr_simp.models.encoder import Encoder, Encoding
from cefr_simp.parsing import default_parser
from cefr_simp.parsing.tokens import Parse, Token
from cefr_simp.records import Span

_ADDRESS = re.compile(
    r"(?<![\w.@-])(?:(?:https?://|www\.)[^\s<>\"”]*[\w/]|[\w.+-]{0,64}@[\w.-]*\w"
    r"|[\w.-]{2,64}\.(?:se|nu|com|org|net|eu|gov|edu|uk|io|info)\b(?:/[^\s<>\"”]*[\w/])?"
    r"|(?:\+\d\d|0\d{1,3})[- ]\d{2,3}(?: ?\d{2,4}){1,3}\b)",
    re.IGNORECASE,
)
_ADDRESS_NOISE = re.compile(r"^(?:https?://)?(?:www\.)?|/$|(?<=\d)[- ](?=\d[\d -]*$)", re.IGNORECASE)
_WORDLIKE = re.compile(r"[^\W_](?:.*[^\W_])?|[&§]")
_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X"}
_LONGEST_SENTENCE = 120
"""Longer ones are compared in pieces, so that time grows in proportion to the text."""


@dataclass(slots=True, eq=False)
class Word:
    start: int
    end: int
    text: str
    lemma: str
    forms: frozenset[str]
    """Two words that share one of these are the same word."""
    pos: str
    dep: str
    morph: Mapping[str, str]
    content: bool
    zipf: float
    cues: Sequence[str] = ()
    contrasts: frozenset[tuple[str, int]] = frozenset()
    amount: Amount | None = None
    address: bool = False
    name: bool = False
    role: str = ""
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    @property
    def number(self) -> bool:
        return self.amount is not None and self.amount.certain


class Line(NamedTuple):
    """A sentence, or a piece of a very long one."""

    words: list[Word]
    vectors: np.ndarray
    """Each word in its context."""


class Reading(NamedTuple):
    text: str
    lines: list[Line]
    vector: np.ndarray
    forms: frozenset[str]

    def span(self, first: Word, last: Word | None = None) -> Span:
        return Span.of(self.text, first.start, (last or first).end)


class _Entry(NamedTuple):
    """What holds of a word wherever it stands."""

    forms: list[str]
    zipf: float
    contrasts: frozenset[tuple[str, int]]


class Reader:
    def __init__(self, language: Language, encoder: Encoder) -> None:
        self.language = language
        self.lexicon = load_lexicon(language)
        self.encoder = encoder
        self.read = BatchMemo(self._read, size=512)
        self._frequencies = get_frequency_dict(language.code, "small")
        self._look_up = lru_cache(65536)(self._entry)
        self.lemma = lru_cache(65536)(lambda word: lemmatise(word, language.code).lower())

    def _read(self, texts: list[str]) -> list[Reading]:
        encodings = self.encoder.start(texts)
        parses = default_parser(self.language).parse(texts)
        pieces = [self._pieces(parse) for parse in parses]
        return list(map(_reading, texts, pieces, encodings.result(), strict=True))

    def _pieces(self, parse: Parse) -> list[list[Word]]:
        sentences = (self._words(parse.text, sentence.tokens) for sentence in parse.sentences)
        return [
            words[at : at + _LONGEST_SENTENCE]
            for words in sentences
            for at in range(0, len(words), _LONGEST_SENTENCE)
        ]

    def _words(self, text: str, tokens: list[Token]) -> list[Word]:
        made = self._facts(text, tokens)
        taken = {token: word for word, covered in made for token in covered}
        at = 0
        while at < len(tokens):
            token = tokens[at]
            if token in taken:
                at += 1
                # What is left of "1800-talet" or "covid-19" is a word too.
                for start, end in ((token.start, taken[token].start), (taken[token].end, token.end)):
                    if (rest := _WORDLIKE.search(text, start, end)) and rest[0].isalpha():
                        made.append((self._word(*rest.span(), rest[0], token), []))
                continue
            covered = tokens[at : at + _phrase_length(self.lexicon, tokens, at, taken)]
            phrase = " ".join(each.text for each in covered)
            at += len(covered)
            if _WORDLIKE.search(phrase):
                word = self._word(token.start, covered[-1].end, phrase, _top(covered))
                word.cues = _cues(self.lexicon, word, tokens[at : at + 7], taken)
                word.name = _is_name(word, tokens[: token.index][-2:], self.lexicon)
                word.content &= not word.cues or "without" in word.cues
                made.append((word, covered))

        owner = {token: word for word, covered in made for token in covered}
        for word, covered in made:
            if covered:
                top = _top(covered)
                word.role, governor = role_of(top, self.lexicon.agent_marker)
                if governor in owner and owner[governor] is not word:
                    word.head = owner[governor]
                    word.head.children.append(word)
        return sorted((word for word, _ in made), key=lambda word: word.start)

    def _facts(self, text: str, tokens: list[Token]) -> list[tuple[Word, list[Token]]]:
        """The sentence's addresses and amounts, each with the tokens that it covers."""
        offset, ends = tokens[0].start, [token.end for token in tokens]
        sentence = text[offset : tokens[-1].end]
        found: list[tuple[int, int, Amount | None]] = [
            (*each.span(), None) for each in _ADDRESS.finditer(sentence)
        ]
        masked = _ADDRESS.sub(lambda match: "\0" * len(match[0]), sentence) if found else sentence
        found += [(each.start, each.end, each) for each in self.lexicon.amounts.find(masked)]
        facts = []
        for start, end, amount in found:
            covered = tokens[bisect_left(ends, offset + start + 1) : bisect_left(ends, offset + end) + 1]
            word = self._word(offset + start, offset + end, sentence[start:end], _top(covered))
            word.amount, word.address = amount, amount is None
            if word.address:
                word.forms = frozenset([_address_key(word.text)])
            elif word.number:
                word.forms = frozenset([word.text.lower()])
            word.content = word.address or word.number or word.pos == "NOUN"
            facts.append((word, covered))
        return facts

    def _word(self, start: int, end: int, text: str, token: Token) -> Word:
        lower, weighty = text.lower(), token.pos in _CONTENT
        genitive = token.pos == "PROPN" or token.morph.get("Case") == "Gen"
        entry = self._look_up(lower, token.lemma if text == token.text else None, genitive)
        return Word(
            start,
            end,
            text,
            entry.forms[-1],
            frozenset(entry.forms),
            token.pos,
            token.dep,
            token.morph,
            content=weighty and self.lexicon.function_verbs.isdisjoint(entry.forms),
            zipf=entry.zipf,
            contrasts=entry.contrasts,
            amount=self.lexicon.amounts.implied(entry.forms if weighty else [lower], start, end),
        )

    def _entry(self, lower: str, lemma: str | None, genitive: bool) -> _Entry:
        forms = [lower]
        if lower in self.lexicon.spellings:
            forms.append(self.lexicon.spellings[lower])
        elif " " not in lower:
            if lemma is not None:
                forms.append(lemma)
            forms.append(self.lemma(lower) if len(lower) < 40 else lower)
            if genitive:
                forms.insert(1, lower.removesuffix("s").removesuffix(":"))
        return _Entry(
            forms,
            9 + float(np.log10(max(self._frequencies.get(form, 1e-7) for form in forms))),
            frozenset(each for form in forms for each in self.lexicon.contrasts.get(form, ())),
        )


def _reading(text: str, pieces: list[list[Word]], encoding: Encoding) -> Reading:
    sums = np.zeros((len(encoding.tokens) + 1, encoding.tokens.shape[1]), np.float32)
    encoding.tokens.cumsum(axis=0, out=sums[1:])
    lines = []
    for words in pieces:
        first = encoding.offsets[:, 1].searchsorted([word.start for word in words], "right")
        last = encoding.offsets[:, 0].searchsorted([word.end for word in words])
        counts = np.maximum(last - first, 1)[:, None].astype("f4")
        lines.append(Line(words, (sums[last] - sums[first]) / counts))
    forms = frozenset().union(*(word.forms for words in pieces for word in words))
    return Reading(text, lines, encoding.vector, forms)


def _address_key(address: str) -> str:
    """A host is the same in any letter case, but a path is not."""
    host, slash, path = _ADDRESS_NOISE.sub("", address).partition("/")
    return host.lower() + slash + path


def _top(tokens: list[Token]) -> Token:
    for token in tokens:
        if token.head not in tokens:
            return token
    return tokens[0]


def _phrase_length(lexicon: Lexicon, tokens: list[Token], at: int, taken: Mapping[Token, Word]) -> int:
    for phrase in lexicon.phrases.get(tokens[at].lower, ()):
        if [token.lower for token in tokens[at : at + len(phrase)] if token not in taken] == phrase:
            return len(phrase)
    return 1


def _cues(lexicon: Lexicon, word: Word, following: list[Token], facts: Mapping[Token, Word]) -> Sequence[str]:
    lower = word.text.lower()
    form = lower if lower in lexicon.cues else min(lexicon.cues.keys() & word.forms, default=None)
    if form is None or (form != lower and word.pos not in ("VERB", "AUX", "ADJ", "NOUN")):
        return ()
    if word.text == "US" or (form in lexicon.before_number and not any(t in facts for t in following[:2])):
        return ()
    if form in lexicon.before_infinitive and not _infinitive_follows(word, following):
        return ()
    return lexicon.cues[form]


def _infinitive_follows(word: Word, following: list[Token]) -> bool:
    for token in following:
        if token.pos in ("VERB", "AUX"):
            return token.morph.get("VerbForm") == "Inf"
        if token.pos in ("PUNCT", "SCONJ", "CCONJ") or (token.pos == "PART" and token.dep in ("mark", "aux")):
            break
    return word.pos == "AUX"


def _is_name(word: Word, preceding: list[Token], lexicon: Lexicon) -> bool:
    if not word.text[0].isupper() or word.cues or word.pos in ("PRON", "DET", "ADP", "AUX"):
        return False
    inside = bool(preceding) and (preceding[-1].text[-1].isalnum() or preceding[-1].text in ",(")
    agency = word.text.removesuffix("s").endswith(lexicon.name_endings)
    return inside or agency or word.pos == "PROPN" or (len(word.text) > 1 and word.text.isupper())

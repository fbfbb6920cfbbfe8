"""Puts one meaning error into a text, by rule."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from cefr_simp.meaning.cues import CLASHES, FAMILIES, FAMILY_OF
from cefr_simp.meaning.reading import Reader, Word
from cefr_simp.parsing import default_parser
from cefr_simp.parsing.tokens import Parse, Token

_DETACHABLE = {"obl", "nmod", "advcl", "acl:relcl", "conj", "prep", "appos", "ccomp"}
_DONORS = 300

_Edit = tuple[int, int, str]


def _apply(text: str, *edits: _Edit) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    text = re.sub(r" +(?=[ ,.])|^[ ,]+|,(?= ?[.,])", "", text)
    return text[:1].upper() + text[1:] if not text.islower() else text


def _phrases(parse: Parse, sizes: range) -> list[list[Token]]:
    """Runs of words that can be taken out whole, and that say something."""
    found = []
    for token in parse.tokens:
        if token.dep in _DETACHABLE:
            run = token.subtree()
            whole = run[-1].index - run[0].index == len(run) - 1
            if whole and len(run) in sizes and any(each.pos in ("NOUN", "PROPN", "NUM") for each in run):
                found.append(run)
    return found


class Corrupter:
    def __init__(self, reader: Reader, texts: Sequence[str]) -> None:
        self._reader, self._parser = reader, default_parser(reader.language)
        self._donors = self._parser.parse(texts[:_DONORS])
        self._alike: dict[object, list[str]] = defaultdict(list)
        for token in (token for parse in self._donors for token in parse.tokens):
            self._alike[token.pos, *token.morph.items()].append(token.text)
        self._cue_words: dict[str, list[str]] = defaultdict(list)
        for phrase, cues in reader.lexicon.cues.items():
            self._cue_words[cues[0]].append(phrase)
        self._sides: dict[str, dict[int, str]] = defaultdict(dict)
        for word, places in reader.lexicon.contrasts.items():
            for name, side in sorted(places):
                self._sides[name].setdefault(side, word)
        self._kinds: list[tuple[str, Callable[[Parse, list[Word], random.Random], list[list[_Edit]]]]] = [
            ("negation", self._negation),
            ("negation", self._negation),
            ("cue", self._cue),
            ("cue", self._cue),
            ("word", self._opposite),
            ("word", self._other_word),
            ("omission", self._omission),
            ("omission", self._large_omission),
            ("addition", self._addition),
            ("roles", self._swap),
            ("fact", self._fact),
            ("sentence", self._sentence),
        ]

    def corrupt(self, text: str, rng: random.Random) -> tuple[str, str] | None:
        """The kind of error, and the text with it."""
        parse = self._parser.parse([text])[0]
        words = [word for line in self._reader.read([text])[0].lines for word in line.words]
        for kind, edits in rng.sample(self._kinds, len(self._kinds)):
            if choices := edits(parse, words, rng):
                broken = _apply(text, *rng.choice(choices))
                if broken.lower() != text.lower() and len(broken.split()) > 2:
                    return kind, broken
        return None

    def _negation(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        plain = self._cue_words["not"][0]
        if removals := [[(word.start, word.end, "")] for word in words if word.text == plain]:
            return removals
        finite = [word for word in words if word.morph.get("VerbForm") == "Fin"]
        return [
            [(word.end, word.end, f" {plain}")] for word in [w for w in finite if w.pos == "AUX"] or finite
        ]

    def _cue(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        return [
            [(word.start, word.end, self._cue_words[rival][0])]
            for word in words
            if word.cues
            and FAMILY_OF[word.cues[0]] not in ("link", "person")
            and "shall" not in word.cues
            and not word.content
            for rival in FAMILIES[FAMILY_OF[word.cues[0]]].cues
            if {word.cues[0], rival} in CLASHES
        ]

    def _opposite(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        return [
            [(word.start, word.end, opposite)]
            for word in words
            if word.content
            for name, side in sorted(word.contrasts)
            for other, opposite in self._sides[name].items()
            if other != side
        ]

    def _other_word(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        return [
            [(word.start, word.end, rng.choice(alike))]
            for word in words
            if word.content and word.zipf < 5.3 and word.pos in ("NOUN", "VERB", "ADJ")
            if len(alike := self._alike[word.pos, *word.morph.items()]) > 20
        ]

    def _fact(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        names = [token.text for token in rng.choice(self._donors).tokens if token.pos == "PROPN"]
        return [
            [
                (
                    word.start,
                    word.end,
                    rng.choice(["", str(rng.randrange(2, 99))]) if word.number else rng.choice(names),
                )
            ]
            for word in words
            if word.number or (word.name and names)
        ]

    def _omission(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        return [[(run[0].start, run[-1].end, "")] for run in _phrases(parse, range(3, 12))]

    def _large_omission(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        sizes = range(max(len(words) // 3, 6), len(words))
        return [[(run[0].start, run[-1].end, "")] for run in _phrases(parse, sizes)]

    def _addition(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        donor = rng.choice(self._donors)
        runs = [run for run in _phrases(donor, range(2, 7)) if run[0].pos in ("ADP", "CCONJ", "SCONJ")]
        places = [word.end for word in words if word.pos == "NOUN"]
        return [[(at, at, " " + donor.span(run[0], run[-1]).text)] for run in runs for at in places]

    def _sentence(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        if len(parse.sentences) > 1 and rng.random() < 0.7:
            return [[(each.start, each.end, "")] for each in parse.sentences if len(each.tokens) > 5]
        extra = rng.choice(rng.choice(self._donors).sentences)
        return [
            [(each.end, each.end, f" {extra.text}")] for each in parse.sentences if len(extra.tokens) < 16
        ]

    def _swap(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        actors = [word for word in words if word.role and (word.pos in ("NOUN", "PROPN") or word.number)]
        return [
            [(one.start, one.end, two.text), (two.start, two.end, one.text if one.name else one.text.lower())]
            for at, one in enumerate(actors)
            for two in actors[at + 1 :]
            if one.head is two.head
            and one.head
            and one.head.content
            and one.role != two.role
            and one.lemma != two.lemma
        ]

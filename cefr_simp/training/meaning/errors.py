"""Puts one meaning error into a text, by rule."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

from cefr_simp.meaning.cues import CLASHES, FAMILIES, FAMILY_OF
from cefr_simp.meaning.reading import Reader, Word
from cefr_simp.meaning.roles import AGENT
from cefr_simp.parsing import default_parser
from cefr_simp.parsing.tokens import Parse, Token

_DETACHABLE = {"obl", "nmod", "advcl", "acl:relcl", "conj", "prep", "appos", "ccomp"}
_DONORS = 300
_DRAWN = 16
_SYNONYM = 0.68
"""The cosine from which two words may well mean the same."""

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


def _finite(words: list[Word]) -> list[Word]:
    finite = [word for word in words if word.morph.get("VerbForm") == "Fin"]
    return [word for word in finite if word.pos == "AUX"] or finite


def _exchange(one: Word, two: Word) -> list[_Edit]:
    return [(one.start, one.end, two.text), (two.start, two.end, one.text if one.name else one.text.lower())]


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
            ("cut", self._large_omission),
            ("addition", self._addition),
            ("roles", self._swap),
            ("roles", self._far_swap),
            ("word", self._other_word),
            ("word", self._stray_word),
            ("cue", self._hedge),
            ("cut", self._cut),
            ("splice", self._splice),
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
        if removals := [
            [(word.start, word.end, "")]
            for word in words
            if word.text == plain or (word.lemma in (plain, "n't") and word.cues)
        ]:
            return removals
        return [[(word.end, word.end, f" {plain}")] for word in _finite(words)]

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
        """A word in the same form that is related, but too unlike to be a synonym."""
        choices = [
            (word, rng.sample(alike, _DRAWN))
            for word in words
            if word.content and word.zipf < 5.5 and word.pos in ("NOUN", "VERB", "ADJ")
            if len(alike := self._alike[word.pos, *word.morph.items()]) > _DRAWN
        ]
        if not choices:
            return []
        word, drawn = rng.choice(choices)
        vectors = self._reader.encoder.embed([text.lower() for text in (word.text, *drawn)])
        likeness = vectors[1:] @ vectors[0]
        return [[(word.start, word.end, drawn[(likeness * (likeness < _SYNONYM)).argmax()])]]

    def _stray_word(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        """One of the text's own nouns in another's place, as small models put it."""
        nouns = [word for word in words if word.pos in ("NOUN", "PROPN")]
        return [
            [(one.start, one.end, two.text)]
            for one in nouns
            for two in nouns
            if one.pos == two.pos and one.forms.isdisjoint(two.forms) and abs(one.start - two.start) > 20
        ]

    def _hedge(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        hedge = self._cue_words[rng.choice(["maybe", "maybe", "always", "only", "seldom"])][0]
        added = [[(word.end, word.end, f" {hedge}")] for word in _finite(words)]
        lost = [[(word.start, word.end, "")] for word in words if "maybe" in word.cues and word.pos == "ADV"]
        return lost or ([] if any({"maybe", "said"} & set(word.cues) for word in words) else added)

    def _cut(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        """Loses the start or the end: a third or more."""
        if len(words) < 12:
            return []
        kept = rng.randrange(max(len(words) // 4, 4), 2 * len(words) // 3)
        return [[(words[kept].start, words[-1].end, "")], [(0, words[-kept].start, "")]]

    def _splice(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        """Goes on with another text's end."""
        tokens = rng.choice(rng.choice(self._donors).sentences).tokens
        ending = " ".join(token.text for token in tokens[-rng.randrange(5, 11) : -1])
        return [[(word.start, words[-1].end, ending)] for word in words[3:-3] if len(tokens) > 5]

    def _far_swap(self, parse: Parse, words: list[Word], rng: random.Random) -> list[list[_Edit]]:
        actors = [
            word
            for word in words
            if word.role and (word.pos in ("NOUN", "PROPN") or (word.pos == "PRON" and word.cues))
        ]
        return [
            _exchange(one, two)
            for one, two in combinations(actors, 2)
            if one.lemma != two.lemma
            and one.role != two.role
            and (one.role == AGENT or one.name == two.name is True)
            and one.morph.get("Definite") == two.morph.get("Definite")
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
            _exchange(one, two)
            for at, one in enumerate(actors)
            for two in actors[at + 1 :]
            if one.head is two.head
            and one.head
            and one.head.content
            and one.role != two.role
            and one.lemma != two.lemma
        ]

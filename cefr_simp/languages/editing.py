"""What a language's edit rules are written with, and what they hand to the offline rewriter."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cefr_simp.parsing.tokens import Token

Tokens = list[Token]
DASHES = frozenset("-–—") | {"--"}

SUBORDINATE = "A subordinate clause became a sentence of its own."
RELATIVE = "A relative clause became a sentence of its own."
APPOSITION = "A description between commas became a sentence of its own."
PASSIVE = "The passive became active, with the doer first."


class Patch(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Change:
    """One edit. All that its patches do not cover stays as it is."""

    kind: str
    reason: str
    patches: tuple[Patch, ...]
    """In text order."""
    entry: Entry | None = None
    """The lexicon entry behind it. None for a rule."""
    new_word: Patch | None = None
    """The patch with the word that the masked language model must accept."""

    def apply(self, text: str) -> str:
        for start, end, new in reversed(self.patches):
            text = text[:start] + new + text[end:]
        return text


@dataclass(frozen=True, eq=False)
class View:
    """One sentence of a text. Its tokens' offsets point into `text`."""

    text: str
    tokens: Tokens

    @property
    def body(self) -> Tokens:
        """The tokens before the closing mark."""
        return self.tokens[:-1] if self.tokens[-1].text in (".", "!", "?") else self.tokens

    @property
    def is_statement(self) -> bool:
        """Ends in a full stop and starts with a capital letter: no question, heading or list item."""
        return self.tokens[-1].text == "." and (
            self.tokens[0].text[0].isupper() or self.tokens[0].pos == "NUM"
        )

    def say(self, tokens: Sequence[Token]) -> str:
        """Neighbouring tokens as the user wrote them."""
        return self.text[tokens[0].start : tokens[-1].end] if tokens else ""

    def at(self, index: int) -> Token | None:
        return self.tokens[index] if 0 <= index < len(self.tokens) else None

    def word(self, index: int) -> str:
        """In lower case, and empty outside the sentence."""
        return self.tokens[index].lower if 0 <= index < len(self.tokens) else ""

    def pos(self, index: int) -> str:
        return self.tokens[index].pos if 0 <= index < len(self.tokens) else ""

    def in_brackets(self, index: int) -> bool:
        before = [token.text for token in self.tokens[:index]]
        return before.count("(") + before.count("[") > before.count(")") + before.count("]")


class Phrase(NamedTuple):
    """One side of a lexicon entry."""

    forms: tuple[str | None, ...]
    """In the order that the language has for the part of speech."""
    tail: str = ""
    gender: str = ""


@dataclass(frozen=True, eq=False)
class Entry:
    pos: str
    hard: Phrase
    easy: Phrase
    conditions: Mapping[str, frozenset[str]]


class Match(NamedTuple):
    entry: Entry
    slots: tuple[int, ...]
    """The forms of the hard word that are spelt like `head`."""
    head: Tokens
    tail: Tokens
    complement: int
    """Where a verb's particle or object may begin, past its subject and adverbs. Else just after `head`."""

    @property
    def end(self) -> int:
        """The index of the first token after the match and its `complement` position."""
        return self.tail[-1].index + 1 if self.tail else self.complement

    def easy_form(self, *possible: int) -> str | None:
        """The easy word, if the possible slots that the hard word's spelling allows agree on it."""
        forms = {self.entry.easy.forms[slot] for slot in possible if slot in self.slots}
        return forms.pop() if len(forms) == 1 else None


Rule = Callable[[View], Iterable[Change]]


@dataclass(frozen=True)
class RuleSet:
    """`RULES` in a language's `rules` package."""

    syntax: tuple[Rule, ...]
    is_complete: Callable[[View], bool]
    """Whether a sentence has a main clause. Each sentence that a split leaves must."""
    read_phrase: Callable[[str, str], Phrase]
    """From a part of speech and a lexicon cell. Raises ValueError."""
    replace: Callable[[View, Match], Change | None]
    """Inflects the easy word to fit, if that can be done safely."""
    complement: Callable[[View, Token], int | None]
    """`Match.complement` for a verb, or None if it is in doubt."""
    is_person: Callable[[Token], bool]
    connectives: Collection[str]
    """Words that no edit may put in a text that has them already."""
    complementiser: str
    infinitive_marker: str
    reflexives: Mapping[str, Collection[str]]
    """A word in a lexicon's tail, and all the words that it stands for."""


def change(kind: str, reason: str, *patches: Patch) -> Change:
    return Change(kind, reason, tuple(sorted(patches)))


def swap(tokens: Sequence[Token], text: str) -> Patch:
    return Patch(tokens[0].start, tokens[-1].end, text)


def full_stop(before: Token, through: Token, opening: str) -> Patch:
    """Ends a sentence after `before`, and puts `opening` for all from there through `through`."""
    stop = "" if before.text.endswith(".") else "."
    return Patch(before.end, through.end, f"{stop} {capitalised(opening)}")


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def capitalised(text: str) -> str:
    """A word such as "iPhone" keeps its spelling."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def cased_like(token: Token, text: str) -> str:
    return capitalised(text) if token.text[0].isupper() else text


def trimmed(tokens: Tokens) -> Tokens:
    """Without the commas and dashes at its end."""
    while tokens and tokens[-1].text in {",", ";"} | DASHES:
        tokens = tokens[:-1]
    return tokens


def has(tokens: Iterable[Token], words: Collection[str]) -> bool:
    return any(token.lower in words for token in tokens)


def starts_with(tokens: Tokens, phrases: Collection[str]) -> Tokens:
    """The first of `tokens`, if they spell one of the phrases."""
    opening = [token.lower for token in tokens[:4]]
    return next((tokens[:size] for size in range(4, 0, -1) if " ".join(opening[:size]) in phrases), [])


def length(tokens: Iterable[Token]) -> int:
    return sum(token.pos != "PUNCT" for token in tokens)


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def repeats(view: View, match: Match, form: str) -> bool:
    """The easy word is there already, so the two are being contrasted, or one explains the other."""
    new, first = form.split()[-1], match.head[0].index
    reach = 30 if match.entry.pos in ("NOUN", "ADJ") else 2
    near = view.tokens[max(first - reach, 0) : match.end + reach]
    spellings = {each.split()[-1] for each in match.entry.easy.forms if each} | {new}
    return any(token.lower in spellings for token in near if token not in match.head + match.tail)


def replaced(view: View, match: Match, patches: Sequence[Patch]) -> Change:
    """The change for a lexicon match. The first patch holds the new word."""
    entry = match.entry
    starts = {token.start: token for token in view.tokens}
    cased = [
        patch._replace(text=cased_like(starts[patch.start], patch.text))
        if patch.start in starts and patch.start < patch.end
        else patch
        for patch in patches
        if patch.text or patch.start < patch.end
    ]
    hard, easy = (joined(next(filter(None, side.forms)), side.tail) for side in (entry.hard, entry.easy))
    if entry.pos == "ABBR":
        kind, reason = "abbreviation", f'"{hard}" is short for "{easy}".'
    elif entry.pos == "NOUN" and entry.easy.tail:
        kind, reason = "compound", f'"{easy}" says "{hard}" in shorter words.'
    else:
        kind, reason = "word", f'"{easy}" is plainer than "{hard}".'
    # A function word or a compound's own head has no second sense to get wrong.
    content = (
        kind == "word" and entry.pos in ("VERB", "NOUN", "ADJ") and cased[0].text != view.say(match.head)
    )
    checked = content or "likely" in entry.conditions
    return Change(kind, reason, tuple(sorted(cased)), entry, cased[0] if checked else None)

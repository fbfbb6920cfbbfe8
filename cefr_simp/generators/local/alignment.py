"""Finds where a draft has made a listed edit, and what that edit is in the source."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from cefr_simp.parsing.tokens import Parse, Token

_FORM = ("VerbForm", "Tense", "Number")
_INFLECTED = ("NOUN", "VERB")

Terms = tuple[str, ...]
Rule = tuple[tuple[Terms, Terms], ...]
"""What goes and what comes, at each of the places that must change together."""


class Patch(NamedTuple):
    start: int
    end: int
    text: str


class Change(NamedTuple):
    patches: tuple[Patch, ...]
    splits: bool

    def clashes(self, other: Change) -> bool:
        return any(
            one.start < two.end and two.start < one.end for one in self.patches for two in other.patches
        )


class Alignment:
    """Of a source and a draft, token by token."""

    def __init__(self, source: Parse, draft: Parse) -> None:
        self.old, self._new = source.tokens, draft.tokens
        self._source, self._draft = source, draft
        before, after = ([token.lower for token in tokens] for tokens in (self.old, self._new))
        self._same = {
            old + offset: new + offset
            for old, new, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
            for offset in range(size)
        }

    def change(self, rule: Rule, position: int) -> Change | None:
        """The rule's change from `position` on, if the draft made it."""
        splits, patches = "." in rule[-1][1], []
        for index, (before, after) in enumerate(rule):
            places = range(position + 1, len(self.old)) if index else [position]
            found = ((at, patch) for at in places if (patch := self._patch(at, before, after, splits)))
            position, patch = next(found, (0, None))
            if patch is None:
                return None
            patches.append(patch)
        if splits and not _may_split(self.old, position, rule[-1][1], opened=len(rule) > 1):
            return None
        return Change(tuple(patches), splits)

    def _patch(self, at: int, before: Terms, after: Terms, splits: bool) -> Patch | None:
        end = at + len(before)
        if not _reads(self.old[at:end], before):
            return None
        # The part of the draft between the nearest tokens that both have.
        low = max((new + 1 for old, new in self._same.items() if old < at), default=0)
        high = min((new for old, new in self._same.items() if old >= end), default=len(self._new))
        for start in range(low, high - len(after) + 1):
            stop = start + len(after)
            if _reads(self._new[start:stop], after) and self._runs_on_alike(end, stop, splits):
                return (
                    self._split(at, end, start, stop) if splits else self._replacement(at, end, start, stop)
                )
        return None

    def _runs_on_alike(self, end: int, stop: int, splits: bool) -> bool:
        """Otherwise the edit may rest on another one, as "have" does in "consist of"."""
        if end == len(self.old) or stop == len(self._new):
            return not splits
        old, new = self.old[end], self._new[stop]
        if old.lower == new.lower or (is_finite(old) and is_finite(new)):
            return True
        return not splits and (old.pos == new.pos != "ADP" or new.text == ".")

    def _reframes(self, replaced: list[Token]) -> bool:
        """Whether the draft dropped a small word that goes with them, as in "provide us with"."""
        children = [child for token in replaced if token.pos == "VERB" for child in token.children]
        below = [each for child in children for each in child.children if each.pos == "PART"]
        small = [each for each in (*children, *below) if each.pos in ("ADP", "PART") and each not in replaced]
        return any(self.old.index(token) not in self._same for token in small)

    def _split(self, at: int, end: int, start: int, stop: int) -> Patch:
        text = self._draft.span(self._new[start], self._new[stop - 1]).text if stop > start else ""
        after = self.old[end]
        begins = self.old[at - 1].end if at else self.old[0].start
        if at == 0 or text == ".":
            return Patch(begins, after.start + 1, f"{text} {after.text[0].upper()}".lstrip())
        return Patch(begins, self.old[end - 1].end, text)

    def _replacement(self, at: int, end: int, start: int, stop: int) -> Patch | None:
        old, new = self.old[at:end], self._new[start:stop]
        in_a_name = any(token.pos == "PROPN" or (token.index and token.text.istitle()) for token in old)
        joined = "-" in self._source.text[max(old[0].start - 1, 0) : old[-1].end + 1]
        quoted = sum(token.text == '"' for token in self.old[:at]) % 2
        # "However," may become "But" at the start of a sentence only.
        misplaced = old[-1].text == "," and old[0].index > 0
        if (
            in_a_name
            or joined
            or quoted
            or misplaced
            or not _inflected_alike(old, new)
            or self._reframes(old)
        ):
            return None
        if at and _is_indefinite_article(self.old[at - 1]):
            if not (start and _is_indefinite_article(self._new[start - 1])):
                return None
            old, new = [self.old[at - 1], *old], [self._new[start - 1], *new]
        text = self._draft.span(new[0], new[-1]).text
        first = text[0].upper() if old[0].text[0].isupper() else text[0].lower()
        return Patch(old[0].start, old[-1].end, first + text[1:])


def _may_split(tokens: list[Token], at: int, opening: Terms, opened: bool) -> bool:
    """Not in brackets or quotes, nor where a report or condition may reach past the break."""
    left = tokens[:at]
    marks = [token.text for token in left]
    # The parser takes the clause before a semicolon for a report.
    reports = tokens[at].text != ";" and any(token.dep == "ccomp" for token in left)
    framed = reports or sum(token.dep == "mark" for token in left) > opened
    joint = next((token for token in tokens[at : at + 2] if token.pos == "CCONJ"), None)
    if (
        joint
        and opening[-1] not in (".", joint.lower)
        and not _has_the_main_subject(tokens[joint.index + 1 :])
    ):
        return False
    genders = {token.morph.get("Gender") for token in tokens}
    guesses_gender = any(
        word in opening and gender not in genders for word, gender in (("he", "Masc"), ("she", "Fem"))
    )
    return not (framed or guesses_gender or '"' in marks or marks.count("(") != marks.count(")"))


def _has_the_main_subject(rest: list[Token]) -> bool:
    """Not so in "have come and taken", or in "someone who knew it and wanted more"."""
    verb = next((token for token in rest if token.dep == "conj" and token.pos in ("VERB", "AUX")), None)
    if verb is None or verb.head is None or verb.head.dep not in ("root", "conj"):
        return False
    return bool(verb.child("aux", "aux:pass")) or (is_finite(verb) and not verb.head.child("aux"))


def _reads(tokens: Sequence[Token], terms: Terms) -> bool:
    return len(tokens) == len(terms) and all(
        term == token.lower or (token.pos in _INFLECTED and term == token.lemma)
        for token, term in zip(tokens, terms, strict=True)
    )


def _inflected_alike(*phrases: Sequence[Token]) -> bool:
    old, new = (next((each.morph for each in phrase if each.pos in _INFLECTED), None) for phrase in phrases)
    return old is None or new is None or all(old.get(feature) == new.get(feature) for feature in _FORM)


def is_finite(token: Token) -> bool:
    return token.morph.get("VerbForm") == "Fin"


def _is_indefinite_article(token: Token) -> bool:
    return token.pos == "DET" and token.morph.get("Definite") == "Ind"

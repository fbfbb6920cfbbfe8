"""Reads plain-language lexicons, and finds their hard words in a sentence."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from cefr_simp.errors import InputError
from cefr_simp.files.reader import open_text
from cefr_simp.generators.rules.conditions import holds, read_conditions
from cefr_simp.languages.editing import Change, Entry, Match, RuleSet, Tokens, View
from cefr_simp.parsing.tokens import Token

_HEADER = ["pos", "hard", "easy", "when"]
_PARTS_OF_SPEECH = ("VERB", "NOUN", "ADJ", "ADV", "ADP", "SCONJ", "CCONJ", "DET", "PRON", "ABBR")
_NOT_A_LETTER = re.compile(r"\W")


def read_lexicon(path: Path, rules: RuleSet) -> list[Entry]:
    entries = []
    columns = _HEADER
    with open_text(path) as lines:
        rows = csv.reader(lines, "excel-tab")
        try:
            for row in rows:
                cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row]
                if {"pos", "hard", "easy"} <= set(map(str.lower, cells)):
                    columns = list(map(str.lower, cells))
                elif any(cells) and not cells[0].startswith("#"):
                    entries.append(_entry(dict(zip(columns, cells, strict=False)), rules))
        except UnicodeError:
            raise
        except (ValueError, csv.Error) as error:
            raise InputError(f"line {rows.line_num}: {error}") from error
        if not entries:
            raise InputError("it has no entries. Add some, or take it out of `rules.lexicons`.")
    return entries


def _entry(cells: dict[str, str], rules: RuleSet) -> Entry:
    pos, hard, easy, when = (cells.get(name, "") for name in _HEADER)
    if not (hard and easy):
        raise ValueError("Give pos, hard, easy and, if needed, when, with tabs between them.")
    if (pos := pos.upper()) not in _PARTS_OF_SPEECH:
        raise ValueError(f"Unknown part of speech {pos[:20]!r}. Use one of {', '.join(_PARTS_OF_SPEECH)}.")
    return Entry(
        pos, rules.read_phrase(pos, hard.lower()), rules.read_phrase(pos, easy), read_conditions(when)
    )


class _Form(NamedTuple):
    """One spelling of an entry's hard word."""

    preference: int
    entry: Entry
    tail: list[Collection[str]]
    """For each word of the entry's tail, the words that may stand there."""


class Lexicon:
    def __init__(self, built_in: Iterable[Entry], own: Sequence[Entry], rules: RuleSet) -> None:
        self._rules = rules
        replaced = {_identity(entry) for entry in own}
        entries = [*own, *(entry for entry in built_in if _identity(entry) not in replaced)]
        self._forms: dict[str, list[_Form]] = defaultdict(list)
        for preference, entry in enumerate(entries):
            tail = [rules.reflexives.get(word, (word,)) for word in entry.hard.tail.split()]
            for spelling in dict.fromkeys(filter(None, entry.hard.forms)):
                self._forms[spelling].append(_Form(preference, entry, tail))
        self._longest = {_first_word(spelling): len(spelling) for spelling in sorted(self._forms, key=len)}

    def changes(self, view: View) -> Iterator[Change]:
        """For each word, the longest matches that can be replaced."""
        taken = 0
        for token in view.tokens:
            if token.index < taken:
                continue
            matches = [match for _, match in sorted(self._matches(view, token), key=itemgetter(0))]
            longest = max((len(match.head + match.tail) for match in matches), default=0)
            for match in matches:
                if len(match.head + match.tail) == longest and (found := self._rules.replace(view, match)):
                    taken = match.head[-1].index + 1
                    yield found

    def _matches(self, view: View, first: Token) -> Iterator[tuple[int, Match]]:
        """Each with its entry's preference."""
        for spelling, head in _spellings(view, first, self._longest.get(_first_word(first.lower), 0)):
            forms = self._forms.get(spelling)
            if not forms or _is_part_of_more(view, head):
                continue
            after = head[-1].index + 1
            may_be_verb = any(form.entry.pos == "VERB" for form in forms)
            after_verb = self._rules.complement(view, first) if may_be_verb else None
            for preference, entry, wanted in forms:
                complement = after_verb if entry.pos == "VERB" else after
                if complement is None:
                    if entry.hard.tail or entry.easy.tail:
                        continue
                    complement = after
                if all(view.word(at) in words for at, words in enumerate(wanted, complement)):
                    slots = tuple(slot for slot, each in enumerate(entry.hard.forms) if each == spelling)
                    tail = view.tokens[complement : complement + len(wanted)]
                    match = Match(entry, slots, head, tail, complement)
                    if holds(view, match, self._rules):
                        yield preference, match


def _identity(entry: Entry) -> tuple[str, str | None, str]:
    return entry.pos, next(filter(None, entry.hard.forms)), entry.hard.tail


def _first_word(text: str) -> str:
    return _NOT_A_LETTER.split(text, 1)[0]


def _spellings(view: View, first: Token, longest: int) -> Iterator[tuple[str, Tokens]]:
    """Ever longer runs of tokens from `first`, each as written, however an abbreviation in it was cut up."""
    spelling = ""
    for token in view.tokens[first.index :]:
        spaced = token is not first and token.start > view.tokens[token.index - 1].end
        spelling += " " * spaced + token.lower
        if len(spelling) > longest:
            return
        yield spelling, view.tokens[first.index : token.index + 1]


def _is_part_of_more(view: View, head: Tokens) -> bool:
    """Of a name, a code, an address or a compound."""
    first, last = head[0], head[-1]
    opens = not any(token.text[0].isalpha() for token in view.tokens[: first.index])
    written = " ".join(token.text for token in head)
    before = view.text[max(first.start - 1, 0) : first.start]
    return (
        written[opens:] != written[opens:].lower()
        or (opens and len(head) == 1 and first.pos == "PROPN" and view.pos(1) == "PROPN")
        or bool(before.strip() and before not in "([–—")
        or bool(re.match(r"[-/@_\w]|[.:]\w", view.text[last.end : last.end + 2]))
    )

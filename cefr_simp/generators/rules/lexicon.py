"""Reads plain-language lexicons, and finds their hard words in a sentence."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cefr_simp.errors import InputError
from cefr_simp.files.reader import open_text
from cefr_simp.generators.rules.conditions import holds, read_conditions
from cefr_simp.languages.editing import Change, Entry, Match, RuleSet, Tokens, View

_HEADER = ["pos", "hard", "easy", "when"]
_PARTS_OF_SPEECH = ("VERB", "NOUN", "ADJ", "ADV", "ADP", "SCONJ", "CCONJ", "DET", "PRON", "ABBR")
_FIRST_WORD = re.compile(r"\w*")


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


class Lexicon:
    def __init__(self, built_in: Iterable[Entry], own: Sequence[Entry], rules: RuleSet) -> None:
        self._rules = rules
        replaced = {_identity(entry) for entry in own}
        self._by_first_word: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        for entry in [*own, *(entry for entry in built_in if _identity(entry) not in replaced)]:
            for form in dict.fromkeys(filter(None, entry.hard.forms)):
                self._by_first_word[_first_word(form)].append((form, entry))

    def changes(self, view: View) -> Iterator[Change]:
        """For each word, the longest matches that can be replaced."""
        taken = 0
        for token in view.tokens:
            if token.index < taken:
                continue
            matches = [
                match
                for form, entry in self._by_first_word.get(_first_word(token.lower), ())
                if (match := self._match(view, token.index, form, entry))
            ]
            longest = max((len(match.head + match.tail) for match in matches), default=0)
            for match in matches:
                if len(match.head + match.tail) == longest and (found := self._rules.replace(view, match)):
                    taken = match.head[-1].index + 1
                    yield found

    def _match(self, view: View, start: int, form: str, entry: Entry) -> Match | None:
        head = _spelt(view, start, form)
        if not head or _is_part_of_more(view, head):
            return None
        complement = self._rules.complement(view, head[0]) if entry.pos == "VERB" else head[-1].index + 1
        if complement is None:
            if entry.hard.tail or entry.easy.tail:
                return None
            complement = head[-1].index + 1
        wanted = entry.hard.tail.split()
        tail = view.tokens[complement : complement + len(wanted)]
        if len(tail) < len(wanted) or any(
            token.lower not in self._rules.reflexives.get(word, (word,))
            for token, word in zip(tail, wanted, strict=True)
        ):
            return None
        slots = tuple(slot for slot, each in enumerate(entry.hard.forms) if each == form)
        match = Match(entry, slots, head, tail, complement)
        return match if holds(view, match, self._rules) else None


def _identity(entry: Entry) -> tuple[str, str | None, str]:
    return entry.pos, next(filter(None, entry.hard.forms)), entry.hard.tail


def _first_word(text: str) -> str:
    return "".join(_FIRST_WORD.findall(text)[:1])


def _spelt(view: View, start: int, form: str) -> Tokens:
    """The tokens from `start` that spell `form`, however an abbreviation in it was cut up."""
    spelling = ""
    for token in view.tokens[start:]:
        spaced = token.index > start and token.start > view.tokens[token.index - 1].end
        spelling += " " * spaced + token.lower
        if spelling == form:
            return view.tokens[start : token.index + 1]
        if not form.startswith(spelling):
            break
    return []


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

"""Clauses, read from word order.

The parser's attachments are often wrong, but its finite verbs seldom are. So a clause is found from
the place of its finite verb, and the parse only has to agree on the subject.
"""

import itertools
from typing import NamedTuple

from cefr_simp.languages.editing import Tokens, View, has, joined, trimmed
from cefr_simp.languages.sv.rules.noun_phrases import is_name, is_plain_phrase, opening_phrase
from cefr_simp.languages.sv.rules.vocabulary import REFLEXIVES, SUBJECT_PRONOUNS
from cefr_simp.languages.sv.rules.word_order import (
    WEATHER,
    finite_verbs,
    is_finite,
    is_imperative,
    main_verb,
    may_command,
    opening_adverbs,
    opens_clause,
    predicate,
)
from cefr_simp.parsing.tokens import Token

_FOCUS = ("även", "också", "bara", "endast", "enbart", "just", "särskilt")
SUBJECTS = ("nsubj", "nsubj:pass", "expl", "csubj", "csubj:pass")


class MainClause(NamedTuple):
    lead: Tokens
    """An opening "men", "och" or "ja,"."""
    front: Tokens
    """All else before the finite verb."""
    verb: Token
    subject: Tokens
    rest: Tokens
    """All after the finite verb."""

    @property
    def inverted(self) -> bool:
        return self.subject[0].index > self.verb.index

    @property
    def is_certain(self) -> bool:
        """The subject's form or the parse bears out what word order suggests."""
        return has(self.subject[:1], SUBJECT_PRONOUNS) or any(
            _is_subject(self.subject[skip:], self.verb) for skip in (0, has(self.subject[:1], _FOCUS))
        )


class SubClause(NamedTuple):
    """What follows a subjunction. A relative clause may lack the subject."""

    subject: Tokens
    adverbs: Tokens
    verb: Token
    rest: Tokens

    @property
    def opening(self) -> Tokens:
        return [*self.subject, *self.adverbs, self.verb]

    def as_main(self, view: View, front: str = "") -> str:
        """`opening` in main-clause order: the verb second, and "inte" after it."""
        subject, adverbs = view.say(self.subject), view.say(self.adverbs)
        verb = view.say([self.verb])
        return joined(front, verb, subject, adverbs) if front else joined(subject, verb, adverbs)


def main_clause(tokens: Tokens) -> MainClause | None:
    lead = tokens[:1] if has(tokens[:1], ["men", "och"]) else []
    if has(tokens[:1], ["ja", "nej", "jo"]) and has(tokens[1:2], [","]):
        lead = tokens[: 2 + has(tokens[2:3], ["men"])]
    verb = main_verb(tokens[len(lead) :])
    if not verb or is_imperative(verb):
        return None
    at = tokens.index(verb)
    front, rest = tokens[len(lead) : at], tokens[at + 1 :]
    if not front:
        return None
    if rest and rest[0].lower in SUBJECT_PRONOUNS and rest[0].pos == "PRON":
        return MainClause(lead, front, verb, rest[:1], rest)
    unfocused = front[1:] if len(front) > 1 and front[0].lower in _FOCUS else front
    if _is_subject(trimmed(unfocused), verb):
        return MainClause(lead, front, verb, trimmed(front), rest)
    # After an adverbial, the noun phrase that follows the verb can only be the subject.
    adverbial = unfocused[0].pos in ("ADP", "SCONJ") or (
        front[0].pos == "ADV" and not opening_phrase(unfocused)
    )
    subject = _phrase_after(rest) if adverbial else subject_after(verb, rest)
    if subject:
        return MainClause(lead, front, verb, subject, rest)
    core = opening_phrase(front)
    if (
        core
        and (is_name(core) or core[-1].morph.get("Definite") == "Def")
        and core[-1].dep not in ("obl", "obj")
    ):
        return MainClause(lead, front, verb, trimmed(front), rest) if is_plain_phrase(front) else None
    return None


def _is_subject(tokens: Tokens, verb: Token) -> bool:
    if verb.lower in WEATHER:
        return len(tokens) == 1 and has(tokens, ["det"])
    core = opening_phrase(tokens) or [token for token in tokens[:2] if token.pos in ("ADJ", "PRON", "DET")]
    if not tokens or not core or core[0] is not tokens[0]:
        return False
    if len(tokens) == 1 and tokens[0].lower in SUBJECT_PRONOUNS:
        return True
    return any(token.dep in SUBJECTS and token.head in (verb, predicate(verb)) for token in core)


def subject_after(verb: Token, rest: Tokens) -> Tokens:
    """The subject that follows a finite verb, up to its noun."""
    phrase = _phrase_after(rest)
    return phrase if _is_subject(phrase, verb) else []


def _phrase_after(rest: Tokens) -> Tokens:
    rest = rest[1:] if has(rest[:1], REFLEXIVES) else rest
    rest = rest[len(opening_adverbs(rest)) :]
    return opening_phrase(rest) or rest[: has(rest[:1], ["det", "den", "de", "detta"])]


def ends_here(view: View, subject: Tokens) -> bool:
    """Nothing after this noun phrase can belong to it."""
    after = subject[-1].index + 1
    if subject[-1].lower in SUBJECT_PRONOUNS | {"det"}:
        return view.word(after) not in ("som", "och", "eller", ",", "här", "båda", "alla")
    if view.say(view.tokens[after : after + 2]) == "i tid":
        return True
    return view.pos(after) not in ("ADP", "CCONJ", "SCONJ", "PUNCT", "PROPN", "NUM", "NOUN") and (
        view.word(after) not in ("som", "att", "där")
    )


def sub_clause(tokens: Tokens) -> SubClause | None:
    """None unless the clause can stand as a main clause once its opening is reordered."""
    verb = next(filter(is_finite, tokens), None)
    if not verb or is_imperative(verb):
        return None
    at = tokens.index(verb)
    cut = next(cut for cut in range(at + 1) if opening_adverbs(tokens[cut:at]) == tokens[cut:at])
    subject, rest = tokens[:cut], tokens[at + 1 :]
    if subject and not (
        is_plain_phrase(subject) or (len(subject) == 1 and has(subject, ["det", "den", "de"]))
    ):
        return None
    if len(subject) > 1 and subject[0].lower in SUBJECT_PRONOUNS and subject[0].pos == "PRON":
        return None
    for index, token in enumerate(rest[:-1]):
        goes_on = rest[index + 1]
        if (
            token.pos == "CCONJ"
            and (opens_clause(rest, index + 1) or goes_on.lower == "att" or finite_verbs(rest[index + 2 :]))
            and not (is_finite(goes_on) and len(finite_verbs(rest)) == 1)
        ):
            return None
    # "inte" after the verb is main-clause order, so the verb was misread.
    return None if has(rest[:1], ["inte"]) else SubClause(subject, tokens[cut:at], verb, rest)


def is_complete(view: View) -> bool:
    if main_clause(view.body):
        return True
    if view.word(0) == "om" and any(
        mark.text == "," and may_command(word) for mark, word in itertools.pairwise(view.body)
    ):
        return True
    verb = main_verb(view.body)
    return is_imperative(verb) if verb else may_command(view.tokens[0])

"""Splits where two parts share a subject: two predicates, two reported claims or two commands."""

from collections.abc import Iterator
from itertools import pairwise

from cefr_simp.languages.editing import (
    Change,
    Tokens,
    View,
    change,
    full_stop,
    has,
    joined,
    length,
    trimmed,
    words,
)
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.clauses import MainClause, main_clause
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL, referring_to
from cefr_simp.languages.sv.rules.reach import (
    SHORTEST_CLAUSE,
    ends_in_condition,
    has_open_series,
    is_in_doubt,
    may_split,
    sets_a_case,
)
from cefr_simp.languages.sv.rules.vocabulary import CONDITIONS, NEGATIONS
from cefr_simp.languages.sv.rules.word_order import (
    finite_verbs,
    is_finite,
    is_imperative,
    may_command,
    opening_adverbs,
    opens_clause,
)
from cefr_simp.parsing.tokens import Token

_SAYING = words(
    "säga berätta mena anse tycka tro påstå hävda skriva uppge förklara betona visa konstatera påpeka"
)
_NOT_ALWAYS = words("ibland ofta oftast vanligtvis vanligen normalt sällan gärna helst")
_POSTURE = words("sitta stå ligga gå hålla ta vara försöka komma åka")


def split_predicates(view: View) -> Iterator[Change]:
    """Tolken har tystnadsplikt och får inte ... -> Tolken har tystnadsplikt. Tolken får inte ..."""
    if not may_split(view):
        return
    body = view.body
    for joint, verb in pairwise(body):
        if joint.lower not in ("och", "men", "samt", "utan") or not is_finite(verb) or is_imperative(verb):
            continue
        left, right = trimmed(body[: joint.index]), body[verb.index + 1 :]
        first = main_clause(left)
        if (
            not first
            or view.in_brackets(joint.index)
            or not _has_two_predicates(first, joint.lower, verb, right)
        ):
            continue
        if min(length(left) - 1, length(right)) < SHORTEST_CLAUSE or not (
            subject := referring_to(view, first.subject)
        ):
            continue
        if joint.lower == "utan":
            opening = joined("I stället", verb.text, subject)
        else:
            opening = joined("men" * (joint.lower == "men"), subject, verb.text)
        reason = "Each thing said about the subject got a sentence of its own."
        yield change("split", reason, full_stop(left[-1], verb, opening))


def _has_two_predicates(first: MainClause, joint: str, verb: Token, right: Tokens) -> bool:
    rest = first.rest
    if len(rest) < 2 or finite_verbs(rest) or any(opens_clause(rest, at) for at in range(len(rest))):
        return False
    if (joint in ("och", "samt") and has_open_series(rest)) or is_in_doubt(first):
        return False
    if (
        has(first.subject, ["det"])
        and first.verb.lower in ("är", "var")
        and has(rest[:2], ["den", "en", "de"])
    ):
        return False
    past = first.verb.morph.get("Tense") == "Past"
    if first.inverted and not (past and not sets_a_case(first) and first.subject[-1].pos != "NOUN"):
        return False
    shares_object = rest[-1].pos in ("ADP", "VERB") and verb.child("obj") is not None
    # "skickas" is an infinitive too, and "testade" a participle.
    misread = (verb.lower.endswith("as") and any(token.pos == "VERB" for token in rest)) or (
        verb.lower.endswith("de") and (not past or rest[-1].pos == "ADJ")
    )
    one_act = inflection.lemma(first.verb.lower) in _POSTURE and len(rest) < 4 and first.verb.pos == "VERB"
    own_subject = any(child.dep.startswith("nsubj") and child.index > verb.index for child in verb.children)
    if shares_object or misread or one_act or own_subject or has(right[:1], ["du", "man", "vi", "jag"]):
        return False
    if joint == "utan":
        return has(rest, NEGATIONS) and not has(rest + right, ["bara", "endast", "enbart", "också", "även"])
    return joint == "men" or not (ends_in_condition(right) or _qualifies_both(first, right))


def _qualifies_both(first: MainClause, right: Tokens) -> bool:
    """In "hon ringer aldrig och frågar" she does not ask either."""
    own = first.front + first.rest
    denied = has(own, NEGATIONS) and first.verb.pos == "VERB" and first.verb.lower not in ("har", "hade")
    return has(own, _NOT_ALWAYS) or (denied and not has(opening_adverbs(right), NEGATIONS))


def split_reported_clauses(view: View) -> Iterator[Change]:
    """Hon sa att ... och att ... -> Hon sa att ... Hon sa också att ..."""
    clause = main_clause(view.body)
    if not clause or not may_split(view) or clause.inverted or view.word(clause.verb.index + 1) != "att":
        return
    inner = [token for token in clause.rest[1:] if token.lower == "att" and token.pos == "SCONJ"]
    subject = referring_to(view, clause.subject)
    if not inner or not subject or (inflection.lemma(clause.verb.lower) or "") not in _SAYING:
        return
    that = inner[0]
    joint, left = view.word(that.index - 1), trimmed(view.tokens[: that.index - 1])
    if has_open_series(left):
        return
    both_finite = finite_verbs(left[clause.verb.index + 1 :]) and finite_verbs(view.tokens[that.index :])
    if joint in ("och", "samt", "men") and both_finite and not has(left, CONDITIONS):
        opening = joined("men" * (joint == "men"), subject, clause.verb.text, "också att")
        yield change(
            "split", "Each reported claim got a sentence of its own.", full_stop(left[-1], that, opening)
        )


def split_commands(view: View) -> Iterator[Change]:
    """Fyll i hela blanketten och skicka den till oss. -> Fyll i hela blanketten. Skicka den till oss."""
    body = view.body
    if not may_split(view) or not is_imperative(body[0]) or has(body, NEGATIONS | CONDITIONS | {"att", "så"}):
        return
    for joint, verb in pairwise(body):
        left = trimmed(body[: joint.index])
        if joint.lower not in ("och", "samt") or not may_command(verb) or view.in_brackets(joint.index):
            continue
        long_enough = min(length(left), length(body[verb.index :])) >= SHORTEST_CLAUSE
        if (
            long_enough
            and left[-1].pos in NOMINAL
            and not finite_verbs(left[1:])
            and not has_open_series(left)
        ):
            yield change(
                "split", "Each step got a sentence of its own.", full_stop(left[-1], verb, verb.text)
            )

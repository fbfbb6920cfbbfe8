"""Splits at "och", "men" and the marks that join clauses of equal rank."""

from collections.abc import Iterator
from itertools import pairwise

from cefr_simp.languages.editing import (
    DASHES,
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
from cefr_simp.languages.sv.rules.clauses import (
    MainClause,
    awaits_verb,
    finite_verbs,
    is_finite,
    is_imperative,
    is_plain_phrase,
    is_reporting,
    main_clause,
    may_command,
    may_split,
    opening_adverbs,
    opens_clause,
    predicate,
)
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL, referring_to
from cefr_simp.languages.sv.rules.vocabulary import (
    CONDITIONS,
    CONNECTIVES,
    NEGATIONS,
    REFLEXIVES,
    SENTENCE_ADVERBS,
)
from cefr_simp.parsing.tokens import Token

_SHORTEST = 4
_SETS_A_CASE = words("vid för utan med då annars fall om när som genom hos bland kanske troligen ibland förr")
_SAYING = words(
    "säga berätta mena anse tycka tro påstå hävda skriva uppge förklara betona visa konstatera påpeka"
)
_NO_OPENING = REFLEXIVES | words("fast som vilket vilka vilken varav dvs dvs. utan eller samt")
_POSTURE = words("sitta stå ligga gå hålla ta vara försöka komma åka")


def split_main_clauses(view: View) -> Iterator[Change]:
    if not may_split(view):
        return
    body = view.body
    for joint in body[_SHORTEST - 1 :]:
        word = joint.lower
        if word not in {"och", "men", "så", "för", ",", ";"} | DASHES or view.in_brackets(joint.index):
            continue
        left, right = trimmed(body[: joint.index]), body[joint.index + 1 :]
        marked = joint.pos == "PUNCT" or len(left) < joint.index
        first, second = main_clause(left), main_clause(right)
        if not first or not second or second.lead or min(length(left) + 1, length(right)) < _SHORTEST:
            continue
        if word in DASHES and (has(left + right, DASHES) or left[-1].end == joint.start):
            continue
        if not _stands_alone(first, second, word, marked):
            continue
        if word == "så":
            opening, through = joined("Därför", second.verb.text, view.say(second.subject)), second.verb
        else:
            keeps_joint = word in ("men", "för") or (word == "och" and right[0].lower == "så")
            opening, through = joined(word * keeps_joint, view.say(right[:1])), right[0]
        yield change("split", "Two main clauses became two sentences.", full_stop(left[-1], through, opening))


def _stands_alone(first: MainClause, second: MainClause, joint: str, marked: bool) -> bool:
    """Whether the second clause is outside all that the first one opens."""
    if joint in ("så", "för") and (not marked or second.inverted or len(second.subject) > 3):
        return False
    if joint == "så" and (has(first.rest, ["så"]) or has(second.rest, CONNECTIVES | {"kan", "slipper"})):
        return False
    if not (
        _may_end(first) and _may_begin(second, joint) and _boundary_is_clear(first, second, joint, marked)
    ):
        return False
    if joint == "och" and _has_open_series(first.rest):
        return False
    if joint == ";":
        return not finite_verbs(first.front) or not first.inverted
    if sets_a_case(first) and not (joint == "men" and marked):
        return False
    if joint == "och" and not marked and not second.inverted and _ends_in_condition(second.rest):
        return False
    if not leaves_clause_open(first.rest):
        return True
    if any(map(is_reporting, [first.verb, *first.rest])):
        return False
    main_order = second.inverted or (marked and has(second.rest[:1], SENTENCE_ADVERBS))
    return main_order or (
        marked and (joint not in ("och", ",") or not has(first.rest, CONDITIONS | {"att", "eftersom", "hur"}))
    )


def _has_open_series(rest: Tokens) -> bool:
    """In "a, b och c" the first two need the "och" too."""
    commas = [at for at, token in enumerate(rest[:-1]) if token.text == ","]
    if not commas:
        return False
    last = rest[commas[-1] + 1 :]
    return not (has(last, ["och", "eller", "samt", "men"]) or opens_clause(rest, commas[-1] + 1))


def _may_end(clause: MainClause) -> bool:
    """Nothing in it still waits for its second half."""
    rest = clause.rest
    dangling = any(token.text.endswith("-") or token.pos == "CCONJ" for token in rest[-1:])
    interrupted = any(joint.pos == "CCONJ" and mark.text == "," for joint, mark in pairwise(rest))
    return not (dangling or interrupted or awaits_verb(rest))


def _may_begin(clause: MainClause, joint: str) -> bool:
    front = clause.front
    if not (clause.is_certain or joint in ("men", ";")) or has(front[:1], _NO_OPENING):
        return False
    if (clause.verb.lower == "vill" and has(clause.rest[:1], ["säga"])) or (
        has(front, [",", ";"]) and not opens_clause(front, 0)
    ):
        return False
    if (has(front[:1], ["där"]) and len(front) > 1) or (
        has(front[:1], ["så", "för", "men"]) and joint != "och"
    ):
        return False
    if front[0].morph.get("VerbForm") == "Inf" and joint != "men":
        return False
    # A bare comma is weak evidence, so the clause must open plainly.
    return joint != "," or (length(front) <= 3 and not has(front, ["till", "som", "så"]))


def _boundary_is_clear(first: MainClause, second: MainClause, joint: str, marked: bool) -> bool:
    """In "hon såg Per och Eva gick" the joint might as well be inside a phrase."""
    front, opening = second.front, second.front[0]
    if has(first.rest[-1:], [opening.lower]):
        return False
    if finite_verbs(front):
        return second.inverted and (joint in ("men", ";") or (marked and joint == "och"))
    if joint in ("och", ",") and not second.inverted and opening.pos != "PRON":
        if joint == "," or has(front, ["och", "eller"]) or not is_plain_phrase(front):
            return False
        after_noun = any(token.pos in NOMINAL for token in first.rest[-1:])
        may_be_list = after_noun and (opening.pos in NOMINAL or has(first.rest, [",", "mellan", "både"]))
        parsed_so = predicate(second.verb).child("cc") is not None and not may_be_list
        return marked or parsed_so or _has_no_other_subject(first, second)
    if joint != "och" or marked or not second.inverted:
        return True
    listing = opening.pos == "ADP" and (finite_verbs(first.rest) or has(first.rest, [","]))
    return not listing and opening.pos not in (*NOMINAL, "DET", "ADJ")


def _has_no_other_subject(first: MainClause, second: MainClause) -> bool:
    """Nothing in the first clause could begin a longer subject for the second verb."""
    rest = first.rest
    opens = any(opens_clause(rest, at) for at in range(len(rest))) or finite_verbs(rest)
    plain = not has(rest, [",", "mellan", "både", "och", "att", "som", "än", "så", *DASHES])
    same_tense = first.verb.morph.get("Tense") == second.verb.morph.get("Tense")
    return (
        plain and same_tense and not (opens or first.inverted or any(map(is_reporting, [first.verb, *rest])))
    )


def sets_a_case(clause: MainClause) -> bool:
    """Its opening is a condition or a setting that may hold for a later clause too."""
    return clause.inverted and (bool(finite_verbs(clause.front)) or has(clause.front, _SETS_A_CASE))


def leaves_clause_open(rest: Tokens) -> bool:
    """It has a subordinate clause that a clause with its own subject could be joined to."""
    for at, token in enumerate(rest):
        if is_finite(token) or (token.lower == "att" and token.pos == "SCONJ"):
            earlier = [each.lower for each in rest[:at] if each.lower not in SENTENCE_ADVERBS]
            if earlier[-1:] not in (["som"], ["och"], ["men"]):
                return True
    return any(token.pos == "SCONJ" and token.lower != "som" for token in rest)


def _ends_in_condition(rest: Tokens) -> bool:
    return any(token.lower in CONDITIONS and finite_verbs(rest[at:]) for at, token in enumerate(rest))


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
        if min(length(left) - 1, length(right)) < _SHORTEST or not (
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
    if joint in ("och", "samt") and _has_open_series(rest):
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
    return joint == "men" or not (_ends_in_condition(right) or has(opening_adverbs(rest), ["ibland", "ofta"]))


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
    if _has_open_series(left):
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
        long_enough = min(length(left), length(body[verb.index :])) >= _SHORTEST
        if (
            long_enough
            and left[-1].pos in NOMINAL
            and not finite_verbs(left[1:])
            and not _has_open_series(left)
        ):
            yield change(
                "split", "Each step got a sentence of its own.", full_stop(left[-1], verb, verb.text)
            )

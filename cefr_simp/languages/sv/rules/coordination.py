"""Splits at "och", "men" and the marks that join two main clauses."""

from collections.abc import Iterator
from itertools import pairwise

from cefr_simp.languages.editing import (
    DASHES,
    Change,
    View,
    change,
    full_stop,
    has,
    joined,
    length,
    trimmed,
    words,
)
from cefr_simp.languages.sv.rules.clauses import MainClause, main_clause
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL, is_plain_phrase
from cefr_simp.languages.sv.rules.reach import (
    SHORTEST_CLAUSE,
    ends_in_condition,
    has_open_series,
    is_in_doubt,
    leaves_clause_open,
    may_split,
    sets_a_case,
)
from cefr_simp.languages.sv.rules.vocabulary import CONDITIONS, CONNECTIVES, REFLEXIVES, SENTENCE_ADVERBS
from cefr_simp.languages.sv.rules.word_order import (
    awaits_verb,
    finite_verbs,
    is_reporting,
    opens_clause,
    predicate,
)

_AIMS = words("kan kunde ska skall skulle slipper slapp")
"""With one of these, "så" may give an aim and not a result."""
_NO_OPENING = REFLEXIVES | words("fast som vilket vilka vilken varav dvs dvs. utan eller samt")


def split_main_clauses(view: View) -> Iterator[Change]:
    if not may_split(view):
        return
    body = view.body
    for joint in body[SHORTEST_CLAUSE - 1 :]:
        word = joint.lower
        if word not in {"och", "men", "så", "för", ",", ";"} | DASHES or view.in_brackets(joint.index):
            continue
        left, right = trimmed(body[: joint.index]), body[joint.index + 1 :]
        marked = joint.pos == "PUNCT" or len(left) < joint.index
        first, second = main_clause(left), main_clause(right)
        if not first or not second or second.lead or min(length(left) + 1, length(right)) < SHORTEST_CLAUSE:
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
    if joint == "så" and (has(first.rest, ["så"]) or has([second.verb, *second.rest], CONNECTIVES | _AIMS)):
        return False
    if not (
        _may_end(first) and _may_begin(second, joint) and _boundary_is_clear(first, second, joint, marked)
    ):
        return False
    if joint == "och" and has_open_series(first.rest):
        return False
    if joint == ";":
        return not finite_verbs(first.front) or not first.inverted
    if (sets_a_case(first) or is_in_doubt(first)) and not (joint == "men" and marked):
        return False
    if joint == "och" and not marked and not second.inverted and ends_in_condition(second.rest):
        return False
    if not leaves_clause_open(first.rest):
        return True
    if any(map(is_reporting, [first.verb, *first.rest])):
        return False
    main_order = second.inverted or (marked and has(second.rest[:1], SENTENCE_ADVERBS))
    return main_order or (
        marked and (joint not in ("och", ",") or not has(first.rest, CONDITIONS | {"att", "eftersom", "hur"}))
    )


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

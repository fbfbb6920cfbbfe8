"""What a full stop must not cut short: a report, a doubt, a condition, a subordinate clause or a series."""

import itertools

from cefr_simp.languages.editing import DASHES, Tokens, View, has, words
from cefr_simp.languages.sv.rules.clauses import MainClause
from cefr_simp.languages.sv.rules.vocabulary import CONDITIONS, SENTENCE_ADVERBS
from cefr_simp.languages.sv.rules.word_order import (
    finite_verbs,
    is_finite,
    is_reporting,
    main_verb,
    opens_clause,
)

SHORTEST_CLAUSE = 4
_SETS_A_CASE = words("vid för utan med då annars fall om när som genom hos bland kanske troligen ibland förr")
_DOUBTS = words("""
    kanske troligen troligtvis förmodligen antagligen sannolikt möjligen möjligtvis eventuellt nog tydligen
    gissningsvis rimligen rimligtvis lär torde uppges uppgavs påstås påstods sägs sades tros troddes antas
    rapporteras misstänks misstänktes befaras ryktas tycks tycktes verkar verkade låtsas låtsades
""")


def may_split(view: View) -> bool:
    """A statement with no source, speaker or colon whose reach a full stop would cut short."""
    tokens, main = view.tokens, main_verb(view.tokens)
    tagged = any(
        mark.text in {",", '"'} | DASHES and is_finite(verb) and is_reporting(verb) and verb is not main
        for mark, verb in itertools.pairwise(tokens)
    )
    return (
        view.is_statement
        and not tagged
        and not has(tokens, ["enligt", ":", "antingen", "dels", "desto", "?"])
    )


def is_in_doubt(clause: MainClause) -> bool:
    """It is a guess or hearsay, and so may be all that follows it. "ska ha gjort" is hearsay too."""
    tokens = [*clause.front, clause.verb, *clause.rest]
    perfect = has(clause.rest, ["ha"]) and any(token.morph.get("VerbForm") == "Sup" for token in clause.rest)
    return has(tokens, _DOUBTS) or (clause.verb.lower in ("ska", "skall", "kan") and perfect)


def has_open_series(rest: Tokens) -> bool:
    """In "a, b och c" the first two need the "och" too."""
    commas = [at for at, token in enumerate(rest[:-1]) if token.text == ","]
    if not commas:
        return False
    last = rest[commas[-1] + 1 :]
    return not (has(last, ["och", "eller", "samt", "men"]) or opens_clause(rest, commas[-1] + 1))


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


def ends_in_condition(rest: Tokens) -> bool:
    return any(token.lower in CONDITIONS and finite_verbs(rest[at:]) for at, token in enumerate(rest))

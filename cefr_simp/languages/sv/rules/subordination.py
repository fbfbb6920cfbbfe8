"""Turns subordinate clauses into main clauses, with a connective that keeps their relation."""

import itertools
from collections.abc import Iterator

from cefr_simp.languages.editing import (
    DASHES,
    SUBORDINATE,
    Change,
    Patch,
    Tokens,
    View,
    capitalised,
    change,
    full_stop,
    has,
    joined,
    length,
    starts_with,
    swap,
    trimmed,
    words,
)
from cefr_simp.languages.sv.rules.clauses import MainClause, SubClause, main_clause, sub_clause
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL, closing_phrase, is_name, mid_sentence
from cefr_simp.languages.sv.rules.reach import (
    SHORTEST_CLAUSE,
    is_in_doubt,
    leaves_clause_open,
    may_split,
    sets_a_case,
)
from cefr_simp.languages.sv.rules.vocabulary import (
    CONDITIONS,
    CONNECTIVES,
    MODALS,
    NEGATIONS,
    POINTING_BACK,
    RESTRICTIONS,
)
from cefr_simp.languages.sv.rules.word_order import (
    WEATHER,
    awaits_verb,
    finite_verbs,
    is_reporting,
    opens_clause,
)

_FRONTED = {
    "eftersom": "Därför",
    "på grund av att": "Därför",
    "i och med att": "Därför",
    "trots att": "Ändå",
    "fastän": "Ändå",
    "emedan": "Därför",
    "till följd av att": "Därför",
    "tack vare att": "Därför",
    "samtidigt som": "Samtidigt",
}
_AFTER_COMMA = {
    "vilket": "Det",
    "något som": "Det",
    "där": "Där",
    "varför": "Därför",
    "varefter": "Sedan",
    "varvid": "Då",
    "varpå": "Sedan",
    "varigenom": "På så sätt",
    "medan": "Samtidigt",
    "samtidigt som": "Samtidigt",
}
_WITHOUT_COMMA = ("vilket", "varefter", "varvid", "samtidigt som", "där")
_CAUSES = ("eftersom", "därför att", "på grund av att")
_FOCUS = words(
    "bara endast enbart just främst särskilt speciellt delvis kanske också även inte och men eller mest"
)


def lift_fronted_clause(view: View) -> Iterator[Change]:
    """Eftersom han inte kom, fick vi vänta. -> Han kom inte. Därför fick vi vänta."""
    main = main_clause(view.body)
    if (
        not main
        or main.lead[1:]
        or has(main.lead, ["men"])
        or not main.inverted
        or not may_split(view)
        or not (opener := starts_with(main.front, _FRONTED))
    ):
        return
    inner = main.front[len(opener) :]
    inner = trimmed(inner[:-1] if has(inner[-1:], ["så"]) else inner)
    sub = sub_clause(inner)
    if not sub or not sub.subject or length(inner) < 2 or has(inner, [","]):
        return
    if sub.subject[0].lower in ("han", "hon", "de", "den") and main.subject[0].pos != "PRON":
        return
    connective = _FRONTED[" ".join(token.lower for token in opener)]
    if has(main.rest, CONNECTIVES - {"också", "även"}):
        return
    yield change(
        "subordinate_clause",
        SUBORDINATE,
        swap([view.tokens[0], sub.verb], capitalised(sub.as_main(view))),
        Patch(inner[-1].end, main.verb.start, f". {connective} "),
    )


def lift_final_clause(view: View) -> Iterator[Change]:
    if not may_split(view):
        return
    body = view.body
    for at in range(SHORTEST_CLAUSE - 1, len(body) - 2):
        opener = starts_with(body[at:], (*_AFTER_COMMA, *_CAUSES, "trots att"))
        if not opener or view.in_brackets(at):
            continue
        left, inner = trimmed(body[:at]), body[at + len(opener) :]
        main, sub = main_clause(left), sub_clause(inner)
        if not main or not sub or left[-1].lower in _FOCUS or not _runs_to_the_end(left, inner):
            continue
        word, comma = " ".join(token.lower for token in opener), len(left) < at
        if word != "trots att" and is_in_doubt(main):
            continue
        if word in _CAUSES:
            patches = _cause(view, main, sub, left, opener, comma)
        elif word == "trots att":
            patches = _concession(view, main, sub, left)
        elif (comma or word in _WITHOUT_COMMA or _is_contrast(word, main, sub)) and _adds_a_fact(
            word, main, sub, left, comma
        ):
            patches = [full_stop(left[-1], sub.verb, sub.as_main(view, _AFTER_COMMA[word]))]
        else:
            continue
        if patches:
            yield change("subordinate_clause", SUBORDINATE, *patches)


def _is_contrast(word: str, main: MainClause, sub: SubClause) -> bool:
    """With another noun for a subject, "medan" sets two facts side by side."""
    present = main.verb.morph.get("Tense") == "Pres"
    named = any(token.pos in NOMINAL for token in sub.subject)
    return word == "medan" and named and (present or sub.verb.lower == main.verb.lower)


def _runs_to_the_end(left: Tokens, inner: Tokens) -> bool:
    """The outer clause does not take up again after this one."""
    resumes = any(
        mark.text in {",", ";"} | DASHES
        and (word.pos in ("CCONJ", "ADP", "VERB", "AUX") or word.lower in ("att", "så"))
        for mark, word in itertools.pairwise(inner)
    )
    waiting = left[-1].pos in ("ADP", "SCONJ", "CCONJ") and left[-1].dep != "compound:prt"
    return not resumes and not waiting


def _cause(
    view: View, main: MainClause, sub: SubClause, left: Tokens, opener: Tokens, comma: bool
) -> list[Patch]:
    """The clause keeps its order, and so its pronouns their meaning."""
    is_open = leaves_clause_open(main.rest)
    if (
        not sub.subject
        or (is_open and any(map(is_reporting, [main.verb, *main.rest])))
        or has(left[-1:], ["allt"])
    ):
        return []
    if (
        (is_open and has(main.rest, CONDITIONS | NEGATIONS))
        or awaits_verb(main.rest)
        or has(main.rest, RESTRICTIONS - {"få"})
    ):
        return []
    # "inte för att" denies the reason and not the fact.
    if has(main.rest, NEGATIONS) and (
        has(sub.rest, ["utan"]) or (opener[0].lower != "eftersom" and not comma)
    ):
        return []
    # A judgement or a duty has grounds, not a cause.
    if main.verb.lower in MODALS | {"är", "var", "har", "verkar"} or main.inverted or finite_verbs(main.rest):
        if (finite_verbs(sub.rest) and has(sub.rest, ["och", "men"])) or has(sub.rest[1:2], ["inte"]):
            return []
        opening = joined(view.say(sub.subject), sub.verb.text, "nämligen", view.say(sub.adverbs))
        return [full_stop(left[-1], sub.verb, opening)]
    past = main.verb.morph.get("Tense") == "Past"
    return [full_stop(left[-1], opener[-1], "Det berodde på att" if past else "Det beror på att")]


def _concession(view: View, main: MainClause, sub: SubClause, left: Tokens) -> list[Patch]:
    """The two clauses change places."""
    inner = [*sub.opening, *sub.rest]
    subject = mid_sentence(view, main.subject)
    if not sub.subject or not subject or main.inverted or main.lead or len(main.subject) > 4:
        return []
    same_subject = len(main.subject) == 1 and main.subject[0].lower == sub.subject[0].lower
    points_nowhere = same_subject or sub.verb.lower in WEATHER
    pointing = [token for token in inner[points_nowhere:] if token.pos != "DET" and token.dep != "expl"]
    if (
        has(pointing, POINTING_BACK)
        or has(left, CONNECTIVES)
        or finite_verbs(main.rest)
        or has(main.rest, ["att"])
    ):
        return []
    first = joined(capitalised(sub.as_main(view)), view.say(sub.rest))
    return [swap(view.body, f"{first}. {joined('Ändå', main.verb.text, subject, view.say(main.rest))}")]


def _adds_a_fact(word: str, main: MainClause, sub: SubClause, left: Tokens, comma: bool) -> bool:
    """The clause tells more, and neither narrows a noun nor stands inside a report or a condition."""
    if has(sub.adverbs + sub.rest[:2], [_AFTER_COMMA[word].lower()]):
        return False
    # No list has all the ways to report: "det står att", "ryktet går att", "uppgifter om att".
    reported = any(token.lower == "att" and opens_clause(main.rest, at) for at, token in enumerate(main.rest))
    reported |= any(map(is_reporting, [main.verb, *main.rest])) and has(main.rest, ["att", "om", "hur"])
    if word in ("vilket", "något som"):
        # Without a comma it may be a question word, and after a neuter noun it may point to the noun.
        unclear = not comma and (left[-1].pos in ("VERB", "ADP") or bool(sub.subject))
        unclear |= has(left, NEGATIONS) and sub.verb.lower in (
            "krävs",
            "behövs",
            "är",
            "var",
            "borde",
            "skulle",
        )
        return not unclear and not reported and not _is_bare_noun(sub.subject[:1])
    if not sub.subject or reported or sets_a_case(main) or leaves_clause_open(main.rest):
        return False
    if word == "där":
        place = closing_phrase(left)
        if not place or has(left, NEGATIONS | CONDITIONS) or place[0].lower in ("den", "det", "de", "sådana"):
            return False
        located = has(left[: place[0].index][-1:], ["i", "till", "på", "från", "vid"])
        known = (is_name(place) and (comma or located)) or has(
            place[:1], ["vår", "vårt", "våra", "din", "ditt"]
        )
        definite = place[-1].morph.get("Definite") == "Def"
        specific = place[0].lower in ("en", "ett") and not has(left, MODALS)
        return known or (comma and (definite or specific))
    if word in ("medan", "samtidigt som"):
        return not has(left, MODALS | NEGATIONS | {"att"})
    return word != "varför" or not has(left, ["fråga", "frågan", "veta", "förstå", "undra"])


def _is_bare_noun(tokens: Tokens) -> bool:
    """As in "vilket stöd hon får"."""
    return any(token.pos in ("NOUN", "ADJ") and token.morph.get("Definite") != "Def" for token in tokens)

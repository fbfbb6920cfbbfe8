"""Lifts out what is added at a sentence's end: a parenthesis, a remark or examples."""

from collections.abc import Iterator
from itertools import pairwise

from cefr_simp.languages.editing import (
    DASHES,
    Change,
    Patch,
    View,
    change,
    full_stop,
    has,
    length,
    starts_with,
    words,
)
from cefr_simp.languages.sv.rules.clauses import main_clause
from cefr_simp.languages.sv.rules.noun_phrases import closing_phrase, is_name, opening_phrase
from cefr_simp.languages.sv.rules.reach import leaves_clause_open, may_split
from cefr_simp.languages.sv.rules.vocabulary import NEGATIONS, OWN
from cefr_simp.languages.sv.rules.word_order import finite_verbs

_THAT_IS = ("det vill säga att", "dvs. att", "dvs att", "d.v.s. att")
_ABOVE_ALL = ("särskilt", "speciellt", "i synnerhet", "framför allt", "framförallt", "inte minst")
_SETTINGS = words("i på under vid bland hos inom för efter om när")
_EXAMPLES = ("till exempel", "t.ex.", "t.ex", "t ex", "exempelvis")


def lift_parenthesis(view: View) -> Iterator[Change]:
    """A closing parenthesis that is a sentence already: "(se sidan 4)"."""
    body = view.body
    opening = next((token for token in reversed(body) if token.text == "("), None)
    if not opening or body[-1].text != ")" or not may_split(view) or not main_clause(body[: opening.index]):
        return
    inner = body[opening.index + 1 : -1]
    inner = inner[:-1] if has(inner[-1:], ["."]) else inner
    clause = main_clause(inner)
    if len(inner) > 2 and (
        inner[0].lower in ("se", "läs", "jämför") or (clause and not has(inner[:1], ["som", "vilket"]))
    ):
        yield change(
            "parenthesis",
            "A parenthesis became a sentence of its own.",
            full_stop(body[opening.index - 1], inner[0], view.say(inner[:1])),
            Patch(inner[-1].end, body[-1].end, ""),
        )


def lift_afterthought(view: View) -> Iterator[Change]:
    """..., särskilt på vintern. -> ... Det gäller särskilt på vintern."""
    if not may_split(view):
        return
    body = view.body
    for comma in body[4:-3]:
        left, after = body[: comma.index], body[comma.index + 1 :]
        main = main_clause(left) if comma.text in {","} | DASHES else None
        if not main or view.in_brackets(comma.index) or has(after, [",", ";", *DASHES, *OWN]):
            continue
        if leaves_clause_open(main.rest) or has(left, DASHES):
            continue
        past = main.verb.morph.get("Tense") == "Past"
        if (opener := starts_with(after, _THAT_IS)) and not has(left[-3:], ["det", "detta"]):
            defined = (
                main.verb.morph.get("Tense") == "Pres" and finite_verbs(after) and not finite_verbs(main.rest)
            )
            patch = full_stop(left[-1], opener[-1], "Det betyder att") if defined else None
        elif (opener := starts_with(after, _ABOVE_ALL)) and has(after[len(opener) :][:1], _SETTINGS):
            opening = f"Det {'gällde' if past else 'gäller'} {view.say(opener)}"
            whole = len(finite_verbs(after)) <= has(after, ["om", "när", "som"])
            patch = full_stop(left[-1], opener[-1], opening) if whole and not has(left, NEGATIONS) else None
        else:
            continue
        if patch:
            yield change("split", "An added remark got a sentence of its own.", patch)


def lift_examples(view: View) -> Iterator[Change]:
    """..., till exempel pass eller körkort. -> ... Det kan till exempel vara pass eller körkort."""
    if not may_split(view):
        return
    body = view.body
    for comma in body[5:-3]:
        after = body[comma.index + 1 :]
        after = after[1:] if after[0].lower == "som" else after
        size = next((size for size in (1, 2) if view.say(after[:size]).lower() in _EXAMPLES), 0)
        if comma.text not in {","} | DASHES or not size or view.in_brackets(comma.index):
            continue
        left, examples = body[: comma.index], after[size:]
        main, noun = main_clause(left), closing_phrase(left)
        if not main or not noun or main.verb.morph.get("Tense") != "Pres" or has(left, NEGATIONS):
            continue
        items = [token for token in examples if token.text != ","]
        listed = (
            length(examples) >= 3
            and opening_phrase(examples)
            and not any(t.pos in ("VERB", "AUX") for t in items)
        )
        runs_on = any(mark.text == "," and word.pos == "ADP" for mark, word in pairwise(examples))
        if (
            listed
            and not runs_on
            and noun[-1].pos == "NOUN"
            and noun[-1].morph.get("Definite") == "Ind"
            and not has(examples, OWN)
            and not is_name(opening_phrase(examples))
            and not has(left, ["jag"])
        ):
            patch = full_stop(left[-1], after[size - 1], "Det kan till exempel vara")
            yield change("examples", "The examples got a sentence of their own.", patch)

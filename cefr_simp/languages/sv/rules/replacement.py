"""Puts an easy word in a hard one's place, in the form that the sentence needs."""

import re

from cefr_simp.languages.editing import Change, Match, Patch, Phrase, Tokens, View, repeats, replaced, swap
from cefr_simp.languages.sv.rules.adjectives import replace_adjective
from cefr_simp.languages.sv.rules.idioms import is_inside_set_phrase
from cefr_simp.languages.sv.rules.noun_phrases import is_owner, opening_phrase
from cefr_simp.languages.sv.rules.nouns import replace_noun
from cefr_simp.languages.sv.rules.verbs import replace_verb
from cefr_simp.languages.sv.rules.word_order import is_finite

_FORM_COUNTS = {"VERB": 9, "NOUN": 4, "ADJ": 6}
_INFLECTED = {"VERB": replace_verb, "NOUN": replace_noun, "ADJ": replace_adjective}
_DEGREES = ("mycket ", "lite ", "helt ", "mer ")
_ONLY_ADVERBS = re.compile(
    r"\w+(?:ligen|ledes|vis|igen|mera|städes)|(?:där|här)\w{4,}|allt\w{3,}|ånyo|ej|opp"
)
"""Their form is better evidence than the tagger's guess."""


def read_phrase(pos: str, cell: str) -> Phrase:
    if pos not in _FORM_COUNTS:
        return Phrase((cell,))
    listed, _, tail = cell.partition(" +")
    gender = ""
    if pos == "NOUN":
        gender, _, listed = listed.partition(":")
        if gender not in ("en", "ett"):
            raise ValueError('A noun begins with "en:" or "ett:", as in en:tid,tiden,tider,tiderna.')
    forms = [None if form.strip() in ("-", "") else form.strip() for form in listed.split(",")]
    if not any(forms) or len(forms) > _FORM_COUNTS[pos]:
        raise ValueError(f"A {pos} has from 1 to {_FORM_COUNTS[pos]} forms, with commas between them.")
    return Phrase((*forms, *[None] * (_FORM_COUNTS[pos] - len(forms))), tail.strip(), gender)


def replace(view: View, match: Match) -> Change | None:
    if is_inside_set_phrase(view, match):
        return None
    patches = _INFLECTED.get(match.entry.pos, _fixed)(view, match)
    return replaced(view, match, patches) if patches else None


def _fixed(view: View, match: Match) -> list[Patch]:
    head, pos, form = match.head, match.entry.pos, match.entry.easy.forms[0] or ""
    if pos == "ABBR":
        ends_sentence = head[-1] is view.tokens[-1] and head[-1].text.endswith(".")
        runs_on = re.match(r"\s*[\da-zåäö]", view.text[head[-1].end : head[-1].end + 3])
        return [] if ends_sentence and runs_on else [swap(head, form + "." * ends_sentence)]
    return (
        [swap(head, form)]
        if _fills_its_slot(view, head, pos, form) and not repeats(view, match, form)
        else []
    )


def _fills_its_slot(view: View, head: Tokens, pos: str, form: str) -> bool:
    """The words are used as the entry says, and not as a chance run of other phrases."""
    last, after = head[-1], head[-1].index + 1
    before_noun = view.pos(after) in ("NOUN", "ADJ", "PROPN")
    # "förrän i alla fall 2030", "på för hand"
    governed = view.pos(head[0].index - 1) == "ADP" or view.word(head[0].index - 1) in (
        "förrän",
        "än",
        "tills",
    )
    if pos == "ADV" and governed and form.startswith(("i ", "på ", "för ", "till ", "om ", "med ", "av ")):
        return form == "till exempel"
    if pos == "ADV" and " " in form and not form.startswith(_DEGREES) and _is_inside_noun_phrase(view, head):
        return False
    grades_nothing = form in ("ganska", "väldigt") and view.pos(after) not in ("ADJ", "ADV")
    if pos == "ADV" and (
        grades_nothing or (view.word(head[0].index - 1) == "ett" and view.pos(after) == "NOUN")
    ):
        return False
    if pos == "ADV" and len(head) == 1:
        tagged = last.pos in ("ADV", "PART") or (last.pos == "ADJ" and last.dep == "advmod")
        return tagged or bool(_ONLY_ADVERBS.fullmatch(last.lower))
    if pos == "ADV":
        modifies = last.dep in ("amod", "det", "nmod:poss") and before_noun
        return not modifies and not (last.pos == "NOUN" and view.word(after) in ("som", "av", "där", "då"))
    counted = opening_phrase(view.tokens[after:])[-1:]
    if pos == "DET" and form in ("många", "flera") and any(t.morph.get("Number") == "Sing" for t in counted):
        return False
    if pos in ("DET", "PRON"):
        return before_noun == (pos == "DET") and view.pos(head[0].index - 1) != "DET"
    if pos == "SCONJ" and len(head) == 1:
        return (
            (last.pos == "SCONJ" or last.dep == "mark")
            and view.pos(head[0].index - 1) not in ("NOUN", "NUM")
            and view.pos(after) not in ("VERB", "AUX")
        )
    if (
        pos == "ADP"
        and len(head) == 1
        and (last.dep in ("compound:prt", "amod") or view.pos(after) in ("PUNCT", ""))
    ):
        return False
    echoed = any(
        token.pos == "CCONJ" and view.word(token.index + 1) == last.lower for token in view.tokens[after:]
    )
    return not (echoed and len(head) > 1) and not (len(head) == 1 and is_finite(last))


def _is_inside_noun_phrase(view: View, head: Tokens) -> bool:
    """As in "den ständigt växande staden", where a phrase such as "hela tiden" has no place."""
    before, after = view.at(head[0].index - 1), view.at(head[-1].index + 1)
    if not before or not after or not (after.pos == "ADJ" or after.morph.get("VerbForm") == "Part"):
        return False
    return before.pos in ("DET", "ADP", "ADJ") or before.lower in ("den", "det", "de") or is_owner(before)

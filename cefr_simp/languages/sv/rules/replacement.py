"""Puts an easy word in a hard one's place, in the form that the sentence needs."""

import re

from cefr_simp.languages.editing import (
    Change,
    Match,
    Patch,
    Phrase,
    Tokens,
    View,
    has,
    joined,
    repeats,
    replaced,
    swap,
    words,
)
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.clauses import is_finite
from cefr_simp.languages.sv.rules.idioms import is_inside_set_phrase
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL, closing_phrase, opening_phrase
from cefr_simp.languages.sv.rules.verbs import replace_verb
from cefr_simp.languages.sv.rules.vocabulary import POSSESSIVES, SENTENCE_ADVERBS, SUBJECT_PRONOUNS
from cefr_simp.parsing.tokens import Token

_FORM_COUNTS = {"VERB": 9, "NOUN": 4, "ADJ": 6}
_GENDERED = words("den det denna detta vilken vilket sådan sådant en ett någon något ingen inget annan annat")
_GENDERED |= words("min mitt din ditt sin sitt vår vårt er ert")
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
    patches = {"VERB": replace_verb, "NOUN": _noun, "ADJ": _adjective}.get(match.entry.pos, _fixed)(
        view, match
    )
    return replaced(view, match, patches) if patches else None


def _noun(view: View, match: Match) -> list[Patch]:
    noun, hard, easy = match.head[0], match.entry.hard, match.entry.easy
    plural = noun.morph.get("Number") == "Plur"
    slot = 2 * plural + (noun.morph.get("Definite") == "Def")
    form = match.easy_form(slot)
    if noun.pos != "NOUN" or not form or repeats(view, match, form) or _in_compound_pair(view, noun):
        return []
    named = (
        view.pos(noun.index - 1) == "ADJ" and noun.index > 1 and view.tokens[noun.index - 1].text.istitle()
    )
    if named or (len(match.slots) > 1 and not _shows_number(view, noun, plural)):
        return []
    if easy.tail and not _takes_tail(view, noun, easy.tail):
        return []
    patches = [swap([noun], joined(form, easy.tail))]
    if hard.gender == easy.gender:
        return patches
    if plural:
        # "vilket eller vilka läkemedel"
        either = view.pos(noun.index - 2) == "CCONJ" and view.word(noun.index - 3) in _GENDERED
        return [] if either else patches
    modifiers = _regendered(view, noun, neuter=easy.gender == "ett")
    return [] if modifiers is None else patches + modifiers


def _shows_number(view: View, noun: Token, plural: bool) -> bool:
    """For a noun such as "belopp", whose own form does not, and so the tagger's guess may be wrong."""
    modifiers = closing_phrase(view.tokens[: noun.index + 1])[:-1]
    # After an owner, an adjective has one form for both numbers.
    if any(map(_hides_number, modifiers)):
        return False
    numbers = {token.morph.get("Number") for token in modifiers}
    return numbers - {None} == {"Plur" if plural else "Sing"}


def _in_compound_pair(view: View, noun: Token) -> bool:
    """ "hyres- och boendekostnad", and a compound written as two words."""
    return view.word(noun.index - 2).endswith("-") or view.pos(noun.index + 1) in ("NOUN", "PROPN", "NUM")


def _takes_tail(view: View, noun: Token, tail: str) -> bool:
    """Nothing after it may read as part of the tail, and no owner or chain of prepositions may lead to it."""
    phrase = closing_phrase(view.tokens[: noun.index + 1]) or [noun]
    before, after = phrase[0].index - 1, noun.index + 1
    listed = {view.word(before), view.word(after)} & {"och", "eller", "samt", ",", "/"}
    chained = view.word(before) == tail.split()[0] or (
        view.pos(before) == "ADP" and view.pos(before - 1) in NOMINAL
    )
    relative = view.word(after) in words("som att där då vilken vilket vilka vars (") | SUBJECT_PRONOUNS
    goes_on = relative or view.pos(after) in ("ADP", "SCONJ", "DET", "ADJ")
    return not (listed or chained or goes_on or any(map(_is_owner, phrase[:-1])))


def _hides_number(token: Token) -> bool:
    return token.morph.get("Case") == "Gen" or token.lower in ("hans", "hennes", "dess", "deras", "vars")


def _is_owner(token: Token) -> bool:
    return token.morph.get("Case") == "Gen" or token.lower in POSSESSIVES


def _regendered(view: View, noun: Token, neuter: bool) -> list[Patch] | None:
    """The articles and adjectives in the new gender. None if anything further off may agree with the noun."""
    phrase = closing_phrase(view.tokens[: noun.index + 1])
    later = view.tokens[noun.index + 1 :]
    old_gender = "Com" if neuter else "Neut"
    agrees_later = any(
        (token.pos == "PRON" and token.lower in _GENDERED and token.morph.get("Gender") == old_gender)
        or (token.pos == "ADJ" and token.dep != "amod" and token.morph.get("Number") != "Plur")
        or (token.morph.get("VerbForm") == "Part" and token.dep != "amod")
        for token in [view.tokens[0], *later]
        if token not in phrase and (token.index or token.pos != "PRON")
    )
    strays = [
        child for child in noun.children if child.dep in ("det", "amod", "nmod:poss") and child not in phrase
    ]
    predicated = noun.dep.startswith("nsubj") and noun.head is not None and noun.head.pos == "ADJ"
    if (
        not phrase
        or agrees_later
        or strays
        or predicated
        or _may_have_earlier_article(view, phrase)
        or view.pos(phrase[0].index - 1) in ("CCONJ", "DET", "ADJ")
    ):
        return None
    if view.word(phrase[0].index - 1) == "av" or (noun.child("conj") and len(phrase) > 1):
        return None if len(phrase) > 1 or view.word(phrase[0].index - 2) in _GENDERED else []
    owner = max((at for at, token in enumerate(phrase[:-1]) if token.morph.get("Case") == "Gen"), default=-1)
    patches = []
    for token in phrase[owner + 1 : -1]:
        new = token.lower if token.pos in ("ADV", "CCONJ", "PUNCT") else inflection.in_gender(token, neuter)
        if not new:
            return None
        if new != token.lower:
            patches.append(swap([token], new))
    return patches


def _may_have_earlier_article(view: View, phrase: Tokens) -> bool:
    """In "en två mil bred zon" and "en fem kilometers zon" the article is not where it is looked for."""
    if has(phrase[:1], _GENDERED):
        return any(token.morph.get("Case") == "Gen" for token in phrase)
    for token in reversed(view.tokens[max(phrase[0].index - 10, 0) : phrase[0].index]):
        if token.lower in _GENDERED:
            return True
        if token.pos == "AUX" or (is_finite(token) and not token.lower.endswith(("ad", "ade"))):
            break
    before = view.at(phrase[0].index - 1)
    return before is not None and (
        before.pos in ("PUNCT", "NUM", "X") or before.morph.get("VerbForm") == "Part"
    )


def _adjective(view: View, match: Match) -> list[Patch]:
    adjective, easy = match.head[0], match.entry.easy
    noun = adjective.head if adjective.dep == "amod" else None
    attributive = view.pos(adjective.index + 1) in ("NOUN", "ADJ")
    slots = list(match.slots)
    if noun and attributive and len(slots) > 1:
        slots = _slots_before(view, adjective, noun) or slots
    form = match.easy_form(*slots)
    if adjective.pos != "ADJ" or not form or repeats(view, match, form) or (easy.tail and attributive):
        return []
    # A neuter form before a verb or an adjective may be an adverb.
    if adjective.dep == "advmod" or (
        slots == [1] and not (view.pos(adjective.index + 1) == "NOUN" or adjective.child("cop"))
    ):
        return []
    graded = view.pos(adjective.index - 1) == "ADV" and view.word(adjective.index - 1) not in SENTENCE_ADVERBS
    # "omfattande analys" needs no article, but "stor analys" does.
    bare = noun is not None and closing_phrase(view.tokens[: noun.index + 1])[:1] == [adjective]
    if (" " in form and graded) or (bare and form in ("stor", "stort")):
        return []
    if form.endswith("små") and not (noun and noun.morph.get("Number") == "Plur") and attributive:
        form = form.removesuffix("små") + "lilla"
    return [swap([adjective], joined(form, easy.tail))]


def _slots_before(view: View, adjective: Token, noun: Token) -> list[int]:
    """The form that a noun wants of an adjective such as "enastående". Empty if that is in doubt."""
    phrase = closing_phrase(view.tokens[: noun.index + 1])
    if adjective not in phrase or any(token.pos in NOMINAL for token in phrase[phrase.index(adjective) : -1]):
        return []
    earlier = phrase[: phrase.index(adjective)]
    if any(map(_is_owner, earlier)) or has(earlier, words("den det de denna detta dessa samma")):
        return [2]
    if has(earlier, ["en", "ett"]):
        return [int(has(earlier, ["ett"]))]
    plural, neuter = noun.morph.get("Number") == "Plur", noun.morph.get("Gender") == "Neut"
    if inflection.lemma(noun.lower) not in (None, noun.lower):
        return [2] if plural or noun.morph.get("Definite") == "Def" else []
    # "resultat" and "lärare" are their own plurals.
    own_plural = noun.lower.endswith(("are", "ande", "er")) or (neuter and not noun.lower.endswith("e"))
    if plural or own_plural or not inflection.definite(noun):
        return [2] if _shows_number(view, noun, plural=True) and len(earlier) > 0 else []
    return [int(neuter)]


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

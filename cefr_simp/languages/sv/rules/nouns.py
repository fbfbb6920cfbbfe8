"""Replaces a noun, and gives its articles and adjectives the new gender."""

from cefr_simp.languages.editing import Match, Patch, Tokens, View, has, joined, repeats, swap, words
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL, closing_phrase, is_owner, shows_number
from cefr_simp.languages.sv.rules.vocabulary import SUBJECT_PRONOUNS
from cefr_simp.languages.sv.rules.word_order import is_finite
from cefr_simp.parsing.tokens import Token

_GENDERED = words("den det denna detta vilken vilket sådan sådant en ett någon något ingen inget annan annat")
_GENDERED |= words("min mitt din ditt sin sitt vår vårt er ert")


def replace_noun(view: View, match: Match) -> list[Patch]:
    noun, hard, easy = match.head[0], match.entry.hard, match.entry.easy
    plural = noun.morph.get("Number") == "Plur"
    slot = 2 * plural + (noun.morph.get("Definite") == "Def")
    form = match.easy_form(slot)
    if noun.pos != "NOUN" or not form or repeats(view, match, form) or _in_compound_pair(view, noun):
        return []
    named = (
        view.pos(noun.index - 1) == "ADJ" and noun.index > 1 and view.tokens[noun.index - 1].text.istitle()
    )
    if named or (len(match.slots) > 1 and not shows_number(view, noun, plural)):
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
    return not (listed or chained or goes_on or any(map(is_owner, phrase[:-1])))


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

"""Replaces an adjective, in the form that agrees with its noun."""

from cefr_simp.languages.editing import Match, Patch, View, has, joined, repeats, swap, words
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL, closing_phrase, is_owner, shows_number
from cefr_simp.languages.sv.rules.vocabulary import SENTENCE_ADVERBS
from cefr_simp.parsing.tokens import Token


def replace_adjective(view: View, match: Match) -> list[Patch]:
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
    if any(map(is_owner, earlier)) or has(earlier, words("den det de denna detta dessa samma")):
        return [2]
    if has(earlier, ["en", "ett"]):
        return [int(has(earlier, ["ett"]))]
    plural, neuter = noun.morph.get("Number") == "Plur", noun.morph.get("Gender") == "Neut"
    if inflection.lemma(noun.lower) not in (None, noun.lower):
        return [2] if plural or noun.morph.get("Definite") == "Def" else []
    # "resultat" and "lärare" are their own plurals.
    own_plural = noun.lower.endswith(("are", "ande", "er")) or (neuter and not noun.lower.endswith("e"))
    if plural or own_plural or not inflection.definite(noun):
        return [2] if shows_number(view, noun, plural=True) and len(earlier) > 0 else []
    return [int(neuter)]

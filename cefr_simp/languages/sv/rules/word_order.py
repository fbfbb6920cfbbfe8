"""The words that clauses are found from: finite verbs, sentence adverbs and subjunctions."""

from cefr_simp.languages.editing import Tokens, has, starts_with, words
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.noun_phrases import NOMINAL
from cefr_simp.languages.sv.rules.vocabulary import (
    ADVERB_PHRASES,
    REPORTING,
    SENTENCE_ADVERBS,
    SUBJECT_PRONOUNS,
    SUBJUNCTIONS,
)
from cefr_simp.parsing.tokens import Token

_OPENS_ADVERB_PHRASE = {phrase.split()[0] for phrase in ADVERB_PHRASES}
WEATHER = words("regnar regnade snöar snöade åskade stormade haglade")
"""The tagger reads "det regnade" as an article and a noun."""


def is_finite(token: Token) -> bool:
    return token.lower in WEATHER or (token.pos in ("VERB", "AUX") and token.morph.get("VerbForm") == "Fin")


def is_imperative(token: Token) -> bool:
    return token.morph.get("Mood") == "Imp"


def may_command(token: Token) -> bool:
    """Most imperatives are spelt like the infinitive, and are often tagged as one."""
    plain = token.morph.get("VerbForm") == "Inf" and inflection.lemma(token.lower + "r") == token.lower
    return is_imperative(token) or (token.pos == "VERB" and plain)


def is_reporting(token: Token) -> bool:
    return token.pos == "VERB" and bool({token.lower, token.lemma, inflection.lemma(token.lower)} & REPORTING)


def finite_verbs(tokens: Tokens) -> Tokens:
    return [token for token in tokens if is_finite(token)]


def predicate(verb: Token) -> Token:
    """The word that the parse hangs a clause's subject on."""
    return verb.head if verb.head and verb.dep in ("aux", "aux:pass", "cop") else verb


def opening_adverbs(tokens: Tokens) -> Tokens:
    at = 0
    while at < len(tokens):
        if tokens[at].lower in _OPENS_ADVERB_PHRASE and (phrase := starts_with(tokens[at:], ADVERB_PHRASES)):
            at += len(phrase)
        elif tokens[at].lower in SENTENCE_ADVERBS and tokens[at].dep != "amod" and tokens[at].pos != "SCONJ":
            at += 1
        else:
            break
    return tokens[:at]


def opens_clause(tokens: Tokens, at: int) -> bool:
    """Whether a subordinate clause with a finite verb begins here."""
    token = tokens[at]
    if token.lower == "som":
        return token.pos == "PRON" or any(map(is_finite, tokens[at + 1 : at + 2]))
    if token.lower in ("där", "dit"):
        return at > 0 and tokens[at - 1].lower not in ("den", "det", "de")
    if token.lower in SUBJECT_PRONOUNS and token.pos == "PRON":
        return at > 0 and (tokens[at - 1].pos in NOMINAL or tokens[at - 1].lower in ("det", "allt", "något"))
    if token.lower == "att":
        verb = next((each for each in tokens[at + 1 :] if each.pos not in ("ADV", "PART")), token)
        return verb.morph.get("VerbForm") != "Inf" and token.pos == "SCONJ"
    return token.lower in SUBJUNCTIONS or (token.pos == "SCONJ" and token.lower != "än")


def main_verb(tokens: Tokens) -> Token | None:
    """The first finite verb that no subordinate clause accounts for."""
    waiting, inside = 0, False
    for at, token in enumerate(tokens):
        if opens_clause(tokens, at) and not (at and opens_clause(tokens, at - 1) and token.lower != "om"):
            waiting, inside = waiting + 1, True
        elif waiting and _lacks_auxiliary(tokens, at):
            waiting -= 1
        elif is_finite(token):
            earlier = [each for each in tokens[:at] if each.lower not in SENTENCE_ADVERBS]
            if waiting:
                waiting -= 1
            elif not (inside and earlier[-1].pos == "CCONJ"):
                return token
    return None


def _lacks_auxiliary(tokens: Tokens, at: int) -> bool:
    """A subordinate clause may leave out "har": "som skickats"."""
    return tokens[at].morph.get("VerbForm") == "Sup" and not has(
        tokens[max(at - 4, 0) : at], ["har", "hade", "ha"]
    )


def awaits_verb(tokens: Tokens) -> bool:
    """A subordinate clause has begun and not yet had its verb."""
    openers = [
        at for at, token in enumerate(tokens) if opens_clause(tokens, at) and token.lower not in ("som", "än")
    ]
    return bool(openers) and not any(token.pos in ("VERB", "AUX") for token in tokens[openers[-1] :])

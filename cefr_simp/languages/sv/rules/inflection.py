"""Word forms. Each is guessed by rule and used only if the dictionary gives it the right lemma."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wordfreq import word_frequency

from cefr_simp.languages.lemmas import is_known, lemmatise
from cefr_simp.parsing.tokens import Token

_VOWELS = "aeiouyåäöé"
_NEUTER = {
    "en": "ett",
    "den": "det",
    "denna": "detta",
    "någon": "något",
    "ingen": "inget",
    "vilken": "vilket",
    "min": "mitt",
    "din": "ditt",
    "sin": "sitt",
    "vår": "vårt",
    "er": "ert",
    "all": "allt",
    "annan": "annat",
    "egen": "eget",
    "liten": "litet",
    "god": "gott",
    "ny": "nytt",
    "fri": "fritt",
    "sådan": "sådant",
    "viss": "visst",
    "mycket": "mycket",
}
_COMMON = {neuter: common for common, neuter in _NEUTER.items()}
_STRONG = {
    "biten": ("biter", "bet"),
    "gripen": ("griper", "grep"),
    "slagen": ("slår", "slog"),
    "skjuten": ("skjuter", "sköt"),
    "stucken": ("sticker", "stack"),
    "stulen": ("stjäl", "stal"),
}


@lru_cache(20_000)
def lemma(form: str) -> str | None:
    return lemmatise(form, "sv").lower() if form and is_known(form, "sv") else None


def is_common_word(form: str) -> bool:
    """The dictionary gives a name its capital letter."""
    return lemma(form) is not None and lemmatise(form.capitalize(), "sv").islower()


def _attested(guesses: Iterable[str], lemmas: Iterable[str | None]) -> str | None:
    wanted = set(filter(None, lemmas))
    known = [guess for guess in guesses if lemma(guess) in wanted]
    return max(known, key=lambda guess: word_frequency(guess, "sv"), default=None)


def definite(noun: Token) -> str | None:
    word = noun.lower
    if noun.morph.get("Definite") == "Def":
        return word
    if noun.morph.get("Case") == "Gen" or not word.isalpha():
        return None
    if word.endswith(("ökan", "mälan", "äran", "verkan")):
        return word
    plural, neuter = noun.morph.get("Number") == "Plur", noun.morph.get("Gender") == "Neut"
    # cykel -> cykl-, rum -> rumm-
    stems = [word, word[:-2] + word[-1]] if word[-2:] in ("el", "er", "en") else [word, word + word[-1]]
    if plural and word.endswith("are"):
        guesses = [word[:-1] + "na"]
    elif plural and neuter:
        guesses = [word + "a", word + "na", *(stem + "en" for stem in stems)]
    elif plural:
        guesses = [word + "na", word + "nen"]
    elif word[-1] in _VOWELS:
        guesses = [word + "t", word + "et"] if neuter else [word + "n"]
    else:
        guesses = (
            [stem + "et" for stem in stems] if neuter else [word + "n", *(stem + "en" for stem in stems)]
        )
    return _attested(guesses, (lemma(word), noun.lemma, word))


def in_gender(modifier: Token, neuter: bool) -> str | None:
    """An article, pronoun or adjective before a singular noun whose gender is now the other one."""
    word = modifier.lower
    if new := (_NEUTER if neuter else _COMMON).get(word):
        return new
    if (word.endswith(("a", "e", "s")) and lemma(word) != word) or word.endswith(("a", "e")):
        return word
    if modifier.morph.get("Case") == "Gen" or word in ("hans", "hennes", "dess", "deras", "här", "där"):
        return word
    if modifier.pos != "ADJ":
        return None
    if not neuter:
        guesses = [word[:-1], word[:-1] + "d", word[:-1] + "n"]
        return _attested((each for each in guesses if word.endswith("t")), [lemma(word)])
    if word.endswith("t"):
        return word if word[-2] not in _VOWELS else _attested([word + "t"], [lemma(word)])
    return _attested([word[:-1] + "t" if word.endswith(("d", "en")) else word + "t"], [lemma(word)])


def infinitive(passive: str) -> str | None:
    """The dictionary files "skickades" under the participle "skickad"."""
    stem = re.sub(r"a(?:des|ts|s)$", "a", passive)
    return stem if lemma(stem + "r") == stem else lemma(passive)


def active(verb: Token) -> str | None:
    """The same tense without the passive -s."""
    word = verb.lower
    stem = word.removesuffix("s")
    if verb.morph.get("Tense") != "Pres" or verb.morph.get("VerbForm") != "Fin":
        return stem if lemma(stem) and stem != word else None
    guesses = [stem + "r", stem + "er", *([stem] if stem.endswith("r") else [])]
    return _attested(guesses, [lemma(word)])


def supine(participle: str) -> str | None:
    endings = {"ade": "at", "ad": "at", "dda": "tt", "dd": "tt", "da": "t", "d": "t", "ta": "t"}
    endings |= {"na": "it", "en": "it", "et": "it", "t": "t"}
    ending = next((each for each in endings if participle.endswith(each)), None)
    if not ending:
        return None
    guess = participle.removesuffix(ending) + endings[ending]
    # The passive is what tells a supine from a neuter adjective.
    return guess if lemma(guess + "s") and lemma(guess) else None


def from_participle(participle: str, past: bool) -> str | None:
    """The finite verb of "stoppad", "vald" or "biten"."""
    if forms := _STRONG.get(participle):
        return forms[past]
    stem = re.sub(r"a(?:d|t|de)$", "a", participle)
    if stem != participle:
        return _attested([stem + ("de" if past else "r")], [stem])
    return participle + "e" if past and participle.endswith("d") and lemma(participle + "es") else None


def present(participle: str) -> str | None:
    """Of "arbetande" or "boende"."""
    stem = participle[:-3] if participle.endswith("ande") else participle.removesuffix("ende")
    return _attested([stem + "r", stem[:-1] + "er"], [stem])

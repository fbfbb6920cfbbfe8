"""Finds noun phrases from their word classes, and refers back to them."""

from cefr_simp.languages.editing import Tokens, View, has, words
from cefr_simp.languages.first_names import is_woman, names_one
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.vocabulary import (
    AUTHORITY_ENDINGS,
    PEOPLE,
    POSSESSIVES,
    QUANTIFIERS,
    SUBJECT_PRONOUNS,
)
from cefr_simp.parsing.tokens import Token

NOMINAL = ("NOUN", "PROPN")
_NARROWING = words("enda första sista andra flesta största bästa senaste många")
_AMOUNTS = words("del par antal sak rad mängd flertal fåtal majoritet tredjedel fjärdedel procent hälften")
_IS_WOMAN = dict.fromkeys(words("kvinna flicka mamma mor moder dotter syster fru hustru drottning"), True)
_IS_WOMAN |= dict.fromkeys(words("man pojke pappa far fader son bror kung prins påve"), False)
_LONGEST_REPEATED = 14
"""In letters."""
_PEOPLE_ENDINGS = tuple(word for word in PEOPLE if len(word) > 4 or word == "chef")


def is_person(noun: Token) -> bool:
    """Or an organisation."""
    base = inflection.lemma(noun.lower) or noun.lemma
    return (
        noun.pos == "PROPN"
        or noun.lower in SUBJECT_PRONOUNS
        or base in PEOPLE
        or base.endswith(_PEOPLE_ENDINGS)
        or _is_authority(noun)
    )


def _is_authority(noun: Token) -> bool:
    return (
        noun.text[0].isupper() and noun.lower[3:].endswith(AUTHORITY_ENDINGS)
    ) or noun.lower == "kronofogden"


def _modifies(token: Token, following: Token | None) -> bool:
    if following is None:
        return False
    return (
        token.pos in ("DET", "ADJ", "NUM")
        or token.lower in POSSESSIVES
        or (token.pos in NOMINAL and token.morph.get("Case") == "Gen")
        or (token.pos == "PRON" and token.dep == "det")
        or (token.pos == "ADV" and following.pos in ("ADJ", "NUM") and token.head is following)
        or (token.lower in ("här", "där") and token.dep == "fixed")
    )


def opening_phrase(tokens: Tokens) -> Tokens:
    """The noun phrase that `tokens` begin with, up to its noun or the end of its name."""
    if tokens and tokens[0].pos == "PRON" and tokens[0].dep not in ("det", "nmod:poss", "amod"):
        pointing = len(tokens) > 1 and tokens[0].lower in ("det", "den", "de") and tokens[1].lower == "här"
        return tokens[: 1 + pointing]
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        joins_adjectives = at and token.lower in ("och", ",") and tokens[at - 1].pos == "ADJ"
        named_owner = token.pos == "PROPN" and following and following.pos == "PROPN"
        if (
            _modifies(token, following)
            or named_owner
            or (joins_adjectives and following and following.pos == "ADJ")
        ):
            continue
        if token.pos not in NOMINAL:
            break
        end = at + 1
        while (
            end < len(tokens)
            and tokens[end].pos == "PROPN"
            and tokens[end].dep in ("flat:name", "appos", "nmod")
        ):
            end += 1
        return tokens[:end]
    return []


def closing_phrase(tokens: Tokens) -> Tokens:
    """The noun phrase that `tokens` end with."""
    starts = range(max(len(tokens) - 8, 0), len(tokens))
    return next((tokens[at:] for at in starts if opening_phrase(tokens[at:]) == tokens[at:]), [])


def is_name(phrase: Tokens) -> bool:
    if not phrase:
        return False
    last = phrase[-1]
    # The tagger takes a common noun for a name when it opens the sentence.
    common = last.index == 0 and inflection.is_common_word(last.lower)
    return _is_authority(last) or (last.pos == "PROPN" and last.text[0].isupper() and not common)


def is_known(phrase: Tokens) -> bool:
    """It picks out its referent with no help from a relative clause."""
    if phrase[0].lower in ("den", "det", "de") and (len(phrase) < 3 or has(phrase, _NARROWING)):
        return False
    return (
        is_name(phrase)
        or (phrase[-1].pos == "NOUN" and phrase[-1].morph.get("Definite") == "Def")
        or (phrase[0].morph.get("Case") == "Gen" and phrase[-1].morph.get("Number") == "Sing")
        or phrase[0].lower in POSSESSIVES | {"denna", "detta", "dessa"}
    )


def mid_sentence(view: View, tokens: Tokens) -> str | None:
    """The words, for use away from the start of a sentence. None if the first may be a name."""
    text, first = view.say(tokens), tokens[0]
    if first.index > 0 or first.text[1:] != first.lower[1:] or _is_authority(first):
        return text
    if first.pos == "PROPN":
        return text if is_name([first]) else None
    if first.pos in NOMINAL and not inflection.lemma(first.lower):
        return None
    return text[0].lower() + text[1:]


def referring_to(view: View, phrase: Tokens) -> str | None:
    """Words that take up a noun phrase in a later sentence.

    One word is repeated where a pronoun would be a guess. A longer name or phrase never is.
    """
    core = opening_phrase(phrase)
    if not core or has(core, QUANTIFIERS) or has(phrase, ["eller", "respektive"]):
        return None
    head, rest = core[-1], phrase[len(core) :]
    if core[0].pos == "PRON" and head.pos != "NOUN" and len(phrase) <= 2 and not rest:
        known = core[0].lower in SUBJECT_PRONOUNS | {"den", "det"} and core[0].dep != "expl"
        return "det" if head.lower == "detta" else view.say(core).lower() if known else None
    if has(phrase, ["och", "samt"]) and rest:
        return "de" if rest[0].lower == "och" and not has(phrase, ["jag", "du", "vi", "ni"]) else None
    if is_name(core):
        names = [token for token in core if token.pos == "PROPN"] or core[-1:]
        titled = core[0].pos != "DET" or core[-len(names) - 1].morph.get("Definite") == "Def"
        if names != core[-len(names) :] or not titled or rest:
            return None
        return _he_or_she(view, core, is_woman(names)) or (view.say(names) if len(names) == 1 else None)
    unknown = head.text[0].isupper() and not inflection.lemma(head.lower)
    if head.pos != "NOUN" or head.text[1:] != head.lower[1:] or unknown or head.lower in _AMOUNTS:
        return None
    if rest and rest[0].pos != "ADP" and rest[0].lower not in ("som", ","):
        return None
    if head.index == 0 and inflection.lemma(head.lower) == head.lower and head.morph.get("Number") == "Plur":
        return None
    if head.morph.get("Number") == "Plur" and head.lower not in _IS_WOMAN:
        return None if has(core, ["ett", "det", "detta", "en", "den", "denna"]) else "de"
    if has(rest, ["av", "som"]) or has(core, ["flesta", "annan", "annat", "andra"]):
        return None
    if pronoun := _he_or_she(view, core, _is_woman(head)):
        return pronoun
    if len(head.text) > _LONGEST_REPEATED:
        return None
    if head.morph.get("Definite") == "Def":
        return mid_sentence(view, [head])
    if core[0].lower in ("en", "ett", "denna", "detta") and not (rest and rest[0].pos != "ADP"):
        return inflection.definite(head)
    short = len(core) == 2 and len(view.say(core)) <= _LONGEST_REPEATED and not rest
    return mid_sentence(view, core) if short and not has(core, ["sin", "sitt"]) else None


def _is_woman(noun: Token) -> bool | None:
    known = _IS_WOMAN.get(noun.lower, _IS_WOMAN.get(inflection.lemma(noun.lower) or ""))
    return known if noun.pos == "NOUN" else None


def _he_or_she(view: View, phrase: Tokens, woman: bool | None) -> str | None:
    """None if the pronoun might be taken for someone else in the sentence."""
    if woman is None:
        return None
    rivals = (
        token.lower in (("hon", "henne") if woman else ("han", "honom"))
        or names_one(token, woman)
        or _is_woman(token) is woman
        or (token.pos == "NOUN" and is_person(token) and token.morph.get("Number") == "Sing")
        for token in view.tokens[: phrase[0].index]
    )
    later = view.tokens[phrase[-1].index + 1 :]
    return (
        None if any(rivals) or any(names_one(token, woman) for token in later) else "hon" if woman else "han"
    )


def is_plain_phrase(tokens: Tokens) -> bool:
    """Noun phrases joined by prepositions or "och", and nothing else."""
    while phrase := opening_phrase(tokens):
        tokens = tokens[len(phrase) :]
        if not tokens:
            return True
        if tokens[0].pos != "ADP" and tokens[0].lower not in ("och", "eller"):
            return False
        tokens = tokens[1:]
    return False


def shows_number(view: View, noun: Token, plural: bool) -> bool:
    """For a noun such as "belopp", whose own form does not, and so the tagger's guess may be wrong."""
    modifiers = closing_phrase(view.tokens[: noun.index + 1])[:-1]
    # After an owner, an adjective has one form for both numbers.
    if any(map(_hides_number, modifiers)):
        return False
    numbers = {token.morph.get("Number") for token in modifiers}
    return numbers - {None} == {"Plur" if plural else "Sing"}


def _hides_number(token: Token) -> bool:
    return token.morph.get("Case") == "Gen" or token.lower in ("hans", "hennes", "dess", "deras", "vars")


def is_owner(token: Token) -> bool:
    return token.morph.get("Case") == "Gen" or token.lower in POSSESSIVES

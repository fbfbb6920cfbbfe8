"""What the English rules ask of a parse."""

from cefr_simp.languages.editing import Tokens, View, has, words
from cefr_simp.languages.first_names import is_woman, names_one
from cefr_simp.parsing.tokens import Token

OBJECT_FORM = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
PRONOUNS = frozenset(OBJECT_FORM) | {"you", "it"}
NEGATIONS = words("not n't never no nobody nothing none neither nor hardly")
QUANTIFIERS = NEGATIONS | words("few only every each any all either whoever whatever what anyone fewer")
_REPORTING = words("""
    say tell think believe claim argue suggest warn add report write explain admit insist fear hope find
    show know feel predict estimate announce ask reveal note agree deny expect mean seem appear
""")
_PEOPLE = words("""
    people person man woman child student teacher scientist researcher doctor police government company
    court worker author member official expert group team council committee family parent owner president
    minister
""")


def is_person(noun: Token) -> bool:
    """Or an organisation."""
    return noun.pos == "PROPN" or noun.lower in PRONOUNS - {"it"} or noun.lemma in _PEOPLE


def is_reporting(verb: Token) -> bool:
    return verb.lemma in _REPORTING and verb.pos == "VERB"


def subject_of(verb: Token) -> Token | None:
    return verb.child("nsubj", "nsubj:pass", "expl")


def is_finite(verb: Token) -> bool:
    """The verb or its first auxiliary."""
    first = verb.child("aux", "aux:pass") or verb
    return verb.pos in ("VERB", "AUX") and first.morph.get("VerbForm") == "Fin"


def root_of(view: View) -> Token:
    return next(token for token in view.tokens if token.head is None)


def is_complete(view: View) -> bool:
    root = root_of(view)
    return is_finite(root) and subject_of(root) is not None and not root.child("mark")


def stretch(view: View, head: Token) -> Tokens:
    """The phrase under `head` without marks at its edges, or nothing if other words come inside it."""
    inner = [token for token in head.subtree() if token.pos != "PUNCT"]
    if not inner:
        return []
    found = view.tokens[inner[0].index : inner[-1].index + 1]
    whole = [token for token in found if token.pos != "PUNCT"] == inner
    return (
        found
        if whole and not view.in_brackets(found[0].index) and not view.in_brackets(found[-1].index + 1)
        else []
    )


def may_split(view: View) -> bool:
    """A statement with no source, speaker or colon whose reach a full stop would cut short."""
    root = root_of(view)
    tagged = any(
        child.dep == "parataxis" or (child.dep == "ccomp" and child.index < root.index)
        for child in root.children
    )
    return (
        view.is_statement
        and is_complete(view)
        and not tagged
        and not has(view.tokens, ["according", ":", "either"])
    )


def mid_sentence(view: View, tokens: Tokens) -> str:
    text, first = view.say(tokens), tokens[0]
    keeps_case = (
        first.index > 0 or first.pos == "PROPN" or first.text == "I" or first.text[1:] != first.lower[1:]
    )
    return text if keeps_case else text[0].lower() + text[1:]


def referring_to(view: View, noun: Token) -> str | None:
    """Words that take up a noun phrase in a later sentence. A short name is repeated, a full name never."""
    phrase = [token for token in noun.subtree() if token.index <= noun.index]
    if (
        has(phrase, QUANTIFIERS)
        or noun.child("conj")
        or view.tokens[phrase[0].index : noun.index + 1] != phrase
    ):
        return None
    if noun.lower in PRONOUNS:
        return "I" if noun.lower == "i" else noun.lower
    if noun.pos == "PROPN":
        if noun.child("prep"):
            return None
        short = sum(token.pos != "DET" for token in phrase) == 1
        return mid_sentence(view, phrase) if short else _he_or_she(view, phrase)
    if (
        noun.pos != "NOUN"
        or has(noun.children, ["of"])
        or noun.lemma in ("number", "half", "majority", "lot")
    ):
        return None
    if noun.morph.get("Number") == "Plur":
        return "they"
    compound = [token for token in phrase if token.dep == "compound" and token.head is noun]
    named = view.tokens[compound[0].index : noun.index + 1] if len(compound) == 1 else [noun]
    return f"the {view.say(named)}" if phrase[0].lower in ("the", "a", "an", "this") else None


def _he_or_she(view: View, name: Tokens) -> str | None:
    """None if the pronoun might be taken for someone else in the sentence."""
    woman = is_woman(name)
    if woman is None or any(names_one(token, woman) for token in view.tokens if token not in name):
        return None
    earlier = view.tokens[: name[0].index]
    if has(earlier, ["he", "him", "she", "her"]) or any(
        each.pos == "NOUN" and is_person(each) for each in earlier
    ):
        return None
    return "she" if woman else "he"

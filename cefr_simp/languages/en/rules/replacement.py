"""Puts an easy word in a hard one's place, in the form that the sentence needs."""

import re
from collections.abc import Iterator

from lemminflect import getInflection

from cefr_simp.languages.editing import (
    Change,
    Match,
    Patch,
    Phrase,
    View,
    change,
    has,
    joined,
    repeats,
    replaced,
    swap,
)
from cefr_simp.parsing.tokens import Token

_TAGS = {"VERB": ("VB", "VBZ", "VBD", "VBN", "VBG"), "NOUN": ("NN", "NNS")}
_BASE, _THIRD_PERSON, _PAST, _PARTICIPLE, _GERUND = range(5)
_PARTICLES = ("up", "out", "off", "down", "away", "back")
_TAKES_AN = re.compile(r"(?!one|once|eu|uni|us[eu])[aeiou]|hour|honest", re.IGNORECASE)


def read_phrase(pos: str, cell: str) -> Phrase:
    """A verb or noun is given in its base form, or else with all its forms."""
    if pos not in _TAGS:
        return Phrase((cell,))
    listed, _, tail = cell.partition(" +")
    forms = [form.strip() for form in listed.split(",")]
    if len(forms) == 1 and " " not in listed:
        forms = [next(iter(getInflection(listed, tag)), "-") for tag in _TAGS[pos]]
    if len(forms) != len(_TAGS[pos]) or not set(forms) - {"", "-"}:
        raise ValueError(
            f'Give a {pos} in its base form or in all {len(_TAGS[pos])}, with " +" before other words.'
        )
    return Phrase(tuple(None if form in ("", "-") else form for form in forms), tail.strip())


def replace(view: View, match: Match) -> Change | None:
    entry, word = match.entry, match.head[0]
    slot = _verb_slot(view, match) if entry.pos == "VERB" else _other_slot(view, match)
    form = None if slot is None else match.easy_form(slot)
    if not form or repeats(view, match, form):
        return None
    last = (match.tail or match.head)[-1]
    ends_sentence = last is view.tokens[-1] and last.text.endswith(".")
    patches = [swap([word, last], joined(form, entry.easy.tail) + "." * ends_sentence)]
    if view.word(word.index - 1) in ("a", "an"):
        article = "an" if _TAKES_AN.match(form) else "a"
        patches += [swap([view.tokens[word.index - 1]], article)] * (article != view.word(word.index - 1))
    return replaced(view, match, patches)


def _verb_slot(view: View, match: Match) -> int | None:
    verb, tail = match.head[0], match.entry.easy.tail
    own_particle = any(child.dep == "compound:prt" and child not in match.tail for child in verb.children)
    if verb.pos != "VERB" or verb.dep in ("amod", "compound") or own_particle:
        return None
    shares = view.pos(match.end) == "CCONJ" or (
        view.pos(verb.index - 1) == "CCONJ" and view.pos(verb.index - 2) == "VERB"
    )
    # "give up it"
    if tail and (shares or (tail in _PARTICLES and view.pos(match.end) == "PRON")):
        return None
    form, tense = verb.morph.get("VerbForm"), verb.morph.get("Tense")
    if form == "Part" and tense == "Past":
        passive = verb.child("aux:pass") is not None or not has(
            verb.children, ["has", "have", "had", "'ve", "'s", "having"]
        )
        return None if passive and (tail or match.entry.easy.forms[_BASE] in ("get", "have")) else _PARTICIPLE
    if verb.lower.endswith("ing") and _GERUND in match.slots:
        return _GERUND
    return _PAST if tense == "Past" else _THIRD_PERSON if _THIRD_PERSON in match.slots else _BASE


def _other_slot(view: View, match: Match) -> int | None:
    word, pos = match.head[0], match.entry.pos
    if pos == "NOUN":
        compound = word.dep == "compound" or word.child("compound") is not None
        return int(word.morph.get("Number") == "Plur") if word.pos == "NOUN" and not compound else None
    if pos == "ADJ":
        graded = has(word.children, ["more", "most", "less", "least"]) or view.word(word.index - 1) in (
            "more",
            "most",
        )
        doubled = " " in (match.entry.easy.forms[0] or "") and word.child("advmod", "npadvmod") is not None
        return 0 if word.pos == "ADJ" and not graded and not doubled else None
    return 0 if pos != "ADV" or len(match.head) > 1 or _is_plain_adverb(word) else None


def _is_plain_adverb(word: Token) -> bool:
    return word.pos == "ADV" and not has(word.children, ["more", "most", "less"])


def plain_contrast(view: View) -> Iterator[Change]:
    """However, it rained. -> But it rained."""
    if (
        view.word(0) in ("however", "nevertheless", "nonetheless")
        and view.word(1) == ","
        and not has(view.tokens, ["but"])
    ):
        first, comma = view.tokens[:2]
        yield change("word", f'"but" is plainer than "{first.lower}".', Patch(first.start, comma.end, "But"))

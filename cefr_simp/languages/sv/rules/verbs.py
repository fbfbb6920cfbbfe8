"""Replaces a verb, and puts its particle or preposition where Swedish word order wants it."""

from cefr_simp.languages.editing import Match, Patch, View, has, repeats, swap, words
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.clauses import SUBJECTS, ends_here, subject_after
from cefr_simp.languages.sv.rules.vocabulary import (
    OBJECT_FORM,
    REFLEXIVES,
    SENTENCE_ADVERBS,
    SUBJECT_PRONOUNS,
)
from cefr_simp.languages.sv.rules.word_order import is_finite, is_imperative, opening_adverbs, predicate
from cefr_simp.parsing.tokens import Token

_INFINITIVE, _PRESENT, _PAST, _SUPINE, _IMPERATIVE, _PASSIVE = range(6)
_PREPOSITIONS = words("på till av för från med om mot över efter i vid än som")
_STATES = words("ha vara kunna vilja veta bruka behöva finnas")
_PHASES = words("börja sluta fortsätta försöka lyckas upphöra")


def replace_verb(view: View, match: Match) -> list[Patch]:
    verb, hard, easy = match.head[0], match.entry.hard, match.entry.easy
    slot = _verb_slot(view, verb)
    # "utgöras av" is listed as a verb of its own, so its -s is no passive.
    if slot is not None and slot >= _PASSIVE and (hard.forms[0] or "").endswith("s"):
        slot -= _PASSIVE
    if slot is None or not (form := match.easy_form(slot)) or repeats(view, match, form):
        return []
    # After "och", "vistas" may be an infinitive as well as a present tense.
    if (
        view.pos(verb.index - 1) == "CCONJ"
        and slot <= _PRESENT
        and not match.easy_form(_INFINITIVE, _PRESENT)
    ):
        return []
    if easy.forms[0] in _STATES and hard.forms[0] not in _STATES and _needs_an_act(view, verb, slot):
        return []
    following, tail = view.word(match.end), easy.tail.split()
    own_particle = any(child.dep == "compound:prt" and child not in match.tail for child in verb.children)
    if own_particle or following in ("sig", _reflexive(verb)) or (verb.pos == "AUX" and not match.tail):
        return []
    if hard.tail != easy.tail:
        shares = view.pos(match.end) == "CCONJ" or (
            view.pos(verb.index - 1) == "CCONJ" and view.pos(verb.index - 2) == "VERB"
        )
        echoed = match.tail and any(
            token.pos == "CCONJ" and has(view.tokens[token.index + 1 :][:2], [match.tail[-1].lower])
            for token in view.tokens[match.end :]
        )
        if shares or echoed:
            return []
    new_preposition = tail and tail[-1] in _PREPOSITIONS and not hard.tail.endswith(tail[-1])
    if new_preposition and (slot >= _PASSIVE or tail[-1] == following):
        return []
    if "sig" in tail:
        pronoun = next(
            (token.lower for token in match.tail if token.lower in REFLEXIVES), None
        ) or _reflexive(verb)
        if not pronoun:
            return []
        tail[tail.index("sig")] = pronoun
    before = view.tokens[match.complement - 1]
    return [
        swap([verb], form),
        Patch(before.end, (match.tail or [before])[-1].end, "".join(f" {word}" for word in tail)),
    ]


def _needs_an_act(view: View, verb: Token, slot: int) -> bool:
    """One can "börja lida av" a thing, but not "börja ha" it."""
    earlier = view.tokens[max(verb.index - 5, 0) : verb.index]
    return slot == _INFINITIVE and any(inflection.lemma(token.lower) in _PHASES for token in earlier)


def _verb_slot(view: View, verb: Token) -> int | None:
    if verb.pos not in ("VERB", "AUX") or verb.dep == "amod" or view.pos(verb.index - 1) == "DET":
        return None
    form, tense = verb.morph.get("VerbForm"), verb.morph.get("Tense")
    helpers = {child.lower for child in verb.children if child.dep in ("aux", "aux:pass", "cop")}
    if helpers & words("är var vara varit blir blev bli blivit") or (form == "Fin" and helpers):
        return None
    if is_imperative(verb):
        return _IMPERATIVE
    slot = {"Inf": _INFINITIVE, "Sup": _SUPINE, "Fin": _PRESENT if tense == "Pres" else _PAST}.get(form or "")
    return slot + _PASSIVE if slot is not None and verb.morph.get("Voice") == "Pass" else slot


def _reflexive(verb: Token) -> str | None:
    subject = predicate(verb).child("nsubj")
    if not subject or subject.lower == "som" or subject.child("conj"):
        return None
    return OBJECT_FORM[subject.lower] if subject.lower in ("jag", "du", "vi", "ni") else "sig"


def complement(view: View, verb: Token) -> int | None:
    """After a finite verb, an inverted subject and the sentence adverbs come before a particle."""
    at = verb.index + 1
    if not is_finite(verb):
        return at
    subject = [] if is_imperative(verb) else subject_after(verb, view.tokens[at:])
    if subject and not ends_here(view, subject) and view.pos(subject[-1].index + 1) != "ADP":
        return None
    if subject:
        if subject[-1].pos != "PRON" and not ends_here(view, subject) and _has_modifier(subject[-1]):
            return None
        at = subject[-1].index + 1
    elif not is_imperative(verb) and not _has_subject_before(view, verb):
        return None
    at += len(opening_adverbs(view.tokens[at:]))
    # "avlägsnar det inte", and adverbs that are not listed
    return (
        None if view.word(at + 1) == "inte" or (view.pos(at) == "ADV" and view.pos(at + 1) != "ADJ") else at
    )


def _has_modifier(noun: Token) -> bool:
    return any(child.index > noun.index for child in noun.children)


def _has_subject_before(view: View, verb: Token) -> bool:
    earlier = [token for token in view.tokens[: verb.index] if token.lower not in SENTENCE_ADVERBS]
    if earlier and (earlier[-1].lower in SUBJECT_PRONOUNS | {"som", "vilket"} or earlier[-1].pos == "CCONJ"):
        return earlier[-1].index == verb.index - 1 or earlier[-1].pos != "CCONJ"
    subjects = [child for child in predicate(verb).children if child.dep in SUBJECTS]
    return bool(subjects) and all(child.index < verb.index for child in subjects)

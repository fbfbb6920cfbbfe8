"""Passive to active."""

from collections.abc import Iterator

from lemminflect import getInflection

from cefr_simp.languages.editing import PASSIVE, Change, View, capitalised, change, has, joined, swap
from cefr_simp.languages.en.rules.clauses import (
    OBJECT_FORM,
    QUANTIFIERS,
    is_person,
    mid_sentence,
    root_of,
    stretch,
)

_SUBJECT_FORM = {form: subject for subject, form in OBJECT_FORM.items()}
# After these "by" names the doer even when it is a thing.
_CAUSING = ("cause", "damage", "destroy", "affect", "fund", "control", "protect", "threaten", "kill")


def activate(view: View) -> Iterator[Change]:
    """The film was made by two students. -> Two students made the film."""
    verb = root_of(view)
    patient, by = verb.child("nsubj:pass"), verb.child("obl:agent")
    doer = by.child("pobj") if by else None
    if (
        not (patient and by and doer)
        or by.index != verb.index + 1
        or verb.child("conj")
        or not view.is_statement
    ):
        return
    subject, agent = stretch(view, patient), stretch(view, doer)
    if not subject or not agent or subject[0].index > 0 or max(len(subject), len(agent)) > 6:
        return
    rest = view.body[agent[-1].index + 1 :]
    if has(subject + agent, QUANTIFIERS | {",", "their", "his", "her", "its", "in", "on", "at"}) or has(
        rest[:1], [",", "and", "who", "that", "which", "("]
    ):
        return
    if not (is_person(doer) or doer.lower in _SUBJECT_FORM or verb.lemma in _CAUSING) or (
        doer.text.istitle() and doer.lower.endswith(("day", "ember", "uary"))
    ):
        return
    plural = (
        doer.morph.get("Number") == "Plur"
        or doer.child("conj") is not None
        or doer.lower in ("me", "you", "police")
    )
    helpers = view.say(view.tokens[subject[-1].index + 1 : verb.index])
    if helpers in ("was", "were"):
        new = getInflection(verb.lemma, "VBD")[0]
    elif helpers in ("is", "are"):
        new = verb.lemma if plural else getInflection(verb.lemma, "VBZ")[0]
    elif helpers in ("has been", "have been", "had been"):
        new = joined("had" if helpers == "had been" else "have" if plural else "has", verb.text)
    elif helpers in ("will be", "can be", "must be", "could be", "should be", "would be"):
        new = joined(helpers.split()[0], verb.lemma)
    else:
        return
    first = _SUBJECT_FORM.get(view.say(agent), view.say(agent))
    last = OBJECT_FORM.get(view.say(subject).lower()) or mid_sentence(view, subject)
    patch = swap([subject[0], agent[-1]], capitalised(joined(first, new, last)))
    yield change("passive", PASSIVE, patch)

"""Conditions that are shown by word order alone."""

from collections.abc import Iterator

from cefr_simp.languages.editing import Change, View, cased_like, change, has, joined, swap
from cefr_simp.languages.sv.rules.clauses import ends_here, subject_after
from cefr_simp.languages.sv.rules.reach import may_split
from cefr_simp.languages.sv.rules.vocabulary import SUBJECT_PRONOUNS
from cefr_simp.languages.sv.rules.word_order import is_finite, is_imperative, may_command, opening_adverbs


def spell_out_condition(view: View) -> Iterator[Change]:
    """Har du inte fått svar, ring oss. -> Om du inte har fått svar, ring oss."""
    body = view.body[1:] if view.word(0) == "men" else view.body
    if not may_split(view) or len(body) < 5 or not is_finite(body[0]) or is_imperative(body[0]):
        return
    verb, rest = body[0], body[1:]
    subject = subject_after(verb, rest)
    if not subject or not ends_here(view, subject):
        return
    early = view.tokens[verb.index + 1 : subject[0].index]
    late = opening_adverbs(view.tokens[subject[-1].index + 1 :])
    last = (late or subject)[-1]
    if early != opening_adverbs(early) or view.word(last.index + 2) == "inte" or has(late, ["då", "sedan"]):
        return
    for later in view.tokens[last.index + 1 :]:
        commands = may_command(later) and view.word(later.index - 1) in (",", "så")
        if not (is_finite(later) or (commands and not has(view.tokens, ["och", "eller", "att"]))):
            continue
        before = view.tokens[last.index + 1 : later.index]
        if view.pos(later.index - 1) == "CCONJ":
            return
        inverted = view.word(later.index + 1) in SUBJECT_PRONOUNS or subject_after(
            later, view.tokens[later.index + 1 :]
        )
        if (commands or inverted) and before and not has(before, ["men", "?"]):
            opening = joined("om", view.say(subject), view.say(early), view.say(late), verb.lower)
            reason = 'A condition that began with its verb now begins with "om".'
            yield change("condition", reason, swap([verb, last], cased_like(verb, opening)))
            return

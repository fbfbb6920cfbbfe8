"""The fluency check: does a masked language model accept a new word where it stands?"""

import math
from collections.abc import Sequence

from wordfreq import word_frequency

from cefr_simp.languages.editing import Change
from cefr_simp.models.masked_lm import load_masked_lm
from cefr_simp.records import Span

_CONTEXT_TOKENS = 12
_LEAST_FIT = -0.5
_LEAST_FIT_IF_AMBIGUOUS = 4.0
_HIGHEST_FREQUENCY = 0.0025
"""No context could make a more frequent word likelier by enough."""
_PIECE_ALLOWANCE = 4.0
"""The pieces of a long word are guessed one by one, blind to each other, which understates the word."""


def word_fits(model: str, language: str, changes: Sequence[tuple[str, Change]]) -> list[float]:
    """For each text and change, by how much the new word passes the check. Below 0 it fails.

    The measure is how much likelier the context makes the word than its frequency does, in nats:
    a word that is right for the sense gains from its context.
    """
    spans = [_new_word(text, change) for text, change in changes]
    scores = load_masked_lm(model).span_log_probabilities(spans, _CONTEXT_TOKENS) if spans else []
    return [
        float(pieces.sum())
        + _PIECE_ALLOWANCE * (len(pieces) - 1)
        - math.log(min(word_frequency(span.text, language, minimum=1e-7), _HIGHEST_FREQUENCY))
        - (_LEAST_FIT_IF_AMBIGUOUS if change.entry and "likely" in change.entry.conditions else _LEAST_FIT)
        for pieces, (_, span), (_, change) in zip(scores, spans, changes, strict=True)
    ]


def _new_word(text: str, change: Change) -> tuple[str, Span]:
    """Of several words the longest is checked, with the others in view."""
    assert change.new_word
    start, _, new = change.new_word
    start += sum(
        len(each.text) - (each.end - each.start) for each in change.patches if each < change.new_word
    )
    word = max(new.split(), key=len) if change.entry and change.entry.pos != "VERB" else new.split()[0]
    start += new.index(word)
    changed = change.apply(text)
    return changed, Span.of(changed, start, start + len(word))

"""Puts findings and suspect words into messages that suit both people and a refinement prompt."""

from collections.abc import Iterator

import numpy as np

from cefr_simp.meaning.alignment import Alignment, Side
from cefr_simp.meaning.cues import FAMILIES, FAMILY_OF
from cefr_simp.meaning.features import Evidence
from cefr_simp.meaning.finding import Finding
from cefr_simp.records import Problem, Span

_LONGEST_QUOTE = 120
_MOST_SUSPECTS = 3
_NEARLY_AS_LIKELY = 1.0
"""In log odds, beside the likeliest wrong word."""


def quote(text: str) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: _LONGEST_QUOTE * 2]).split())
    return f'"{line}"' if len(line) <= _LONGEST_QUOTE else f'"{line[:_LONGEST_QUOTE]}…"'


def change(kind: str, source: Span | None, output: Span | None) -> Problem:
    if source and output:
        message = f"The source says {quote(source.text)}, but the rewrite says {quote(output.text)}."
    elif source:
        message = f"The rewrite leaves out {quote(source.text)}."
    else:
        message = f"The rewrite adds {quote(output.text if output else '')}, which the source does not say."
    return Problem(kind=kind, message=message, source_span=source, output_span=output)


def _span(side: Side, first: int | None, last: int | None = None) -> Span | None:
    if first is None:
        return None
    return side.reading.span(side.words[first], side.words[first if last is None else last])


def _seen_from(side: Side, kind: str, own: Span | None, theirs: Span | None = None) -> Problem:
    return change(kind, theirs, own) if side.is_output else change(kind, own, theirs)


def _within_sentence(side: Side, at: int, first: int, last: int) -> Span | None:
    places = [
        p for p in range(max(first, 0), min(last + 1, len(side.words))) if side.line_of[p] == side.line_of[at]
    ]
    return _span(side, places[0], places[-1])


def describe(alignment: Alignment, finding: Finding) -> Problem:
    source, output = alignment.sides
    if finding.source is not None and finding.output is not None:
        if source.anchored[finding.source] and output.anchored[finding.output]:
            ends = (
                (finding.source, output.across(finding.output)),
                (finding.output, source.across(finding.source)),
            )
            return change(finding.kind, _span(source, *sorted(ends[0])), _span(output, *sorted(ends[1])))
        return change(finding.kind, _span(source, finding.source), _span(output, finding.output))
    side, at = (source, finding.source) if finding.output is None else (output, finding.output)
    assert at is not None
    if finding.kind == "sentence":
        return _seen_from(side, _unmatched(side), _within_sentence(side, at, 0, len(side.words)))
    if finding.kind == "negation":
        # A bare "inte" does not tell the reader which statement was turned round.
        beside = [side.partner[near] for near in (at - 1, at + 1) if 0 <= near < len(side.words)]
        there = next((each for each in beside if each is not None), max(side.across(side.gaps[at][0]), 0))
        theirs = _within_sentence(side.other, there, there - 1, there + 2)
        return _seen_from(side, "negation", _within_sentence(side, at, at - 2, at + 2), theirs)
    return _seen_from(side, finding.kind, _span(side, at))


def _unmatched(side: Side) -> str:
    return "addition" if side.is_output else "omission"


def suspects(alignment: Alignment, evidence: Evidence, word_odds: np.ndarray) -> Iterator[Problem]:
    """What the model holds against a group, the likeliest first."""
    if not evidence.places:
        yield change("order", *(_span(side, 0, -1) for side in alignment.sides))
    for index in np.argsort(-word_odds)[:_MOST_SUSPECTS]:
        if word_odds[index] >= word_odds.max() - _NEARLY_AS_LIKELY:
            is_output, at = evidence.places[index]
            finding = next(
                (f for f in evidence.findings if (f.output if is_output else f.source) == at), None
            )
            yield describe(alignment, finding) if finding else _suspect(alignment.sides[is_output], at)


def _suspect(side: Side, at: int) -> Problem:
    word, there = side.words[at], side.partner[at]
    kind = FAMILIES[FAMILY_OF[word.cues[0]]].kind if word.cues else "number" if word.number else "word"
    if there is not None and side.anchored[at]:
        moved = word.text.lower() == side.other.words[there].text.lower() and not word.cues
        own, theirs = (
            _within_sentence(each, p, p - 2, p + 2) for each, p in ((side, at), (side.other, there))
        )
        return _seen_from(side, "roles" if moved else kind, own, theirs)
    if there is not None and min(side.offsets(at, there)) <= 1:
        return _seen_from(side, kind, _span(side, at), _span(side.other, there))
    if kind != "word":
        return _seen_from(side, kind, _span(side, at))
    left, right = side.gaps[at]
    own = _within_sentence(side, at, left + 1, right - 1)
    first, last = side.across(left) + 1, side.across(right) - 1
    if 0 <= last - first < 6 and not any(side.other.anchored[first : last + 1]):
        return _seen_from(side, kind, own, _span(side.other, first, last))
    return _seen_from(side, _unmatched(side), own)

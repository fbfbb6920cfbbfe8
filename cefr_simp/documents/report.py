"""A page that shows source and result side by side, and where a person should look first."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cefr_simp.documents.alignment import Alignment, Bounds
from cefr_simp.documents.glossary import Entry
from cefr_simp.documents.job import needs_attention
from cefr_simp.graphs.state import Result, Status
from cefr_simp.reports import render

_MOST_TO_CHECK = 10
_MOST_BY_SCORE = 3


class Passage(NamedTuple):
    place: str
    result: Result


class Check(NamedTuple):
    position: int
    reason: str


def document_report(
    name: str, language: str, passages: Sequence[Passage], glossary: Sequence[Entry], notices: Sequence[str]
) -> str:
    checks = _checks([passage.result for passage in passages])
    return render(
        "document.html",
        name=name,
        language=language,
        passages=passages,
        statuses=Counter(passage.result.status for passage in passages),
        checks=checks[:_MOST_TO_CHECK],
        more_checks=len(checks[_MOST_TO_CHECK:]),
        flagged={check.position for check in checks},
        glossary=glossary,
        notices=notices,
        sides=_sides,
    )


def _sides(result: Result) -> tuple[list[str], list[str]]:
    """Source and output, each cut into parts that are by turns unchanged and changed."""
    if result.output == result.source:
        return [result.source], [result.output]
    changes = list(Alignment(result.source, result.output, fold_case=False).changes())
    return _parts(result.source, [old for old, _ in changes]), _parts(
        result.output, [new for _, new in changes]
    )


def _parts(text: str, changes: list[Bounds]) -> list[str]:
    cuts = [0]
    for start, end in changes:
        if words := text[start:end].strip():
            cuts += [opening := text.index(words, start), opening + len(words)]
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _checks(results: Sequence[Result]) -> list[Check]:
    """A changed meaning is worst, since the reader cannot see it. What is still hard comes last."""
    rewritten = sorted(
        (index for index, result in enumerate(results) if result.output != result.source),
        key=lambda index: results[index].meaning_score or 0,
    )
    reasons = {index: results[index].problems[0].message for index in rewritten if results[index].problems}
    for index in [index for index in rewritten if index not in reasons][:_MOST_BY_SCORE]:
        reasons[index] = "No problem was found, but this is among the rewrites with the lowest meaning score."
    for index, result in enumerate(results):
        if needs_attention(result):
            reasons[index] = result.problems[0].message
    for index, result in sorted(enumerate(results), key=lambda each: -(each[1].score or 0)):
        if result.status in (Status.CLOSEST, Status.UNCHANGED):
            reasons.setdefault(index, f"It is still {result.level}, and the target is {result.target}.")
    return [Check(*each) for each in reasons.items()]

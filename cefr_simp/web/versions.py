"""Rewrites as the page shows them: scored, in order of merit, and with their word diff as spans."""

import re
from typing import Annotated

from pydantic import Field

from cefr_simp.diff import word_diff
from cefr_simp.generators.ranking import SelectionSettings, shortlist
from cefr_simp.generators.scoring import Scored
from cefr_simp.graphs.state import Result
from cefr_simp.records import Assessment, Edit, Problem, Span, Verdict
from cefr_simp.web.bodies import Described

_MOST_VERSIONS = 8
_NO_WORDS = Verdict(
    passed=False, score=0, problems=(Problem(kind="empty", message="The rewrite has no words."),)
)


class Difference(Described):
    """Words that were removed, added, or both at one place."""

    source_span: Span | None = None
    output_span: Span | None = None


class Version(Described):
    text: str
    assessment: Assessment
    verdict: Verdict
    changes: tuple[Difference, ...]
    edits: tuple[Edit, ...] = ()
    obstacle: str | None = None
    """Why it cannot be written into its document, as when the words of a link are gone."""


class Rewrite(Result, Described):
    candidates: Annotated[tuple[()], Field(exclude=True)] = ()
    versions: list[Version]
    """The best candidates, with the output first. Those that failed the meaning checks are last."""


def version_of(source: str, text: str, scored: Scored | None) -> Version:
    """Only a text without words has no scores."""
    return Version(
        text=text,
        assessment=scored.assessment if scored else Assessment(level=None, score=None),
        verdict=scored.verdict if scored else _NO_WORDS,
        changes=differences(source, text),
        edits=scored.edits if scored else (),
    )


def rewrite_of(result: Result, settings: SelectionSettings) -> Rewrite:
    left, ranked = list(result.candidates), []
    while left and result.target:
        best = shortlist(left, result.target, settings)
        ranked += best
        left = [each for each in left if each not in best]
    ranked.sort(key=lambda each: (each.text != result.output, not each.verdict.passed))
    versions = [version_of(result.source, each.text, each) for each in ranked[:_MOST_VERSIONS]]
    return Rewrite(**dict(result.replace(candidates=())), versions=versions)


def differences(source: str, output: str) -> tuple[Difference, ...]:
    found: list[Difference] = []
    old, new = _Cursor(source), _Cursor(output)
    previous = "keep"
    for kind, words in word_diff(source, output):
        if kind == "keep":
            old.take(words)
            new.take(words)
        elif kind == "delete":
            found.append(Difference(source_span=old.take(words)))
        else:
            replaced = found.pop() if previous == "delete" else Difference()
            found.append(replaced.replace(output_span=new.take(words)))
        previous = kind
    return tuple(found)


class _Cursor:
    """Steps over visible characters, since the two texts may space the same words differently."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._visible = (match.start() for match in re.finditer(r"\S", text))

    def take(self, words: str) -> Span:
        places = [next(self._visible) for _ in re.findall(r"\S", words)]
        return Span.of(self._text, places[0], places[-1] + 1)

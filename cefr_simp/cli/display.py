"""Results as a person reads them in a terminal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.text import Text

from cefr_simp.cli.terminal import printable
from cefr_simp.diff import word_diff
from cefr_simp.records import Assessment, Hint, Problem, Verdict

if TYPE_CHECKING:
    from cefr_simp.graphs.state import Result

_MOST_HINTS = 5
# The brackets carry the diff where there is no colour.
_MARKS = {"keep": ("", "", ""), "delete": ("[-", "-]", "red"), "add": ("{+", "+}", "green")}
_STATUS_WORDS = {
    "reached": "reached {target}",
    "easier": "easier than {target}",
    "closest": "simpler, but did not reach {target}",
    "already_simple": "already at or below {target}",
    "unchanged": "unchanged: no simpler rewrite passed the meaning checks",
}


def show_result(result: Result) -> Text:
    if result.status == "failed":
        return _block(("failed", "bold red"), *_listed("", result.problems), _line("Text", result.source))
    outcome = _STATUS_WORDS[result.status].format(target=result.target)
    levels = f"{result.source_level or 'No level'} -> {result.level or 'no level'}"
    lines: list[Text | tuple[str, str]] = [(f"{levels}  {outcome}", "bold")]
    if result.output == result.source:
        lines += [_line("Text", result.source), *_listed("Note", result.problems)]
    else:
        lines += [_diff(result.source, result.output), _line("Result", result.output)]
        lines += [_line("Edit", edit.reason) for edit in result.edits]
        lines += _meaning(result.problems, result.checked_by)
    return _block(*lines, *_listed("Still hard", result.hints[:_MOST_HINTS]))


def show_assessment(text: str, assessment: Assessment) -> Text:
    if assessment.level is None:
        return _block(("No level: the text has no words.", "bold"))
    chances = "  ".join(f"{level} {chance:.0%}" for level, chance in assessment.probabilities.items())
    sentences = assessment.sentences if len(assessment.sentences) > 1 else ()
    return _block(
        (f"{assessment.level}  score {assessment.score:.2f}  ({chances})", "bold"),
        *([_line(sentence.level, sentence.span.text) for sentence in sentences] or [_line("Text", text)]),
        *_listed("Hint", assessment.hints[: _MOST_HINTS * max(len(sentences), 1)]),
    )


def show_verdict(source: str, output: str, verdict: Verdict) -> Text:
    outcome = ("passed", "bold") if verdict.passed else ("failed", "bold red")
    return _block(
        (f"{outcome[0]}  score {verdict.score:.2f}", outcome[1]),
        _diff(source, output),
        *_meaning(verdict.problems, verdict.checked_by),
    )


def _block(*lines: Text | tuple[str, str]) -> Text:
    return Text("").join(Text.assemble(line, "\n") for line in lines)


def _line(label: str, content: str | Text) -> Text:
    return Text.assemble(
        (f"  {label:<11}", "dim"), printable(content) if isinstance(content, str) else content
    )


def _listed(label: str, findings: Iterable[Problem | Hint]) -> list[Text]:
    return [_line(label, finding.message) for finding in findings]


def _meaning(problems: tuple[Problem, ...], checked_by: tuple[str, ...]) -> list[Text]:
    found = _listed("Check", problems) or [_line("Meaning", "no problem found")]
    return [*found, _line("Checked by", ", ".join(checked_by))]


def _diff(source: str, output: str) -> Text:
    shown = Text()
    for kind, text in word_diff(printable(source), printable(output)):
        opening, closing, style = _MARKS[kind]
        words = text.lstrip()
        shown.append(text.removesuffix(words)).append(f"{opening}{words}{closing}", style)
    return _line("Changes", shown)

"""The parts of a sentence that no edit may touch."""

import re

from cefr_simp.parsing.normalise import normalise
from cefr_simp.records import Task

# A line of dialogue opens with a dash, and a list item may too: only the first has a full stop.
_DIALOGUE = re.compile(r"[–—] ?[A-ZÅÄÖ].*[.!?]")


def protected_texts(task: Task) -> list[str]:
    """The `keep` spans and the quotations, one that began before the sentence or ends after it included."""
    text, starts, ends = normalise(task.text)
    marks = [at for at, character in enumerate(text) if character == '"']
    if _is_open(normalise(task.context[-2000:].rpartition("\n\n")[2]).text) or (
        marks and _closes(text, marks[0])
    ):
        marks.insert(0, 0)
    if len(marks) % 2:
        marks.append(len(text) - 1)
    if _DIALOGUE.fullmatch(text):
        marks = [0, len(text) - 1]
    quoted = [task.text[starts[a] : ends[b]] for a, b in zip(marks[::2], marks[1::2], strict=True) if text]
    return [*(span.text for span in task.keep), *quoted]


def keeps(protected: list[str], before: str, after: str) -> bool:
    return all(_count(each, after) >= _count(each, before) for each in protected)


def _count(part: str, text: str) -> tuple[int, int]:
    """As a whole word first: "belopp" is not kept by "beloppet"."""
    return len(re.findall(rf"(?<!\w){re.escape(part)}(?!\w)", text)), text.count(part)


def _closes(text: str, at: int) -> bool:
    return at > 0 and text[at - 1] not in " ([:"


def _is_open(text: str) -> bool:
    return '"' in text and not _closes(text, text.rindex('"'))

"""One spelling for texts that differ only in spacing, quote style or Unicode form."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

_Replacement = str | Callable[[re.Match[str]], str]
_STEPS: tuple[tuple[re.Pattern[str], _Replacement], ...] = (
    (re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff\x00-\x08\x0e-\x1b\x7f]+"), ""),
    (re.compile(r"[^\s][\u0300-\u036f]+|\u212b"), lambda match: unicodedata.normalize("NFC", match[0])),
    (re.compile(r"[…\ufb00-\ufb06]"), lambda match: unicodedata.normalize("NFKC", match[0])),
    (re.compile(r"[“”„‟«»‹›″]|''|``"), '"'),
    (re.compile(r"[‘’‚‛´`′]"), "'"),
    (re.compile(r"(?<!\w)'(?=\w)(.{1,400}?)(?<=\S)'(?!\w)", re.DOTALL), lambda match: f'"{match[1]}"'),
    (re.compile(r"\s{2,}|[^\S ]"), " "),
    (re.compile(r"^ | $| (?=[,.;:!?)]+(?:[ \"]|$))|(?<=\() "), ""),
)


class Normalised(NamedTuple):
    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    """For each character of `text`, where it starts and ends in the original."""


def normalise(text: str) -> Normalised:
    result = Normalised(text, range(len(text)), range(1, len(text) + 1))
    for pattern, replacement in _STEPS:
        if pattern.search(result.text):
            result = _substitute(result, pattern, replacement)
    return result


def _substitute(old: Normalised, pattern: re.Pattern[str], replacement: _Replacement) -> Normalised:
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for match in pattern.finditer(old.text):
        new = replacement if isinstance(replacement, str) else replacement(match)
        pieces += old.text[done : match.start()], new
        aligned_until = match.end() if len(new) == len(match[0]) else match.start()
        starts += old.starts[done:aligned_until]
        ends += old.ends[done:aligned_until]
        if aligned_until < match.end():
            starts += [old.starts[match.start()]] * len(new)
            ends += [old.ends[match.end() - 1]] * len(new)
        done = match.end()
    return Normalised(
        "".join(pieces) + old.text[done:], [*starts, *old.starts[done:]], [*ends, *old.ends[done:]]
    )

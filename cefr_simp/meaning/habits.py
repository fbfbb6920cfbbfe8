"""What faithful rewrites habitually do: the words they drop or bring in, and what they put for what."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import starmap
from typing import NamedTuple

import numpy as np

from cefr_simp.meaning.alignment import Alignment, Side

_REACH = 4


class Usage(NamedTuple):
    """A suspect word, by the keys that it is counted under."""

    seen: str
    changed: str
    partner: tuple[str, str] | None
    """The first two keys of its partner."""
    rewordings: tuple[str, ...]
    """A key for each word that may stand for it, its partner first."""
    gap: tuple[tuple[str, str], ...]
    """The first two keys of each changed word next to it."""


def rewording(one: str, other: str) -> str:
    return f"{one}={other}" if one < other else f"{other}={one}"


def _keys(side: Side, at: int) -> tuple[str, str]:
    word = side.words[at]
    name = word.cues[0].upper() if word.cues and not word.content else word.lemma
    return (f">{name}", f"+{name}") if side.is_output else (f"<{name}", f"-{name}")


def usages_of(side: Side, suspects: Sequence[int]) -> Iterator[Usage]:
    other = side.other
    keys = [_keys(side, at) for at in range(len(side.words))]
    loose = [(there, other.words[there]) for there in other.loose]
    for at in suspects:
        lemma, partner, expected = side.words[at].lemma, side.partner[at], side.expected[at]
        rewordings = [
            rewording(lemma, word.lemma)
            for there, word in loose
            if (word.content or word.cues or there in expected) and there != partner
        ]
        left, right = side.gaps[at]
        yield Usage(
            *keys[at],
            None if partner is None else _keys(other, partner),
            ("" if partner is None else rewording(lemma, other.words[partner].lemma), *rewordings),
            tuple(keys[max(left + 1, at - _REACH) : min(right, at + _REACH + 1)]),
        )


def tally(alignment: Alignment) -> Iterator[str]:
    """The keys to count for a faithful rewrite."""
    for side in alignment.sides:
        for at, word in enumerate(side.words):
            if not (word.number or word.address):
                yield from _keys(side, at)[: 1 if side.anchored[at] else 2]
    source, output = alignment.sides
    for at in source.loose:
        for there in output.loose:
            word, theirs = source.words[at], output.words[there]
            offsets = source.offsets(at, there)
            facing = max(offsets) <= 2 and (word.content or word.cues) and (theirs.content or theirs.cues)
            if (source.partner[at] == there or facing) and word.lemma != theirs.lemma:
                yield rewording(word.lemma, theirs.lemma)


def habit_rows(usages: Sequence[Usage], count: Callable[[str], int]) -> np.ndarray:
    """`count` gives the number of training texts that have a key."""

    @cache
    def rate(seen: str, changed: str) -> float:
        return (count(changed) + 0.4) / (count(seen) + 1)

    rows = []
    for each in usages:
        counts = list(map(count, each.rewordings))
        rates = list(starmap(rate, each.gap))
        changed = count(each.changed)
        rows.append(
            [
                count(each.seen),
                changed,
                rate(each.seen, each.changed),
                rate(*each.partner) if each.partner else -1,
                counts[0],
                max(counts),
                max(counts) / (changed + 1),
                sum(counts),
                min(rates),
                sum(rates) / len(rates),
                min([count(key) for _, key in each.gap]),
            ]
        )
    return np.array(rows, np.float32)

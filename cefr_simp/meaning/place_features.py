"""The evidence in what stands around a word: its place between anchors, and in the parse."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from cefr_simp.meaning.alignment import Side
from cefr_simp.meaning.reading import Word
from cefr_simp.meaning.roles import AGENT, PATIENT

POS = {
    pos: at
    for at, pos in enumerate(
        ["DET", "PART", "AUX", "ADP", "SCONJ", "CCONJ", "PRON", "ADV", "VERB", "ADJ", "NOUN", "PROPN", "NUM"]
    )
}
FAR = 12


def new_content(side: Side, places: Iterable[int]) -> int:
    return sum([side.words[at].content for at in places if not side.anchored[at]])


def negated(word: Word | None) -> bool:
    return word is not None and "not" in [cue for each in (word, *word.children) for cue in each.cues]


class _Gap(NamedTuple):
    """What all the words between two anchors, and in one sentence, have in common."""

    sizes: list[float]
    surroundings: list[float]
    facing: list[int]


def places(side: Side, suspects: Iterable[int]) -> Iterator[list[float]]:
    """For each word, what stands between the same two anchors, here and on the other side."""
    for ((left, right), line), words in groupby(suspects, lambda at: (side.gaps[at], side.line_of[at])):
        gap = _gap(side, left, right, line)
        for at in words:
            likeness, around = side.likeness[at].tolist(), side.anchored[max(at - 3, 0) : at + 4]
            yield [
                *gap.sizes,
                at - left,
                right - at,
                *gap.surroundings,
                max([likeness[there] for there in gap.facing], default=-1),
                sum(around) / len(around),
            ]


def _gap(side: Side, left: int, right: int, line: int) -> _Gap:
    other = side.other
    opening, closing = side.across(left), side.across(right)
    first_anchor = 0 if other.anchored[0] else other.gaps[0][1]
    last_anchor = len(other.words) - 1 if other.anchored[-1] else other.gaps[-1][0]
    sentence = range(bisect_left(side.line_of, line), bisect_right(side.line_of, line))
    after = range(
        opening + 1, other.gaps[opening][1] if opening >= 0 else min(first_anchor, len(other.words))
    )
    before = range(other.gaps[closing][0] + 1 if closing < len(other.words) else last_anchor + 1, closing)
    gap, facing = range(left + 1, right), sorted({*after, *before})
    heavy = [side.best[place] for place in gap if side.words[place].content]
    own, theirs = len(heavy), new_content(other, facing)
    sizes: list[float] = [
        len(gap),
        own,
        len(facing),
        theirs,
        own - theirs,
        min(len(after), len(before)),
        max(min(closing - opening, FAR), -2),
    ]
    surroundings = [
        POS.get(side.words[left + 1].pos, 8),
        new_content(side, sentence) / max(sum([side.words[place].content for place in sentence]), 1),
        right == len(side.words) or side.line_of[right] != line,
        left < 0 or side.line_of[left] != line,
        sum(heavy) / own if own else 1,
        min(heavy, default=1),
        min([other.best[there] for there in facing if other.words[there].content], default=1),
    ]
    return _Gap(sizes, surroundings, facing)


def syntax(side: Side, at: int) -> list[float]:
    other, word = side.other, side.words[at]
    twin, head = side.counterpart(word), side.index.get(word.head) if word.head else None
    head_twin = side.counterpart(word.head)
    below = [word]
    for each in below:
        if each.children and len(below) < 30:
            below += [child for child in each.children if child in side.index and child not in below]
    inside = [side.index[each] for each in below]
    spare = [other.index[child] for child in head_twin.children if child in other.index] if head_twin else []
    following = next((each for each in side.words[at + 1 : at + 5] if each.content), None)
    return [
        len(inside),
        sum([not side.anchored[place] for place in inside]) / len(inside),
        new_content(side, inside),
        -1 if head is None else side.best[head],
        new_content(other, spare),
        any(not other.anchored[there] and other.words[there].dep == word.dep for there in spare),
        -1 if head_twin is None else negated(word.head) != negated(head_twin),
        -1 if twin is None else negated(word) != negated(twin),
        -1 if twin is None else twin.head is head_twin,
        -1
        if twin is None
        else (word.role != twin.role)
        + ({word.role, twin.role} == {AGENT, PATIENT})
        + (word.role != twin.role and bool(word.role and twin.role)),
        -1 if following is None else side.best[side.index[following]],
        _clause_likeness(side, at),
    ]


def _clause_likeness(side: Side, at: int) -> float:
    """For a cue: how near a cue of its own kind stands to the counterpart of the words around it."""
    cues = side.words[at].cues
    if not cues:
        return FAR
    return side.nearest(
        at, [there for there, word in enumerate(side.other.words) if cues[0] in word.cues], FAR
    )


def polarity(side: Side, at: int) -> list[float]:
    """For a negation: whether what it negates is found on the other side, and is negated there too."""
    other = side.other
    if "not" not in side.words[at].cues:
        return [-1.0] * 6
    scope = [place for place in range(at + 1, min(at + 7, len(side.words))) if side.words[place].content][:2]
    verbs = [place for place in range(max(at - 2, 0), at) if side.words[place].pos in ("VERB", "AUX")]
    theirs = [there for there, word in enumerate(other.words) if {"not", "without"} & set(word.cues)]
    twins = [there for place in scope + verbs if (there := side.partner[place]) is not None]
    return [
        min((side.best[place] for place in scope), default=1),
        max((side.best[place] for place in scope), default=1),
        min((side.best[place] for place in verbs), default=-1),
        min([FAR, *(abs(there - twin) for there in theirs for twin in twins)]),
        min((other.words[twin].zipf for twin in twins if not other.anchored[twin]), default=8),
        min((other.words[there].zipf for there in other.loose), default=8),
    ]

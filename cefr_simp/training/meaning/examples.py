"""Reads training pairs as the gate does, and marks the words that each error is in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

import numpy as np

from cefr_simp.meaning.alignment import Side, align
from cefr_simp.meaning.features import Evidence, evidence
from cefr_simp.meaning.habits import tally
from cefr_simp.meaning.reading import Reader, Reading
from cefr_simp.training.meaning.pairs import Pair


@dataclass
class Example:
    language: str
    pair: Pair
    groups: list[Evidence]
    faults: list[np.ndarray]
    """For each group, which suspect words the error is in."""
    keys: set[str]
    rows: list[np.ndarray] = field(default_factory=list)
    """For each group, its words' evidence with their habits."""


def examples(reader: Reader, all_pairs: Sequence[Pair]) -> Iterator[Example]:
    for start in range(0, len(all_pairs), 128):
        batch = all_pairs[start : start + 128]
        texts = [text for pair in batch for text in (pair.source, pair.output, pair.intact or pair.source)]
        readings = reader.read(texts)
        aligned = align(reader, list(zip(readings[::3], readings[1::3], strict=True)))
        for pair, alignments, source, intact in zip(
            batch, aligned, readings[::3], readings[2::3], strict=True
        ):
            if not alignments:
                continue
            groups = [evidence(alignment) for alignment in alignments]
            wrong = _wrong_places(pair, reader, source, intact) if pair.intact else (set(), set())
            faults = [
                np.array(
                    [
                        _at_fault(pair, each.sides[is_output], at, wrong[is_output])
                        for is_output, at in group.places
                    ],
                    bool,
                )
                for each, group in zip(alignments, groups, strict=True)
            ]
            counted = not pair.error and pair.origin not in ("copy", "synonym")
            keys = {key for alignment in alignments if counted for key in tally(alignment)}
            yield Example(reader.language.code, pair, groups, faults, keys)


def _at_fault(pair: Pair, side: Side, at: int, wrong: set[int]) -> bool:
    word = side.words[at]
    # A lost negation may stand in the source as quite another word.
    spare_negation = not side.anchored[at] and "not" in word.cues and side.surplus("not") > 0
    return not wrong.isdisjoint(range(word.start, word.end)) or (pair.error == "negation" and spare_negation)


def _wrong_places(pair: Pair, reader: Reader, source: Reading, intact: Reading) -> tuple[set[int], set[int]]:
    """The characters of the source and the output that the error touches."""
    old, new = (list(re.finditer(r"\w+", text.lower())) for text in (intact.text, pair.output))
    removed: set[int] = set()
    added: set[int] = set()
    matcher = SequenceMatcher(None, [word[0] for word in old], [word[0] for word in new], autojunk=False)
    for tag, a, b, c, d in matcher.get_opcodes():
        if tag != "equal":
            removed.update(at for word in old[a:b] for at in range(*word.span()))
            added.update(at for word in new[c:d] for at in range(*word.span()))
    if source.text == intact.text:
        return removed, added
    alignments = next(align(reader, [(source, intact)])) or []
    lost = {
        partner.start
        for each in alignments
        for word in each.output.words
        if word.start in removed and (partner := each.output.counterpart(word))
    }
    # A sentence that the rewrite left alone has no alignment.
    own, theirs = ([word for line in text.lines for word in line.words] for text in (source, intact))
    copied = SequenceMatcher(None, [w.text for w in own], [w.text for w in theirs], autojunk=False)
    for block in copied.get_matching_blocks():
        if block.size > 3:
            lost.update(
                own[block.a + k].start for k in range(block.size) if theirs[block.b + k].start in removed
            )
    return lost, added

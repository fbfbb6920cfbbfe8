"""Finds where a place in a text has gone in its rewrite."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property

from cefr_simp.documents.pieces import TOKEN

Bounds = tuple[int, int]

_SENTENCE_END = re.compile(r"[.!?…]+[\"”’»')\]]*(?=\s+[^\sa-zåäö\d]|\s*$)")
_NEIGHBOURS = 4
_DISTINCTIVE_LETTERS = 5
_MOST_REPEATS = 50


class Words:
    def __init__(self, text: str, fold_case: bool) -> None:
        matches = list(TOKEN.finditer(text))
        self.text = text
        self.keys = [match[0].lower() if fold_case else match[0] for match in matches]
        self.starts = [match.start() for match in matches]
        self.ends = [match.end() for match in matches]

    def covering(self, start: int, end: int) -> range:
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def occurrences(self, keys: list[str]) -> list[int]:
        return [
            at
            for at, key in enumerate(self.keys)
            if key == keys[0] and self.keys[at : at + len(keys)] == keys
        ]

    def surroundings(self, at: int, length: int) -> set[tuple[str, str]]:
        """The words on each side. The nearest stand twice, so that they count for more."""
        left, right = self.keys[max(at - _NEIGHBOURS, 0) : at], self.keys[at + length :][:_NEIGHBOURS]
        sides = {"left": left, "right": right, "before": left[-1:], "after": right[:1]}
        return {(side, key) for side, keys in sides.items() for key in keys if key[0].isalnum()}

    @cached_property
    def sentence_ends(self) -> list[int]:
        return [match.end() for match in _SENTENCE_END.finditer(self.text)]


class Alignment:
    def __init__(self, old: str, new: str, fold_case: bool = True) -> None:
        self.old, self.new = Words(old, fold_case), Words(new, fold_case)

    @cached_property
    def pairs(self) -> dict[int, int]:
        """The words that a diff finds unchanged, in order."""
        # Past a few pages, a full diff takes more than linear time.
        matcher = SequenceMatcher(None, self.old.keys, self.new.keys, autojunk=len(self.old.keys) > 1500)
        return {a + step: b + step for a, b, size in matcher.get_matching_blocks() for step in range(size)}

    def changes(self) -> Iterator[tuple[Bounds, Bounds]]:
        """What lies between the unchanged words on each side, where it differs by more than its spacing."""
        old, new = self.old, self.new
        old_at = new_at = 0
        kept = [(old.starts[a], old.ends[a], new.starts[b], new.ends[b]) for a, b in self.pairs.items()]
        for old_start, old_end, new_start, new_end in [*kept, (len(old.text), 0, len(new.text), 0)]:
            before, after = old.text[old_at:old_start], new.text[new_at:new_start]
            if before != after and not (before.isspace() and after.isspace()):
                yield (old_at, old_start), (new_at, new_start)
            old_at, new_at = old_end, new_end

    def same_words(self, start: int, end: int) -> Bounds | None:
        """Where the words from `start` to `end` now stand, if they are unchanged and cannot be mistaken."""
        words = self.old.covering(start, end)
        keys = self.old.keys[words.start : words.stop]
        found = self._counterpart(words.start, keys) if keys else None
        if found is None:
            return None
        return (
            self.new.starts[found] + max(start - self.old.starts[words[0]], 0),
            self.new.ends[found + len(keys) - 1] - max(self.old.ends[words[-1]] - end, 0),
        )

    def _counterpart(self, at: int, keys: list[str]) -> int | None:
        olds, news = self.old.occurrences(keys), self.new.occurrences(keys)
        if not news or max(len(olds), len(news)) > _MOST_REPEATS:
            return self.pairs.get(at) if self.pairs.get(at) in news else None
        if len(olds) == len(news) == 1:
            return news[0]

        def likeness(old: int, new: int) -> tuple[int, bool]:
            shared = self.old.surroundings(old, len(keys)) & self.new.surroundings(new, len(keys))
            return len(shared), self.pairs.get(old) == new

        best = max(news, key=lambda new: likeness(at, new))
        rivals = [likeness(at, new) for new in news if new != best]
        rivals += [likeness(old, best) for old in olds if old != at]
        return best if likeness(at, best) > max(*rivals, (0, True)) else None

    def boundary(self, offset: int, opens: bool) -> int | None:
        """The start of the word after `offset` if it `opens` a stretch, else the end of the word before."""
        after = bisect_right(self.old.ends, offset)
        if after < len(self.old.keys) and self.old.starts[after] < offset:
            inside = self.pairs.get(after)
            return None if inside is None else self.new.starts[inside] + offset - self.old.starts[after]
        edges = {-1: -1, len(self.old.keys): len(self.new.keys), **self.pairs}
        left = edges[after - 1] + 1 if after - 1 in edges else None
        right = edges.get(after)
        # New words at the boundary stay outside the stretch, unless they open its sentence.
        between_sentences = after == 0 or self.old.ends[after - 1] in self.old.sentence_ends
        choices = (right, left) if opens and not between_sentences else (left, right)
        cut = next((choice for choice in choices if choice is not None), None)
        if cut is None:
            return None
        return [*self.new.starts, len(self.new.text)][cut] if opens else [0, *self.new.ends][cut]

    def distinctive_words(self) -> Iterator[tuple[int, int]]:
        """The old and new start of each longer word that stands once on each side."""
        old, new = Counter(self.old.keys), Counter(self.new.keys)
        new_starts = dict(zip(self.new.keys, self.new.starts, strict=True))
        for key, start in zip(self.old.keys, self.old.starts, strict=True):
            if len(key) >= _DISTINCTIVE_LETTERS and old[key] == new[key] == 1:
                yield start, new_starts[key]

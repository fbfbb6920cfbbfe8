"""Pairs the words of a group of source sentences with the words of their rewrite."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np
from scipy.optimize import linear_sum_assignment

from cefr_simp.meaning.lexicon import Lexicon
from cefr_simp.meaning.passages import Group, sentence_groups
from cefr_simp.meaning.reading import Reader, Reading, Word
from cefr_simp.models.encoder import unit

SAME = 0.9
"""The likeness from which two words count as one word: an anchor."""
_RELATED = 0.3
_NEIGHBOUR_BONUS = 0.12
_TRIGRAM_BUCKETS = 1024
_MAX_WORDS = 1500


class Side:
    """One side of an alignment. Lists hold a value for each word."""

    other: Side
    likeness: np.ndarray
    """Like the next three: a row for each word, and a column for each of the other side's."""
    in_context: np.ndarray
    alone: np.ndarray
    spelling: np.ndarray

    def __init__(
        self, reading: Reading, lines: list[int], is_output: bool, alone: Mapping[str, np.ndarray]
    ) -> None:
        self.reading, self.lines, self.is_output = reading, lines, is_output
        self.words = [word for line in lines for word in reading.lines[line].words]
        self.line_of = [line for line in lines for _ in reading.lines[line].words]
        self.index = {word: at for at, word in enumerate(self.words)}
        self.forms = frozenset().union(*(word.forms for word in self.words))
        vectors = np.concatenate([reading.lines[line].vectors for line in lines])
        self.mean = vectors.mean(axis=0)
        # A sentence encoder leaves much of the whole sentence in each token, so that part is taken out.
        self.centred = unit(vectors - self.mean)
        blank = np.zeros_like(self.mean)
        self.own_vectors = np.array([alone.get(word.text.lower(), blank) for word in self.words])
        self.trigrams = np.array([_trigrams(word.text.lower()) for word in self.words])
        self.cues = Counter(cue for word in self.words for cue in word.cues)
        self.partner: list[int | None] = [None] * len(self.words)
        self.anchored = [False] * len(self.words)

    @cached_property
    def loose(self) -> list[int]:
        """The words that the other side does not repeat."""
        return [at for at, anchored in enumerate(self.anchored) if not anchored]

    @cached_property
    def best(self) -> list[float]:
        """Each word's likeness to the word that is most like it."""
        return self.likeness.max(axis=1).tolist()

    @cached_property
    def gaps(self) -> list[tuple[int, int]]:
        """The nearest anchor on each side of a word, or the place just outside the text."""
        places = np.array([-1, *np.flatnonzero(self.anchored), len(self.words)])
        every = np.arange(len(self.words))
        left, right = places[places.searchsorted(every) - 1], places[places.searchsorted(every, "right")]
        return list(zip(left.tolist(), right.tolist(), strict=True))

    @cached_property
    def expected(self) -> list[tuple[int, int]]:
        """Where each word would be on the other side, counted from the anchor on its left and its right."""
        return [
            (self.across(left) + at - left, self.across(right) + at - right)
            for at, (left, right) in enumerate(self.gaps)
        ]

    @cached_property
    def nearby(self) -> list[Word]:
        """The words of these sentences and of those around them."""
        lines = sorted({near for line in self.lines for near in range(line - 2, line + 2)})
        return [
            word
            for line in lines
            if 0 <= line < len(self.reading.lines)
            for word in self.reading.lines[line].words
        ]

    def across(self, at: int) -> int:
        """Where an anchor, or an edge of the text, is on the other side."""
        if at < 0 or at == len(self.words):
            return -1 if at < 0 else len(self.other.words)
        partner = self.partner[at]
        assert partner is not None
        return partner

    def counterpart(self, word: Word | None) -> Word | None:
        partner = self.partner[self.index[word]] if word in self.index else None
        return None if partner is None else self.other.words[partner]

    def offsets(self, at: int, there: int) -> tuple[int, int]:
        """How far the other side's word `there` is from this word's place, from the left and the right."""
        from_left, from_right = self.expected[at]
        return abs(there - from_left), abs(there - from_right)

    def nearest(self, at: int, places: Iterable[int], limit: int) -> int:
        """The least offset of any of these words of the other side, up to `limit`."""
        from_left, from_right = self.expected[at]
        for there in places:
            limit = min(limit, abs(there - from_left), abs(there - from_right))
        return limit

    def surplus(self, cue: str) -> int:
        return self.cues[cue] - self.other.cues[cue]

    def in_place(self, at: int) -> bool:
        """An anchor between the same two words as on the other side."""
        return (
            self.anchored[at]
            and self.gaps[at] == (at - 1, at + 1)
            and self.offsets(at, self.across(at)) == (0, 0)
        )


class Alignment:
    def __init__(self, source: Side, output: Side, lexicon: Lexicon) -> None:
        self.source, self.output, self.lexicon = source, output, lexicon
        source.other, output.other = output, source
        source.in_context = source.centred @ output.centred.T
        source.alone = source.own_vectors @ output.own_vectors.T
        source.spelling = source.trigrams @ output.trigrams.T
        related = np.maximum(
            0.55 * source.in_context + 0.45 * source.alone,
            np.maximum(0.8 * source.in_context, source.spelling),
        )
        source.likeness = np.maximum(related.clip(0, SAME - 0.05), _sameness(source.words, output.words))
        output.likeness, output.in_context = source.likeness.T, source.in_context.T
        output.alone, output.spelling = source.alone.T, source.spelling.T

        same = np.zeros((len(source.words) + 2, len(output.words) + 2), bool)
        same[1:-1, 1:-1] = source.likeness >= SAME
        same[0, 0] = same[-1, -1] = True
        context = _NEIGHBOUR_BONUS * (1.0 * same[:-2, :-2] + same[2:, 2:]) + 0.1 * source.in_context
        distance = np.abs(_shares(len(source.words))[:, None] - _shares(len(output.words)))
        gain = (source.likeness + same[1:-1, 1:-1] + context - 0.1 * distance - _RELATED).clip(0)
        rows, columns = linear_sum_assignment(gain, maximize=True)
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            if gain[row, column]:
                source.partner[row], output.partner[column] = column, row
                source.anchored[row] = output.anchored[column] = bool(same[row + 1, column + 1])
        _release_strays(source)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.source, self.output

    @property
    def unchanged(self) -> bool:
        return [word.text.lower() for word in self.source.words] == [
            word.text.lower() for word in self.output.words
        ] and not any(
            self.source.words[at].address or self.source.words[at].number for at in self.source.loose
        )


@lru_cache(256)
def _shares(count: int) -> np.ndarray:
    return np.linspace(0, 1, count)


def _release_strays(side: Side) -> None:
    """A lone "the" or "och" that both sides happen to have says nothing of what stands around it."""

    def stray(at: int, there: int) -> bool:
        word = side.words[at]
        if (
            word.content
            or (word.amount and word.number)
            or word.pos == "PRON"
            or (word.cues and word.pos != "CCONJ")
        ):
            return False
        return not any(
            0 <= at + step < len(side.words) and side.partner[at + step] == there + step for step in (-1, 1)
        )

    for at in [at for at, anchored in enumerate(side.anchored) if anchored and stray(at, side.across(at))]:
        side.anchored[at] = side.other.anchored[side.across(at)] = False


def _sameness(source: list[Word], output: list[Word]) -> np.ndarray:
    same = np.zeros((len(source), len(output)), np.float32)
    holders: dict[object, list[int]] = {}
    for column, word in enumerate(output):
        for key in (*word.forms, tuple(word.cues)):
            holders.setdefault(key, []).append(column)
    amounts = [(column, word, word.amount) for column, word in enumerate(output) if word.amount]
    for row, word in enumerate(source):
        if word.cues and "without" not in word.cues:
            same[row, holders.get(tuple(word.cues), [])] = SAME + 0.02
        for form in word.forms:
            for column in holders.get(form, ()):
                same[row, column] = 1 if word.text.lower() == output[column].text.lower() else SAME + 0.05
        for column, theirs, amount in amounts if word.amount else ():
            timed = word.amount and word.amount.values[0].dimension and amount.values[0].dimension
            if word.amount and (word.number or theirs.number or timed) and word.amount.equals(amount):
                same[row, column] = max(
                    float(same[row, column]), SAME + (0.05 if word.number and theirs.number else 0.01)
                )
    return same


@lru_cache(8192)
def _trigrams(word: str) -> np.ndarray:
    padded = f"<{word}>"
    vector = np.zeros(_TRIGRAM_BUCKETS, np.float32)
    for at in range(len(padded) - 2):
        vector[crc32(padded[at : at + 3].encode(errors="replace")) % _TRIGRAM_BUCKETS] = 1
    return vector / np.sqrt(max(len(padded) - 2, 1), dtype=np.float32)


def align(reader: Reader, pairs: Sequence[tuple[Reading, Reading]]) -> Iterator[list[Alignment] | None]:
    """For each pair, its sentence groups that differ. None if no sentences correspond."""
    groups = [sentence_groups(source.lines, output.lines) for source, output in pairs]
    new = [[_new_words(pair, group) for group in each] for pair, each in zip(pairs, groups, strict=True)]
    wanted = sorted({word for each in new for words in each for word in words})
    vectors = dict(zip(wanted, reader.encoder.embed(wanted), strict=True))
    return (
        _alignments(pair, each, [{word: vectors[word] for word in own} for own in words], reader.lexicon)
        for pair, each, words in zip(pairs, groups, new, strict=True)
    )


def _alignments(
    pair: tuple[Reading, Reading], groups: list[Group], vectors: list[dict[str, np.ndarray]], lexicon: Lexicon
) -> list[Alignment] | None:
    if any(
        sum(len(text.lines[line].words) for line in lines) > _MAX_WORDS
        for group in groups
        for text, lines in zip(pair, group, strict=True)
    ):
        return None
    source, output = pair
    alignments = (
        Alignment(Side(source, source_lines, False, alone), Side(output, output_lines, True, alone), lexicon)
        for (source_lines, output_lines), alone in zip(groups, vectors, strict=True)
    )
    return [alignment for alignment in alignments if not alignment.unchanged]


def _new_words(pair: tuple[Reading, Reading], group: Group) -> set[str]:
    """The content words that only one side has. Only these are worth encoding on their own."""
    sides = [
        [word for line in lines for word in text.lines[line].words]
        for text, lines in zip(pair, group, strict=True)
    ]
    forms = [set().union(*(word.forms for word in words)) for words in sides]
    return {
        word.text.lower()
        for words, others in zip(sides, reversed(forms), strict=True)
        for word in words
        if word.content and not (word.number or word.address) and others.isdisjoint(word.forms)
    }

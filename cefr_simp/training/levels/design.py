"""Texts as matrices, with a row for each sentence."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from cefr_simp.levels.features import NAMES, lexical_keys, lexical_share, measure, pattern_keys
from cefr_simp.levels.profile import has_words, profile_of
from cefr_simp.levels.vocabulary import Vocabulary, Word
from cefr_simp.parsing.parser import Parser

_BATCH = 2000


@dataclass(frozen=True)
class Design:
    values: np.ndarray
    """Sentences by features."""
    uses: sparse.csr_array
    """Sentences by terms: words and patterns."""
    spellings: sparse.csr_array
    """Terms by lexical keys. A pattern is its own key."""
    keys: list[str]
    lengths: np.ndarray
    owners: np.ndarray
    """The text that each sentence belongs to."""

    def select(self, chosen: np.ndarray) -> Design:
        """Only the texts for which `chosen` is true."""
        rows = np.flatnonzero(chosen[self.owners])
        owners = (np.cumsum(chosen) - 1)[self.owners[rows]]
        return replace(
            self, values=self.values[rows], uses=self.uses[rows], lengths=self.lengths[rows], owners=owners
        )

    def length_only(self) -> Design:
        """The baseline, which knows only how many words each sentence has."""
        kept = [name in ("log_length", "length_to_8", "length_past_15") for name in NAMES]
        return replace(
            self, values=self.values * kept, uses=self.uses[:, :0], spellings=self.spellings[:0, :0], keys=[]
        )

    @cached_property
    def shares(self) -> np.ndarray:
        """Each sentence's share of its text's words."""
        return self.lengths / np.bincount(self.owners, self.lengths)[self.owners]

    def by_text(self, by_sentence: np.ndarray) -> list[list[float]]:
        return [part.tolist() for part in np.split(by_sentence, np.flatnonzero(np.diff(self.owners)) + 1)]

    def pool(self, complexities: np.ndarray) -> np.ndarray:
        """The mean of each text's sentences, weighted by their length."""
        return np.bincount(self.owners, self.shares * complexities)


def design_of(texts: Sequence[str], parser: Parser, vocabulary: Vocabulary) -> Design:
    """Every text must have a word."""
    values, shares = array("d"), array("d")
    columns, row_ends = array("l"), [0]
    lengths, owners = [], []
    terms: dict[Word | str, int] = {}
    for start in range(0, len(texts), _BATCH):
        for owner, parse in enumerate(parser.parse(texts[start : start + _BATCH]), start):
            for sentence in {each.text: each for each in parse.sentences if has_words(each)}.values():
                profile = profile_of(sentence, vocabulary)
                values.extend(measure(profile))
                used: list[Word | str] = [*(word for _, word in profile.words), *pattern_keys(sentence)]
                columns.extend(terms.setdefault(term, len(terms)) for term in used)
                shares.extend([lexical_share(profile)] * len(used))
                row_ends.append(len(columns))
                lengths.append(profile.length)
                owners.append(owner)

    keys: dict[str, int] = {}
    cells = [
        (row, keys.setdefault(key, len(keys)))
        for term, row in terms.items()
        for key in ([term] if isinstance(term, str) else lexical_keys(term))
    ]
    rows, key_columns = np.array(cells, dtype=int).reshape(-1, 2).T
    return Design(
        values=np.array(values).reshape(-1, len(NAMES)),
        uses=sparse.csr_array((shares, columns, row_ends), shape=(len(owners), len(terms))),
        spellings=sparse.csr_array((np.ones(len(rows)), (rows, key_columns)), shape=(len(terms), len(keys))),
        keys=list(keys),
        lengths=np.array(lengths, dtype=float),
        owners=np.array(owners),
    )

"""Corpus-level SARI (Xu et al. 2016), in the variant that EASSE reports by default."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

SIGNATURE = "corpus|lower|tok:13a|n:1-4|delete:f1"
OPERATIONS = ("add", "keep", "delete")
_ORDERS = 4
_ROWS_AT_ONCE = 1000
_SOURCE, _OUTPUT, _REFERENCE = range(3)


class Sari(NamedTuple):
    """Each from 0 to 100."""

    score: float
    add: float
    keep: float
    delete: float


def corpus_sari(sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]) -> Sari:
    """`references` holds a list for each row, and the lists may differ in length."""
    parts = operation_scores(sari_counts(sources, outputs, references).sum(axis=0))
    return Sari(float(parts.mean()), *parts.tolist())


def sari_counts(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> np.ndarray:
    """N-gram counts by row, operation and order: those that agree, the output's, and the references'."""
    rows = list(zip(sources, outputs, references, strict=True))
    counts = np.zeros((len(rows), len(OPERATIONS), _ORDERS, 3))
    for at in range(0, len(rows), _ROWS_AT_ONCE):
        counts[at : at + _ROWS_AT_ONCE] = _count(rows[at : at + _ROWS_AT_ONCE])
    return counts


def operation_scores(counts: np.ndarray) -> np.ndarray:
    """The add, keep and delete scores, from counts that are summed over rows."""
    agreed, by_output, by_references = np.moveaxis(counts, -1, 0)
    return 100 * (2 * agreed / np.maximum(by_output + by_references, 1)).mean(axis=-1)


def _count(rows: Sequence[tuple[str, str, Sequence[str]]]) -> np.ndarray:
    texts = [text for source, output, references in rows for text in (source, output, *references)]
    tokens, lengths = _token_ids(texts)
    reference_count = np.array([len(references) for _, _, references in rows])
    row = np.repeat(np.repeat(np.arange(len(rows)), reference_count + 2), lengths)
    roles = [role for each in reference_count for role in (_SOURCE, _OUTPUT, *[_REFERENCE] * each)]
    role = np.repeat(roles, lengths)
    tokens_left = np.repeat(lengths.cumsum(), lengths) - np.arange(len(tokens))

    counts = np.zeros((len(rows), len(OPERATIONS), _ORDERS, 3))
    # An n-gram's id extends that of its first n-1 tokens. Starting from the row keeps rows apart.
    starts, grams = np.arange(len(tokens)), row
    for order in range(_ORDERS):
        fits = tokens_left[starts] > order
        starts = starts[fits]
        distinct, grams = np.unique(grams[fits] * len(tokens) + tokens[starts + order], return_inverse=True)
        gram_row = np.zeros(len(distinct), int)
        gram_row[grams] = row[starts]
        by_role = np.bincount(role[starts] * len(distinct) + grams, minlength=3 * len(distinct))
        source, output, references = by_role.reshape(3, -1)
        scale = reference_count[gram_row]
        for operation, (by_output, by_references) in enumerate(
            _operations(source * scale, output * scale, references)
        ):
            for kind, each in enumerate((np.minimum(by_output, by_references), by_output, by_references)):
                counts[:, operation, order, kind] = np.bincount(gram_row, each, minlength=len(rows))
    return counts


def _operations(
    source: np.ndarray, output: np.ndarray, references: np.ndarray
) -> list[tuple[np.ndarray, np.ndarray]]:
    """How often the output and the references add, keep and delete each n-gram."""
    added = (source == 0) & (output > 0), (source == 0) & (references > 0)
    kept = np.minimum(source, output), np.minimum(source, references)
    return [added, kept, (source - kept[0], source - kept[1])]


def _token_ids(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """All the texts' tokens in one array, and how many each text has."""
    tokenise = _tokenizer()
    ids: defaultdict[str, int] = defaultdict(count().__next__)

    # Apart from joining hyphenated lines, 13a never looks past a space, so each word is cut only once.
    @cache
    def packed(word: str) -> bytes:
        """Bytes, since joining them is several times faster than joining lists."""
        tokens = [word] if word.isalnum() else tokenise(word).split()
        return array("q", [ids[token] for token in tokens]).tobytes()

    rows = [b"".join(map(packed, text.lower().replace("-\n", "").split())) for text in texts]
    tokens = np.frombuffer(b"".join(rows), np.int64)
    return tokens, np.array([len(row) for row in rows]) // tokens.itemsize


@cache
def _tokenizer() -> Callable[[str], str]:
    """One instance, since it remembers the words that it has cut."""
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()

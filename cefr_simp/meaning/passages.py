"""Matches the sentences of a passage with those of its rewrite, many to many and in any order."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from cefr_simp.meaning.reading import Line
from cefr_simp.models.encoder import unit

_DISTANCE_COST = 0.25
_MIN_BORROWED = 2
"""Words that must have moved between two sentences for them to be compared together."""

Group = tuple[list[int], list[int]]
"""The numbers of some sentences in the source, and of those in the rewrite that say the same."""


def sentence_groups(source: Sequence[Line], output: Sequence[Line]) -> list[Group]:
    """Each sentence is in one group. A dropped or invented one joins its nearest neighbour's."""
    if len(source) == 1 or len(output) == 1:
        return [(list(range(len(source))), list(range(len(output))))]
    lemmas = [
        [{word.lemma for word in line.words if word.content} for line in side] for side in (source, output)
    ]
    affinity = _affinity(source, output, *lemmas)
    links = {(row, int(column)) for row, column in enumerate(affinity.argmax(axis=1))}
    links |= {(int(row), column) for column, row in enumerate(affinity.argmax(axis=0))}
    borrowed = _borrowings(links, lemmas[0], lemmas[1])
    borrowed |= {(b, a) for a, b in _borrowings({(b, a) for a, b in links}, lemmas[1], lemmas[0])}

    rows, columns = np.array(sorted(links | borrowed)).T
    size = len(source) + len(output)
    graph = csr_array((np.ones(len(rows)), (rows, columns + len(source))), shape=(size, size))
    count, labels = connected_components(graph, directed=False)
    groups: list[Group] = [([], []) for _ in range(count)]
    for index, label in enumerate(labels):
        groups[label][index >= len(source)].append(index if index < len(source) else index - len(source))
    return groups


def _affinity(source: Sequence[Line], output: Sequence[Line], *lemmas: list[set[str]]) -> np.ndarray:
    """Shared words, the rare ones most, with likeness of meaning and of place."""
    counts = Counter(lemma for side in lemmas for line in side for lemma in line)
    column = {lemma: index for index, lemma in enumerate(counts)}
    bags, meanings, places = [], [], []
    for lines, side in zip((source, output), lemmas, strict=True):
        cells = [(row, column[lemma], 1 / counts[lemma]) for row, line in enumerate(side) for lemma in line]
        rows, columns, weights = np.array(cells).reshape(-1, 3).T
        norms = np.sqrt(np.bincount(rows.astype(int), weights, len(lines)))[rows.astype(int)]
        bags.append(
            csr_array(
                (np.sqrt(weights) / norms, (rows.astype(int), columns.astype(int))),
                (len(lines), len(column) + 1),
            )
        )
        means = np.stack([line.vectors.mean(axis=0) for line in lines])
        meanings.append(unit(means))
        lengths = np.array([len(line.words) for line in lines])
        places.append((lengths.cumsum() - lengths / 2) / lengths.sum())
    distance = np.abs(places[0][:, None] - places[1])
    return (bags[0] @ bags[1].T).toarray() + meanings[0] @ meanings[1].T - 2 * _DISTANCE_COST * distance


def _borrowings(
    links: set[tuple[int, int]], own: list[set[str]], other: list[set[str]]
) -> set[tuple[int, int]]:
    """Links to the neighbours of linked sentences, where words have moved across a full stop."""
    missing = [set(line) for line in own]
    spare = [set(line) for line in other]
    for row, column in links:
        missing[row] -= other[column]
        spare[column] -= own[row]
    return {
        (row, near)
        for row, column in links
        for near in (column - 1, column + 1)
        if 0 <= near < len(other) and len(missing[row] & spare[near]) >= _MIN_BORROWED
    }

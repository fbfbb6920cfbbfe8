"""The evidence about each word that has changed or moved, as numbers that mean the same in every language."""

import math
from typing import NamedTuple

import numpy as np

from cefr_simp.meaning.alignment import Alignment, Side
from cefr_simp.meaning.finding import Finding
from cefr_simp.meaning.habits import Usage, usages_of
from cefr_simp.meaning.place_features import new_content, places, polarity, syntax
from cefr_simp.meaning.rules import findings
from cefr_simp.meaning.word_features import View
from cefr_simp.models.encoder import unit


class Overall(NamedTuple):
    """Of a whole group of sentences."""

    distance: float
    lost: float
    added: float
    shortening: float
    lengthening: float
    lost_words: float
    added_words: float
    size: float
    freedom: float
    """The share of the rewrite's words that are new: 0 for a copy or a plain cut."""


class Evidence(NamedTuple):
    """Of one alignment. `places`, `usages`, `rows` and `vectors` have an entry for each suspect word."""

    places: list[tuple[bool, int]]
    """Whether it is in the output, and where."""
    usages: list[Usage]
    rows: np.ndarray
    vectors: np.ndarray
    """The word in its context, and what is most like it on the other side."""
    difference: np.ndarray
    overall: Overall
    findings: list[Finding]


def evidence(alignment: Alignment) -> Evidence:
    found = findings(alignment)
    source, output = alignment.sides
    cosine = float(unit(source.mean) @ unit(output.mean))
    suspected, rows, vectors = [], [], []
    usages: list[Usage] = []
    for side in alignment.sides:
        view = View(alignment, side, found)
        shared = [cosine, *view.totals()]
        suspects = [at for at in range(len(side.words)) if view.suspect(at)]
        suspected += [(side.is_output, at) for at in suspects]
        usages += usages_of(side, suspects)
        for at, place in zip(suspects, places(side, suspects), strict=True):
            own = view.word(at) + view.cue(at) + view.match(at) + view.moves[at]
            rows.append(shared + own + place + syntax(side, at) + polarity(side, at))
        attention = np.exp(10 * side.likeness[suspects])
        vectors.append(np.hstack([side.centred[suspects], unit(attention @ side.other.centred)]))
    shortening = math.log(len(source.words) / len(output.words))
    overall = Overall(
        1 - cosine,
        _uncovered(source),
        _uncovered(output),
        max(shortening, 0),
        max(-shortening, 0),
        math.log1p(max(new_content(source, source.loose) - new_content(output, output.loose), 0)),
        math.log1p(max(new_content(output, output.loose) - new_content(source, source.loose), 0)),
        math.log(len(source.words) + len(output.words)),
        len(output.loose) / len(output.words),
    )
    return Evidence(
        suspected,
        usages,
        np.array(rows, np.float32),
        np.vstack(vectors).astype(np.float16),
        unit(output.mean) - unit(source.mean),
        overall,
        found,
    )


def _uncovered(side: Side) -> float:
    weights = np.array([max(7.5 - word.zipf, 0.3) for word in side.words])
    return float(weights @ (1 - np.array(side.best, np.float32)) / weights.sum())

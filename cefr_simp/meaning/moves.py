"""How well each word fits the place that it has moved to, which shows swapped roles in a free rewrite."""

import numpy as np

from cefr_simp.meaning.alignment import Side
from cefr_simp.meaning.roles import AGENT, PATIENT

_NEIGHBOURS = 1.0, 0.7, 0.45, 0.25
"""What a matching word counts for, by its distance."""
_LEAST_LIKENESS = 0.5
_COLUMNS = 9


def move_rows(side: Side) -> list[list[float]]:
    """For each word, first how much better it and another word would fit in each other's places."""
    other, rows = side.other, np.zeros((len(side.words), _COLUMNS), np.float32)
    pairs = [(at, there) for at, there in enumerate(side.partner) if there is not None]
    movers = [(at, there) for at, there in pairs if _can_move(side, at, there)]
    if len(movers) < 2:
        return rows.tolist()
    own, theirs = np.array(movers).T
    links = np.zeros_like(side.likeness)
    links[tuple(np.array(pairs).T)] = [side.likeness[pair] for pair in pairs]
    left, right = (_window(side, own, step) @ links @ _window(other, theirs, step).T for step in (-1, 1))
    beside = left + right
    in_parse = _parse_fit(side, own, theirs)

    lemmas = np.array([side.words[at].lemma for at in own])
    crossed = (own[:, None] < own) != (theirs[:, None] < theirs)
    gains = [fit + fit.T - np.diag(fit)[:, None] - np.diag(fit) for fit in (beside, in_parse)]
    gain = np.where(lemmas[:, None] == lemmas, -9, gains[0] + gains[1])
    best = np.arange(len(own)), gain.argmax(axis=1)
    fit = beside + in_parse
    columns = [gain[best], gains[0][best], gains[1][best], crossed[best], np.minimum(fit, fit.T)[best]]
    columns += [np.diag(fit), fit.max(axis=1) - np.diag(fit), crossed.sum(axis=1)]
    columns += [
        [
            side.words[at].dep == "conj" or side.words[to].dep == "conj"
            for at, to in zip(own, own[best[1]], strict=True)
        ]
    ]
    rows[own] = np.array(columns).T
    return rows.tolist()


def _can_move(side: Side, at: int, there: int) -> bool:
    word = side.words[at]
    nominal = word.pos in ("NOUN", "PROPN") or word.number or word.name or (word.pos == "PRON" and word.cues)
    # The parts of a date can be written in any order.
    dated = word.number and any(
        near.amount and near.amount.is_month for near in side.words[max(at - 1, 0) : at + 2]
    )
    return bool(nominal and not dated and side.likeness[at, there] > _LEAST_LIKENESS)


def _window(side: Side, places: np.ndarray, step: int) -> np.ndarray:
    """A row for each place, with weights on the words to one side of it in the same sentence."""
    weights = np.zeros((len(places), len(side.words)), np.float32)
    for row, at in enumerate(places.tolist()):
        for distance, weight in enumerate(_NEIGHBOURS, 1):
            near = at + step * distance
            if 0 <= near < len(side.words) and side.line_of[near] == side.line_of[at]:
                weights[row, near] = weight
    return weights


def _parse_fit(side: Side, own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """For each two words, whether they have the same role, and for a like word."""
    heads, roles = [], []
    for each, places in ((side, own), (side.other, theirs)):
        words = [each.words[at] for at in places]
        heads.append(np.array([each.index.get(word.head, -1) if word.head else -1 for word in words]))
        roles.append(np.array([word.role or word.dep for word in words]))
    alike = np.pad(side.likeness, (0, 1))[np.ix_(*heads)]
    core = np.isin(roles[0], [AGENT, PATIENT])[:, None]
    return (roles[0][:, None] == roles[1]) * (alike + 0.3 + 0.3 * core) + 0.4 * alike

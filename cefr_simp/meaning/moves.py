"""How well each word fits the place that it has moved to, which shows swapped roles in a free rewrite."""

import numpy as np

from cefr_simp.meaning.alignment import Side
from cefr_simp.meaning.roles import AGENT, PATIENT

_NEIGHBOURS = np.array([0, 1.0, 0.7, 0.45, 0.25, 0], np.float32)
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
    links, linked = np.zeros_like(side.likeness), tuple(np.array(pairs).T)
    links[linked] = side.likeness[linked]
    left, right = _windows(side, own) @ links @ _windows(other, theirs).mT
    beside = left + right
    in_parse = _parse_fit(side, own, theirs)

    words = [side.words[at] for at, _ in movers]
    same_word = np.array([[one.lemma == two.lemma for two in words] for one in words])
    crossed = (own[:, None] < own) != (theirs[:, None] < theirs)
    gains = [fit + fit.T - fit.diagonal()[:, None] - fit.diagonal() for fit in (beside, in_parse)]
    gain = np.where(same_word, -9, gains[0] + gains[1])
    best = np.arange(len(own)), gain.argmax(axis=1)
    fit = beside + in_parse
    listed = np.array([word.dep == "conj" for word in words])
    columns = [gain[best], gains[0][best], gains[1][best], crossed[best], np.minimum(fit, fit.T)[best]]
    columns += [
        fit.diagonal(),
        fit.max(axis=1) - fit.diagonal(),
        crossed.sum(axis=1),
        listed | listed[best[1]],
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


def _windows(side: Side, places: np.ndarray) -> np.ndarray:
    """For left and for right: a row for each place, with weights on the words there in its sentence."""
    lines = np.array(side.line_of)
    steps = (np.arange(len(lines)) - places[:, None]) * (lines == lines[places, None])
    return _NEIGHBOURS.take(np.array([-steps, steps]), mode="clip")


def _parse_fit(side: Side, own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """For each two words, whether they have the same role, and for a like word."""
    heads, roles = [], []
    for each, places in ((side, own), (side.other, theirs)):
        words = [each.words[at] for at in places.tolist()]
        heads.append(np.array([each.index.get(word.head, -1) if word.head else -1 for word in words]))
        roles.append([word.role or word.dep for word in words])
    rows, columns = heads[0][:, None], heads[1]
    alike = side.likeness[rows, columns] * ((rows >= 0) & (columns >= 0))
    core = np.array([[role in (AGENT, PATIENT)] for role in roles[0]])
    same_role = np.array([[one == two for two in roles[1]] for one in roles[0]])
    return same_role * (alike + 0.3 + 0.3 * core) + 0.4 * alike

"""A small network that judges a word by its evidence and by its vectors, which trees cannot use."""

from collections.abc import Mapping, Sequence

import numpy as np

from cefr_simp.meaning.features import Evidence

LAYERS = 3
_WORD_SCALE, _GROUP_SCALE = 6, 12.5
"""Bring the vectors' parts near the size of the other inputs."""


def compressed(rows: np.ndarray) -> np.ndarray:
    return np.sign(rows) * np.log1p(np.abs(rows))


def network_inputs(
    groups: Sequence[Evidence], rows: np.ndarray, weights: Mapping[str, np.ndarray]
) -> np.ndarray:
    """For each suspect word of the groups, its standardised row, and then its vectors in fewer dimensions."""
    projection = weights["projection"]
    vectors = np.concatenate([group.vectors for group in groups], dtype=np.float32)
    own, match = (_WORD_SCALE * half @ projection for half in np.hsplit(vectors, 2))
    sign = np.array(
        [[1 if is_output else -1] for group in groups for is_output, _ in group.places], np.float32
    )
    differences = _GROUP_SCALE * np.array([group.difference for group in groups]) @ projection
    difference = differences.repeat([len(group.places) for group in groups], axis=0)
    standard = ((compressed(rows) - weights["mean"]) / weights["scale"]).clip(-6, 6)
    return np.hstack([standard, own, sign * own, own - match, difference])


def network_odds(inputs: np.ndarray, weights: Mapping[str, np.ndarray]) -> np.ndarray:
    for layer in range(LAYERS):
        inputs = (inputs.clip(0) if layer else inputs) @ weights[f"{layer}.weight"].T + weights[
            f"{layer}.bias"
        ]
    return inputs[:, 0]

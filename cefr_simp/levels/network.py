"""From a sentence's features to its complexity: a linear term, and a few smooth bends.

Every bend rises with its input and has a positive gain. So if a feature's weights all have one
sign, more of that feature moves the complexity in that direction in any sentence whatever.
"""

from typing import NamedTuple

import numpy as np


class Network(NamedTuple):
    linear: np.ndarray
    """A weight for each feature."""
    inner: np.ndarray
    """Features by bends."""
    biases: np.ndarray
    gains: np.ndarray

    def bends(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Their outputs and slopes. Every other one levels off, and the rest set in."""
        inputs = values @ self.inner + self.biases
        signs = np.resize(np.array([-1, 1], dtype=inputs.dtype), len(self.biases))
        radii = signs * np.sqrt(inputs * inputs + 1)
        return (inputs + radii) / 2, (1 + inputs / radii) / 2

    def complexities(self, values: np.ndarray) -> np.ndarray:
        return values @ self.linear + self.bends(values)[0] @ self.gains

    def weights_at(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the weights of the linear model that the network is around it."""
        return self.linear + (self.bends(values)[1] * self.gains) @ self.inner.T

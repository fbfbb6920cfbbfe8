"""What a feature is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cefr_simp.levels.profile import Profile

HARDER, EASIER, EITHER = 1, -1, 0


class Feature(NamedTuple):
    name: str
    direction: int
    """What more of it may do to a text. Training keeps the weight's sign to this."""
    topic: str | None
    """The kind of hint that its contribution goes to."""
    description: str
    value: Callable[[Profile], float]


def mean(values: Sequence[float], empty: float = 0.0) -> float:
    return sum(values) / len(values) if values else empty


def has(name: str, direction: int, what: str, *tags: str) -> Feature:
    return Feature(name, direction, None, f"Has {what}", lambda p: any(tag in p.tags for tag in tags))

"""What a rule reports."""

from typing import NamedTuple


class Finding(NamedTuple):
    kind: str
    source: int | None
    output: int | None
    """Places in the alignment's sides. For `roles`, the two words that took the same part."""
    certain: bool = True
    """If not, the model weighs it."""

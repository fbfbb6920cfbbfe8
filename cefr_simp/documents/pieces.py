"""What every format's paragraphs are taken apart into."""

import re
from collections.abc import Hashable
from enum import Enum, auto
from typing import Any, NamedTuple

ADDRESS = re.compile(
    r"(?<![\w.+-])(?:(?:https?://|www\.)[^\s<>\"`*\[\]]*[\w/=#]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
    r"|\{\{[^{}<>\n]*\}\}|\{%[^{}<>\n]*%\}"
)
"""Web and mail addresses, and the placeholders of templates."""
TOKEN = re.compile(rf"{ADDRESS.pattern}|[\w\u00ad\u0300-\u036f]+|\S")


class Role(Enum):
    PROSE = auto()
    LINK = auto()
    VERBATIM = auto()
    """Code, a field or a formula."""
    RAISED = auto()
    """A superscript, which is either an exponent or a footnote's mark."""
    MARK = auto()
    """Something with a place and no text, such as an image or a footnote's mark."""
    BREAK = auto()
    """A line break or a tab."""


class Piece(NamedTuple):
    text: str
    """An empty piece of prose is a place between markup where text could go."""
    place: Any
    """Where its format finds it again."""
    style: Hashable = ()
    """Equal for pieces that look the same. Plain text has (), and None goes with any."""
    role: Role = Role.PROSE


class Splice(NamedTuple):
    """`text` takes the place of `piece.text[start:end]`."""

    piece: Piece
    start: int
    end: int
    text: str


class Unplaceable(Exception):
    """Its message says why a rewrite cannot go into the document."""

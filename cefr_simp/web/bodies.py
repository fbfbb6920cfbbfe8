"""What requests hold. None has a field for a model, an endpoint or a path, and unknown fields are refused."""

from typing import Annotated

from pydantic import ConfigDict, Field, NonNegativeInt, ValidatorFunctionWrapHandler, WrapValidator

from cefr_simp.records import AnyCaseLevel, Record, Settings
from cefr_simp.texts import MAX_CHARACTERS

MAX_TEXTS = 64

# With a constraint, pydantic also refuses half of a surrogate pair, which JSON can hold.
Text = Annotated[str, Field(min_length=0)]
Terms = Annotated[
    tuple[Annotated[str, Field(max_length=200)], ...],
    Field(max_length=200, description="Terms that must stay as they are."),
]


class Described(Record):
    """Base of replies, whose fields' docstrings go into the OpenAPI description."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Aim(Settings):
    lang: Text | None = None
    """By default the language that the server was started with."""
    target: AnyCaseLevel | None = None
    """By default one level down, never below A2."""


class AssessRequest(Aim):
    texts: Annotated[list[Text], Field(max_length=MAX_TEXTS)]


class SimplifyRequest(Aim):
    text: Text
    context: Annotated[str, Field(max_length=MAX_CHARACTERS)] = ""
    """The text before it. It is read, but not rewritten."""
    keep: Terms = ()


class CheckRequest(Aim):
    source: Text
    output: Text
    keep: Terms = ()
    document: Text | None = None
    """With `paragraph`, where the output is meant to go. The reply then tells whether it fits there."""
    paragraph: NonNegativeInt = 0


class Pair(Settings):
    source: Text
    output: Text


class CheckPairsRequest(Aim):
    pairs: Annotated[list[Pair], Field(max_length=MAX_TEXTS)]
    keep: Terms = ()


def _as_check(body: object, _: ValidatorFunctionWrapHandler) -> CheckRequest | CheckPairsRequest:
    """Picks the form first, so that a fault names the fields of that form only."""
    has_pairs = isinstance(body, dict) and "pairs" in body
    return (CheckPairsRequest if has_pairs else CheckRequest).model_validate(body)


AnyCheckRequest = Annotated[CheckRequest | CheckPairsRequest, WrapValidator(_as_check)]


class SimplifyDocumentRequest(Aim):
    document: Text
    paragraphs: frozenset[NonNegativeInt] | None = None
    """Counted from 0. By default all."""
    keep: Terms = ()


class WriteRequest(Settings):
    document: Text
    texts: list[Annotated[str, Field(max_length=MAX_CHARACTERS)]]
    """One for each paragraph."""

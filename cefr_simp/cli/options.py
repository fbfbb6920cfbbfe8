"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option


class Format(StrEnum):
    READABLE = "readable"
    JSONL = "jsonl"


Lang = Annotated[str, Option("--lang", metavar="sv|en", help="The language of the text.")]
InputFile = Annotated[Path | None, Option("-i", "--input", metavar="FILE", help="Read this file.")]
OutputFile = Annotated[Path | None, Option("-o", "--output", metavar="FILE", help="Write this file.")]
Force = Annotated[bool, Option("--force", help="Replace a file that is not this job's output.")]
Encoding = Annotated[
    str,
    Option(
        "--encoding", metavar="NAME", show_default="UTF-8", help="Of the input, such as cp1252 or utf-16."
    ),
]
Column = Annotated[
    str | None, Option("--column", metavar="NAME", help="The column or field that holds the text.")
]
Shown = Annotated[
    Format | None, Option("--format", help="By default readable in a terminal, and else JSONL.")
]

Agent = Annotated[
    str | None,
    Option("--agent", metavar="NAME|FILE", help="A profile. By default offline, or adaptive with --model."),
]
Models = Annotated[
    list[str] | None,
    Option(
        "--model", metavar="SPEC", help="provider/model, hf/NAME or a folder. Give it again for more models."
    ),
]
ApiBase = Annotated[
    list[str] | None,
    Option(
        "--api-base",
        metavar="URL",
        help="The server of every openai/ SPEC. Give it again to spread the load.",
    ),
]
ApiKeyEnv = Annotated[
    str | None,
    Option(
        "--api-key-env",
        metavar="VARIABLE",
        help="Send this variable's key to --api-base, which else gets none.",
    ),
]
Judge = Annotated[
    str | None,
    Option("--judge", metavar="SPEC|none", help="Chooses and verifies. By default the first chat model."),
]
Concurrency = Annotated[
    int | None, Option("--concurrency", metavar="N", min=1, help="Requests in flight at each endpoint.")
]
MaxCost = Annotated[
    float | None, Option("--max-cost", metavar="USD", min=0, help="Make no calls past this cost.")
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the request cache.")]
Examples = Annotated[
    Path | None, Option("--examples", metavar="FILE", help="Your own bank of few-shot examples.")
]

Classifier = Annotated[
    list[str] | None,
    Option(
        "--classifier", metavar="NAME|FILE", help="A level model's file, Hugging Face classifiers, or tsar."
    ),
]
Parser = Annotated[
    str | None, Option("--parser", metavar="spacy|stanza", help="The parser behind the level.")
]
WordList = Annotated[Path | None, Option("--word-list", metavar="FILE", help="Your own CEFR word list.")]


def given(**options: Any) -> dict[str, Any]:
    """The options that the user set, so that the others keep the profile's values."""
    return {name: value for name, value in options.items() if value is not None and value != {}}


def profile_overrides(
    concurrency: int | None,
    max_cost: float | None,
    no_cache: bool,
    examples: Path | None,
    classifier: list[str] | None,
    parser: str | None,
    word_list: Path | None,
) -> dict[str, Any]:
    return given(
        concurrency=concurrency,
        max_cost=max_cost,
        cache=False if no_cache else None,
        examples=given(bank=examples),
        levels=given(classifier=classifier, parser=parser, word_list=word_list),
    )

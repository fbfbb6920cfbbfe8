"""The options that several commands share."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from cefr_simp.files import DEFAULT_ENCODING

if TYPE_CHECKING:
    from cefr_simp.graphs.profile import Profile


class Format(StrEnum):
    READABLE = "readable"
    JSONL = "jsonl"


class RewriteFormat(StrEnum):
    READABLE = "readable"
    JSONL = "jsonl"
    TEXT = "text"
    TSAR = "tsar"


_FORMAT = Option("--format", help="By default readable in a terminal, and else JSONL.")
Shown = Annotated[Format | None, _FORMAT]
RewriteShown = Annotated[RewriteFormat | None, _FORMAT]

Text = Annotated[str | None, Argument(metavar="[TEXT]", help="Or use -i, or stdin.")]
Lang = Annotated[str, Option("--lang", metavar="sv|en", help="The language of the text.")]
Force = Annotated[bool, Option("--force", help="Replace a file that is not this job's output.")]
DryRun = Annotated[bool, Option("--dry-run", help="Estimate calls and cost, and call no model.")]
Encoding = Annotated[
    str,
    Option(
        "--encoding", metavar="NAME", show_default="UTF-8", help="Of the input, such as cp1252 or utf-16."
    ),
]
Column = Annotated[
    str | None, Option("--column", metavar="NAME", help="The column or field that holds the text.")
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


@dataclass
class Files:
    input: Annotated[Path | None, Option("-i", "--input", metavar="FILE", help="Read this file.")] = None
    output: Annotated[Path | None, Option("-o", "--output", metavar="FILE", help="Write this file.")] = None
    sheet: Annotated[
        str | None,
        Option("--sheet", metavar="NAME", help="Of an .xlsx file, if several sheets have the column."),
    ] = None
    encoding: Encoding = DEFAULT_ENCODING
    force: Force = False


@dataclass
class Levels:
    classifier: Annotated[
        list[str] | None,
        Option(
            "--classifier",
            metavar="NAME|FILE",
            help="A level model's file, Hugging Face classifiers, or tsar.",
        ),
    ] = None
    parser: Annotated[
        str | None, Option("--parser", metavar="spacy|stanza", help="The parser behind the level.")
    ] = None
    word_list: Annotated[
        Path | None, Option("--word-list", metavar="FILE", help="Your own CEFR word list.")
    ] = None

    def settings(self) -> dict[str, Any]:
        return given(**vars(self))


@dataclass(kw_only=True)
class Rewriting:
    agent: Agent = None
    models: Models = None
    api_base: Annotated[
        list[str] | None,
        Option(
            "--api-base",
            metavar="URL",
            help="The server of every openai/ SPEC. Give it again to spread the load.",
        ),
    ] = None
    api_key_env: Annotated[
        str | None,
        Option(
            "--api-key-env",
            metavar="VARIABLE",
            help="Send this variable's key to --api-base, which else gets none.",
        ),
    ] = None
    judge: Annotated[
        str | None,
        Option("--judge", metavar="SPEC|none", help="Chooses and verifies. By default the first chat model."),
    ] = None
    concurrency: Annotated[
        int | None, Option("--concurrency", metavar="N", min=1, help="Requests in flight at each endpoint.")
    ] = None
    max_cost: Annotated[
        float | None, Option("--max-cost", metavar="USD", min=0, help="Make no calls past this cost.")
    ] = None
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the request cache.")] = False
    examples: Annotated[
        Path | None, Option("--examples", metavar="FILE", help="Your own bank of few-shot examples.")
    ] = None
    levels: Levels

    def profile(self, **settings: Any) -> Profile:
        from cefr_simp.graphs.profile import load_profile

        settings |= given(
            concurrency=self.concurrency,
            max_cost=self.max_cost,
            cache=False if self.no_cache else None,
            examples=given(bank=self.examples),
            levels=self.levels.settings(),
        )
        return load_profile(
            self.agent, self.models or (), self.api_base, self.api_key_env, self.judge, settings
        )


def given(**options: Any) -> dict[str, Any]:
    """The options that the user set, so that the others keep the profile's values."""
    return {name: value for name, value in options.items() if value is not None and value != {}}


def matching(patterns: Iterable[Path]) -> list[Path]:
    """The files that patterns such as runs/*.jsonl name, which Windows' shells leave to the program."""
    paths = []
    for pattern in patterns:
        paths += [pattern] if pattern.exists() else sorted(pattern.parent.glob(pattern.name)) or [pattern]
    return paths

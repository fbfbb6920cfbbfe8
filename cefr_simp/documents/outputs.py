"""What an output's name asks for, and whether the input can give it."""

from enum import StrEnum
from pathlib import Path

from cefr_simp.documents.source import Source
from cefr_simp.errors import InputError
from cefr_simp.files.kinds import FORMATTED, TABLES, UNSUPPORTED, document_suffixes, suffix_of


class Output(StrEnum):
    JSONL = "jsonl"
    TEXT = "text"
    TABLE = "table"
    DOCUMENT = "document"


def output_kind(source: Source, output: Path | None, rewrites: bool, has_format: bool) -> Output:
    """`rewrites` is whether the command makes a text, and `has_format` whether --format is given."""
    if output is None:
        return Output.JSONL
    suffix = suffix_of(output)
    own = document_suffixes(source.path) if rewrites and source.path and source.is_running_text else ()
    if has_format and suffix in (*TABLES, *FORMATTED, *UNSUPPORTED):
        raise InputError(f"--format does not go with a {suffix} file. Leave it out, or write .jsonl or .txt.")
    if suffix in TABLES:
        return Output.TABLE
    if suffix in own and not has_format:
        return Output.DOCUMENT
    # Only the prose would be written, and the rest lost without a word.
    loses_structure = suffix == ".txt" and own and not has_format
    if suffix in (*FORMATTED, *UNSUPPORTED) or loses_structure:
        choices = ", ".join((*own[:2], ".jsonl", ".csv", ".xlsx"))
        subject = source.path.name if source.path else "A text"
        raise InputError(
            f"{subject} cannot be written as {suffix}. End the output's name in one of {choices}."
        )
    return Output.TEXT if rewrites and suffix == ".txt" else Output.JSONL

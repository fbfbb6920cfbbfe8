"""How the offline rewriter is configured."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from cefr_simp.records import Settings


class RuleSettings(Settings):
    lexicons: tuple[Path, ...] = ()
    """The user's own lexicon files. Their entries replace the built-in ones for the same word."""
    beam: Annotated[int, Field(ge=1, le=16)] = 2
    """How many partial rewrites of a sentence are taken further at each step."""
    max_edits: Annotated[int, Field(ge=1, le=32)] = 8
    """In one sentence."""
    candidates: Annotated[int, Field(ge=1, le=16)] = 2
    """The most rewrites of a sentence that are handed on."""
    masked_lm: str = "FacebookAI/xlm-roberta-base"
    """Checks that a new word fits its context: a Hugging Face name, a folder, or `none` for no check."""

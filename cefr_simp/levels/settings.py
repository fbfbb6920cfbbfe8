"""What users may choose about the analyser."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator

from cefr_simp.records import Settings, listed


class LevelSettings(Settings):
    parser: Literal["spacy", "stanza"] = "spacy"
    """The parser behind the level. Stanza needs the `stanza` extra."""
    stanza_folder: Path | None = None
    """Stanza's models, with their resources.json. By default Stanza downloads its own."""
    classifier: Annotated[tuple[str, ...], BeforeValidator(listed)] = ()
    """A file from `train classifier`, Hugging Face names or folders, or "tsar". By default our own model."""
    word_list: Path | None = None
    """A table of words and CEFR levels. Its levels replace the built-in ones for the words that it holds."""

"""What a language supplies to the rest of the package."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class SpacyModel:
    name: str
    version: str
    sha256: str
    """Of the conda-forge package."""
    megabytes: int


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    spacy_model: SpacyModel
    dependency_labels: Mapping[str, str]
    """The spaCy model's labels that have another name in Universal Dependencies."""
    abbreviations: frozenset[str]
    """Lower case. Their full stop never ends a sentence."""
    closing_abbreviations: frozenset[str]
    """Lower case. Their full stop ends a sentence if a capital letter follows."""
    numbering_abbreviations: frozenset[str] = frozenset()
    """Lower case. They are ordinary words too, so their full stop ends a sentence unless a digit follows."""

    @property
    def folder(self) -> Path:
        return Path(__file__).parent / self.code

    def part(self, module: str) -> Any:
        """A module of this language's folder, imported when first needed."""
        return import_module(f"{__package__}.{self.code}.{module}")

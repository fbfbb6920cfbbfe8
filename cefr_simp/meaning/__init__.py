"""Does a rewrite still say what its source says?"""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

from cefr_simp.languages import Language
from cefr_simp.meaning.settings import MeaningSettings
from cefr_simp.records import Verdict

__all__ = ["Gate", "MeaningSettings", "load_gate"]

_DEFAULTS = MeaningSettings()


class Gate(Protocol):
    threshold: float
    """The lowest score that passes."""
    signature: str
    """Changes when the model or the settings do."""

    def check(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """A verdict for each (source, output). One that failed names at least one problem."""


def load_gate(language: Language, settings: MeaningSettings = _DEFAULTS) -> Gate:
    """Each gate is loaded once."""
    return _load(language, settings)


@cache
def _load(language: Language, settings: MeaningSettings) -> Gate:
    from cefr_simp.meaning.gate import ModelGate, SbertGate

    return SbertGate(settings) if settings.method == "sbert" else ModelGate(language, settings)

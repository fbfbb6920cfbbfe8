"""How hard a text is, and what makes it so."""

from functools import cache
from typing import TYPE_CHECKING

from cefr_simp.languages import Language
from cefr_simp.levels.settings import LevelSettings

if TYPE_CHECKING:
    from cefr_simp.levels.analyser import Analyser

__all__ = ["Analyser", "LevelSettings", "load_analyser"]

_DEFAULTS = LevelSettings()


def load_analyser(language: Language, settings: LevelSettings = _DEFAULTS) -> Analyser:
    """Loaded once for each language and settings."""
    return _load(language, settings)


@cache
def _load(language: Language, settings: LevelSettings) -> Analyser:
    from cefr_simp.levels.loading import build_analyser

    return build_analyser(language, settings)


def __getattr__(name: str) -> object:
    # Late, so that reading the settings loads no numpy.
    if name != "Analyser":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cefr_simp.levels.analyser import Analyser

    return Analyser

"""What a language tells the level analyser. Each language's `level_cues` module has one as `CUES`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class LevelCues:
    word_levels: Path
    """A table of base forms and their levels."""
    more_levels: Callable[[str], float | None] | None
    """The level, with A1 = 1, of a word that the table lacks."""
    endings: tuple[tuple[str, str], ...]
    """An inflected ending and its base form's ending, for words whose lemma the parser gets wrong."""
    irregular: Mapping[str, str]
    """Irregular forms and their base forms. They hold at the end of a longer word too."""
    compound_links: tuple[tuple[str, str], ...]
    """How a compound's first part ends, and how it ends alone. Empty if compounds are written apart."""
    vowels: re.Pattern[str]
    """Matches once a syllable."""
    nominalisation: re.Pattern[str]
    """Matches the lemma of a noun that is made from a verb or an adjective."""
    learned: re.Pattern[str]
    """Matches lemmas with the affixes of written or learned style."""
    number_word: re.Pattern[str]
    not_passive: frozenset[str]
    """Verb forms that only look passive."""
    word_classes: Mapping[str, frozenset[str]]
    """Lower-case forms for: formal, connective, modal, negation, personal, perfect."""


def paradigms(table: str) -> dict[str, str]:
    """Reads "go,went,gone" as {"went": "go", "gone": "go"}."""
    return {
        form: base for base, *inflected in (row.split(",") for row in table.split()) for form in inflected
    }


def forms(**classes: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(words.split()) for name, words in classes.items()}


def replacements(table: str) -> tuple[tuple[str, str], ...]:
    """Reads "ies>y s>" as (("ies", "y"), ("s", ""))."""
    return tuple((old, new) for old, _, new in (pair.partition(">") for pair in table.split()))

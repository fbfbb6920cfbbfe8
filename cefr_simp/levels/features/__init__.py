"""The named features of a sentence, each defined and explained once."""

from math import sqrt

from cefr_simp.levels.features.grammar import GRAMMAR_FEATURES
from cefr_simp.levels.features.words import WORD_FEATURES
from cefr_simp.levels.profile import Profile
from cefr_simp.levels.vocabulary import Word

VERSION = 1
"""Raised when a feature keeps its name but changes its meaning, so that older models are refused."""

FEATURES = (*WORD_FEATURES, *GRAMMAR_FEATURES)
NAMES = tuple(feature.name for feature in FEATURES)


def measure(profile: Profile) -> list[float]:
    return [feature.value(profile) for feature in FEATURES]


def lexical_keys(word: Word) -> list[str]:
    """What a model may learn a weight for: the base form, the form and its letter sequences."""
    marked = f"<{word.form}>"
    pieces = [marked[start : start + size] for size in (3, 4) for start in range(len(marked) - size + 1)]
    return [f"={word.base}", f"/{word.form}", *pieces]


def lexical_share(profile: Profile) -> float:
    """What each word's learned weights are multiplied by."""
    return 1 / sqrt(profile.length + 2)

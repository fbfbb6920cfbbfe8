"""The named features of a sentence, each defined and explained once."""

from itertools import pairwise
from math import sqrt

from cefr_simp.levels.features.grammar import GRAMMAR_FEATURES
from cefr_simp.levels.features.words import WORD_FEATURES
from cefr_simp.levels.profile import Profile
from cefr_simp.levels.vocabulary import Word
from cefr_simp.parsing.tokens import Sentence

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


def pattern_keys(sentence: Sentence) -> list[str]:
    """What else it may learn a weight for: word pairs, runs of parts of speech, relations and inflections."""
    tokens = sentence.tokens
    tags = ["^", *(token.pos for token in tokens)]
    tag_pairs = [f"{first} {second}" for first, second in pairwise(tags)]
    return [
        *(f"{first} {second}" for first, second in pairwise(["^", *(token.lower for token in tokens)])),
        *tag_pairs,
        *(f"{pair} {third}" for pair, third in zip(tag_pairs, tags[2:], strict=False)),
        *(
            f"{token.pos} {token.dep}{'<' if token.index < head.index else '>'}{head.pos}"
            for token in tokens
            if (head := token.head)
        ),
        *(f"{token.pos} {'|'.join(token.morph.values())}" for token in tokens),
    ]


def lexical_share(profile: Profile) -> float:
    """What the learned weights of its words and patterns are multiplied by."""
    return 1 / sqrt(profile.length + 2)

"""What can be counted in a text without a model."""

import re
from collections import Counter
from functools import lru_cache

from cefr_simp.languages import Language
from cefr_simp.parsing.normalise import normalise
from cefr_simp.parsing.sentences import sentence_bounds

_WORD = re.compile(r"[^\W_]+(?:[-'’:.][^\W_]+|(?<=\d),\d+)*")
_LONGEST_SHORT_WORD = 6


def lix_counts(text: str, language: Language) -> tuple[int, int, int]:
    """Words, words of more than six letters, and sentences."""
    text = normalise(text).text
    words = _WORD.findall(text)
    sentences = sum(bool(_WORD.search(text, start, end)) for start, end in sentence_bounds(text, language))
    return len(words), sum(map(_is_long, words)), sentences


@lru_cache(maxsize=50_000)
def _is_long(word: str) -> bool:
    return sum(map(str.isalpha, word)) > _LONGEST_SHORT_WORD


def copy_rate(source: str, output: str) -> float:
    """The share of the output's words that come from the source. Each source word can be used once."""
    available, used = (Counter(_WORD.findall(text.lower())) for text in (source, output))
    return (available & used).total() / max(used.total(), 1)


def is_copy(source: str, output: str) -> bool:
    return source.split() == output.split()

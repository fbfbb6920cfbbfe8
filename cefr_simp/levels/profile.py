"""What is read off one sentence, once, for the features and the hints."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from cefr_simp.levels.constructions import Found, content_head, find_constructions
from cefr_simp.levels.vocabulary import Vocabulary, Word
from cefr_simp.parsing.tokens import Sentence, Token

_GRAMMAR_WORDS = frozenset({"ADP", "AUX", "CCONJ", "SCONJ", "DET", "PRON", "PART"})
_OPEN_ENDS = frozenset({"ADP", "AUX", "CCONJ", "SCONJ", "DET", "PART"})
_COMMON_ZIPF = 5.6


@dataclass(slots=True)
class Profile:
    length: int
    """Words, with names and numbers."""
    words: list[tuple[Token, Word]]
    """Without names and numbers."""
    content: list[Word]
    """Without the commonest words, which are mostly grammar."""
    levels: list[float]
    """Of `words`, hardest first."""
    zipfs: list[float]
    """Of `words`, rarest first."""
    found: Found
    tags: Mapping[str, int]
    """Counts of parts of speech, morphological features (Tense=Past), word classes and punctuation marks."""
    depths: list[int]
    distances: list[int]
    verb_position: int
    """Of the first finite verb, or 0."""
    broken_off: bool
    """It stops in the middle of a phrase."""


def has_words(sentence: Sentence) -> bool:
    return any(character.isalpha() for character in sentence.text)


def profile_of(sentence: Sentence, vocabulary: Vocabulary) -> Profile:
    tokens = sentence.tokens
    words = vocabulary.words(tokens)
    tags = [word.word_class for _, word in words if word.word_class]
    depths, distances = [], []
    length = verb_position = 0
    depth_of = _depths(sentence)
    for token in tokens:
        if not token.text[0].isalnum():
            tags.append(token.text)
            continue
        length += 1
        tags.append(token.pos)
        if morph := token.morph:
            tags += [
                f"{name}={morph[name]}" for name in ("Tense", "Degree", "Mood", "Definite") if name in morph
            ]
            if not verb_position and morph.get("VerbForm") == "Fin":
                verb_position = length
        if token.pos not in _GRAMMAR_WORDS and (head := content_head(token)):
            depths.append(depth_of[token.index])
            distances.append(abs(token.index - head.index))
    return Profile(
        length=max(length, 1),
        words=words,
        content=[word for _, word in words if word.zipf < _COMMON_ZIPF],
        levels=sorted((word.level for _, word in words), reverse=True),
        zipfs=sorted(word.base_zipf for _, word in words),
        found=find_constructions(tokens, vocabulary.cues),
        tags=Counter(tags),
        depths=depths,
        distances=distances,
        verb_position=verb_position,
        broken_off=_is_broken_off(tokens),
    )


def _is_broken_off(tokens: list[Token]) -> bool:
    last = tokens[-2] if len(tokens) > 1 and tokens[-1].text == "." else tokens[-1]
    return last.pos in _OPEN_ENDS


def _depths(sentence: Sentence) -> list[int]:
    depths = [0] * len(sentence.tokens)
    queue = [token for token in sentence.tokens if token.head is None]
    for token in queue:
        for child in token.children:
            depths[child.index] = depths[token.index] + (token.pos != "ADP")
        queue += token.children
    return depths

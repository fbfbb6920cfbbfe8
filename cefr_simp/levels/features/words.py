"""Features of length and vocabulary."""

from collections.abc import Callable, Sequence
from math import log, sqrt

from cefr_simp.levels.features.feature import EASIER, EITHER, HARDER, Feature, has, mean
from cefr_simp.levels.profile import Profile
from cefr_simp.levels.vocabulary import Word


def _nth(values: Sequence[float], index: int, missing: float) -> float:
    return values[index] if index < len(values) else missing


def _words(name: str, topic: str, what: str, test: Callable[[Word], object]) -> Feature:
    return Feature(
        name,
        HARDER,
        topic,
        f"{what} (root of the count)",
        lambda p: sqrt(sum(1 for w in p.content if test(w))),
    )


def _above(level: int, name: str) -> tuple[Feature, Feature]:
    def count(profile: Profile) -> int:
        return sum(each >= level + 0.5 for each in profile.levels)

    return (
        Feature(
            f"words_above_{name.lower()}",
            HARDER,
            "hard_word",
            f"Words above {name} (root of the count)",
            lambda p: sqrt(count(p)),
        ),
        Feature(
            f"share_above_{name.lower()}",
            HARDER,
            "hard_word",
            f"Share of words above {name}",
            lambda p: count(p) / (p.length + 2),
        ),
    )


WORD_FEATURES = (
    # Length
    Feature(
        "log_length", HARDER, "long_sentence", "Logarithm of the number of words", lambda p: log(p.length)
    ),
    Feature("length_to_8", HARDER, "long_sentence", "Words, up to 8", lambda p: min(p.length, 8)),
    Feature(
        "length_past_15",
        HARDER,
        "long_sentence",
        "Words past the 15th (root)",
        lambda p: sqrt(max(p.length - 15, 0)),
    ),
    Feature(
        "content_words",
        HARDER,
        "long_sentence",
        "Words outside the commonest 250 or so (root of the count)",
        lambda p: sqrt(len(p.content)),
    ),
    Feature(
        "word_length",
        HARDER,
        "hard_word",
        "Mean letters a word",
        lambda p: mean([len(w.form) for _, w in p.words], 4),
    ),
    Feature(
        "longest_word",
        HARDER,
        "hard_word",
        "Letters in the longest word, up to 20",
        lambda p: min(max((len(w.form) for w in p.content), default=3), 20),
    ),
    Feature(
        "syllables",
        HARDER,
        "hard_word",
        "Mean syllables a word",
        lambda p: mean([w.syllables for _, w in p.words], 1),
    ),
    _words("long_words", "hard_word", "Words of more than 6 letters, as in LIX", lambda w: len(w.form) > 6),
    _words("very_long_words", "hard_word", "Words of more than 12 letters", lambda w: len(w.form) > 12),
    _words("polysyllables", "hard_word", "Words of 4 syllables or more", lambda w: w.syllables > 3),
    # Word levels
    Feature(
        "word_level",
        HARDER,
        "hard_word",
        "Mean level of the words",
        lambda p: (sum(p.levels) + 2) / (len(p.levels) + 2),
    ),
    Feature("hardest_word", HARDER, "hard_word", "Level of the hardest word", lambda p: _nth(p.levels, 0, 1)),
    Feature(
        "second_hardest_word",
        HARDER,
        "hard_word",
        "Level of the second hardest word",
        lambda p: _nth(p.levels, 1, 1),
    ),
    Feature(
        "third_hardest_word",
        HARDER,
        "hard_word",
        "Level of the third hardest word",
        lambda p: _nth(p.levels, 2, 1),
    ),
    Feature(
        "word_load",
        HARDER,
        "hard_word",
        "Levels above A1, summed over the words (root)",
        lambda p: sqrt(sum(p.levels) - len(p.levels)),
    ),
    *_above(1, "A1"),
    *_above(2, "A2"),
    *_above(3, "B1"),
    *_above(4, "B2"),
    _words("unlisted_words", "hard_word", "Words in no word list", lambda w: not w.listed),
    # Frequency
    Feature(
        "frequency",
        EASIER,
        "hard_word",
        "Mean Zipf frequency of the words",
        lambda p: (sum(p.zipfs) + 12) / (len(p.zipfs) + 2),
    ),
    Feature(
        "rarest_word", EASIER, "hard_word", "Zipf frequency of the rarest word", lambda p: _nth(p.zipfs, 0, 6)
    ),
    Feature(
        "second_rarest_word",
        EASIER,
        "hard_word",
        "Zipf frequency of the second rarest word",
        lambda p: _nth(p.zipfs, 1, 6),
    ),
    Feature(
        "form_rarity",
        HARDER,
        "hard_word",
        "Zipf units below 5, summed over the inflected forms (root)",
        lambda p: sqrt(sum(5 - w.zipf for w in p.content if w.zipf < 5)),
    ),
    _words("rare_words", "hard_word", "Words used less than once in a million", lambda w: w.base_zipf < 3),
    # Word formation and style
    _words("compounds", "compound", "Compounds above A2", lambda w: w.parts and w.level > 2),
    _words(
        "nominalisations",
        "nominalisation",
        "Nouns above A2 that are made from verbs or adjectives",
        lambda w: w.nominalisation,
    ),
    _words(
        "learned_words",
        "hard_word",
        "Words above A2 with learned affixes, such as -era and -ize",
        lambda w: w.learned,
    ),
    Feature(
        "formal_words",
        HARDER,
        "formal_word",
        "Grammar words of formal writing (root of the count)",
        lambda p: sqrt(p.tags.get("formal", 0)),
    ),
    has("connective", HARDER, "a linking word beyond the basic ones", "connective"),
    # Lexical variation
    Feature(
        "type_token_ratio",
        HARDER,
        None,
        "Distinct lemmas for each word",
        lambda p: (len({w.base for _, w in p.words}) + 1) / (len(p.words) + 1),
    ),
    Feature(
        "lexical_density",
        EITHER,
        None,
        "Share of words outside the commonest",
        lambda p: len(p.content) / (p.length + 2),
    ),
    Feature(
        "nominal_ratio",
        HARDER,
        None,
        "Nouns and prepositions against verbs, pronouns and adverbs (logarithm)",
        lambda p: log(
            (1 + p.tags.get("NOUN", 0) + p.tags.get("ADP", 0))
            / (1 + p.tags.get("VERB", 0) + p.tags.get("PRON", 0) + p.tags.get("ADV", 0))
        ),
    ),
)

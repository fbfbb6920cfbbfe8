"""The named features of a sentence, each defined and explained once."""

from collections.abc import Callable, Sequence
from math import log, sqrt
from typing import NamedTuple

from cefr_simp.levels.profile import Profile
from cefr_simp.levels.vocabulary import Word

VERSION = 1
"""Raised when a feature keeps its name but changes its meaning, so that older models are refused."""

HARDER, EASIER, EITHER = 1, -1, 0


class Feature(NamedTuple):
    name: str
    direction: int
    """What more of it may do to a text. Training keeps the weight's sign to this."""
    topic: str | None
    """The kind of hint that its contribution goes to."""
    description: str
    value: Callable[[Profile], float]


def _mean(values: Sequence[float], empty: float = 0.0) -> float:
    return sum(values) / len(values) if values else empty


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


def _construction(kind: str, what: str, direction: int = HARDER) -> Feature:
    return Feature(
        kind, direction, kind, f"{what} (root of the count)", lambda p: sqrt(len(p.found.get(kind, ())))
    )


def _share(name: str, what: str, *tags: str) -> Feature:
    return Feature(
        name,
        EITHER,
        None,
        f"Share of {what}",
        lambda p: sum(p.tags.get(tag, 0) for tag in tags) / (p.length + 2),
    )


def _has(name: str, direction: int, what: str, *tags: str) -> Feature:
    return Feature(name, direction, None, f"Has {what}", lambda p: any(tag in p.tags for tag in tags))


FEATURES: tuple[Feature, ...] = (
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
        lambda p: _mean([len(w.form) for _, w in p.words], 4),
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
        lambda p: _mean([w.syllables for _, w in p.words], 1),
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
    _has("connective", HARDER, "a linking word beyond the basic ones", "connective"),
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
    # Parts of speech
    _share("nouns", "nouns", "NOUN"),
    _share("verbs", "verbs and auxiliaries", "VERB", "AUX"),
    _share("adjectives", "adjectives", "ADJ"),
    _share("adverbs", "adverbs", "ADV"),
    _share("pronouns", "pronouns", "PRON"),
    _share("prepositions", "prepositions", "ADP"),
    _share("subjunctions", "subordinating conjunctions", "SCONJ"),
    _share("determiners", "determiners", "DET"),
    Feature(
        "names_and_numbers",
        EASIER,
        None,
        "Share of names and numbers",
        lambda p: max(p.length - len(p.words), 0) / (p.length + 2),
    ),
    # Morphology and address
    _has("past_tense", EITHER, "a verb in the past tense", "Tense=Past"),
    _has("perfect", EITHER, "a form of the verb that builds the perfect", "perfect"),
    _has("modal", EITHER, "a modal verb", "modal"),
    _has("imperative", EITHER, "an imperative", "Mood=Imp"),
    _has("comparison", HARDER, "a comparative or superlative", "Degree=Cmp", "Degree=Sup"),
    _share("definite_forms", "definite forms", "Definite=Def"),
    _has("negation", HARDER, "a negation", "negation"),
    _has("personal", EASIER, "a first- or second-person pronoun", "personal"),
    _has("question", EASIER, "a question mark", "?"),
    _has("inner_punctuation", HARDER, "a colon, semicolon or bracket", ":", ";", "("),
    Feature(
        "commas", HARDER, "long_sentence", "Commas (root of the count)", lambda p: sqrt(p.tags.get(",", 0))
    ),
    # Clauses
    _construction("relative_clause", "Relative clauses"),
    _construction("adverbial_clause", "Adverbial clauses"),
    _construction("complement_clause", "Clauses that act as subject or object"),
    _construction("nested_clause", "Subordinate clauses inside subordinate clauses"),
    _construction("infinitive_phrase", "Infinitive phrases that stand for a clause"),
    _construction("participle_phrase", "Participle phrases that stand for a clause"),
    _construction("joined_clause", "Coordinated clauses and verbs"),
    _construction("passive", "Passive verbs"),
    _construction("agent", "Agents of passives"),
    _construction("verb_chain", "Verbs that complete another verb"),
    _construction("particle", "Particle verbs"),
    # Phrases
    _construction("long_subject", "Subjects of 6 tokens or more"),
    _construction("noun_modifier", "Prepositional phrases on a noun"),
    _construction("noun_chain", "Prepositional phrases on such a phrase"),
    _construction("stacked_modifiers", "Nouns with several modifiers before them"),
    _construction("participle_attribute", "Participles before a noun"),
    _construction("genitive", "Nouns in the genitive"),
    _construction("insertion", "Appositions and asides"),
    _construction("list_item", "Coordinated words and phrases", EITHER),
    Feature("no_finite_verb", HARDER, None, "Lacks a finite verb", lambda p: not p.verb_position),
    Feature("broken_off", HARDER, None, "Stops in the middle of a phrase", lambda p: p.broken_off),
    # The dependency tree
    Feature(
        "tree_depth",
        HARDER,
        "long_sentence",
        "Depth of the tree (root)",
        lambda p: sqrt(max(p.depths, default=0)),
    ),
    Feature(
        "mean_depth",
        HARDER,
        "long_sentence",
        "Mean depth of the content words (root)",
        lambda p: sqrt(_mean(p.depths)),
    ),
    Feature(
        "longest_dependency",
        HARDER,
        "long_sentence",
        "Longest distance from a content word to its head (root)",
        lambda p: sqrt(max(p.distances, default=0)),
    ),
    Feature(
        "mean_dependency",
        HARDER,
        "long_sentence",
        "Mean distance from a content word to its head (root)",
        lambda p: sqrt(_mean(p.distances)),
    ),
    Feature(
        "late_verb",
        HARDER,
        None,
        "Position of the first finite verb (root)",
        lambda p: sqrt(p.verb_position or 2),
    ),
)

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

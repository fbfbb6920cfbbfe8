"""Features of morphology and syntax."""

from math import sqrt

from cefr_simp.levels.features.feature import EASIER, EITHER, HARDER, Feature, has, mean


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


GRAMMAR_FEATURES = (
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
    has("past_tense", EITHER, "a verb in the past tense", "Tense=Past"),
    has("perfect", EITHER, "a form of the verb that builds the perfect", "perfect"),
    has("modal", EITHER, "a modal verb", "modal"),
    has("imperative", EITHER, "an imperative", "Mood=Imp"),
    has("comparison", HARDER, "a comparative or superlative", "Degree=Cmp", "Degree=Sup"),
    _share("definite_forms", "definite forms", "Definite=Def"),
    has("negation", HARDER, "a negation", "negation"),
    has("personal", EASIER, "a first- or second-person pronoun", "personal"),
    has("question", EASIER, "a question mark", "?"),
    has("inner_punctuation", HARDER, "a colon, semicolon or bracket", ":", ";", "("),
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
        lambda p: sqrt(mean(p.depths)),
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
        lambda p: sqrt(mean(p.distances)),
    ),
    Feature(
        "late_verb",
        HARDER,
        None,
        "Position of the first finite verb (root)",
        lambda p: sqrt(p.verb_position or 2),
    ),
)

"""Swedish edit rules for the offline rewriter."""

from cefr_simp.languages.editing import RuleSet
from cefr_simp.languages.sv.rules import (
    clauses,
    coordination,
    insertions,
    noun_phrases,
    nouns_to_verbs,
    passive,
    replacement,
    small_words,
    subordination,
    verbs,
    vocabulary,
)

RULES = RuleSet(
    syntax=(
        coordination.split_main_clauses,
        coordination.split_predicates,
        coordination.split_reported_clauses,
        subordination.lift_fronted_clause,
        subordination.lift_final_clause,
        subordination.spell_out_condition,
        insertions.lift_from_subject,
        insertions.lift_final_relative,
        insertions.lift_speaker_title,
        insertions.lift_parenthesis,
        insertions.lift_examples,
        passive.activate,
        passive.activate_relative,
        nouns_to_verbs.unfold_participle,
        nouns_to_verbs.unfold_nominalisation,
        small_words.plain_demonstratives,
        small_words.plain_pairs,
        small_words.plain_additions,
        small_words.plain_relatives,
        small_words.plain_contrast,
    ),
    is_complete=clauses.is_complete,
    read_phrase=replacement.read_phrase,
    replace=replacement.replace,
    complement=verbs.complement,
    is_person=noun_phrases.is_person,
    complementiser="att",
    infinitive_marker="att",
    reflexives={"sig": vocabulary.REFLEXIVES},
)

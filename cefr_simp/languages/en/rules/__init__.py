"""English edit rules for the offline rewriter."""

from cefr_simp.languages.editing import RuleSet, words
from cefr_simp.languages.en.rules import clauses, passive, replacement, splits

RULES = RuleSet(
    syntax=(
        splits.split_coordination,
        splits.split_at_semicolon,
        splits.lift_adverbial_clause,
        splits.lift_final_relative,
        splits.lift_from_subject,
        passive.activate,
        replacement.plain_contrast,
    ),
    is_complete=clauses.is_complete,
    read_phrase=replacement.read_phrase,
    replace=replacement.replace,
    complement=lambda _, verb: verb.index + 1,
    is_person=clauses.is_person,
    connectives=("also", "because", "still"),
    complementiser="that",
    infinitive_marker="to",
    reflexives={"oneself": words("myself yourself himself herself itself ourselves yourselves themselves")},
)

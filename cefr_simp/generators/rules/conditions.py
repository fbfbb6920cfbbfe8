"""The `when` column of a lexicon."""

from cefr_simp.languages.editing import Match, RuleSet, View

_PLAIN = (
    "obj",
    "noobj",
    "clause",
    "inf",
    "person",
    "thing",
    "attr",
    "pred",
    "initial",
    "medial",
    "number",
    "likely",
)
_WITH_WORDS = ("before", "notbefore", "after", "notafter", "with", "without")


def read_conditions(cell: str) -> dict[str, frozenset[str]]:
    conditions: dict[str, frozenset[str]] = {}
    for condition in cell.lower().split():
        name, _, listed = condition.partition(":")
        if name not in (_WITH_WORDS if listed else _PLAIN):
            known = ", ".join([*_PLAIN, *(f"{each}:WORD|WORD" for each in _WITH_WORDS)])
            raise ValueError(f"Unknown condition {condition[:40]!r}. Use {known}.")
        conditions[name] = conditions.get(name, frozenset()) | set(filter(None, listed.split("|")))
    return conditions


def holds(view: View, match: Match, rules: RuleSet) -> bool:
    return all(_holds(name, listed, view, match, rules) for name, listed in match.entry.conditions.items())


def _holds(name: str, listed: frozenset[str], view: View, match: Match, rules: RuleSet) -> bool:
    word = match.head[0]
    following = view.word(match.end)
    match name:
        case "before":
            return following in listed
        case "notbefore":
            return not {following, view.word((match.tail or match.head)[-1].index + 1)} & listed
        case "after" | "notafter":
            return (view.word(word.index - 1) in listed) == (name == "after")
        case "with" | "without":
            return any({each.lower, each.lemma} & listed for each in view.tokens) == (name == "with")
        case "initial" | "medial":
            return (word.index == 0) == (name == "initial")
        case "likely":
            return True  # The masked language model decides.
        case "number":
            return view.pos(match.end) == "NUM"
        case "clause" | "inf":
            verb = next((each for each in view.tokens[match.end + 1 :] if each.pos != "ADV"), None)
            infinitive = verb is not None and verb.morph.get("VerbForm") == "Inf"
            marker = rules.infinitive_marker if name == "inf" else rules.complementiser
            return following == marker and infinitive == (name == "inf")
        case "obj" | "noobj":
            nominal = view.pos(match.end) in ("DET", "NOUN", "PRON", "PROPN", "ADJ", "NUM")
            parsed = word.child("obj") is not None
            return nominal and (parsed or bool(match.tail)) if name == "obj" else not (nominal or parsed)
        case "attr":
            return word.dep == "amod" and view.pos(match.end) in ("NOUN", "ADJ")
        case "pred":
            return word.dep != "amod" and view.pos(match.end) not in ("NOUN", "ADJ", "PROPN")
    about = word.head if word.dep == "amod" else word.child("nsubj", "nsubj:pass")
    return about is not None and rules.is_person(about) == (name == "person")

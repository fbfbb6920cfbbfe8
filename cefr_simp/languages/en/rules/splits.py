"""Gives a clause a sentence of its own."""

from collections.abc import Iterator

from cefr_simp.languages.editing import (
    APPOSITION,
    RELATIVE,
    SUBORDINATE,
    Change,
    Patch,
    Tokens,
    View,
    capitalised,
    change,
    full_stop,
    has,
    joined,
    length,
    swap,
    trimmed,
    words,
)
from cefr_simp.languages.en.rules.clauses import (
    NEGATIONS,
    is_finite,
    is_reporting,
    may_split,
    referring_to,
    root_of,
    stretch,
    subject_of,
)
from cefr_simp.parsing.tokens import Token

_SHORTEST = 4
_FOCUS = words("only just partly mainly largely mostly simply perhaps probably possibly also precisely maybe")
_DOUBTS = words("""
    maybe perhaps probably possibly presumably apparently allegedly reportedly supposedly likely may might
    seem seems seemed
""")
_NOT_ALWAYS = words("often sometimes usually normally occasionally rarely seldom")
_CONTRAST = ("although", "though", "whereas")


def _is_long_enough(*parts: Tokens) -> bool:
    return min(map(length, parts)) >= _SHORTEST


def _is_framed(root: Token, left: Tokens) -> bool:
    """A report, a doubt or a condition in `left` may reach over what follows."""
    reports = any(is_reporting(token) and token.child("ccomp", "xcomp") for token in left)
    # "rumours that", "it is possible that"
    reports |= any(token.lower == "that" and token.dep == "mark" for token in left)
    doubts = any(token.lower in _DOUBTS and token.pos != "PROPN" for token in left)
    fronted = any(child.dep == "advcl" and child.index < root.index for child in root.children)
    return reports or doubts or fronted or has(left, ["if", "unless", "whether"])


def split_coordination(view: View) -> Iterator[Change]:
    root = root_of(view)
    verb = root.child("conj")
    clause = stretch(view, verb) if verb and may_split(view) and is_finite(verb) else []
    if not verb or not clause or clause[-1] is not view.body[-1]:
        return
    joint = view.tokens[clause[0].index - 1]
    left = trimmed(view.tokens[: joint.index])
    if (
        joint.lower not in ("and", "but", "so", "yet")
        or not _is_long_enough(left, clause)
        or _is_framed(root, left)
    ):
        return
    if joint.lower == "but" and len(left) == joint.index and has(left, NEGATIONS):
        return
    inner_clause = any(token.dep in ("ccomp", "advcl", "acl:relcl") and is_finite(token) for token in left)
    if inner_clause and (len(left) == joint.index or not subject_of(verb)):
        return
    subject: str | None = ""
    if not subject_of(verb):
        # After an auxiliary, "opened" may be a participle and "open" an infinitive.
        shared = root.child("aux", "aux:pass") and not verb.child("aux", "aux:pass")
        first = subject_of(root)
        if (
            not first
            or shared
            or (joint.lower == "and" and _qualifies_both(root, verb))
            or verb.child("conj")
            or has(clause, ["if", "when"])
            or (not is_finite(clause[0]) and clause[0].pos != "AUX")
        ):
            return
        subject = referring_to(view, first)
    if subject is not None:
        opening = joined(
            {"and": "", "yet": "but"}.get(joint.lower, joint.lower), subject, view.say(clause[:1])
        )
        yield change("split", "Two clauses became two sentences.", full_stop(left[-1], clause[0], opening))


def _qualifies_both(root: Token, verb: Token) -> bool:
    """In "she never calls and asks" she does not ask either."""
    return has(root.children, NEGATIONS | _NOT_ALWAYS) and not verb.child("aux", "aux:pass")


def split_at_semicolon(view: View) -> Iterator[Change]:
    """That each half is a clause is left to the fresh parse that follows every split."""
    marks = [token for token in view.body[:-1] if token.text == ";"]
    if len(marks) != 1 or not view.is_statement or has(view.tokens, [":", "according"]):
        return
    at = marks[0].index
    left, right = view.tokens[:at], view.body[at + 1 :]
    if _is_long_enough(left, right) and not view.in_brackets(at) and not any(map(is_reporting, view.tokens)):
        yield change(
            "split", "Two clauses became two sentences.", full_stop(left[-1], right[0], view.say(right[:1]))
        )


def lift_adverbial_clause(view: View) -> Iterator[Change]:
    """Although it rained, we went. -> It rained. But we went."""
    root = root_of(view)
    for verb in root.children if may_split(view) else ():
        clause = stretch(view, verb) if verb.dep == "advcl" and is_finite(verb) and subject_of(verb) else []
        size = 2 if view.say(clause[:2]).lower() == "even though" else 1
        if length(clause) <= _SHORTEST or (word := clause[size - 1].lower) not in (*_CONTRAST, "because"):
            continue
        first, after = clause[size], clause[-1].index + 1
        if clause[0].index == 0 and view.word(after) == "," and after + 1 < len(view.body):
            main, subject = view.tokens[after + 1], subject_of(root)
            looks_ahead = (
                first.lower in ("he", "she", "they", "it", "his", "her", "their")
                and subject
                and subject.pos != "PRON"
            )
            if not looks_ahead:
                yield change(
                    "subordinate_clause",
                    SUBORDINATE,
                    swap([clause[0], first], capitalised(view.say([first]))),
                    full_stop(
                        clause[-1], main, joined("So" if word == "because" else "But", view.say([main]))
                    ),
                )
        elif clause[-1] is view.body[-1]:
            left = trimmed(view.tokens[: clause[0].index])
            comma = len(left) < clause[0].index
            doubtful = (
                has(left, NEGATIONS)
                or left[-1].lower in _FOCUS
                or any(token.dep in ("xcomp", "acl:relcl", "ccomp") for token in left)
            )
            if (
                not _is_long_enough(left)
                or _is_framed(root, left)
                or (doubtful if word == "because" else not comma)
            ):
                continue
            past = (root.child("aux", "aux:pass") or root).morph.get("Tense") == "Past"
            opening = f"This {'was' if past else 'is'} because" if word == "because" else "But"
            yield change("subordinate_clause", SUBORDINATE, full_stop(left[-1], clause[size - 1], opening))


def lift_final_relative(view: View) -> Iterator[Change]:
    """Prices rose, which made people angry. -> Prices rose. This made people angry."""
    for pronoun in view.body[_SHORTEST:] if may_split(view) else ():
        verb, left = pronoun.head, view.tokens[: pronoun.index - 1]
        if pronoun.lower not in ("which", "who", "where") or view.word(pronoun.index - 1) != "," or not verb:
            continue
        clause, root = stretch(view, verb), root_of(view)
        if clause != view.body[pronoun.index :] or root not in left or has(clause, [","]):
            continue
        if (
            _is_framed(root, left)
            or not _is_long_enough(left, clause)
            or has(clause[1:], ["which", "who", "where"])
        ):
            continue
        if opening := _in_place_of(view, pronoun, verb, left):
            yield change("relative_clause", RELATIVE, full_stop(left[-1], pronoun, opening))


def _in_place_of(view: View, pronoun: Token, verb: Token, left: Tokens) -> str | None:
    noun = left[-1]
    if pronoun.lower == "where":
        return "There," if noun.pos == "PROPN" and subject_of(verb) else None
    if not pronoun.dep.startswith("nsubj"):
        return None
    if (
        verb.lemma in ("mean", "make", "cause", "allow", "suggest", "result")
        and verb.child("aux:pass") is None
    ):
        plural = view.word(pronoun.index + 1) in ("mean", "make", "cause", "allow", "suggest", "have", "are")
        return "This" if pronoun.lower == "which" and not plural else None
    # In "the head of the bank, who" the clause may belong to either noun.
    preposition = noun.head if noun.dep == "pobj" else None
    nested = noun.dep in ("conj", "appos") or (
        preposition and view.pos(preposition.index - 1) in ("NOUN", "PROPN")
    )
    return None if nested or verb.head is not noun or noun.pos == "PRON" else referring_to(view, noun)


def lift_from_subject(view: View) -> Iterator[Change]:
    """Ann Lee, who runs the school, agrees. -> Ann Lee runs the school. She agrees."""
    root = root_of(view)
    noun = subject_of(root)
    aside = noun.child("acl:relcl", "appos") if noun and may_split(view) else None
    if not noun or not aside or noun.subtree()[0].index > 0 or not (again := referring_to(view, noun)):
        return
    inner, verb = stretch(view, aside), root.child("aux", "aux:pass") or root
    if length(inner) < 3 or inner[0].index != noun.index + 2 or verb.index != inner[-1].index + 2:
        return
    if (
        view.word(noun.index + 1) != ","
        or view.word(verb.index - 1) != ","
        or has(view.tokens[verb.index :][:3], ["also"])
    ):
        return
    resume = Patch(inner[-1].end, verb.start, f". {capitalised(again)} ")
    if aside.dep == "acl:relcl" and inner[0].lower in ("who", "which") and inner[0].dep.startswith("nsubj"):
        yield change("relative_clause", RELATIVE, Patch(noun.end, inner[0].end, ""), resume)
    describes = (
        aside.dep == "appos" and aside.morph.get("Number") == "Sing" and has(inner[:1], ["a", "an", "the"])
    )
    # An apposition has no tense, and only the present tense or a report shows that it still holds.
    if describes and noun.pos == "PROPN" and (verb.morph.get("Tense") == "Pres" or verb.lower == "said"):
        yield change("apposition", APPOSITION, Patch(noun.end, inner[0].start, " is "), resume)

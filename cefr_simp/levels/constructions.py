"""Finds the grammar that makes sentences hard, in the token view of any parser."""

from collections import defaultdict

from cefr_simp.languages.level_cues import LevelCues
from cefr_simp.parsing.tokens import Token

_CLAUSES = frozenset({"acl:relcl", "acl:cleft", "acl", "advcl", "ccomp", "csubj", "csubj:pass", "pcomp"})
_SUBJECTS = ("nsubj", "nsubj:pass", "expl", "csubj")
_PREMODIFIERS = ("amod", "compound", "nmod:poss")
_NOUNS = ("NOUN", "PROPN")
_LONG_PHRASE = 6

Found = dict[str, list[Token]]


def find_constructions(tokens: list[Token], cues: LevelCues) -> Found:
    """The head token of each construction, by kind."""
    found: Found = defaultdict(list)
    for token in tokens:
        if token.dep in _CLAUSES and (kind := _clause_kind(token)):
            found[kind].append(token)
            if any(above.dep in _CLAUSES for above in token.ancestors()):
                found["nested_clause"].append(token)
        elif kind := _relation_kind(token):
            found[kind].append(token)
        if token.pos == "VERB" and _is_passive(token, cues):
            found["passive"].append(token)
        elif token.pos == "NOUN" and sum(child.dep in _PREMODIFIERS for child in token.children) > 1:
            found["stacked_modifiers"].append(token)
    return found


def content_head(token: Token) -> Token | None:
    """The head, past a preposition: spaCy's English hangs a noun under it, and UD does the reverse."""
    head = token.head
    return head.head if head and head.pos == "ADP" and head.head else head


def _clause_kind(token: Token) -> str | None:
    if not token.children:
        return None
    if token.dep in ("acl:relcl", "acl:cleft"):
        return "relative_clause"
    form = token.morph.get("VerbForm")
    if not token.child(*_SUBJECTS) and (form == "Inf" or not token.child("aux", "cop")):
        if form == "Inf":
            return "infinitive_phrase"
        if form in ("Part", "Ger"):
            return "participle_phrase"
        if token.pos != "VERB":
            return None
    return "adverbial_clause" if token.dep == "advcl" else "complement_clause"


def _relation_kind(token: Token) -> str | None:
    match token.dep:
        case "conj":
            return "joined_clause" if token.child(*_SUBJECTS) or token.pos == "VERB" else "list_item"
        case "amod" if token.morph.get("VerbForm") == "Part":
            return "participle_attribute"
        case "nmod:poss" if token.pos in _NOUNS:
            return "genitive"
        case "nmod" | "pobj" if token.pos == "NOUN" and _modifies_noun(token):
            head = content_head(token)
            return "noun_chain" if head and _modifies_noun(head) else "noun_modifier"
        case "appos" | "parataxis":
            return "insertion"
        case "nsubj" | "nsubj:pass" if token.children and len(token.subtree()) >= _LONG_PHRASE:
            return "long_subject"
        case "obl:agent":
            return "agent"
        case "compound:prt":
            return "particle"
        case "xcomp":
            return "verb_chain"
    return None


def _modifies_noun(token: Token) -> bool:
    head = content_head(token)
    return token.dep in ("nmod", "pobj") and head is not None and head.pos in _NOUNS


def _is_passive(token: Token, cues: LevelCues) -> bool:
    if token.lower in cues.not_passive:
        return False
    s_form = token.morph.get("Voice") == "Pass" and token.lower.endswith("s")
    return s_form or token.child("aux:pass") is not None

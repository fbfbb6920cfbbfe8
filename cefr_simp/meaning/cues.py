"""The small words that carry much of a text's meaning, in terms that hold for every language."""

from typing import NamedTuple


class Family(NamedTuple):
    kind: str
    """The kind of problem that a change within the family is."""
    cues: tuple[str, ...]


FAMILIES = {
    "negation": Family("negation", ("not",)),
    "implied_negation": Family("word", ("without",)),
    "modal": Family("modality", ("must", "need", "shall", "should", "may", "can", "want")),
    "certainty": Family("modality", ("sure", "would", "said", "maybe")),
    "order": Family("time", ("before", "latest", "until", "earliest", "after")),
    "period": Family("time", ("past", "now", "future")),
    "limit": Family("quantity", ("at_least", "over", "about", "only", "under", "at_most")),
    "share": Family("quantity", ("all", "most", "many", "some", "few")),
    "frequency": Family("time", ("always", "often", "sometimes", "seldom")),
    "link": Family("word", ("if", "because", "but", "and", "or", "also", "example")),
    "person": Family("roles", ("i", "we", "you", "he", "she")),
}
FAMILY_OF = {cue: name for name, family in FAMILIES.items() for cue in family.cues}

_CLASHES = """
    must:may must:can must:should must:want shall:may sure:maybe sure:said
    before:after latest:earliest latest:after before:earliest past:future
    at_least:at_most over:under at_least:under over:at_most at_least:only
    all:some all:few all:most all:many most:some most:few many:few
    always:sometimes always:often always:seldom often:seldom often:sometimes
    and:or he:she i:you
"""
CLASHES = frozenset(frozenset(pair.split(":")) for pair in _CLASHES.split())
"""Cues that cannot stand for one another."""

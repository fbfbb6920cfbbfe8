"""Set phrases and terms in which no single word may be replaced."""

import re

from cefr_simp.languages.editing import Match, View

_STATUTE = r"\(\d{4}:\d+\) (?:om|med)(?: \w+){1,10}"
"""The name of a law follows its number."""
_PHRASES = r"""
    ett minne blott|blott och bart|än mera|vad mera|ej heller|icke sa nicke|tro det eller ej|upp och ned
    |gör\w* sig gällande|samt och synnerligen|fader vår|moder jord|förenta nationerna
    |ringa (?:brott|stöld|misshandel|narkotikabrott)|enskild firma|teckna\w* firma\w*
    |(?:enkelt|enkla) bolag\w*|(?:komplex|reell)\w* tal
    |(?:klinisk|randomiserad)\w* studie\w*|biologisk\w* läkemed\w*
"""
_SET = re.compile(rf"{_STATUTE}|\b(?:{''.join(map(str.strip, _PHRASES.splitlines()))})\b", re.IGNORECASE)


def is_inside_set_phrase(view: View, match: Match) -> bool:
    """An entry for the whole phrase may still replace it."""
    start, end = match.head[0].start, (match.tail or match.head)[-1].end
    return any(
        found.start() <= start < found.end() and (found.start() < start or end < found.end())
        for found in _SET.finditer(view.text, view.tokens[0].start, view.tokens[-1].end)
    )

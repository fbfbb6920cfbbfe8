"""Set phrases and terms in which no single word may be replaced."""

import re

from cefr_simp.languages.editing import Match, View

_STATUTE = r"\(\d{4}:\d+\) (?:om|med)(?: \w+){1,10}"
"""The name of a law follows its number."""
_PHRASES = """
    ett minne blott|blott och bart|ingen \\w+ blott|varken mer eller mindre|än mera|vad mera
    |ej heller|icke sa nicke
    |tro det eller ej|gör\\w* sig gällande|i allt väsentligt|helt och fullt|upp och ned|väl och ve
    |om och om igen|då och då|nu och då|här och nu|tid och rum|i runda tal|till fullo|ta\\w* till föda
    |ringa (?:brott|stöld|misshandel|narkotikabrott)|enskild firma|teckna\\w* firma\\w*|förenta nationerna
    |(?:enkelt|enkla) bolag\\w*|allmänna råd|ordinarie (?:ledamot|ledamöter|domare|pris)
    |(?:ekonomiskt|finansiellt) bistånd|individuell plan|kronisk\\w* besvär|faktisk\\w* kostnad\\w*
    |(?:komplex|reell)\\w* tal|normal\\w* (?:fördelning|tillstånd)|kritisk\\w* (?:massa|tillstånd)
    |(?:kliniska?|randomiserade?) studie\\w*|skäligen? misstänkt|högsta tillåtna hastighet|ljusets hastighet
    |ut(?:gå|går|gick|gått) (?:från|ifrån)|fader vår|moder jord|samt och synnerligen
"""
_SET = re.compile(rf"{_STATUTE}|\b(?:{''.join(map(str.strip, _PHRASES.splitlines()))})\b", re.IGNORECASE)


def is_inside_set_phrase(view: View, match: Match) -> bool:
    """An entry for the whole phrase may still replace it."""
    start, end = match.head[0].start, (match.tail or match.head)[-1].end
    return any(
        found.start() <= start < found.end() and (found.start() < start or end < found.end())
        for found in _SET.finditer(view.text, view.tokens[0].start, view.tokens[-1].end)
    )

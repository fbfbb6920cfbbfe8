"""From raw text to sentences and tokens."""

from functools import cache

from cefr_simp.languages import Language
from cefr_simp.parsing.parser import Parser


@cache
def default_parser(language: Language) -> Parser:
    """One for each language, so that the analyser, the gate and the rules share their parses."""
    from cefr_simp.parsing.spacy_backend import SpacyBackend

    return Parser(language, SpacyBackend(language))

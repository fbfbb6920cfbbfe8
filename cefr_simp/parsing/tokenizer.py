"""One tokenisation for every parser."""

import re
from typing import Any

from cefr_simp.languages import Language

_COLON_FORM = r"\w[\w-]*:[a-zåäö]{1,4}"  # EU:s, 3:e
_ENDLESS = r"\S{100,}"  # spaCy takes quadratic time to peel punctuation off a long string.


def keep_forms_whole(tokenizer: Any, language: Language) -> Any:
    """Teaches a spaCy tokenizer the language's abbreviations, and colon forms."""
    abbreviations = "|".join(map(re.escape, sorted(language.abbreviations | language.closing_abbreviations)))
    tokenizer.token_match = re.compile(f"(?:{_ENDLESS}|{_COLON_FORM}|(?i:{abbreviations}))$").match
    return tokenizer

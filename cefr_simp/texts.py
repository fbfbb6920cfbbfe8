"""Which texts the product takes on."""

from collections.abc import Iterable
from typing import Any

from cefr_simp.errors import InputError
from cefr_simp.languages import LANGUAGES, Language
from cefr_simp.languages.detect import other_language

MAX_CHARACTERS = 50_000

_LEAST_OWN_SHARE = 0.15


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Split it up."
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(
            "The text holds bytes that are not UTF-8. Save it in a file, and use --encoding."
        ) from None


def check_text(text: str, language: Language) -> None:
    check_length(text)
    if other := other_language(text, language):
        code = next((known.code for known in LANGUAGES.values() if known.name == other), None)
        fix = f"Use --lang {code}" if code else f"Give a text in {language.name}"
        raise InputError(f"The text is in {other}, not {language.name}. {fix}.")


def foreign_paragraphs(paragraphs: Iterable[tuple[Any, str]], language: Language) -> dict[Any, str]:
    """Those in another language, by id, each with a message. Raises if the whole document is."""
    foreign, example, own_words, foreign_words = {}, "", 0, 0
    for key, text in paragraphs:
        if other := other_language(text, language):
            foreign[key] = f"It is in {other}."
            example = max(example, text[:MAX_CHARACTERS], key=len)
            foreign_words += len(text.split())
        else:
            own_words += len(text.split())
    # Short paragraphs pass for any language, so a foreign document has a few that seem at home.
    if own_words < _LEAST_OWN_SHARE * (own_words + foreign_words):
        check_text(example, language)
    return foreign


def check_pair(source: str, output: str, language: Language) -> None:
    """An output in another language is for the meaning gate to reject."""
    check_text(source, language)
    check_length(output)


def check_not_empty(text: str) -> None:
    if not text.strip():
        raise InputError("The text is empty. Give a sentence or a paragraph.")

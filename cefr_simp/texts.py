"""Which texts the product takes on."""

from cefr_simp.errors import InputError
from cefr_simp.languages import LANGUAGES, Language
from cefr_simp.languages.detect import other_language

MAX_CHARACTERS = 50_000


def _check_length(text: str) -> None:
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
    _check_length(text)
    if other := other_language(text, language):
        code = next((known.code for known in LANGUAGES.values() if known.name == other), None)
        fix = f"Use --lang {code}" if code else f"Give a text in {language.name}"
        raise InputError(f"The text is in {other}, not {language.name}. {fix}.")


def check_pair(source: str, output: str, language: Language) -> None:
    """An output in another language is for the meaning gate to reject."""
    check_text(source, language)
    _check_length(output)


def check_not_empty(text: str) -> None:
    if not text.strip():
        raise InputError("The text is empty. Give a sentence or a paragraph.")

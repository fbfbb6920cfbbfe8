"""One folder a language, with its word lists, rules, models and examples."""

from cefr_simp.errors import SetupError
from cefr_simp.languages.en import ENGLISH
from cefr_simp.languages.language import Language
from cefr_simp.languages.sv import SWEDISH

LANGUAGES = {language.code: language for language in (SWEDISH, ENGLISH)}


def get_language(code: str) -> Language:
    try:
        return LANGUAGES[code.lower()]
    except KeyError:
        raise SetupError(f"Unknown language {code!r}. Use {' or '.join(LANGUAGES)}.") from None

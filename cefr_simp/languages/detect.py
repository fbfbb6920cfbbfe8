"""Notices text that is clearly in another language. Short or doubtful text gets the benefit."""

import re
from functools import cache
from itertools import repeat
from threading import Lock

from cefr_simp.languages.language import Language

_RIVALS = {
    "sv": "Swedish", "en": "English", "de": "German", "fr": "French", "es": "Spanish", "fi": "Finnish",
    "da": "Danish", "nb": "Norwegian", "nl": "Dutch", "it": "Italian", "pt": "Portuguese", "pl": "Polish",
    "tr": "Turkish",
}  # fmt: skip
_ADDRESS = re.compile(r"\S*(?:://|@|www\.)\S*")
_QUOTATION = re.compile(r"[\"“”«»][^\"“”«»]*[\"“”«»]")
_WORD = re.compile(r"[^\W\d_]+")
_LAST_LATIN_LETTER = "\u024f"
_MIN_LETTERS = 8
_MIN_WORDS = 4
_UNSEEN_ZIPF = 1.5
_CLEARLY_AT_HOME = 5.0
"""A mean Zipf frequency that foreign text does not reach, so the rivals' lists need not be loaded."""
_MIN_LEAD = 0.6
_MIN_TOTAL_LEAD = 6.0
_LOADING = Lock()


def other_language(text: str, language: Language) -> str | None:
    """The name of the language that `text` is clearly in, unless that is `language`."""
    prose = " ".join(word for word in text[:4000].split() if not _ADDRESS.match(word))
    unquoted = _QUOTATION.sub(" ", prose)
    words = _WORD.findall(unquoted if _WORD.search(unquoted) else prose)
    letters = "".join(words)
    if len(letters) >= _MIN_LETTERS and sum(c > _LAST_LATIN_LETTER for c in letters) > 0.6 * len(letters):
        return "a language with another script"

    # Names and titles say nothing of the language around them.
    words = [word.lower() for index, word in enumerate(words) if word.islower() or (index == 0)]
    if len(words) < _MIN_WORDS:
        return None
    own = _mean_zipf(words, language.code)
    if own >= _CLEARLY_AT_HOME:
        return None
    best, rival = max((_mean_zipf(words, code), code) for code in _RIVALS)
    lead = best - own
    return _RIVALS[rival] if lead >= max(_MIN_LEAD, _MIN_TOTAL_LEAD / len(words)) else None


def _mean_zipf(words: list[str], code: str) -> float:
    # The texts of a batch are checked in threads, and each would otherwise load the lists.
    with _LOADING:
        common = _common_words(code)
    return sum(common.get(word, _UNSEEN_ZIPF) for word in words) / len(words)


@cache
def _common_words(code: str) -> dict[str, float]:
    from wordfreq import cB_to_zipf, get_frequency_list

    bands = enumerate(get_frequency_list(code, "small"))
    common: dict[str, float] = {}
    for centibels, band in bands:
        common.update(zip(band, repeat(cB_to_zipf(-centibels))))
    return common

"""English word lists and patterns for the level analyser."""

import re
from pathlib import Path

from cefrpy import CEFRAnalyzer

from cefr_simp.languages.level_cues import LevelCues, forms, replacements

_TOP_LISTED_LEVEL = 5
_CEFRPY = CEFRAnalyzer()


def _cefrpy_level(word: str) -> float | None:
    if not (word.isascii() and word.isalpha()):
        return None
    # cefrpy's fractional levels and its C2 are guesses, and poorer ones than word frequency gives.
    levels = _CEFRPY.get_pos_level_dict_for_word(word, True, True).values()
    return min((each for each in levels if each % 1 == 0 and each <= _TOP_LISTED_LEVEL), default=None)


CUES = LevelCues(
    word_levels=Path(__file__).with_name("word_levels.tsv"),
    more_levels=_cefrpy_level,
    irregular={},
    endings=replacements("s> es> ies>y ed> ed>e ied>y ing> ing>e er> est> ier>y iest>y"),
    compound_links=(),
    vowels=re.compile(r"(?!(?<=..)(?<!l)e[sd]?$)[aeiouy]+"),
    nominalisation=re.compile(r".{3}(?:tion|sion|ment|ness|ity|ance|ence|ancy|ency|ism|ship)$"),
    learned=re.compile(r"...(?:ate|ise|ize|ify|ive|ous|ical|ic|ial|ual|ible|ory|ology|ically|ively)$"),
    number_word=re.compile(r"(?:twen|thir|for|fif|six|seven|eigh|nine)(?:ty|tieth|teen|teenth)"),
    not_passive=frozenset({"born", "called", "married", "named", "gone", "done"}),
    word_classes=forms(
        formal="""
            thus hence whereas whereby wherein thereby therefore thereafter furthermore moreover nevertheless
            nonetheless notwithstanding albeit whom whose upon amongst whilst shall regarding via within
            respectively consequently accordingly such
        """,
        connective="although though however while unless despite since instead otherwise whether yet nor",
        modal="can could may might must should would ought",
        negation="not n't never no nothing nobody none hardly",
        personal="i me my mine you your yours we us our ours",
        perfect="have has had having 've",
    ),
)

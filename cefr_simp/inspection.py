"""The Python API for levels and meaning. It is apart from `api`, which loads the graphs."""

from collections.abc import Sequence

from cefr_simp.languages import get_language
from cefr_simp.levels import LevelSettings, load_analyser
from cefr_simp.meaning import MeaningSettings, load_gate
from cefr_simp.records import Assessment, Level, Verdict, listed
from cefr_simp.texts import check_pair, check_text


def assess(
    text: str, to: str | None = None, lang: str = "sv", settings: LevelSettings | None = None
) -> Assessment:
    """The text's level, with hints for getting to `to`, or else one level down."""
    return assess_many([text], to, lang, settings)[0]


def assess_many(
    texts: Sequence[str], to: str | None = None, lang: str = "sv", settings: LevelSettings | None = None
) -> list[Assessment]:
    language, texts = get_language(lang), listed(texts)
    target = Level.parse(to) if to else None
    for text in texts:
        check_text(text, language)
    return load_analyser(language, settings or LevelSettings()).assess(texts, [target] * len(texts))


def check(source: str, output: str, lang: str = "sv", settings: MeaningSettings | None = None) -> Verdict:
    """Whether any change of meaning can be found in `output`."""
    return check_many([(source, output)], lang, settings)[0]


def check_many(
    pairs: Sequence[tuple[str, str]], lang: str = "sv", settings: MeaningSettings | None = None
) -> list[Verdict]:
    language, pairs = get_language(lang), list(pairs)
    for source, output in pairs:
        check_pair(source, output, language)
    return load_gate(language, settings or MeaningSettings()).check(pairs)

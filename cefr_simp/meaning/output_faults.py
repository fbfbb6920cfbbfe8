"""Output that is no rewrite at all: it loops, talks about the task, or is in another language."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from cefr_simp.languages import LANGUAGES, Language
from cefr_simp.languages.detect import other_language
from cefr_simp.meaning.explain import quote
from cefr_simp.meaning.lexicon import load_lexicon
from cefr_simp.records import Problem, Span

_WORD = re.compile(r"\w+")
_SENTENCE = re.compile(r"\w[^.!?\n]*")
_MARKUP = r"</?(?:s|pad|unk|think|text|source|rewrite|extra_id_\d+)>|<\|\w+\|>|\[/?INST\]|```|\bCEFR\b"
_LOOP_WORDS = 3
_LOOP_REPEATS = 3


def output_faults(source: str, output: str, language: Language) -> list[Problem]:
    problems = [*_repetition(source, output), *_leftovers(source, output)]
    if (name := other_language(output, language)) and name != other_language(source, language):
        message = f"The rewrite is in {name}, not in {language.name}."
        problems.append(
            Problem(kind="language", message=message, output_span=Span.of(output, 0, len(output)))
        )
    return problems


def _repeats(text: str) -> dict[str, Span]:
    """Sentences that stand twice, and short runs of words that follow themselves again and again."""
    found = {}
    seen: Counter[str] = Counter()
    for match in _SENTENCE.finditer(text):
        key = " ".join(_WORD.findall(match[0].lower()))
        seen[key] += 1
        if seen[key] >= (2 if key.count(" ") >= 3 else _LOOP_REPEATS) and any(map(str.isalpha, key)):
            found[key] = Span.of(text, *match.span())
    matches = list(_WORD.finditer(text))
    words = [match[0].lower() for match in matches]
    for size in range(1, 2 * _LOOP_WORDS + 1):
        run = 0
        for at in range(size, len(words)):
            run = run + 1 if words[at] == words[at - size] and words[at].isalpha() else 0
            if run == size * (_LOOP_REPEATS - 1):
                found[" ".join(words[at - size + 1 : at + 1])] = Span.of(
                    text, matches[at - run + 1].start(), matches[at].end()
                )
    return found


def _repetition(source: str, output: str) -> Iterator[Problem]:
    # A source that repeats itself may do so in new words too.
    if (repeats := _repeats(output)) and len(repeats) > len(own := _repeats(source)):
        span = next(span for key, span in repeats.items() if key not in own)
        yield Problem(kind="repetition", message=f"The rewrite repeats {quote(span.text)}.", output_span=span)


@cache
def _leftover() -> re.Pattern[str]:
    # Models fall back on English when they talk about the task.
    phrases = (re.escape(phrase) for each in LANGUAGES.values() for phrase in load_lexicon(each).leftovers)
    return re.compile(rf"{_MARKUP}|\b(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)


def _leftovers(source: str, output: str) -> Iterator[Problem]:
    for match in _leftover().finditer(output):
        if match[0].lower() not in source.lower():
            message = f"The rewrite holds {quote(match[0])}, which is not part of the text."
            yield Problem(kind="leftover", message=message, output_span=Span.of(output, *match.span()))
            return

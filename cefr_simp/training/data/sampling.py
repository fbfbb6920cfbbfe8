"""Picks clean, distinct sentences from a corpus, equally many of each level."""

import hashlib
import heapq
import html
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cefr_simp.files import Row
from cefr_simp.files.reader import chunks
from cefr_simp.languages import Language
from cefr_simp.languages.detect import other_language
from cefr_simp.levels import Analyser
from cefr_simp.parsing.normalise import normalise
from cefr_simp.parsing.sentences import sentence_bounds
from cefr_simp.records import Level
from cefr_simp.training.data.duplicates import NearDuplicates, words_of

logger = logging.getLogger(__name__)

SOURCE_LEVELS = (Level.C1, Level.B2, Level.B1)
_WORDS = range(5, 61)
_POOL_FACTOR = 30
"""Sentences held for each one wanted, so that a level as rare as 1% can still fill its share."""
_WHOLE_SENTENCE = re.compile(r'["(]?[^\W_].*[.!?][")]*')
_DIALOGUE_DASH = re.compile(r"^[-–—] ?(?=[^\W\d_])")
_DEBRIS = re.compile(r"://|www\.|\w@\w|[<>{}|_\ufffd]|Ã[\x80-\xbf]|\.{4}")


@dataclass
class Sample:
    sources: dict[Level, list[str]] = field(default_factory=lambda: {level: [] for level in SOURCE_LEVELS})
    read: int = 0
    dropped: Counter[str] = field(default_factory=Counter)

    def __len__(self) -> int:
        return sum(map(len, self.sources.values()))


def sample_sources(
    rows: Iterable[Row], language: Language, analyser: Analyser, size: int, seed: int
) -> Sample:
    """A larger `size` gives the same sentences first, so a dataset can grow without being paid for twice."""
    sample, seen = Sample(), NearDuplicates()
    shares = {level: len(range(index, size, len(SOURCE_LEVELS))) for index, level in enumerate(SOURCE_LEVELS)}
    pool = _random_pool(_clean_sentences(rows, language, sample), size * _POOL_FACTOR, seed, sample)
    for texts in chunks(pool):
        for text, assessment in zip(texts, analyser.assess(texts, hints=False), strict=True):
            level = assessment.level
            if level is None or level not in shares:
                sample.dropped["not B1, B2 or C1"] += 1
            elif len(sample.sources[level]) == shares[level]:
                continue
            elif other_language(text, language):
                sample.dropped["another language"] += 1
            elif seen.is_new(text):
                sample.sources[level].append(text)
            else:
                sample.dropped["near-duplicate"] += 1
        if len(sample) == size:
            break
    for level, share in shares.items():
        if sample and (found := len(sample.sources[level])) < share:
            logger.info("Found only %d of the %d %s sentences wanted.", found, share, level)
    return sample


def _clean_sentences(rows: Iterable[Row], language: Language, sample: Sample) -> Iterator[str]:
    for row in rows:
        if row.error:
            if not sample.dropped["unreadable row"]:
                logger.info("Skipping unreadable rows. The first is row %d: %s", row.number, row.error)
            sample.dropped["unreadable row"] += 1
            continue
        text = normalise(re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), row.fields["text"])).text
        for start, end in sentence_bounds(text, language):
            sample.read += 1
            sentence = _DIALOGUE_DASH.sub("", text[start:end])
            if fault := _fault(sentence):
                sample.dropped[fault] += 1
            else:
                yield sentence


def _fault(sentence: str) -> str | None:
    if len(words_of(sentence)) not in _WORDS:
        return "too short or too long"
    if _DEBRIS.search(sentence) or sentence.isupper() or sum(map(str.isalpha, sentence)) < len(sentence) / 2:
        return "not prose"
    unclosed = sentence.count('"') % 2 or sentence.count("(") != sentence.count(")")
    if unclosed or sentence[0].islower() or not _WHOLE_SENTENCE.fullmatch(sentence):
        return "not a whole sentence"
    return None


def _random_pool(sentences: Iterable[str], size: int, seed: int, sample: Sample) -> list[str]:
    """The sentences with the highest hashes: a fair draw from a stream of any length, with no repeats."""
    kept: dict[bytes, str] = {}
    lowest_first: list[bytes] = []
    for sentence in sentences:
        key = hashlib.blake2b(f"{seed} {words_of(sentence)}".encode(), digest_size=12).digest()
        if key in kept:
            sample.dropped["duplicate"] += 1
            continue
        kept[key] = sentence
        heapq.heappush(lowest_first, key)
        if len(kept) > size:
            del kept[heapq.heappop(lowest_first)]
    return [kept[key] for key in sorted(kept, reverse=True)]

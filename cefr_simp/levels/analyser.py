"""Texts in, assessments out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from cefr_simp.levels import scale
from cefr_simp.levels.features import FEATURES, lexical_keys, lexical_share, measure, pattern_keys
from cefr_simp.levels.hints import Explainer, hard_words
from cefr_simp.levels.model import LevelModel
from cefr_simp.levels.passage import passage_complexity
from cefr_simp.levels.profile import Profile, has_words, profile_of
from cefr_simp.levels.scale import Rating
from cefr_simp.levels.vocabulary import Vocabulary, Word
from cefr_simp.parsing.parser import Parser
from cefr_simp.parsing.tokens import Parse, Sentence
from cefr_simp.records import Assessment, Hint, Level, SentenceLevel, Span

_BATCH = 256


class Classifier(Protocol):
    """A plug-in that takes over the levels and scores. The hints stay the level model's."""

    levels: tuple[Level, ...]

    def rate(self, texts: Sequence[str]) -> list[Rating]: ...


class _Reading(NamedTuple):
    sentence: Sentence
    profile: Profile
    values: np.ndarray
    complexity: float


class Analyser:
    def __init__(
        self,
        parser: Parser,
        vocabulary: Vocabulary,
        model: LevelModel,
        signature: str,
        plug_in: Classifier | None = None,
    ) -> None:
        self.parser = parser
        self.signature = signature
        """Changes with the model, the parser and the word list."""
        self.levels = plug_in.levels if plug_in else model.calibration.levels
        """The levels that it can give."""
        self.thresholds = {level: scale.THRESHOLDS[level] for level in self.levels[1:]}
        """The score at which each level but the lowest begins."""
        self._vocabulary = vocabulary
        self._model = model
        self._plug_in = plug_in
        self._network = model.network()
        self._explainer = Explainer(model)
        self._lexical_weight = lru_cache(100_000)(self._weigh)

    @staticmethod
    def midpoint(level: Level) -> float:
        return scale.midpoint(level)

    def assess(
        self, texts: Sequence[str], targets: Sequence[Level | None] | None = None, *, hints: bool = True
    ) -> list[Assessment]:
        """Hints and hard words are relative to each text's target, by default the level below its own.

        `hints=False` leaves both out, which is faster.
        """
        if isinstance(texts, str):
            raise TypeError("assess takes a list of texts, not one string")
        pairs = list(zip(texts, [None] * len(texts) if targets is None else targets, strict=True))
        return [
            assessment
            for start in range(0, len(pairs), _BATCH)
            for assessment in self._assess_batch(pairs[start : start + _BATCH], hints)
        ]

    def _assess_batch(self, pairs: list[tuple[str, Level | None]], hints: bool) -> list[Assessment]:
        parses = self.parser.parse([text for text, _ in pairs])
        worded = [list(filter(has_words, parse.sentences)) for parse in parses]
        read = iter(self._read([sentence for sentences in worded for sentence in sentences]))
        passages = [[next(read) for _ in sentences] for sentences in worded]
        rated = [readings for readings in passages if readings]
        ratings = iter(_plug_in_ratings(self._plug_in, rated) if self._plug_in else map(self._rate, rated))
        return [
            self._assessment(parse, readings, next(ratings), target, hints)
            if readings
            else Assessment(level=None, score=None)
            for parse, readings, (_, target) in zip(parses, passages, pairs, strict=True)
        ]

    def _read(self, sentences: list[Sentence]) -> list[_Reading]:
        profiles = [profile_of(sentence, self._vocabulary) for sentence in sentences]
        values = np.array([measure(profile) for profile in profiles], dtype=float).reshape(-1, len(FEATURES))
        lexical = list(map(self._lexical_term, sentences, profiles, strict=True))
        complexities = (self._network.complexities(values) + lexical).tolist()
        return list(map(_Reading, sentences, profiles, values, complexities, strict=True))

    def _lexical_term(self, sentence: Sentence, profile: Profile) -> float:
        words = sum(self._lexical_weight(word) for _, word in profile.words)
        patterns = sum(filter(None, map(self._model.lexical_weights.get, pattern_keys(sentence))))
        return (words + patterns) * lexical_share(profile)

    def _weigh(self, word: Word) -> float:
        weights = self._model.lexical_weights
        return sum(weights.get(key, 0.0) for key in lexical_keys(word))

    def _rate(self, readings: list[_Reading]) -> list[Rating]:
        """The passage's rating, then each sentence's."""
        rate = self._model.calibration.rate
        if len(readings) == 1:
            return [rate(readings[0].complexity)] * 2
        distinct = _distinct(readings)
        whole = passage_complexity(
            [each.complexity for each in distinct],
            [each.profile.length for each in distinct],
            self._model.calibration,
        )
        return [rate(whole), *(rate(each.complexity) for each in readings)]

    def _assessment(
        self,
        parse: Parse,
        readings: list[_Reading],
        ratings: list[Rating],
        target: Level | None,
        explain: bool,
    ) -> Assessment:
        whole, *parts = ratings
        target = target or whole.level.default_target()
        hints: list[Hint] = []
        words: list[Span] = []
        if explain:
            words = [parse.span(token) for each in readings for token, _ in hard_words(each.profile, target)]
            # The whole may be harder than any part. Then the hardest parts are to blame.
            culprits = max(part.level for part in parts)
            for (sentence, profile, values, _), part in zip(readings, parts, strict=True):
                if whole.level > target and (part.level > target or part.level == culprits):
                    hints += self._explainer.hints(parse, sentence, profile, values, part.level, target)
        return Assessment(
            level=whole.level,
            score=whole.score,
            probabilities=whole.probabilities,
            hints=tuple(sorted(hints, key=lambda hint: -hint.weight)),
            hard_words=tuple(words),
            sentences=tuple(
                SentenceLevel(
                    span=Span.of(parse.text, each.sentence.start, each.sentence.end),
                    level=part.level,
                    score=part.score,
                )
                for each, part in zip(readings, parts, strict=True)
            ),
        )


def _distinct(readings: list[_Reading]) -> list[_Reading]:
    """Saying a sentence again makes a passage neither easier nor harder."""
    return list({each.sentence.text: each for each in readings}.values())


def _plug_in_ratings(plug_in: Classifier, passages: list[list[_Reading]]) -> list[list[Rating]]:
    groups = [
        [
            " ".join(each.sentence.text for each in _distinct(readings)),
            *(each.sentence.text for each in readings),
        ]
        for readings in passages
    ]
    ratings = iter(plug_in.rate([text for group in groups for text in group]))
    return [[next(ratings) for _ in group] for group in groups]

"""The two gates: the trained one, and the plain cosine threshold."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from threadpoolctl import ThreadpoolController

from cefr_simp.languages import Language
from cefr_simp.meaning.alignment import Alignment, align
from cefr_simp.meaning.explain import change, describe, suspects
from cefr_simp.meaning.features import Evidence, evidence
from cefr_simp.meaning.lexicon import WORDS_FILE
from cefr_simp.meaning.model import VERSION, Judgement, MeaningModel, combined_score
from cefr_simp.meaning.output_faults import output_faults
from cefr_simp.meaning.reading import Reader, Reading
from cefr_simp.meaning.settings import MeaningSettings
from cefr_simp.memo import BatchMemo
from cefr_simp.models.encoder import load_encoder
from cefr_simp.records import Problem, Span, Verdict

_SBERT_THRESHOLD = 0.92
_BATCH_CHARACTERS = 12_000
_EMPTY = Problem(kind="empty", message="The rewrite is empty.")
_UNRELATED = Problem(kind="unrelated", message="The rewrite's sentences cannot be matched with the source's.")


class SbertGate:
    def __init__(self, settings: MeaningSettings) -> None:
        self._encoder = load_encoder(settings.encoder, settings.trust_remote_code)
        self.threshold = _SBERT_THRESHOLD if settings.threshold is None else settings.threshold
        self.signature = f"sbert/{settings.encoder}/{self.threshold}"

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        vectors = self._encoder.embed([text for pair in pairs for text in pair])
        cosines = (vectors[::2] * vectors[1::2]).sum(axis=1).clip(-1, 1).tolist()
        return [
            1.0 if source == output else cosine
            for (source, output), cosine in zip(pairs, cosines, strict=True)
        ]

    def check(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        return [
            self._verdict(*pair, cosine) for pair, cosine in zip(pairs, self.similarities(pairs), strict=True)
        ]

    def _verdict(self, source: str, output: str, cosine: float) -> Verdict:
        score, problems = max(cosine, 0), []
        if source != output and not output.strip():
            score, problems = 0, [_EMPTY]
        elif score < self.threshold:
            message = f"The rewrite's similarity to the source is {cosine:.3f}, below {self.threshold}."
            problems = [Problem(kind="similarity", message=message)]
        return Verdict(
            passed=not problems,
            score=score,
            problems=tuple(problems),
            checked_by=("sbert",),
            similarity=cosine,
        )


class ModelGate:
    def __init__(self, language: Language, settings: MeaningSettings) -> None:
        self._language = language
        self._model = MeaningModel(language)
        # The model was trained on the default encoder. Another one gives `similarity` only.
        self._reader = Reader(language, load_encoder())
        self._sbert = SbertGate(settings)
        # A graph checks again what the rules have checked in their search.
        self._verdicts = BatchMemo(self._check_all, size=1024)
        self._blas = ThreadpoolController().select(user_api="blas")
        self.threshold = self._model.threshold if settings.threshold is None else settings.threshold
        files = (*self._model.files, language.folder / WORDS_FILE)
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]
        self.signature = f"model-{VERSION}-{digest}/{language.code}/{settings.encoder}/{self.threshold}"

    def check(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        return self._verdicts([(source, output) for source, output in pairs])

    def _check_all(self, pairs: list[tuple[str, str]]) -> list[Verdict]:
        # BLAS threads gain nothing on such small matrices, and they take cores from the encoder.
        with self._blas.limit(limits=1):
            return [
                verdict
                for batch, following in pairwise([*_batches(pairs), []])
                for verdict in self._check(batch, following)
            ]

    def _check(self, pairs: list[tuple[str, str]], following: list[tuple[str, str]]) -> Iterator[Verdict]:
        readings = self._reader.read([text for pair in pairs for text in pair])
        read = list(zip(readings[::2], readings[1::2], strict=True))
        cosines = self._sbert.similarities(pairs)
        aligned = align(self._reader, [pair for pair in read if _comparable(*pair)])
        self._reader.encoder.start([text for pair in following for text in pair])
        outcomes = self._outcomes(list(aligned))
        for (source, output), cosine in zip(read, cosines, strict=True):
            if _comparable(source, output):
                score, problems = next(outcomes)
                if faults := output_faults(source.text, output.text, self._language):
                    score, problems = 0.0, faults
            else:
                problems = _without_words(source, output)
                score = 0.0 if problems else 1.0
            yield Verdict(
                passed=not problems,
                score=score,
                problems=tuple(problems),
                checked_by=("rules", "model"),
                similarity=cosine,
            )

    def _outcomes(self, aligned: list[list[Alignment] | None]) -> Iterator[tuple[float, list[Problem]]]:
        found = [list(map(evidence, alignments or ())) for alignments in aligned]
        judged = iter(self._model.judge([group for groups in found for group in groups]))
        for alignments, groups in zip(aligned, found, strict=True):
            if alignments is None:
                yield 0.0, [_UNRELATED]
            else:
                yield self._outcome(alignments, groups, [next(judged) for _ in groups])

    def _outcome(
        self, alignments: list[Alignment], found: list[Evidence], judged: list[Judgement]
    ) -> tuple[float, list[Problem]]:
        problems = [
            describe(alignment, finding)
            for alignment, each in zip(alignments, found, strict=True)
            for finding in each.findings
            if finding.certain
        ]
        score = combined_score([odds for odds, _ in judged], len(problems))
        if score >= self.threshold:
            return score, []
        worst = max(odds for odds, _ in judged)
        for alignment, each, (odds, word_odds) in zip(alignments, found, judged, strict=True):
            explained = any(finding.certain for finding in each.findings)
            if not explained and (
                combined_score([odds], 0) < self.threshold / 2 or (odds == worst and not problems)
            ):
                for problem in suspects(alignment, each, word_odds):
                    if not any(_overlap(problem, earlier) for earlier in problems):
                        problems.append(problem)
        return score, list(dict.fromkeys(problems))


def _batches(pairs: Sequence[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    """Small, since the encoder works on the next one while this one is judged."""
    ends = accumulate(len(source) + len(output) + 1 for source, output in pairs)
    for _, batch in groupby(zip(ends, pairs, strict=True), lambda each: each[0] // _BATCH_CHARACTERS):
        yield [pair for _, pair in batch]


def _comparable(source: Reading, output: Reading) -> bool:
    return bool(source.lines and output.lines) and source.text != output.text


def _without_words(source: Reading, output: Reading) -> list[Problem]:
    if source.text.strip() == output.text.strip():
        return []
    if source.lines or not output.text.strip():
        return [_EMPTY]
    return [change("addition", None, Span.of(output.text, 0, len(output.text)))]


def _overlap(one: Problem, other: Problem) -> bool:
    spans = (one.source_span, other.source_span), (one.output_span, other.output_span)
    return any(own and theirs and own.overlaps(theirs.start, theirs.end) for own, theirs in spans)

"""What the metrics are made from. Each measurement is made once, when a metric first asks for it.

Every array is indexed by run, then by row.
"""

import logging
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import Any, Literal

import numpy as np

from cefr_simp.errors import CefrSimpError, SetupError
from cefr_simp.files.reader import chunks
from cefr_simp.languages import LANGUAGES, Language
from cefr_simp.languages.detect import other_language
from cefr_simp.levels import load_analyser
from cefr_simp.meaning import load_gate
from cefr_simp.metrics import sari, surface
from cefr_simp.metrics.bertscore import BertScorer
from cefr_simp.metrics.control import Control, measure_control
from cefr_simp.metrics.corpus import Corpus
from cefr_simp.metrics.entries import listing
from cefr_simp.metrics.meaningbert import MeaningBert
from cefr_simp.metrics.perplexity import surprisal
from cefr_simp.metrics.settings import EvaluationSettings
from cefr_simp.models.encoder import load_encoder
from cefr_simp.records import Verdict

logger = logging.getLogger(__name__)

Against = Literal["source", "references"]

_LANGUAGE_SAMPLE = 20


class Unavailable(CefrSimpError):
    """The rows lack what a metric needs."""


def _once[Method: Callable[..., Any]](method: Method) -> Method:
    """Remembers a failure too, so that a missing model is asked for only once."""

    @wraps(method)
    def remembered(self: Measurements, *arguments: str) -> object:
        key = (method.__name__, *arguments)
        if key not in self.outcomes:
            try:
                self.outcomes[key] = method(self, *arguments)
            except (SetupError, Unavailable) as error:
                self.outcomes[key] = error
        if isinstance(outcome := self.outcomes[key], Exception):
            raise outcome
        return outcome

    return remembered  # type: ignore[return-value]


class Measurements:
    def __init__(self, corpus: Corpus, language: Language, settings: EvaluationSettings) -> None:
        self.corpus = corpus
        self.language = language
        self.settings = settings
        self.outcomes: dict[tuple[str, ...], object] = {}
        self.signature: dict[str, str] = {}
        """The variants and models that have been used."""
        self.notes: list[str] = []
        self._sources = [item.source for item in corpus.items]
        self._outputs = corpus.outputs()
        self._pairs = [list(zip(self._sources, outputs, strict=True)) for outputs in self._outputs]

    def made(self, name: str) -> Any:
        """A measurement if some metric has had it made, and else None."""
        outcome = self.outcomes.get((name,))
        return None if isinstance(outcome, Exception) else outcome

    @_once
    def has_references(self) -> np.ndarray:
        has = [bool(item.references) for item in self.corpus.items]
        return self._rows_with(has, "reference", "Add the field 'references', or use --gold or --reference.")

    @_once
    def sari_counts(self) -> np.ndarray:
        included = self.has_references()
        references = [item.references for item in self.corpus.items]
        self.signature["sari"] = sari.SIGNATURE
        counts = np.array([sari.sari_counts(self._sources, outputs, references) for outputs in self._outputs])
        return counts * included[:, None, None, None]

    @_once
    def lix_counts(self, of: Literal["source", "output"]) -> np.ndarray:
        self.signature["lix"] = "corpus|long:7+"
        texts = self._outputs if of == "output" else [self._sources] * len(self._outputs)
        return _each_once(
            texts, lambda distinct: [surface.lix_counts(each, self.language) for each in distinct]
        )

    def copy_rates(self) -> np.ndarray:
        self.signature["copy_rate"] = "words|lower|clipped"
        return np.array([[surface.copy_rate(*pair) for pair in run] for run in self._pairs])

    def copies(self) -> np.ndarray:
        return np.array([[surface.is_copy(*pair) for pair in run] for run in self._pairs])

    @_once
    def has_target(self) -> np.ndarray:
        has = [item.target is not None for item in self.corpus.items]
        return self._rows_with(has, "target", "Add the field 'target', or use --to.")

    @_once
    def control(self) -> Control:
        self._check_language()
        analyser = load_analyser(self.language, self.settings.levels)
        self.signature["classifier"] = analyser.signature
        control = measure_control(analyser, self.corpus)
        self._rows_with(control.rated[0].tolist(), "words in the source", "Give texts to score.")
        for (name, run), wordless in zip(
            self.corpus.runs.items(), control.rated & ~control.worded, strict=True
        ):
            if any(entry.classifier == analyser.signature for entry in run):
                self.notes.append(
                    f"The classifier that scores {name} also selected its outputs, which flatters its level "
                    "metrics. Name another with --classifier."
                )
            if wordless.any():
                self.notes.append(
                    f"{name} has an output without words at {self._listing(wordless)}. Each is a miss at C2."
                )
        return control

    @_once
    def similarity(self) -> np.ndarray:
        encoder = load_encoder(self.settings.encoder)
        self.signature["sbert"] = f"{encoder.name}|threshold:{self.settings.threshold:g}"

        def cosines(pairs: list[tuple[str, str]]) -> np.ndarray:
            vectors = encoder.embed([text for pair in pairs for text in pair])
            return (vectors[::2] * vectors[1::2]).sum(axis=1)

        found = _each_once(self._pairs, _in_batches(cosines)).astype(float)
        return np.where(self.copies(), 1, found * [[bool(text) for text in run] for run in self._outputs])

    @_once
    def verdicts(self) -> list[list[Verdict]]:
        self._check_language()
        gate = load_gate(self.language)
        self.signature["gate"] = gate.signature
        self.notes += [
            f"The meaning gate that scores {name} also selected its outputs, which flatters its gate metrics."
            for name, run in self.corpus.runs.items()
            if any(entry.gated for entry in run)
        ]
        return _by_key(self._pairs, _in_batches(gate.check))

    @_once
    def surprisal(self) -> np.ndarray:
        def measure(texts: list[str]) -> np.ndarray:
            name = self._model(self.settings.perplexity_model, "PERPLEXITY")
            logger.info("Measuring the perplexity of %d texts with %s.", len(texts), name)
            found, self.signature["perplexity"] = surprisal(name, texts)
            return found

        return _each_once(self._outputs, measure)

    @_once
    def pair_scores(self, metric: Literal["bertscore", "meaningbert"], against: Against) -> np.ndarray:
        """Against several references, each of the scorer's figures is the best that any of them gives."""
        if against == "references":
            self.has_references()
        scorer = self._scorer(metric)
        groups = [
            item.references if against == "references" else (item.source,) for item in self.corpus.items
        ]
        rows = [
            [[(text, each) for text in group] for group, each in zip(groups, run, strict=True)]
            for run in self._outputs
        ]
        # Row by row, so that a text which the runs share is still in the scorer's memory.
        pairs = list(dict.fromkeys(pair for row in zip(*rows, strict=True) for cell in row for pair in cell))
        logger.info("Measuring %s on %d pairs of texts.", metric, len(pairs))
        scores = dict(zip(pairs, scorer.score(pairs), strict=True))
        nothing = [np.zeros_like(scores[pairs[0]])]
        return np.array(
            [[np.max([scores[pair] for pair in cell] or nothing, axis=0) for cell in run] for run in rows]
        )

    @_once
    def _scorer(self, metric: str) -> BertScorer | MeaningBert:
        settings = self.settings
        scorer = (
            BertScorer(self._model(settings.bertscore_model, "BERTSCORE"), settings.bertscore_layer)
            if metric == "bertscore"
            else MeaningBert(self._model(settings.meaningbert_model, "MEANINGBERT"))
        )
        self.signature[metric] = scorer.signature
        return scorer

    def _model(self, named: str | None, role: str) -> str:
        if named:
            return named
        self._check_language()
        if default := getattr(self.language.part("metric_models"), role):
            return default
        raise Unavailable(
            f"No model for it reads {self.language.name}. Name one with --{role.lower()}-model."
        )

    @_once
    def _check_language(self) -> None:
        sample = self._sources[:: max(1, len(self._sources) // _LANGUAGE_SAMPLE)]
        [(other, times)] = Counter(other_language(text, self.language) for text in sample).most_common(1)
        if other and 2 * times > len(sample):
            fix = "".join(f" Use --lang {each.code}." for each in LANGUAGES.values() if each.name == other)
            raise Unavailable(f"The sources are in {other}, not {self.language.name}.{fix}")

    def _rows_with(self, has: Sequence[bool], what: str, fix: str) -> np.ndarray:
        included = np.array(has)
        if not included.any():
            raise Unavailable(f"The rows have no {what}. {fix}")
        if not included.all():
            self.notes.append(f"Left out of some metrics, for lack of {what}: {self._listing(~included)}.")
        return included

    def _listing(self, rows: np.ndarray) -> str:
        return listing([self.corpus.items[index].label for index in np.flatnonzero(rows)])


def _by_key[Key: Hashable](
    runs: Sequence[Sequence[Key]], compute: Callable[[list[Key]], Any]
) -> list[list[Any]]:
    """Runs often share texts. Each is computed once, next to the others of its row."""
    distinct = list(dict.fromkeys(key for row in zip(*runs, strict=True) for key in row))
    found = dict(zip(distinct, compute(distinct), strict=True))
    return [[found[key] for key in run] for run in runs]


def _each_once[Key: Hashable](
    runs: Sequence[Sequence[Key]], compute: Callable[[list[Key]], Any]
) -> np.ndarray:
    return np.array(_by_key(runs, compute))


def _in_batches[Key: Hashable](compute: Callable[[list[Key]], Any]) -> Callable[[list[Key]], list[Any]]:
    return lambda keys: [each for batch in chunks(keys) for each in compute(batch)]

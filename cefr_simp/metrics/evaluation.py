"""The Python entry point."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from cefr_simp.files import DEFAULT_ENCODING
from cefr_simp.languages import get_language
from cefr_simp.metrics.catalogue import choose
from cefr_simp.metrics.corpus import name_runs, read_corpus
from cefr_simp.metrics.entries import Rows
from cefr_simp.metrics.measurements import Measurements
from cefr_simp.metrics.results import Evaluation
from cefr_simp.metrics.scoring import score
from cefr_simp.metrics.settings import EvaluationSettings
from cefr_simp.records import Level

_DEFAULTS = EvaluationSettings()


def evaluate(
    runs: str | Path | Sequence[str | Path] | Mapping[str, Rows],
    lang: str = "sv",
    metrics: str | Sequence[str] = (),
    *,
    gold: Rows | None = None,
    references: Sequence[str | Path] = (),
    to: str | None = None,
    encoding: str = DEFAULT_ENCODING,
    settings: EvaluationSettings = _DEFAULTS,
) -> Evaluation:
    """Scores one run or compares several: files, or a mapping from names to files or lists of rows.

    `gold`, the line-aligned `references` and the target `to` supply what the rows lack.
    """
    language = get_language(lang)
    chosen = choose([metrics] if isinstance(metrics, str) else metrics)
    if not isinstance(runs, Mapping):
        runs = name_runs([runs] if isinstance(runs, str | Path) else runs)
    corpus = read_corpus(runs, gold, references, Level.parse(to) if to else None, encoding)
    return score(Measurements(corpus, language, settings), chosen)

"""Every metric, as figures that add up over rows and a formula on their sums.

A bootstrap sample, a permutation and a breakdown are then just other sums of the same figures.
"""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

import numpy as np

from cefr_simp.errors import InputError
from cefr_simp.metrics import autorank
from cefr_simp.metrics.control import Control, weighted_f1
from cefr_simp.metrics.measurements import Against, Measurements
from cefr_simp.metrics.sari import OPERATIONS, operation_scores

Figures = Callable[[Measurements], np.ndarray]
Better = Literal["higher", "lower", "neither"]


def mean(sums: np.ndarray) -> np.ndarray:
    return sums[..., 0] / sums[..., 1]


class Metric(NamedTuple):
    label: str
    better: Better
    figures: Figures | None
    """By run and row. None for AUTORANK, which is made from other metrics."""
    formula: Callable[[np.ndarray], np.ndarray] = mean
    decimals: int = 3

    def show(self, value: float | None, sign: str = "") -> str:
        return "n/a" if value is None else f"{value:{sign}z.{self.decimals}f}"

    @property
    def heading(self) -> str:
        return self.label + {"higher": " ↑", "lower": " ↓", "neither": ""}[self.better]


def counted(values: np.ndarray, rows: np.ndarray | bool = True) -> np.ndarray:
    """The figures for a mean of `values` over `rows`."""
    return np.stack(np.broadcast_arrays(values * rows, rows), axis=-1).astype(float)


def targeted(measurements: Measurements) -> np.ndarray:
    """The rows on which level control can be judged."""
    return measurements.has_target() & measurements.control().rated


def _sari(label: str, *operations: str) -> Metric:
    chosen = [OPERATIONS.index(operation) for operation in operations]

    def formula(sums: np.ndarray) -> np.ndarray:
        scores = operation_scores(sums)[..., chosen].mean(axis=-1)
        return np.where(sums.any(axis=(-3, -2, -1)), scores, np.nan)

    return Metric(label, "higher", Measurements.sari_counts, formula, decimals=2)


def _lix(label: str, better: Better, of: Literal["source", "output"]) -> Metric:
    def formula(sums: np.ndarray) -> np.ndarray:
        words, long_words, sentences = np.moveaxis(sums, -1, 0)
        return words / sentences + 100 * long_words / words

    return Metric(label, better, lambda each: each.lix_counts(of), formula, decimals=1)


def _pair_score(
    label: str, metric: Literal["bertscore", "meaningbert"], against: Against, figure: int = -1
) -> Metric:
    def figures(each: Measurements) -> np.ndarray:
        rows = each.has_references() if against == "references" else True
        return counted(each.pair_scores(metric, against)[..., figure], rows)

    return Metric(label, "higher", figures)


def _on_target(value: Callable[[Control], np.ndarray], among: Figures | None = None) -> Figures:
    def figures(each: Measurements) -> np.ndarray:
        rows = targeted(each) & (among(each) if among else True)
        return counted(value(each.control()), rows)

    return figures


def _against_source(value: Callable[[Control], np.ndarray]) -> Figures:
    return lambda each: counted(value(each.control()), each.control().rated)


def confusion(each: Measurements) -> np.ndarray:
    return targeted(each)[..., None, None] * each.control().confusion()


def admissibility(admitted: Figures, prefix: str = "", suffix: str = "") -> dict[str, Metric]:
    def successes(each: Measurements) -> np.ndarray:
        rows = targeted(each)
        return counted(admitted(each) & each.control().within(0), rows)

    return {
        f"{prefix}coverage": Metric(f"Coverage{suffix}", "higher", lambda each: counted(admitted(each))),
        f"{prefix}task_success": Metric(f"Task success{suffix}", "higher", successes),
        f"{prefix}yield": Metric(f"Yield{suffix}", "higher", _on_target(lambda c: c.within(0), admitted)),
        f"{prefix}safe_tce": Metric(
            f"Safe TCE{suffix}", "lower", _on_target(lambda c: c.midpoint_error, admitted)
        ),
    }


def _passed_gate(each: Measurements) -> np.ndarray:
    return np.array([[verdict.passed for verdict in run] for run in each.verdicts()])


FAMILIES: dict[str, dict[str, Metric]] = {
    "general": {
        "sari": _sari("SARI", *OPERATIONS),
        **{f"sari_{each}": _sari(f"SARI {each}", each) for each in OPERATIONS},
        "bertscore": _pair_score("BERTScore", "bertscore", "references"),
        "bertscore_precision": _pair_score("BERTScore precision", "bertscore", "references", 0),
        "bertscore_recall": _pair_score("BERTScore recall", "bertscore", "references", 1),
        "bertscore_source": _pair_score("BERTScore to source", "bertscore", "source"),
        "lix": _lix("LIX", "lower", "output"),
        "source_lix": _lix("LIX of the source", "neither", "source"),
    },
    "control": {
        "control_accuracy": Metric("Control accuracy", "higher", _on_target(lambda c: c.within(0))),
        "adjacent_accuracy": Metric("Adjacent accuracy", "higher", _on_target(lambda c: c.within(1))),
        "weighted_f1": Metric("Weighted F1", "higher", confusion, weighted_f1),
        "rmse": Metric(
            "RMSE", "lower", _on_target(lambda c: (c.level - c.target) ** 2), lambda sums: np.sqrt(mean(sums))
        ),
        "within_target": Metric(
            "Within target", "higher", _on_target(lambda c: c.worded & (c.band == c.target))
        ),
        "tce": Metric("TCE", "lower", _on_target(lambda c: c.midpoint_error)),
        "direction_accuracy": Metric("Direction accuracy", "higher", _against_source(lambda c: c.gain > 0)),
        "ele": Metric("ELE", "lower", _on_target(lambda c: c.expected_error)),
        "over_simplification": Metric(
            "Over-simplification", "lower", _on_target(lambda c: c.band < c.target)
        ),
        "simplification_gain": Metric("Simplification gain", "neither", _against_source(lambda c: c.gain)),
    },
    "diagnostics": {
        "copy_rate": Metric("Copy rate", "neither", lambda each: counted(each.copy_rates())),
        "exact_copy": Metric("Exact copies", "lower", lambda each: counted(each.copies())),
        "perplexity": Metric(
            "Perplexity", "lower", Measurements.surprisal, lambda sums: np.exp(mean(sums)), 1
        ),
        "source_similarity": Metric("Source similarity", "higher", lambda each: counted(each.similarity())),
        "meaningbert_source": _pair_score("MeaningBERT to source", "meaningbert", "source"),
        "meaningbert_reference": _pair_score("MeaningBERT to reference", "meaningbert", "references"),
    },
    "admissibility": admissibility(lambda each: each.similarity() >= each.settings.threshold),
    "gate": admissibility(_passed_gate, "gate_", " (gate)"),
    "ranking": {"autorank": Metric("AUTORANK", "lower", None, decimals=2)},
}
METRICS = {name: metric for family in FAMILIES.values() for name, metric in family.items()}

_TEXT = ("sari", "sari_add", "sari_keep", "sari_delete", "lix", "source_lix", "copy_rate", "exact_copy")
GROUPS: dict[str, Iterable[str]] = {
    **FAMILIES,
    "text": _TEXT,
    "default": (*_TEXT, *FAMILIES["control"]),
    "tsar": (
        *autorank.WEIGHTS,
        "weighted_f1",
        "adjacent_accuracy",
        "bertscore",
        "bertscore_source",
        "autorank",
    ),
    "all": METRICS,
}


def choose(names: Iterable[str]) -> list[str]:
    """The metrics that these names of metrics and groups stand for, in the catalogue's order."""
    chosen: set[str] = set()
    for given in (part for name in names for part in name.split(",")):
        name = given.strip().lower().replace("-", "_")
        if name not in METRICS and name not in GROUPS:
            close = get_close_matches(name, [*METRICS, *GROUPS], n=3)
            fix = (
                f"Did you mean {' or '.join(close)}?"
                if close
                else f"Use one of {', '.join([*METRICS, *GROUPS])}."
            )
            raise InputError(f"Unknown metric {given!r}. {fix}")
        chosen.update(GROUPS.get(name, [name]))
    return [name for name in METRICS if name in (chosen or GROUPS["default"])]

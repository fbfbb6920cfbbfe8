"""Fits the gate's two stages, and sets its thresholds by cross-validation."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cefr_simp.meaning.features import Evidence
from cefr_simp.meaning.model import combined_score, group_row
from cefr_simp.training.meaning_pairs import Pair

logger = logging.getLogger(__name__)

_ERROR_WEIGHTS = {"ladder": 3.0, "between_rungs": 2.0, "copy": 0.7, "synthetic": 1.0}
_FAITHFUL_WEIGHTS = {"teacher": 0.5, "copy": 2.0, "synonym": 3.0}
_GROUP_WEIGHTS = {"synthetic": 0.3, "copy": 0.4, "teacher": 0.5}


@dataclass
class Example:
    language: str
    pair: Pair
    groups: list[Evidence]
    faults: list[np.ndarray]
    """For each group, which suspect words the error is in."""
    keys: set[str]
    rows: list[np.ndarray] = field(default_factory=list)
    """For each group, its words' evidence with their habits."""


def fit_trees(examples: Sequence[Example], settings: Mapping[str, Any], seed: int) -> Any:
    """Learns the words that an error is in from all suspect words of faithful rewrites."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    rows, labels, weights = [], [], []
    for example in examples:
        broken, origin = bool(example.pair.error), example.pair.origin
        for words, faults in zip(example.rows, example.faults, strict=True):
            if len(words) and len(chosen := words[faults] if broken else words):
                weight = (
                    _ERROR_WEIGHTS.get(origin, 1) / len(chosen)
                    if broken
                    else _FAITHFUL_WEIGHTS.get(origin, 1)
                )
                rows.append(chosen)
                labels += [broken] * len(chosen)
                weights += [weight] * len(chosen)
    trees = HistGradientBoostingClassifier(early_stopping=False, random_state=seed, **settings)
    return trees.fit(_binned(np.vstack(rows), settings["max_bins"]), labels, sample_weight=weights)


def _binned(rows: np.ndarray, bins: int) -> np.ndarray:
    """Rounds each column to a few values. With sample weights, scikit-learn's own binning takes minutes."""
    for column in rows.T:
        if len(np.unique(column[::7])) > bins // 2:
            values = np.unique(np.quantile(column[::7], np.linspace(0, 1, bins), method="nearest"))
            column[:] = values[np.searchsorted((values[1:] + values[:-1]) / 2, column)]
    return rows


def held_out_rows(examples: Sequence[Example], recipe: Mapping[str, Any]) -> list[np.ndarray]:
    """Each example's group rows, from trees that never saw its ladder."""
    results: dict[int, np.ndarray] = {}
    for fold in range(recipe["folds"]):
        held = {at: each for at, each in enumerate(examples) if each.pair.ladder % recipe["folds"] == fold}
        trees = fit_trees(
            [e for at, e in enumerate(examples) if at not in held], recipe["trees"], recipe["seed"]
        )
        logger.info("Fold %d of %d is fitted.", fold + 1, recipe["folds"])
        rows = [words for each in held.values() for words in each.rows if len(words)]
        odds = iter(
            np.split(trees.decision_function(np.vstack(rows)), np.cumsum([len(each) for each in rows]))
        )
        for at, each in held.items():
            results[at] = np.array(
                [group_row(g, next(odds) if g.places else np.empty(0)) for g in each.groups]
            )
    return [results[at] for at in range(len(examples))]


def fit_language(
    examples: Sequence[Example], group_rows: Sequence[np.ndarray], pass_rate: float
) -> dict[str, Any]:
    from sklearn.linear_model import LogisticRegression

    chosen = [
        (row, bool(example.pair.error), _GROUP_WEIGHTS.get(example.pair.origin, 1.0))
        for example, rows in zip(examples, group_rows, strict=True)
        for row, faults in zip(rows, example.faults, strict=True)
        if not example.pair.error or faults.any() or len(rows) == 1
    ]
    features, labels, weights = map(np.array, zip(*chosen, strict=True))
    model = LogisticRegression(C=0.5, max_iter=1000).fit(features, labels, sample_weight=weights)
    scores = np.array([
        combined_score(
            rows @ model.coef_[0] + model.intercept_[0],
            sum(finding.certain for group in example.groups for finding in group.findings),
        )
        for example, rows in zip(examples, group_rows, strict=True)
    ])  # fmt: skip
    kinds = np.array([f"{example.pair.origin} {example.pair.error or 'faithful'}" for example in examples])
    threshold = round(float(np.quantile(scores[kinds == "ladder faithful"], 1 - pass_rate)), 3)
    passing = {
        kind: round(float((scores[kinds == kind] >= threshold).mean()), 3)
        for kind in sorted(set(kinds.tolist()))
    }
    logger.info(
        "%s: threshold %s; shares that pass in cross-validation: %s", examples[0].language, threshold, passing
    )
    return {"threshold": threshold, "bias": float(model.intercept_[0]), "weights": model.coef_[0].tolist()}


def export_trees(trees: Any) -> dict[str, Any]:
    """In the layout that `meaning.model.Trees` reads."""
    tables = [predictor.nodes for (predictor,) in trees._predictors]
    roots = np.cumsum([0, *map(len, tables)])[:-1]
    nodes = np.concatenate(tables)
    offsets, own, leaf = (
        np.repeat(roots, list(map(len, tables))),
        np.arange(len(nodes)),
        nodes["is_leaf"] == 1,
    )
    return {
        "bias": float(trees._baseline_prediction.item()),
        "depth": int(nodes["depth"].max()),
        "roots": roots.tolist(),
        "feature": nodes["feature_idx"].tolist(),
        "threshold": nodes["num_threshold"].round(7).tolist(),
        "left": np.where(leaf, own, nodes["left"] + offsets).tolist(),
        "right": np.where(leaf, own, nodes["right"] + offsets).tolist(),
        "value": np.where(leaf, nodes["value"], 0).round(5).tolist(),
    }

"""Fits the gate's second stage, and sets its thresholds, on cross-validated judgements of the words."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from cefr_simp.meaning.model import combined_score, coverage_row, group_odds, group_row
from cefr_simp.training.meaning.examples import Example
from cefr_simp.training.meaning.words import fit_words

logger = logging.getLogger(__name__)

_GROUP_WEIGHTS = {"synthetic": 0.3, "copy": 0.4, "teacher": 0.5, "split": 0.5}
_GROSS_ERRORS = ("cut", "splice", "sentence")
_NEAR_COPIES = ("copy", "teacher", "split")


def held_out_odds(examples: Sequence[Example], recipe: Mapping[str, Any]) -> list[list[np.ndarray]]:
    """For each example and group, its words' odds from a model that never saw its ladder."""
    results: dict[int, list[np.ndarray]] = {}
    for fold in range(recipe["folds"]):
        held = {at: each for at, each in enumerate(examples) if each.pair.ladder % recipe["folds"] == fold}
        words, _ = fit_words([each for at, each in enumerate(examples) if at not in held], recipe)
        logger.info("Fold %d of %d is fitted.", fold + 1, recipe["folds"])
        results |= {at: words.log_odds(each.groups, each.rows) for at, each in held.items()}
    return [results[at] for at in range(len(examples))]


def _logistic(rows: np.ndarray, wrong: np.ndarray, weights: np.ndarray, lowest: float | None) -> list[float]:
    """The weights, none below `lowest`, and last the bias."""
    rows = np.column_stack([rows, np.ones(len(rows))])

    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        odds = rows @ fitted
        value = weights @ (np.logaddexp(0, odds) - wrong * odds) + 0.1 * fitted @ fitted
        return value, (weights * (expit(odds) - wrong)) @ rows + 0.2 * fitted

    bounds = [(lowest, None)] * (rows.shape[1] - 1) + [(None, None)]
    return minimize(loss, np.zeros(rows.shape[1]), jac=True, bounds=bounds).x.round(5).tolist()


def fit_language(
    examples: Sequence[Example], word_odds: Sequence[list[np.ndarray]], section: Mapping[str, Any]
) -> dict[str, Any]:
    groups = [
        (
            group_row(group, odds),
            coverage_row(group.overall),
            example.pair.error,
            _GROUP_WEIGHTS.get(example.pair.origin, 1.0),
            not example.pair.error or faults.any() or len(each) == 1,
        )
        for example, each in zip(examples, word_odds, strict=True)
        for group, odds, faults in zip(example.groups, each, example.faults, strict=True)
    ]
    rows, coverage, errors, weights, known = map(np.array, zip(*groups, strict=True))
    wrong = errors != ""
    gross = known & np.isin(errors, ["", *_GROSS_ERRORS])
    model: dict[str, Any] = {
        "weights": _logistic(rows[known], wrong[known], weights[known], None),
        "coverage": _logistic(coverage[gross], wrong[gross], np.ones(gross.sum()), 0),
    }
    kinds = np.array([f"{example.pair.origin} {example.pair.error or 'faithful'}" for example in examples])
    near_copies = np.isin(kinds, [f"{origin} faithful" for origin in _NEAR_COPIES])
    ends = np.cumsum([len(example.groups) for example in examples])[:-1]
    certain = [sum(f.certain for group in each.groups for f in group.findings) for each in examples]
    # As strict with near copies as their pass rate allows.
    for tenths in range(20, -1, -2):
        model["strictness"] = tenths / 10
        scores = np.array(
            list(map(combined_score, np.split(group_odds(rows, coverage, model), ends), certain, strict=True))
        )
        threshold = np.quantile(scores[kinds == "ladder faithful"], 1 - section["pass_rate"])
        model["threshold"] = round(float(threshold), 3)
        passed = scores >= model["threshold"]
        if passed[near_copies].mean() >= section["near_copy_pass_rate"]:
            break
    shares = {kind: round(float(passed[kinds == kind].mean()), 3) for kind in sorted(set(kinds.tolist()))}
    logger.info("%s: %s. Shares that pass in cross-validation: %s", examples[0].language, model, shares)
    return model

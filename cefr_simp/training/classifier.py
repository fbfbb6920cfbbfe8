"""Trains a level model on labelled texts, and cross-validates it beside a length-only baseline."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cefr_simp.errors import InputError
from cefr_simp.languages import Language
from cefr_simp.levels import LevelSettings, features
from cefr_simp.levels.loading import load_parser, load_vocabulary
from cefr_simp.levels.model import Bend, Calibration, LevelModel
from cefr_simp.levels.passage import passage_complexity, passage_share
from cefr_simp.levels.scale import Rating
from cefr_simp.parsing.normalise import normalise
from cefr_simp.records import Level
from cefr_simp.training.levels.calibration import fit_calibration
from cefr_simp.training.levels.design import Design, design_of
from cefr_simp.training.levels.examples import Example, chopped_copies
from cefr_simp.training.levels.probit import Weights, fit_probit, mean_of

logger = logging.getLogger(__name__)

FOLDS = 5
CHOPPED_WEIGHT = 0.3
_LEXICAL_DECIMALS = 3
_MIN_PASSAGE_SHARE = 0.7


class Figures(NamedTuple):
    exact: float
    within_one: float
    log_loss: float


class Trained(NamedTuple):
    model: LevelModel
    examples: Sequence[Example]
    held_out: list[Rating]
    """Each example's rating by a model that saw neither it nor its group."""
    baseline: list[Rating]
    """The same from sentence length alone."""

    def figures(self, ratings: Sequence[Rating]) -> Figures:
        """On the examples of the main scale."""
        cases = [
            (example.levels, rating)
            for example, rating in zip(self.examples, ratings, strict=True)
            if not example.scale
        ]
        misses = np.array(
            [min(abs(level.rank - rating.level.rank) for level in levels) for levels, rating in cases]
        )
        chances = [np.mean([rating.probabilities[level] for level in levels]) for levels, rating in cases]
        return Figures(
            float(np.mean(misses == 0)),
            float(np.mean(misses <= 1)),
            float(-np.log(np.maximum(chances, 1e-12)).mean()),
        )


def train_classifier(examples: Sequence[Example], language: Language, settings: LevelSettings) -> Trained:
    levels = _checked_levels(examples)
    folds = assign_folds(examples)
    vocabulary, word_list = load_vocabulary(language, settings)
    parser = load_parser(language, settings)
    copies = list(chopped_copies(examples))
    rows = [*examples, *(copy._replace(group="", weight=copy.weight * CHOPPED_WEIGHT) for _, copy in copies)]
    row_folds = np.concatenate([folds, folds[[index for index, _ in copies]]])

    logger.info("Parsing %d texts.", len(examples))
    design = design_of([row.text for row in rows], parser, vocabulary)
    logger.info("Training, with %d-fold cross-validation.", FOLDS)
    held_out, calibration, weights = _cross_validate(design, rows, row_folds, len(examples), levels)
    baseline, _, _ = _cross_validate(design.length_only(), rows, row_folds, len(examples), levels)
    originals = design.select(np.arange(len(rows)) < len(examples))
    lexical = zip(design.keys, weights.lexical.round(_LEXICAL_DECIMALS).tolist(), strict=True)
    network = weights.network
    centre = float(weights.complexities(design).mean())
    model = LevelModel(
        language=language.code,
        parser=parser.name,
        word_list=word_list,
        feature_version=features.VERSION,
        calibration=calibration.replace(
            thresholds=tuple(round(each + centre, 4) for each in calibration.thresholds),
            passage_thresholds={
                level: round(at + centre, 4) for level, at in calibration.passage_thresholds.items()
            },
        ),
        weights=dict(zip(features.NAMES, network.linear.round(5).tolist(), strict=True)),
        bends=tuple(
            Bend(gain=round(gain, 5), bias=round(bias, 5), weights=tuple(inner.round(5).tolist()))
            for gain, bias, inner in zip(network.gains, network.biases, network.inner.T, strict=True)
        ),
        typical={level: _typical(originals, examples, level) for level in levels},
        lexical_weights={key: weight for key, weight in sorted(lexical) if weight},
    )
    return Trained(model, examples, held_out, baseline)


def _cross_validate(
    design: Design, rows: Sequence[Example], folds: np.ndarray, originals: int, levels: Sequence[Level]
) -> tuple[list[Rating], Calibration, Weights]:
    """Held-out ratings of the first `originals` rows, their calibration, and the folds' mean fit.

    The mean has seen every row, and depends less on its random start than one more fit would.
    """
    complexities = np.zeros(len(design.owners))
    fits = []
    for fold in range(FOLDS):
        seen = folds != fold
        fits.append(fit_probit(design.select(seen), list(compress(rows, seen)), seed=fold))
        everywhere = fits[-1].complexities(design)
        # The complexity has no origin of its own, so each fold's is put at the same place.
        unseen = ~seen[design.owners]
        complexities[unseen] = everywhere[unseen] - everywhere.mean()

    main = np.array([index < originals and not row.scale for index, row in enumerate(rows)])
    means, parts, lengths = (
        design.pool(complexities),
        design.by_text(complexities),
        design.by_text(design.lengths),
    )
    passages = np.array([passage_share(each) >= _MIN_PASSAGE_SHARE for each in lengths])

    def calibrate(chosen: np.ndarray) -> Calibration:
        return fit_calibration(means[chosen], passages[chosen], list(compress(rows, chosen)), levels)

    calibrations = [calibrate(main & (folds != fold)) for fold in range(FOLDS)]
    held_out = [
        calibrations[fold].rate(passage_complexity(parts[index], lengths[index], calibrations[fold]))
        for index, fold in enumerate(folds[:originals].tolist())
    ]
    return held_out, calibrate(main), mean_of(fits)


def _checked_levels(examples: Sequence[Example]) -> list[Level]:
    counts = Counter(level for example in examples if not example.scale for level in set(example.levels))
    if len(counts) < 2:
        raise InputError("Training needs texts at two levels or more, in rows that name no scale.")
    level, count = counts.most_common()[-1]
    if count < FOLDS:
        raise InputError(
            f"Too few texts are {level} ({count}). Give at least {FOLDS} of each level, or remove them."
        )
    return sorted(counts)


def assign_folds(examples: Sequence[Example]) -> np.ndarray:
    """Texts that are equal or share a group go in one fold, and each level is spread over the folds."""
    first: dict[tuple[str, str], int] = {}
    links = [
        (index, first.setdefault(key, index))
        for index, example in enumerate(examples)
        for key in (("text", normalise(example.text).text.lower()), ("group", example.group))
        if key[1]
    ]
    graph = sparse.coo_array((np.ones(len(links)), np.array(links).T), shape=(len(examples),) * 2)
    _, families = connected_components(graph, directed=False)
    heads = [examples[index] for index in np.unique(families, return_index=True)[1].tolist()]
    if len({family for family, example in zip(families, examples, strict=True) if not example.scale}) < FOLDS:
        raise InputError(f"Cross-validation needs at least {FOLDS} different texts or groups. Add more.")
    shuffled: list[int] = np.random.default_rng(0).permutation(len(heads)).tolist()
    order = sorted(shuffled, key=lambda each: (heads[each].scale, heads[each].weight, heads[each].levels))
    return (np.argsort(order) % FOLDS)[families]


def _typical(design: Design, examples: Sequence[Example], level: Level) -> tuple[float, ...]:
    chosen = np.array([level in example.levels and not example.scale for example in examples])
    return tuple(design.select(chosen).values.mean(axis=0).round(3).tolist())

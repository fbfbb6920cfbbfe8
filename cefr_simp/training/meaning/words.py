"""Fits the gate's first stage: the trees and the network that judge each suspect word."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cefr_simp.meaning.model import Trees, WordModel
from cefr_simp.meaning.network import compressed, network_inputs
from cefr_simp.training.meaning.examples import Example

_ERROR_WEIGHTS = {"ladder": 3.0, "marked": 3.0, "between_rungs": 2.0, "copy": 0.7}
_FAITHFUL_WEIGHTS = {"teacher": 0.5, "split": 0.5, "copy": 2.0, "synonym": 3.0}
_TREE_SHARE, _EPOCH_SHARE = 0.6, 0.25
"""Faithful words far outnumber wrong ones, so the trees and each of the network's epochs get a sample."""


def fit_words(examples: Sequence[Example], recipe: Mapping[str, Any]) -> tuple[WordModel, dict[str, Any]]:
    """Learns the words that an error is in from those of faithful rewrites. Also gives the trees as data."""
    groups, labels, weights = [], [], []
    for example in examples:
        broken, origin = bool(example.pair.error), example.pair.origin
        for group, words, faults in zip(example.groups, example.rows, example.faults, strict=True):
            if count := int((chosen := faults | (not broken)).sum()):
                groups.append((group, words, chosen))
                labels += [broken] * count
                weight = _ERROR_WEIGHTS.get(origin, 1) / count if broken else _FAITHFUL_WEIGHTS.get(origin, 1)
                weights += [weight] * count
    rows = np.vstack([words[chosen] for _, words, chosen in groups])
    targets = np.array(labels), np.array(weights, np.float32)
    vectors = np.vstack([np.hsplit(group.vectors, 2)[0] for group, _, _ in groups[::10]]).astype("f4")
    network = {
        "projection": np.linalg.svd(vectors.T @ vectors)[0][:, : recipe["network"]["dimensions"]].copy(),
        "mean": compressed(rows).mean(axis=0),
        "scale": compressed(rows).std(axis=0) + 0.05,
    }
    inputs = np.vstack([network_inputs([group], words, network)[chosen] for group, words, chosen in groups])
    network |= _fit_network(inputs, *targets, rows.shape[1], recipe["network"], recipe["seed"])
    trees = _fit_trees(rows, *targets, recipe["trees"], recipe["seed"])
    return WordModel(Trees(trees), network), trees


def _fit_network(
    inputs: np.ndarray,
    wrong: np.ndarray,
    weights: np.ndarray,
    columns: int,
    settings: Mapping[str, Any],
    seed: int,
) -> dict[str, np.ndarray]:
    """`columns` is where the vectors start. They are easily memorised, and so are dropped at random."""
    import torch
    from torch.nn import functional

    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    sizes = [inputs.shape[1], *settings["hidden"], 1]
    layers = torch.nn.ModuleList(map(torch.nn.Linear, sizes[:-1], sizes[1:], strict=True))
    first, second, last = layers
    faithful, batches = np.flatnonzero(~wrong), []
    for _ in range(settings["epochs"]):
        drawn = np.append(
            np.flatnonzero(wrong), rng.choice(faithful, int(_EPOCH_SHARE * len(faithful)), False)
        )
        batches += np.array_split(rng.permutation(drawn), 1 + len(drawn) // 512)
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=settings["weight_decay"], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, settings["learning_rate"], len(batches), pct_start=0.15
    )
    for batch in batches:
        rows, kept = inputs[batch], 1 - settings["dropout"]
        rows[:, columns:] *= (rng.random(rows[:, columns:].shape, np.float32) < kept) / np.float32(kept)
        odds = last(second(functional.dropout(first(torch.from_numpy(rows)).relu(), 0.25)).relu())[:, 0]
        targets = (torch.from_numpy(each[batch]).float() for each in (wrong, weights))
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(odds, next(targets), next(targets)).backward()
        optimiser.step()
        schedule.step()
    fitted = {name: tensor.numpy() for name, tensor in layers.state_dict().items()}
    fitted["2.bias"] += np.log(_EPOCH_SHARE)
    return fitted


def _fit_trees(
    rows: np.ndarray, wrong: np.ndarray, weights: np.ndarray, settings: Mapping[str, Any], seed: int
) -> dict[str, Any]:
    from sklearn.ensemble import HistGradientBoostingClassifier

    drawn = wrong | (np.random.default_rng(seed).random(len(wrong)) < _TREE_SHARE)
    trees = HistGradientBoostingClassifier(early_stopping=False, random_state=seed, **settings)
    weights = np.where(wrong, weights, weights / _TREE_SHARE)
    return _exported(trees.fit(_binned(rows[drawn], settings["max_bins"]), wrong[drawn], weights[drawn]))


def _binned(rows: np.ndarray, bins: int) -> np.ndarray:
    """Rounds each column to a few values. With sample weights, scikit-learn's own binning takes minutes."""
    for column in rows.T:
        if len(np.unique(column[::7])) > bins // 2:
            values = np.unique(np.quantile(column[::7], np.linspace(0, 1, bins), method="nearest"))
            column[:] = values[np.searchsorted((values[1:] + values[:-1]) / 2, column)]
    return rows


def _exported(trees: Any) -> dict[str, Any]:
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

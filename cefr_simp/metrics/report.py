"""An evaluation as one HTML page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cefr_simp.metrics.catalogue import FAMILIES, METRICS
from cefr_simp.metrics.results import SIGNIFICANCE, Evaluation
from cefr_simp.records import LEVELS
from cefr_simp.reports import render

_ROUND_STEPS = (0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5, 10, 20, 25)
_MOST_STEPS = 6

Point = tuple[float, float]


class Axis(NamedTuple):
    label: str
    ticks: list[float]

    def share(self, value: float) -> float:
        """How far along the axis the value lies."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Chart(NamedTuple):
    title: str
    caption: str
    x: Axis
    y: Axis
    series: list[list[Point]]
    """For each run a line, or a single point."""
    marked_x: float | None = None


def to_html(evaluation: Evaluation) -> str:
    shown = [name for name in evaluation.metrics if name not in evaluation.unavailable]
    families = {
        title: [name for name in family if name in evaluation.metrics] for title, family in FAMILIES.items()
    }
    return render(
        "evaluation.html",
        evaluation=evaluation,
        metrics=METRICS,
        families={title: names for title, names in families.items() if names},
        podiums={name: _podium(evaluation, name) for name in shown},
        tests=evaluation.against_first(),
        significance=SIGNIFICANCE,
        charts=[*_threshold_charts(evaluation), *_trade_off(evaluation)],
        levels=LEVELS,
    )


def _podium(evaluation: Evaluation, name: str) -> list[str]:
    """The best and the second-best value, as they are shown, so that equal-looking values tie."""
    metric = METRICS[name]
    values = [value for run in evaluation.runs.values() if (value := run.values[name]) is not None]
    ranked = list(dict.fromkeys(map(metric.show, sorted(values, reverse=metric.better == "higher"))))
    return [] if metric.better == "neither" else ranked[:-1][:2]


def _threshold_charts(evaluation: Evaluation) -> Iterator[Chart]:
    captions = {
        "task_success": "Rows that are admissible and on level, out of all rows.",
        "coverage": "Rows whose output is at least this similar to its source.",
        "yield": "Control accuracy among the admissible rows.",
    }
    for name, caption in captions.items():
        series = [
            [
                (at, value)
                for at, values in run.by_threshold.items()
                if (value := values.get(name)) is not None
            ]
            for run in evaluation.runs.values()
        ]
        if any(series):
            label = METRICS[name].label
            x = _axis("Similarity threshold", list(next(iter(evaluation.runs.values())).by_threshold))
            marked = evaluation.threshold if x.share(evaluation.threshold) >= 0 else None
            yield Chart(f"{label} against the threshold", caption, x, _axis(label, [0, 1]), series, marked)


def _trade_off(evaluation: Evaluation) -> Iterator[Chart]:
    values = [
        (run.values.get("sari"), run.values.get("control_accuracy")) for run in evaluation.runs.values()
    ]
    series = [[] if sari is None or accuracy is None else [(sari, accuracy)] for sari, accuracy in values]
    if scores := [sari for points in series for sari, _ in points]:
        x = _axis("SARI", [max(min(scores) - 1, 0), min(max(scores) + 1, 100)])
        caption = "Agreement with the references, and hits on the target level."
        yield Chart("SARI against control accuracy", caption, x, _axis("Control accuracy", [0, 1]), series)


def _axis(label: str, values: Sequence[float]) -> Axis:
    """With round ticks that enclose the values."""
    low, high = min(values), max(values)
    step = next(step for step in _ROUND_STEPS if round((high - low) / step, 6) <= _MOST_STEPS)
    first, last = np.floor(round(low / step, 6)), np.ceil(round(high / step, 6))
    return Axis(label, (np.arange(first, last + 1) * step).round(2).tolist())

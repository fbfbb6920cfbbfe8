"""Worked examples, with a classifier whose scores the texts spell out."""

import math
from types import SimpleNamespace

import pytest
from sklearn.metrics import f1_score

from cefr_simp.levels import scale
from cefr_simp.metrics import measurements
from cefr_simp.metrics.evaluation import evaluate
from cefr_simp.metrics.settings import EvaluationSettings
from cefr_simp.records import LEVELS, Assessment, Verdict

ROWS = [
    {"source": "4.0", "output": "3.2", "target": "B1", "generator": "rules"},
    {"source": "4.1", "output": "2.1", "target": "B1", "generator": "llm"},
    {"source": "3.0", "output": "4.0", "target": "A2", "generator": "llm"},
    {"source": "2.4", "output": "2.4", "target": "a2"},
]


def assess(text):
    if not text:
        return Assessment(level=None, score=None)
    level = scale.level_of(float(text))
    return Assessment(level=level, score=float(text), probabilities={level: 0.75, level.easier(): 0.25})


@pytest.fixture(autouse=True)
def spelled_out_models(monkeypatch):
    analyser = SimpleNamespace(
        signature="spelled",
        levels=LEVELS,
        thresholds=scale.THRESHOLDS,
        midpoint=scale.midpoint,
        assess=lambda texts, hints: list(map(assess, texts)),
    )
    gate = SimpleNamespace(
        signature="spelled",
        check=lambda pairs: [Verdict(passed=output != "2.4", score=0) for _, output in pairs],
    )
    monkeypatch.setattr(measurements, "load_analyser", lambda *_: analyser)
    monkeypatch.setattr(measurements, "load_gate", lambda *_: gate)


def test_control_metrics():
    run = evaluate({"run": ROWS}, metrics=["control", "gate"]).runs["run"]
    assert run.values == pytest.approx(
        {
            "control_accuracy": 2 / 4,
            "adjacent_accuracy": 3 / 4,
            "weighted_f1": f1_score(["B1", "B1", "A2", "A2"], ["B1", "A2", "B2", "A2"], average="weighted"),
            "rmse": math.sqrt((0 + 1 + 4 + 0) / 4),
            "within_target": 2 / 4,
            "tce": (0.2 + 0.9 + 2 + 0.4) / 4,
            "direction_accuracy": 2 / 4,
            "ele": (0.25 + 1.25 + 1.75 + 0.25) / 4,
            "over_simplification": 1 / 4,
            "simplification_gain": (0.8 + 2 - 1 + 0) / 4,
            "gate_coverage": 3 / 4,
            "gate_task_success": 1 / 4,
            "gate_yield": 1 / 3,
            "gate_safe_tce": (0.2 + 0.9 + 2) / 3,
        }
    )
    assert run.by_target["A2"].values["rmse"] == pytest.approx(math.sqrt(2))
    assert {name: part.rows for name, part in run.by_generator.items()} == {"llm": 2, "none": 1, "rules": 1}
    assert run.confusion["A2"] == {"A1": 0, "A2": 1, "B1": 0, "B2": 1, "C1": 0, "C2": 0}


def test_only_the_copy_is_admissible_at_threshold_one():
    found = evaluate({"run": ROWS}, metrics="admissibility", settings=EvaluationSettings(threshold=1))
    expected = {"coverage": 1 / 4, "task_success": 1 / 4, "yield": 1, "safe_tce": 0.4}
    assert found.runs["run"].values == pytest.approx(expected)
    assert found.runs["run"].by_threshold[1.0] == pytest.approx(expected)


def test_an_empty_output_is_a_miss_and_rows_that_cannot_be_judged_are_named():
    rows = [
        ROWS[0],
        ROWS[1] | {"output": ""},
        ROWS[2] | {"target": None},
        ROWS[3] | {"source": "", "output": ""},
    ]
    found = evaluate({"run": rows}, metrics=["control_accuracy", "rmse"])
    assert found.runs["run"].values == pytest.approx({"control_accuracy": 0.5, "rmse": math.sqrt(9 / 2)})
    assert all(f"line {line}" in " ".join(found.notes) for line in (2, 3, 4))


def test_yield_is_undefined_when_nothing_is_admissible():
    found = evaluate({"run": ROWS[3:]}, metrics="gate_yield")
    assert found.runs["run"].values == {"gate_yield": None}
    assert found.notes == ("No row of run counts towards gate_yield.",)

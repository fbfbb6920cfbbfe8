import numpy as np
import pytest
from scipy.stats import binom, binomtest

from cefr_simp.metrics.autorank import autorank
from cefr_simp.metrics.evaluation import evaluate
from cefr_simp.metrics.settings import EvaluationSettings


def copying(copies, rows=100):
    return [{"source": f"rad {at}", "output": f"rad {at}" if at in copies else "ny"} for at in range(rows)]


def test_intervals_and_tests_agree_with_the_binomial():
    runs = {"first": copying(range(30)), "second": copying(range(4, 42)), "same": copying(range(30))}
    found = evaluate(runs, metrics="exact_copy", settings=EvaluationSettings(resamples=10_000))
    expected = binom.ppf([0.025, 0.975], 100, 0.3) / 100
    assert found.runs["first"].intervals["exact_copy"] == pytest.approx(expected, abs=0.011)
    second, same, _ = found.comparisons
    assert (second.run, second.baseline, second.difference) == ("second", "first", pytest.approx(0.08))
    assert second.p_value == pytest.approx(binomtest(4, 16).pvalue, abs=0.01)
    assert (same.p_value, same.interval) == (1, (0, 0))


def test_rows_that_share_a_source_do_not_narrow_the_interval():
    once, often = (evaluate({"run": copying(range(30)) * times}, metrics="exact_copy") for times in (1, 5))
    assert once.runs["run"].intervals == often.runs["run"].intervals


def test_autorank_worked_example():
    # Scaled: RMSE -0.625, 0, 0.625; to source 0.625, -0.625, 0; to reference 0, 0.625, -0.625.
    ranks = autorank(
        {
            "rmse": np.array([0.1, 0.2, 0.3]),
            "meaningbert_source": np.array([0.9, 0.7, 0.8]),
            "meaningbert_reference": np.array([0.8, 0.9, 0.7]),
        }
    )
    assert ranks == pytest.approx([1, 1 + 2 * (0.667 - 0.166) / (0.667 + 0.833), 3])


def test_equal_runs_share_the_first_rank():
    equal = dict.fromkeys(("rmse", "meaningbert_source", "meaningbert_reference"), np.ones(2))
    assert autorank(equal).tolist() == [1, 1]

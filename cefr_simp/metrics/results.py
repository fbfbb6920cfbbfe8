"""What an evaluation finds."""

from cefr_simp.records import Level, Record, Verdict

FORMAT_NAME = "cefr-simp/evaluate"
FORMAT = f"{FORMAT_NAME}/1"
SIGNIFICANCE = 0.05

Values = dict[str, float | None]
"""By metric name. None where the metric is unavailable or undefined."""


class Slice(Record):
    rows: int
    values: Values


class RunResult(Record):
    values: Values
    intervals: dict[str, tuple[float, float]]
    """95% bootstrap intervals."""
    by_target: dict[str, Slice]
    by_generator: dict[str, Slice]
    confusion: dict[Level, dict[Level, int]]
    """Rows by target, then by the output's level."""
    by_threshold: dict[float, Values]
    """Admissibility at other similarity thresholds."""


class Comparison(Record):
    metric: str
    run: str
    baseline: str
    difference: float
    """The run's value less the baseline's."""
    interval: tuple[float, float] | None
    p_value: float


class Rewrite(Record):
    output: str
    level: Level | None
    similarity: float | None
    verdict: Verdict | None


class Example(Record):
    label: str
    source: str
    target: Level | None
    rewrites: dict[str, Rewrite]


class Evaluation(Record):
    format: str = FORMAT
    language: str
    rows: int
    threshold: float
    metrics: tuple[str, ...]
    signature: str
    """Names the variant or model behind every figure."""
    unavailable: dict[str, str]
    """Why a metric has no values."""
    notes: tuple[str, ...]
    runs: dict[str, RunResult]
    comparisons: tuple[Comparison, ...]
    """Each run against every run before it."""
    examples: tuple[Example, ...]
    """Rows at even steps through the data."""

    def warnings(self) -> list[str]:
        """All that a reader of the figures should be told."""
        by_reason: dict[str, list[str]] = {}
        for metric, reason in self.unavailable.items():
            by_reason.setdefault(reason, []).append(metric)
        return [*(f"Unavailable: {', '.join(names)}. {why}" for why, names in by_reason.items()), *self.notes]

    def against_first(self) -> dict[tuple[str, str], Comparison]:
        """By run and metric."""
        first = next(iter(self.runs))
        return {(each.run, each.metric): each for each in self.comparisons if each.baseline == first}

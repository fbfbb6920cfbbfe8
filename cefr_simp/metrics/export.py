"""An evaluation as JSON or CSV."""

import csv
import io
from collections.abc import Iterator

from cefr_simp.files.writing import spreadsheet_text
from cefr_simp.metrics.results import Evaluation

_COLUMNS = (
    "run", "target", "generator", "rows", "metric", "value", "low", "high", "baseline", "difference",
    "p_value", "note", "signature",
)  # fmt: skip


def to_json(evaluation: Evaluation) -> str:
    # Without the examples the file holds none of the texts, so it can be shared when they cannot.
    return evaluation.model_dump_json(indent=2, exclude={"examples"}) + "\n"


def to_csv(evaluation: Evaluation) -> str:
    """A line for each figure: each run's totals, then its slices by target and by generator."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    for line in _lines(evaluation):
        cells = {**line, "signature": evaluation.signature}
        writer.writerow(
            {key: spreadsheet_text(cell) if isinstance(cell, str) else cell for key, cell in cells.items()}
        )
    return text.getvalue()


def _lines(evaluation: Evaluation) -> Iterator[dict[str, object]]:
    tests = evaluation.against_first()
    for name, run in evaluation.runs.items():
        for metric, value in run.values.items():
            low, high = run.intervals.get(metric, (None, None))
            test = tests.get((name, metric))
            yield {
                "run": name,
                "rows": evaluation.rows,
                "metric": metric,
                "value": value,
                "low": low,
                "high": high,
                **(test.model_dump(include={"baseline", "difference", "p_value"}) if test else {}),
                "note": evaluation.unavailable.get(metric),
            }
        for column, slices in (("target", run.by_target), ("generator", run.by_generator)):
            for key, part in slices.items():
                for metric, value in part.values.items():
                    yield {"run": name, column: key, "rows": part.rows, "metric": metric, "value": value}

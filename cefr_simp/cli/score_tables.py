"""An evaluation as tables in a terminal."""

from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.table import Table

from cefr_simp.cli.terminal import printable, results
from cefr_simp.metrics.catalogue import METRICS
from cefr_simp.metrics.results import SIGNIFICANCE, Evaluation

_LABEL_WIDTH = 28
_COLUMN_WIDTH = 12

Columns = Mapping[str, Sequence[str]]


def show_evaluation(evaluation: Evaluation, breakdowns: Iterable[str]) -> None:
    metrics = evaluation.metrics
    (first_name, first), *others = evaluation.runs.items()
    tests = evaluation.against_first()
    significant = {key for key, test in tests.items() if test.p_value < SIGNIFICANCE}
    columns = {
        name: [
            METRICS[each].show(run.values[each]) + ("*" if (name, each) in significant else " ")
            for each in metrics
        ]
        for name, run in evaluation.runs.items()
    }
    if not others and first.intervals:
        columns["95% interval"] = [
            " to ".join(map(METRICS[each].show, first.intervals.get(each, ()))) for each in metrics
        ]
    _show(f"Rows: {evaluation.rows:,}", metrics, columns)
    if tests:
        results.print(printable(f"* differs from {first_name} in a paired test, p < {SIGNIFICANCE}\n"))
    for breakdown in breakdowns:
        _show_breakdown(evaluation, breakdown)
    results.print(printable(f"Signature: {evaluation.signature}"))


def _show_breakdown(evaluation: Evaluation, breakdown: str) -> None:
    for name, run in evaluation.runs.items():
        slices = getattr(run, f"by_{breakdown}")
        if not slices:
            results.print(printable(f"The rows of {name} have no {breakdown}.\n"))
            continue
        metrics = list(next(iter(slices.values())).values)
        columns = {
            f"{key}\nn={part.rows}": [METRICS[each].show(part.values[each]) for each in metrics]
            for key, part in slices.items()
        }
        _show(f"{name} by {breakdown}", metrics, columns)


def _show(title: str, metrics: Sequence[str], columns: Columns) -> None:
    """In as many tables as the terminal's width calls for, so that no figure is cut."""
    at_once = max(2, (results.width - _LABEL_WIDTH) // _COLUMN_WIDTH)
    headings = list(columns)
    for at in range(0, len(headings), at_once):
        part = headings[at : at + at_once]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        table.add_column(printable(title), overflow="fold", min_width=max(map(len, metrics), default=0) + 2)
        for heading in part:
            width = max(map(len, columns[heading]), default=0)
            table.add_column(printable(heading), justify="right", overflow="fold", min_width=width)
        for row, metric in enumerate(metrics):
            table.add_row(metric, *(columns[heading][row] for heading in part))
        results.print(table, "", soft_wrap=False)

"""The progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from cefr_simp.cli.terminal import messages, results


@contextmanager
def progress_bar(label: str, total: int, results_on_stdout: bool) -> Iterator[Callable[[int], None]]:
    """Yields the function that advances it."""
    # Results that scroll by in the same terminal are progress enough, and would tear the bar.
    if total < 2 or not messages.is_terminal or (results_on_stdout and results.is_terminal):
        # Not rich's `disable`, with which some of its releases still print an empty line.
        yield lambda steps: None
        return
    columns = (label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=messages, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.advance(task, steps)

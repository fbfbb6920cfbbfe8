"""Rows to show beside the figures. They are taken at even steps, so that no run is flattered."""

from cefr_simp.metrics.measurements import Measurements
from cefr_simp.metrics.results import Example, Rewrite
from cefr_simp.records import LEVELS

_MOST_EXAMPLES = 20
_MOST_CHARACTERS = 3000


def pick_examples(measurements: Measurements) -> tuple[Example, ...]:
    items, runs = measurements.corpus
    control, similarity, verdicts = map(measurements.made, ("control", "similarity", "verdicts"))
    readable = [
        row
        for row, item in enumerate(items)
        if item.source
        and max(len(item.source), *(len(run[row].output) for run in runs.values())) <= _MOST_CHARACTERS
    ]
    count = min(len(readable), _MOST_EXAMPLES)

    def rewrite(index: int, row: int, output: str) -> Rewrite:
        return Rewrite(
            output=output,
            level=LEVELS[control.level[index, row]] if control and control.worded[index, row] else None,
            similarity=None if similarity is None else similarity[index, row],
            verdict=verdicts[index][row] if verdicts else None,
        )

    return tuple(
        Example(
            label=items[row].label,
            source=items[row].source,
            target=items[row].target,
            rewrites={
                name: rewrite(index, row, run[row].output) for index, (name, run) in enumerate(runs.items())
            },
        )
        for row in (readable[step * len(readable) // count] for step in range(count))
    )

"""From measurements to values, intervals, tests and breakdowns."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from cefr_simp.errors import SetupError
from cefr_simp.metrics import autorank
from cefr_simp.metrics.catalogue import METRICS, admissibility, confusion
from cefr_simp.metrics.examples import pick_examples
from cefr_simp.metrics.measurements import Measurements, Unavailable
from cefr_simp.metrics.resampling import Resampler, interval
from cefr_simp.metrics.results import FORMAT, Comparison, Evaluation, RunResult, Slice, Values
from cefr_simp.records import LEVELS, Level

_THRESHOLDS = [step / 100 for step in range(70, 101)]
_NO_GENERATOR = "none"


# A mean over no rows is NaN, and is reported as undefined.
@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def score(measurements: Measurements, metrics: Sequence[str]) -> Evaluation:
    return _Scorer(measurements, metrics).evaluation()


class _Scorer:
    def __init__(self, measurements: Measurements, metrics: Sequence[str]) -> None:
        self._measurements = measurements
        self._corpus, self._settings = measurements.corpus, measurements.settings
        self._metrics = metrics
        self._figures: dict[str, np.ndarray] = {}
        self._unavailable: dict[str, str] = {}
        ranked = "autorank" in metrics and len(self._corpus.runs) > 1
        for name in dict.fromkeys([*metrics, *(autorank.WEIGHTS if ranked else ())]):
            self._measure(name)

        sources = [item.source for item in self._corpus.items]
        self._resampler = Resampler(sources, self._settings.resamples, self._settings.seed)
        self._values, self._samples = {}, {}
        for name, figures in self._figures.items():
            self._values[name] = METRICS[name].formula(figures.sum(axis=1))
            self._samples[name] = METRICS[name].formula(self._resampler.bootstrap(figures))
        if "autorank" in metrics:
            self._rank()

    def evaluation(self) -> Evaluation:
        measurements, settings = self._measurements, self._settings
        curves = self._by_threshold()
        runs = {name: self._run(index, name, curves) for index, name in enumerate(self._corpus.runs)}
        undefined = {
            name: [metric for metric, value in run.values.items() if value is None and metric in self._values]
            for name, run in runs.items()
        }
        parts = {"lang": measurements.language.code, **measurements.signature}
        if settings.resamples:
            parts["resampling"] = f"{settings.resamples}|by:source|seed:{settings.seed}"
        return Evaluation(
            language=measurements.language.code,
            rows=len(self._corpus.items),
            threshold=settings.threshold,
            metrics=tuple(self._metrics),
            signature=" ".join([FORMAT, *(f"{name}={part}" for name, part in parts.items())]),
            unavailable={
                name: self._unavailable[name] for name in self._metrics if name in self._unavailable
            },
            notes=(
                *measurements.notes,
                *(
                    f"No row of {run} counts towards {', '.join(names)}."
                    for run, names in undefined.items()
                    if names
                ),
            ),
            runs=runs,
            comparisons=tuple(self._comparisons()),
            examples=pick_examples(measurements),
        )

    def _measure(self, name: str) -> None:
        try:
            if figures := METRICS[name].figures:
                self._figures[name] = figures(self._measurements)
        except (SetupError, Unavailable) as error:
            self._unavailable[name] = str(error)

    def _rank(self) -> None:
        if len(self._corpus.runs) < 2:
            self._unavailable["autorank"] = "It ranks runs against each other. Give at least two."
        elif reasons := [self._unavailable[name] for name in autorank.WEIGHTS if name in self._unavailable]:
            self._unavailable["autorank"] = reasons[0]
        else:
            self._values["autorank"] = autorank.autorank(self._values)
            self._samples["autorank"] = autorank.autorank(self._samples)

    def _run(self, index: int, name: str, curves: Mapping[float, Mapping[str, np.ndarray]]) -> RunResult:
        intervals = {
            each: interval(self._samples[each][index]) for each in self._metrics if each in self._samples
        }
        generators = [entry.generator for entry in self._corpus.runs[name]]
        return RunResult(
            values={
                each: _number(self._values[each][index]) if each in self._values else None
                for each in self._metrics
            },
            intervals={each: found for each, found in intervals.items() if found},
            by_target=self._slices(index, [item.target for item in self._corpus.items]),
            by_generator=self._slices(
                index, [each or _NO_GENERATOR for each in generators] if any(generators) else []
            ),
            confusion=self._confusion(index),
            by_threshold={
                threshold: {each: _number(values[index]) for each, values in point.items()}
                for threshold, point in curves.items()
            },
        )

    def _slices(self, index: int, keys: Sequence[str | None]) -> dict[str, Slice]:
        members: dict[str, list[int]] = {}
        for row, key in enumerate(keys):
            if key:
                members.setdefault(str(key), []).append(row)
        return {
            key: Slice(rows=len(rows), values=self._over(index, rows))
            for key, rows in sorted(members.items())
        }

    def _over(self, index: int, rows: list[int]) -> Values:
        return {
            name: _number(METRICS[name].formula(self._figures[name][index, rows].sum(axis=0)))
            for name in self._metrics
            if name in self._figures
        }

    def _confusion(self, index: int) -> dict[Level, dict[Level, int]]:
        if not self._has_control():
            return {}
        counts = confusion(self._measurements)[index].sum(axis=0).astype(int).tolist()
        return {
            target: dict(zip(LEVELS, row, strict=True))
            for target, row in zip(LEVELS, counts, strict=True)
            if any(row)
        }

    def _by_threshold(self) -> dict[float, dict[str, np.ndarray]]:
        similarity = self._measurements.made("similarity")
        return {} if similarity is None else {each: self._admit(similarity >= each) for each in _THRESHOLDS}

    def _admit(self, admitted: np.ndarray) -> dict[str, np.ndarray]:
        return {
            name: metric.formula(metric.figures(self._measurements).sum(axis=1))
            for name, metric in admissibility(lambda _: admitted).items()
            if metric.figures and (name == "coverage" or self._has_control())
        }

    def _has_control(self) -> bool:
        return all(self._measurements.made(each) is not None for each in ("has_target", "control"))

    def _comparisons(self) -> Iterator[Comparison]:
        runs = list(self._corpus.runs)
        tested = [name for name in self._metrics if name in self._figures]
        for name in tested if len(runs) > 1 and self._settings.resamples else ():
            values, samples = self._values[name], self._samples[name]
            p_value = self._resampler.paired_test(self._figures[name], METRICS[name].formula)
            for baseline, run in combinations(range(len(runs)), 2):
                if (difference := _number(values[run] - values[baseline])) is not None:
                    yield Comparison(
                        metric=name,
                        run=runs[run],
                        baseline=runs[baseline],
                        difference=difference,
                        interval=interval(samples[run] - samples[baseline]),
                        p_value=p_value(run, baseline),
                    )


def _number(value: np.ndarray) -> float | None:
    return float(value) if np.isfinite(value) else None

"""Replays recorded LLM outputs through the real graphs, and plots calls against quality.

    python -m eval.replay DATA

DATA/en holds tsar2025_trial.jsonl and tsar2025_trial_pool.jsonl. A replay has no model to give
feedback to, so it shows neither refinement, stepping down nor the judge.
"""

import argparse
import asyncio
import random
import re
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np

from cefr_simp.generators.generator import Generation
from cefr_simp.generators.scoring import Scorer
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.profile import load_profile
from cefr_simp.graphs.state import Input
from cefr_simp.graphs.toolkit import Toolkit
from cefr_simp.languages import ENGLISH
from cefr_simp.levels import load_analyser
from cefr_simp.meaning import load_gate
from cefr_simp.memo import BatchMemo
from cefr_simp.records import Assessment, Candidate, Cost, Level
from eval.data import jsonl

SEEDS = range(5)
FOLDS = 5
STRATEGIES = ("zero_shot", "few_shot", "round_trip")
GRID = [{"good_score": good, "enough": enough} for good, enough in product((0.9, 0.95, 1), (2, 3, 4))]
# The task says only that sources are B2 or above, and the pool has no label for them.
SOURCE_LEVEL = Level.B2


class Outcome(NamedTuple):
    source: str
    calls: int
    level_error: int
    meaning: float | None
    """The recorded MeaningBERT. A text that came back unchanged has none."""


class Pool:
    def __init__(self, data):
        self.items = {item["text_id"]: item for item in jsonl(data / "en" / "tsar2025_trial.jsonl")}
        self.groups = defaultdict(lambda: defaultdict(list))
        self.by_text = {}
        for output in jsonl(data / "en" / "tsar2025_trial_pool.jsonl"):
            if output["model_family"] != "unknown":
                item = self.items[output["text_id"]]
                group = self.groups[output["model_family"], _strategy(output["run"])]
                group[item["original"], Level.parse(item["target_cefr"])].append(output["simplified"])
                self.by_text[output["simplified"]] = output

    def generators(self, seed):
        """In the order that a profile gives them, with the models shuffled, so that no order is favoured."""
        models = sorted({model for model, _ in self.groups})
        random.Random(seed).shuffle(models)
        keys = [(model, strategy) for strategy in STRATEGIES for model in models]
        return [Recorded(*key, self.groups[key], seed) for key in keys if key in self.groups]


class Recorded:
    unit = "passage"

    def __init__(self, model, strategy, outputs, seed):
        self.name = f"{model}:{strategy}"
        self.calls = 2 if strategy == "round_trip" else 1
        self._outputs, self._seed = outputs, seed

    async def generate(self, request):
        runs = self._outputs[request.task.text, request.task.target]
        # Shuffled anew for each text, or a seed would draw the same recorded run for all of them.
        runs = random.Random(f"{self._seed} {self.name} {request.task}").sample(runs, len(runs))
        drawn = [Candidate(text=runs[request.sample % len(runs)], generator=self.name)] if runs else []
        return Generation(candidates=drawn, cost=Cost(calls=self.calls))


class RecordedClassifier:
    signature = "recorded"

    def __init__(self, pool):
        self._pool = pool

    def assess(self, texts, targets):
        outputs = map(self._pool.by_text.get, texts)
        levels = (Level(output["predicted_cefr"]) if output else SOURCE_LEVEL for output in outputs)
        return [Assessment(level=level, score=level.rank + 1) for level in levels]


class Remembered:
    """The real analyser and gate, asked once for each text however many times it is replayed."""

    def __init__(self, analyser, gate):
        self.signature = analyser.signature
        self.check = BatchMemo(gate.check, size=10_000)
        self._assess = BatchMemo(lambda texts: analyser.assess(texts, hints=False), size=10_000)

    def assess(self, texts, targets):
        return self._assess(texts)


async def replay(pool, analyser, gate, settings, generators=None):
    outcomes = []
    for seed in SEEDS:
        profile = load_profile(models=["openai/recorded"], judge="none", overrides=settings)
        chosen = {generator.name: generator for generator in pool.generators(seed)[:generators]}
        agent = Agent(Toolkit(profile, ENGLISH, Scorer(analyser, gate), chosen))
        requests = [Input(text=item["original"], target=item["target_cefr"]) for item in pool.items.values()]
        for result in await asyncio.gather(*map(agent.run, requests)):
            recorded = pool.by_text.get(result.output) if result.output != result.source else None
            level = Level(recorded["predicted_cefr"]) if recorded else SOURCE_LEVEL
            meaning = recorded["meaningbert_orig"] if recorded else None
            outcomes.append(
                Outcome(result.source, result.llm_calls, level.rank - result.target.rank, meaning)
            )
    return outcomes


def figures(outcomes):
    rewritten = [outcome.meaning for outcome in outcomes if outcome.meaning is not None]
    return {
        "calls": np.mean([outcome.calls for outcome in outcomes]),
        "rmse": np.sqrt(np.mean([outcome.level_error**2 for outcome in outcomes])),
        "meaning": np.mean(rewritten),
        "unchanged": 1 - len(rewritten) / len(outcomes),
    }


def cross_validated(runs):
    """For each fold of sources, the outcomes of the stopping rule that did best on the other folds."""

    def quality(outcomes):
        found = figures(outcomes)
        return found["calls"] <= 8, found["meaning"] - found["rmse"] / 4

    sources = sorted({outcome.source for outcome in runs[0]})
    held_out = []
    for fold in (set(sources[start::FOLDS]) for start in range(FOLDS)):
        best = max(runs, key=lambda run: quality([outcome for outcome in run if outcome.source not in fold]))
        held_out += [outcome for outcome in best if outcome.source in fold]
    return held_out


async def compare(pool, analyser, gate):
    full = {"graph": "ensemble", "ensemble": {"samples": 4}}
    no_gate = {"selection": {"enforce_gate": False}}
    grid = [await replay(pool, analyser, gate, {"adaptive": rule}) for rule in GRID]
    systems = {
        "one call": await replay(pool, analyser, gate, {"graph": "ensemble"}, generators=1),
        "full ensemble": await replay(pool, analyser, gate, full),
        "adaptive": await replay(pool, analyser, gate, {}),
        "adaptive, stopping rule cross-validated": cross_validated(grid),
        "one call, gate not enforced": await replay(pool, analyser, gate, {"graph": "ensemble"} | no_gate, 1),
        "full ensemble, gate not enforced": await replay(pool, analyser, gate, full | no_gate),
        "adaptive, gate not enforced": await replay(pool, analyser, gate, no_gate),
    }
    return {name: figures(outcomes) for name, outcomes in systems.items()}, [figures(run) for run in grid]


def plot(comparisons, path):
    figure, axes = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    labels = {"rmse": "RMSE by the recorded classifier", "meaning": "Recorded MeaningBERT to the source"}
    for axis, (metric, label) in zip(axes, labels.items(), strict=True):
        for (classifier, (systems, grid)), marker in zip(comparisons.items(), "os", strict=True):
            names = ("one call", "adaptive", "full ensemble")
            points = [(systems[name]["calls"], systems[name][metric]) for name in names]
            (line,) = axis.plot(*zip(*points, strict=True), marker=marker, label=f"{classifier} in the loop")
            others = [(each["calls"], each[metric]) for each in grid]
            axis.scatter(*zip(*others, strict=True), s=8, alpha=0.4, color=line.get_color())
        for name, point in zip(names, points, strict=True):
            axis.annotate(name, point, xytext=(-20, -14), textcoords="offset points", fontsize=8)
        axis.set(xscale="log", xlabel="Mean LLM calls a text", ylabel=label)
        axis.margins(0.12)
    axes[0].legend(title="Dots: other stopping rules", fontsize=8, title_fontsize=8)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=90)


def _strategy(run):
    if "chinese" in run:
        return "round_trip"
    return "few_shot" if re.search(r"[12]_shot", run) else "zero_shot"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--plot", type=Path, default=Path(__file__).parent / "results" / "replay.png")
    arguments = parser.parse_args()

    pool = Pool(arguments.data)
    ours = Remembered(load_analyser(ENGLISH), load_gate(ENGLISH))
    classifiers = {"recorded": RecordedClassifier(pool), "ours": ours}
    comparisons = {name: asyncio.run(compare(pool, analyser, ours)) for name, analyser in classifiers.items()}
    print("| classifier in the loop | system | calls | RMSE | MeaningBERT | unchanged |")
    print("|---|---|--:|--:|--:|--:|")
    for classifier, (systems, _) in comparisons.items():
        for name, found in systems.items():
            cells = "{calls:.1f} | {rmse:.2f} | {meaning:.3f} | {unchanged:.1%}".format(**found)
            print(f"| {classifier} | {name} | {cells} |")
    plot(comparisons, arguments.plot)


if __name__ == "__main__":
    main()

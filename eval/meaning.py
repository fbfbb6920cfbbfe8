"""The meaning gate beside SBERT, by error type, and its speed: `python -m eval.meaning DATA [PART...]`."""

import argparse
import json
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cefr_simp.languages import get_language
from cefr_simp.meaning import load_gate
from cefr_simp.models import hub
from eval.data import jsonl

HERE = Path(__file__).parent
FAITHFUL = "faithful"
FACTS = ["number", "name", "negation"]


class Case(NamedTuple):
    source: str
    output: str
    error: str = FAITHFUL


def ladder_cases(path: Path) -> list[Case]:
    cases = []
    for row in jsonl(path):
        cases += [Case(row["source"], text) for text in row["rewrites"].values()]
        cases += [Case(row["source"], each["text"], each["error"]) for each in row["broken"]]
    return cases


def crowd_cases(data: Path) -> list[Case]:
    """Pairs that all three labels call error-free, and those with a major error or gibberish."""
    cases = []
    for row in jsonl(data / "en/factuality.jsonl"):
        labels = {kind: row.get(kind) for kind in ("deletion", "insertion", "substitution")}
        major = ["gibberish" if label == -1 else kind for kind, label in labels.items() if label in (2, -1)]
        if major or set(labels.values()) == {0}:
            cases.append(Case(row["source"], row["output"], *major[:1]))
    return cases


def paragraph_cases(data: Path) -> list[Case]:
    """Unlabelled rewrites by strong LLMs. Most are faithful."""
    sources = {row["text_id"]: row["original"] for row in jsonl(data / "en/tsar2025_trial.jsonl")}
    pool = [row for row in jsonl(data / "en/tsar2025_trial_pool.jsonl") if row["model_family"] != "gemma"]
    return [Case(sources[row["text_id"]], row["simplified"]) for row in random.Random(0).sample(pool, 100)]


def accuracy(code: str, cases: list[Case]) -> dict[str, dict[str, float]]:
    """Shares of faithful pairs that pass, and of broken ones that are caught."""
    verdicts = load_gate(get_language(code)).check([case[:2] for case in cases])
    errors = np.array([case.error for case in cases])
    scores, cosines = np.array([[verdict.score, verdict.similarity] for verdict in verdicts]).T
    faithful = errors == FAITHFUL
    passed = {
        "gate": np.array([verdict.passed for verdict in verdicts]),
        "sbert 0.92": cosines >= 0.92,
        # These two set their threshold on the cases themselves, so that 90% of the faithful ones pass.
        "gate at 90%": scores >= np.quantile(scores[faithful], 0.1),
        "sbert at 90%": cosines >= np.quantile(cosines[faithful], 0.1),
    }
    groups = {"faithful pass": faithful, "broken caught": ~faithful, "/".join(FACTS): np.isin(errors, FACTS)}
    groups |= {str(error): errors == error for error in sorted(set(errors) - {FAITHFUL})}
    return {
        group: {"n": int(chosen.sum())}
        | {name: round(100 * float((each == faithful)[chosen].mean()), 1) for name, each in passed.items()}
        for group, chosen in groups.items()
        if chosen.any()
    }


def speed(data: Path) -> dict[str, dict[str, float]]:
    """Uncached sources with 8 rewrites each, against sentence-transformers one text at a time."""
    hub.silence_transformers()
    from sentence_transformers import SentenceTransformer

    batches = []
    for row in jsonl(data / "sv/ladders.dev.jsonl"):
        texts = [*row["rewrites"].values(), *row.get("second_rewrites", {}).values()]
        texts = list(dict.fromkeys([*texts, *(each["text"] for each in row["broken"])]))
        if len(texts) >= 4:
            # Too few ladders have eight, so near copies fill up.
            batches.append((row["source"], [*texts, *(f"Alltså: {text}" for text in texts)][:8]))
    gate = load_gate(get_language("sv"))
    plain = SentenceTransformer(str(hub.snapshot(hub.DEFAULT_ENCODER)))

    def measure(run: Callable[[str, list[str]], object]) -> dict[str, float]:
        run(*batches[0])
        wall, cpu = time.perf_counter(), time.process_time()
        for batch in batches[1:26]:
            run(*batch)
        spent = {"wall ms": time.perf_counter() - wall, "cpu ms": time.process_time() - cpu}
        return {name: round(1000 * seconds / len(batches[1:26])) for name, seconds in spent.items()}

    return {
        "gate, a source": measure(lambda source, texts: gate.check([(source, text) for text in texts])),
        "sbert, a source": measure(lambda source, texts: [plain.encode(text) for text in (source, *texts)]),
    }


PARTS: dict[str, Callable[[Path], dict[str, dict[str, float]]]] = {
    # First, while the caches are empty.
    "speed": speed,
    "sv-dev": lambda data: accuracy("sv", ladder_cases(data / "sv/ladders.dev.jsonl")),
    "sv-cases": lambda _: accuracy("sv", ladder_cases(HERE / "cases/meaning.sv.jsonl")),
    "en-crowd": lambda data: accuracy("en", crowd_cases(data)),
    "en-cases": lambda _: accuracy("en", ladder_cases(HERE / "cases/meaning.en.jsonl")),
    "en-paragraphs": lambda data: accuracy("en", paragraph_cases(data)),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)}")
    (HERE / "results").mkdir(exist_ok=True)
    for part in (part for part in PARTS if part in (arguments.parts or PARTS)):
        table = PARTS[part](arguments.data)
        (HERE / f"results/meaning-{part}.json").write_text(
            json.dumps({"version": 1, **table}), encoding="utf-8"
        )
        print(f"\n{part:22}" + "".join(f"{name:>14}" for name in next(iter(table.values()))))
        for group, row in table.items():
            print(f"{group:22}" + "".join(f"{value:>14}" for value in row.values()), flush=True)

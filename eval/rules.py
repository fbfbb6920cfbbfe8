"""The offline rewriter, one level down, on sentences that no rule or entry was written for.

python -m eval.rules DATA [--lang sv|en]               the table in docs/offline.md
python -m eval.rules DATA --export N [--lang sv|en]    N changed outputs for a blind review
                     [--seed N] [--skip FILE]          in another order, without an earlier export's sources
python -m eval.rules --verdicts FILE                   the review's figures
"""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import binomtest

from cefr_simp.api import Simplifier
from cefr_simp.files.writing import json_line
from cefr_simp.graphs.state import Result, Status
from cefr_simp.metrics.sari import corpus_sari
from eval.data import asset, jsonl, lines

RESULTS = Path(__file__).parent / "results"
NEWS_USED_IN_DEVELOPMENT = 1000
WARM_UP = {"sv": "Du erhåller ett skriftligt besked inom kort.", "en": "They commenced the construction."}
QUESTIONS = ("grammatical", "meaning_kept")


def references(data: Path, language: str) -> dict[str, list[str]]:
    """For each source, its rewrites: in Swedish the ladders' rungs one level down, in English ASSET's."""
    if language == "en":
        return dict(asset(data))
    return {
        ladder["source"]: [
            rungs[max(rungs)] for rungs in (ladder["rewrites"], ladder.get("second_rewrites")) if rungs
        ]
        for ladder in jsonl(data / "sv/ladders.dev.jsonl")
        if ladder["rewrites"]
    }


def rules_alone(language: str) -> Simplifier:
    return Simplifier(language, settings={"offline": ["rules"]})


def table(data: Path, language: str) -> dict[str, Any]:
    rewrites = references(data, language)
    simplifier = rules_alone(language)
    simplifier.simplify(WARM_UP[language], "A1")
    started, cpu_started = time.perf_counter(), time.process_time()
    results = simplifier.simplify_many(list(rewrites))
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    hard = [result for result in results if result.status != Status.ALREADY_SIMPLE]

    def sari(outputs: list[str]) -> float:
        return corpus_sari(list(rewrites), outputs, list(rewrites.values())).score

    copy = sari(list(rewrites))
    return {
        "sources": len(results),
        "above the target": len(hard),
        "at or below the target": fmean(each.status in (Status.REACHED, Status.EASIER) for each in hard),
        "made simpler": fmean(each.output != each.source for each in hard),
        "SARI of a copy": copy,
        "SARI above a copy": sari([result.output for result in results]) - copy,
        "sentences/s": len(results) / seconds,
        "sentences/CPU second": len(results) / cpu_seconds,
        "statuses": Counter(result.status for result in results),
        "edits": Counter(edit.kind for result in results for edit in result.edits),
    }


def changed_outputs(data: Path, language: str, count: int, seed: int, skipped: set[str]) -> list[Result]:
    """The test set's first. Swedish goes on with other texts that the rules were not developed on."""
    sources = list(references(data, language))
    if language == "sv":
        seen = {ladder["source"] for ladder in jsonl(data / "sv/ladders.train.jsonl")} | set(sources)
        news = [line for line in lines(data / "sv/news.txt")[NEWS_USED_IN_DEVELOPMENT:] if line not in seen]
        sources += random.Random(seed).sample(news, len(news))
        sources += [case["source"] for case in jsonl(Path(__file__).parent / "cases" / "meaning.sv.jsonl")]
    sources = [source for source in dict.fromkeys(sources) if source not in skipped]
    simplifier = rules_alone(language)
    changed: list[Result] = []
    while sources and len(changed) < count:
        changed += [each for each in simplifier.simplify_many(sources[:64]) if each.output != each.source]
        del sources[:64]
    return random.Random(seed).sample(changed[:count], min(count, len(changed)))


def review(verdicts: list[dict[str, Any]]) -> dict[str, Any]:
    """Each verdict has true or false for `grammatical` and for `meaning_kept`."""
    if not verdicts or not all(isinstance(each.get(name), bool) for each in verdicts for name in QUESTIONS):
        raise SystemExit(f"Each row needs true or false for {' and '.join(QUESTIONS)}.")
    figures: dict[str, Any] = {"reviewed": len(verdicts)}
    for name in QUESTIONS:
        test = binomtest(sum(verdict[name] for verdict in verdicts), len(verdicts))
        low, high = test.proportion_ci(method="wilson")
        figures[name] = f"{test.statistic:.1%} (95% interval {low:.1%} to {high:.1%})"
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--lang", choices=WARM_UP, default="sv")
    parser.add_argument("--export", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skip", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument("--verdicts", type=Path, metavar="FILE")
    options = parser.parse_args()
    if not options.data and not options.verdicts:
        parser.error("give the data folder, or --verdicts")
    RESULTS.mkdir(exist_ok=True)
    if options.export:
        skipped = {row["source"] for path in options.skip for row in jsonl(path)}
        results = changed_outputs(options.data, options.lang, options.export, options.seed, skipped)
        blind = [
            {"id": at, "source": each.source, "output": each.output} for at, each in enumerate(results, 1)
        ]
        path = RESULTS / f"rules.{options.lang}.blind.jsonl"
        path.write_text("".join(map(json_line, blind)), encoding="utf-8")
        print(f"{len(blind)} outputs are in {path}")
        return
    figures = review(jsonl(options.verdicts)) if options.verdicts else table(options.data, options.lang)
    name = f"rules.{options.lang}{'.review' if options.verdicts else ''}.json"
    (RESULTS / name).write_text(json.dumps(figures, indent=2), encoding="utf-8")
    for measure, value in figures.items():
        print(f"{measure:24}", f"{value:.3f}" if isinstance(value, float) else json.dumps(value))


if __name__ == "__main__":
    main()

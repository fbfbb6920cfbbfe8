"""Compares our systems on the Swedish dev ladders, and with six TSAR 2025 submissions. Prints Markdown.

python -m eval.systems DATA [--limit N] [--lang sv|en] [--run FILE]... [--classifier NAME]...
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cefr_simp import Simplifier
from cefr_simp.files.writing import json_line
from cefr_simp.levels import LevelSettings
from cefr_simp.metrics.catalogue import METRICS
from cefr_simp.metrics.corpus import name_runs
from cefr_simp.metrics.evaluation import evaluate
from cefr_simp.metrics.export import to_json
from cefr_simp.metrics.report import to_html
from cefr_simp.metrics.results import Evaluation
from cefr_simp.metrics.settings import EvaluationSettings
from cefr_simp.records import Level

RESULTS = Path(__file__).parent / "results"
MAIN_TABLE = [
    "sari",
    "control_accuracy",
    "within_target",
    "tce",
    "ele",
    "source_similarity",
    "copy_rate",
    "exact_copy",
]
ADMISSIBILITY_TABLE = [
    "control_accuracy", "within_target", "coverage", "task_success", "yield", "safe_tce", "source_similarity",
    "sari", "gate_coverage", "gate_task_success",
]  # fmt: skip
TSAR_TABLE = [
    "rmse", "control_accuracy", "weighted_f1", "sari", "source_similarity", "copy_rate", "meaningbert_source",
    "meaningbert_reference", "autorank",
]  # fmt: skip
# Pseudo-perplexity takes one pass of the model for each token.
PERPLEXITY_ROWS = 12

Rows = list[dict[str, Any]]


def read(path: Path) -> Rows:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write(path: Path, content: str) -> None:
    path.write_text(content, encoding="utf-8")


def spread(rows: Rows, count: int | None) -> Rows:
    count = min(count or len(rows), len(rows))
    return [rows[step * len(rows) // count] for step in range(count)]


def row_id(row: Mapping[str, Any]) -> str:
    return str(row.get("id", row.get("text_id")))


def only(runs: Mapping[str, Rows], gold: Rows) -> dict[str, Rows]:
    ids = set(map(row_id, gold))
    return {name: [row for row in rows if row_id(row) in ids] for name, rows in runs.items()}


def read_runs(paths: Sequence[Path]) -> dict[str, Rows]:
    return {name: read(path) for name, path in zip(name_runs(paths), paths, strict=True)}


def our_runs(gold: Rows, lang: str) -> dict[str, Rows]:
    simplifier = Simplifier(lang)
    offline: Rows = []
    for target in sorted({row["target"] for row in gold}):
        rows = [row for row in gold if row["target"] == target]
        results = simplifier.simplify_many([row["text"] for row in rows], target)
        offline += (
            {"id": row["id"], **result.model_dump(mode="json", exclude={"candidates"})}
            for row, result in zip(rows, results, strict=True)
        )
    write(RESULTS / f"systems.{lang}.offline.jsonl", "".join(map(json_line, offline)))
    return {"copy": [{"id": row["id"], "output": row["text"]} for row in gold], "offline": offline}


def compare(
    runs: Mapping[str, Rows], gold: Rows, lang: str, metrics: Sequence[str], settings: EvaluationSettings
) -> Evaluation:
    found = evaluate(only(runs, gold), lang, metrics, gold=gold, settings=settings)
    write(RESULTS / f"systems.{lang}.input.jsonl", "".join(map(json_line, gold)))
    write(RESULTS / f"systems.{lang}.json", to_json(found))
    write(RESULTS / f"systems.{lang}.html", to_html(found))
    return found


def print_table(values: Mapping[str, Mapping[str, float | None]], metrics: Sequence[str]) -> None:
    lines = [
        ["system", *(METRICS[each].heading for each in metrics)],
        ["---", *["--:"] * len(metrics)],
        *([name, *(METRICS[each].show(run[each]) for each in metrics)] for name, run in values.items()),
    ]
    print(*(f"| {' | '.join(cells)} |" for cells in lines), sep="\n", end="\n\n")


def swedish(options: argparse.Namespace, settings: EvaluationSettings) -> None:
    """One level down, as in Fan et al., on the ladders that the second model also took to that level."""
    gold, second = [], []
    for ladder in read(options.data / "sv" / "ladders.dev.jsonl"):
        target = Level(ladder["level"]).easier()
        if target in ladder["rewrites"] and target in (ladder.get("second_rewrites") or {}):
            reference = ladder["rewrites"][target]
            gold.append(
                {"id": ladder["id"], "text": ladder["source"], "target": target, "reference": reference}
            )
            second.append({"id": ladder["id"], "output": ladder["second_rewrites"][target]})
    gold = spread(gold, options.limit)
    runs = {**our_runs(gold, "sv"), "second model": second, **read_runs(options.run)}
    found = compare(runs, gold, "sv", ["default", *ADMISSIBILITY_TABLE], settings)
    sample = spread(gold, min(PERPLEXITY_ROWS, len(gold) // 4 + 1))
    fluency = evaluate(only(runs, sample), "sv", "perplexity", gold=sample, settings=settings)
    values = {name: run.values | fluency.runs[name].values for name, run in found.runs.items()}

    print(f"### Swedish\n\n{found.rows} ladders, of which perplexity uses {fluency.rows}.\n")
    print_table(values, [*MAIN_TABLE, "perplexity"])
    print_table(values, ADMISSIBILITY_TABLE)
    print(*(f"- {note}" for note in found.warnings() + fluency.warnings()), sep="\n", end="\n\n", flush=True)


def english(options: argparse.Namespace, settings: EvaluationSettings) -> None:
    gold = [
        {
            "id": row["text_id"],
            "text": row["original"],
            "target": row["target_cefr"],
            "reference": row["reference"],
        }
        for row in spread(read(options.data / "en" / "tsar2025_test.jsonl"), options.limit)
    ]
    submissions = {
        f"{path.parent.name}/{path.stem}": read(path)
        for path in sorted((options.data / "en" / "tsar2025_runs").glob("*/*.jsonl"))
    }
    runs = {**our_runs(gold, "en"), **submissions, **read_runs(options.run)}
    found = compare(runs, gold, "en", ["default", *TSAR_TABLE], settings)
    print(f"### English\n\n{found.rows} TSAR 2025 test rows.\n")
    print_table({name: run.values for name, run in found.runs.items()}, TSAR_TABLE)
    print(*(f"- {note}" for note in found.warnings()), sep="\n")


def main() -> None:
    benchmarks = {"sv": swedish, "en": english}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--limit", type=int, metavar="N", help="use N rows of each set")
    parser.add_argument("--lang", choices=benchmarks, help="run only this language's benchmark")
    parser.add_argument(
        "--run",
        type=Path,
        action="append",
        default=[],
        help="a further JSONL run of results/systems.LANG.input.jsonl",
    )
    parser.add_argument("--classifier", action="append", default=[], help="score levels with this classifier")
    options = parser.parse_args()
    if (options.run or options.classifier) and not options.lang:
        parser.error("--run and --classifier belong to one language, so give --lang")
    RESULTS.mkdir(exist_ok=True)
    settings = EvaluationSettings(levels=LevelSettings(classifier=tuple(options.classifier)))
    for lang in [options.lang] if options.lang else benchmarks:
        benchmarks[lang](options, settings)


if __name__ == "__main__":
    main()

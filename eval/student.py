"""The English student and the default profile, on ASSET. eval/systems.py has TSAR.

python -m eval.student DATA [asset] [profile] [speed] [--limit N]
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

from cefr_simp.api import Simplifier
from cefr_simp.files.writing import json_line
from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.rewriter import ModelRewriter
from cefr_simp.languages import ENGLISH
from cefr_simp.meaning import load_gate
from cefr_simp.metrics.sari import corpus_sari
from cefr_simp.records import Level, Task
from eval.data import asset

RESULTS = Path(__file__).parent / "results"

Figures = dict[str, dict[str, float]]


def passing(sources: list[str], outputs: list[str]) -> float:
    return fmean(each.passed for each in load_gate(ENGLISH).check(list(zip(sources, outputs, strict=True))))


class Benchmark:
    def __init__(self, data: Path, limit: int | None) -> None:
        self.student = Checkpoint.find(str(ENGLISH.folder / "student"))
        items = asset(data)[:limit]
        self.sources = [source for source, _ in items]
        self.references = [references for _, references in items]

    def asset(self) -> Figures:
        """The student's first rewrite, unchecked and not held to its listed edits."""
        return {"student": self._on_asset("student", self._first_rewrites(self._rewriter()))}

    def profile(self) -> Figures:
        results = Simplifier("en").simplify_many(self.sources, "A2")
        return {"profile": self._on_asset("profile", [result.output for result in results])}

    def speed(self) -> Figures:
        """The same merged weights, beams and length-sorted batches through both engines."""
        from cefr_simp.generators.local.pytorch import PyTorchEngine

        rewriter, figures = self._rewriter(), {}
        plain = PyTorchEngine(self.student)
        for name, engine in {"ctranslate2": rewriter.engine, "transformers": plain}.items():
            rewriter.engine = engine
            wall, cpu = time.perf_counter(), time.process_time()
            outputs = self._first_rewrites(rewriter)
            figures[name] = {
                "sentences/s": len(outputs) / (time.perf_counter() - wall),
                "sentences/CPU s": len(outputs) / (time.process_time() - cpu),
                "SARI": corpus_sari(self.sources, outputs, self.references).score,
            }
        return figures

    def _rewriter(self) -> ModelRewriter:
        return ModelRewriter("student", self.student, ENGLISH)

    def _first_rewrites(self, rewriter: ModelRewriter) -> list[str]:
        rewrites = rewriter.rewrite(
            [Task(text=text, language="en", target=Level.A2) for text in self.sources]
        )
        return [own[0].text if own else text for text, own in zip(self.sources, rewrites, strict=True)]

    def _on_asset(self, name: str, outputs: list[str]) -> dict[str, float]:
        save(f"asset.{name}", self.sources, outputs)
        return {
            "SARI": corpus_sari(self.sources, outputs, self.references).score,
            "copied": fmean(map(str.__eq__, self.sources, outputs, strict=True)),
            "pass the gate": passing(self.sources, outputs),
        }


def save(name: str, sources: list[str], outputs: list[str]) -> None:
    RESULTS.mkdir(exist_ok=True)
    rows = ({"source": source, "output": output} for source, output in zip(sources, outputs, strict=True))
    (RESULTS / f"student.{name}.jsonl").write_text("".join(map(json_line, rows)), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["asset", "profile", "speed"])
    parser.add_argument("--limit", type=int, help="Only the first rows of each set.")
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.data, arguments.limit)
    for part in arguments.parts:
        for name, figures in getattr(benchmark, part)().items():
            shown = ", ".join(f"{figure} {value:.2f}" for figure, value in figures.items())
            print(f"{part:<8}{name:<14}{shown}", flush=True)


if __name__ == "__main__":
    main()

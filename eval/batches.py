"""How well a batch keeps a slow server busy, and how time and memory grow with its rows.

python -m eval.batches DATA
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import psutil

from cefr_simp.cli import main as cli
from cefr_simp.records import Assessment, Candidate, Level, Verdict
from eval.unreliable_model import script_for, usable_ladders
from tests.support.chat_server import ChatServer, Reply

LATENCY = 1.0
CONCURRENCY = 16


def request_rate(data, folder):
    """The real command and scorer, in a process of their own, against a server that takes a second."""
    ladders = usable_ladders(data / "sv" / "ladders.train.jsonl")[:300]
    rows = _write_rows(folder / "ladders.jsonl", (ladder["source"] for ladder in ladders))
    answer = script_for(ladders, seed=0)
    with ChatServer(lambda request: Reply(answer(request), delay=LATENCY)) as server:
        command = [sys.executable, "-m", "cefr_simp", "simplify", "-i", rows, "-o", folder / "rate.jsonl"]
        options = [*server.options(), "--judge", "none", "--no-cache", "--concurrency", str(CONCURRENCY)]
        started = time.monotonic()
        subprocess.run([*command, *options], check=True)
        ended = time.monotonic()
    ideal = len(server.requests) * LATENCY / CONCURRENCY
    first_request = server.requests[0].time
    print(f"{len(server.requests)} requests, at most {server.most_in_flight} at once")
    print(f"  of the ideal rate, from the first request to the exit  {ideal / (ended - first_request):.0%}")
    print(f"  with the {first_request - started:.1f} s of start-up too  {ideal / (ended - started):.0%}")


def growth(folder, sizes):
    for size in sizes:
        rows = _write_rows(
            folder / f"{size}.jsonl", (f"Han erhöll {number} kronor." for number in range(size))
        )
        command = [sys.executable, "-m", "eval.batches", "--trivial", rows]
        seconds = peak = 0
        with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                seconds, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
                time.sleep(0.1)
        assert process.returncode == 0
        print(f"{size:>7} rows  {seconds:6.1f} s of CPU  peak {peak / 1e6:.0f} MB", flush=True)


def run_with_trivial_models(rows):
    """The real command, graph and journal, with models that take no time."""

    def assess(texts, targets):
        levels = (Level.B2 if "erhöll" in text else Level.B1 for text in texts)
        return [Assessment(level=level, score=level.rank) for level in levels]

    def rewrite(tasks):
        return [[Candidate(text=task.text.replace("erhöll", "fick"), generator="trivial")] for task in tasks]

    gate = SimpleNamespace(signature="", check=lambda pairs: [Verdict(passed=True, score=1) for _ in pairs])
    rules = SimpleNamespace(name="trivial", unit="passage", signature="", rewrite=rewrite)
    with patch.multiple(
        "cefr_simp.graphs.toolkit",
        load_analyser=lambda *_: SimpleNamespace(signature="", assess=assess),
        load_gate=lambda *_: gate,
        load_rules=lambda *_: rules,
    ):
        return cli(["simplify", "-i", str(rows), "-o", str(rows.with_suffix(".out.jsonl"))])


def _write_rows(path, texts):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="Without it, only the growth is measured.")
    parser.add_argument("--rows", type=int, nargs="*", default=[10_000, 100_000])
    parser.add_argument("--trivial", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.trivial:
        sys.exit(run_with_trivial_models(arguments.trivial))
    with TemporaryDirectory() as folder:
        if arguments.data:
            request_rate(arguments.data, Path(folder))
        growth(Path(folder), arguments.rows)


if __name__ == "__main__":
    main()

"""How long the page waits for the check of an edited paragraph. The target is under 300 ms.

python -m eval.web [--lang sv|en] [--paragraphs N]

Starts `cefr-simp serve` and asks it over HTTP, as the page does. The paragraphs are joined from the
project's own ladders. Only time is measured, so it does not matter that models were trained on them.
"""

import argparse
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import httpx
import psutil

ROOT = Path(__file__).parent.parent
WORDS = (40, 80, 160)


@contextmanager
def server(lang: str) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "cefr_simp", "serve", "--port", "0", "--lang", lang]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            for line in process.stderr or ():
                if address := re.match(r"Open (\S+)", line):
                    with httpx.Client(base_url=address[1], timeout=60, trust_env=False) as client:
                        yield client
                    return
                print(line, end="", file=sys.stderr)
            sys.exit("The server did not start.")
        finally:
            process.terminate()


def sentence_pairs(lang: str) -> list[tuple[str, str]]:
    lines = (ROOT / "cefr_simp/languages" / lang / "examples.jsonl").read_text(encoding="utf-8").splitlines()
    ladders = [ladder for ladder in map(json.loads, lines) if ladder["rewrites"]]
    random.Random(0).shuffle(ladders)
    return [(ladder["source"], ladder["rewrites"][min(ladder["rewrites"])]) for ladder in ladders]


def paragraph(pairs: list[tuple[str, str]], words: int) -> tuple[str, str]:
    """Uses its sentences up, so that no cache has seen them."""
    source = output = ""
    while len(source.split()) < words:
        if not pairs:
            sys.exit("There are too few sentences. Lower --paragraphs.")
        hard, easy = pairs.pop()
        source, output = f"{source} {hard}".strip(), f"{output} {easy}".strip()
    return source, output


def milliseconds(client: httpx.Client, source: str, output: str) -> float:
    started = perf_counter()
    client.post("/api/check", json={"source": source, "output": output, "target": "A2"}).raise_for_status()
    return (perf_counter() - started) * 1000


def server_cpu_milliseconds() -> float:
    """Unlike the wait, this holds when the machine is busy with other work."""
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children()) * 1000


def measure(client: httpx.Client, pairs: list[tuple[str, str]], words: int, count: int) -> dict[str, int]:
    new, edited, cpu = [], [], 0.0
    for number in range(count):
        source, output = paragraph(pairs, words)
        new.append(milliseconds(client, source, output))
        left, chance = output.split(), random.Random(number)
        before = server_cpu_milliseconds()
        for _ in range(5):
            left.pop(chance.randrange(len(left)))
            edited.append(milliseconds(client, source, " ".join(left)))
        cpu += server_cpu_milliseconds() - before
    return {
        "words": words,
        "edit_median_ms": round(median(edited)),
        "edit_p95_ms": round(quantiles(edited, n=20)[-1]),
        "edit_cpu_ms": round(cpu / len(edited)),
        "unseen_median_ms": round(median(new)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lang", default="sv", choices=("sv", "en"))
    parser.add_argument("--paragraphs", type=int, default=8, help="of each length")
    arguments = parser.parse_args()
    pairs = sentence_pairs(arguments.lang)
    with server(arguments.lang) as client:
        rows = [measure(client, pairs, words, arguments.paragraphs) for words in WORDS]
    report = "".join(f"{json.dumps(row)}\n" for row in rows)
    results = ROOT / "eval" / "results"
    results.mkdir(exist_ok=True)
    (results / f"web.{arguments.lang}.jsonl").write_text(report, encoding="utf-8")
    print(report, end="")


if __name__ == "__main__":
    main()

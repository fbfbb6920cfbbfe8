"""Times each feature through each interface, beside the plain way to do the job (eval/plain.py).

    python -m eval.speed DATA [--only targets assess check rules student llm evaluate data documents]

The command line is timed from a cold process, and Python and HTTP with the models loaded. Every
measurement gets texts that this process has not seen, so no cache helps. Run it on an idle machine.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import httpx
import psutil

import cefr_simp
from cefr_simp.files.reader import chunks
from eval import plain
from tests.support.chat_server import ChatServer, Reply
from tests.web.serving import serving

LATENCY = 0.5
CLI = [sys.executable, "-m", "cefr_simp"]
IMPORTS = "import spacy, langgraph.graph, litellm; from transformers import AutoModel, BertModel"
ONE_CALL = {"graph": "ensemble", "strategies": ["zero_shot"], "cache": False}


@dataclass
class Feature:
    large: int
    plain: Callable
    arguments: Callable
    """The command line, given the file of rows."""
    python: Callable | None = None
    http: Callable | None = None
    lang: str = "sv"
    small: int = 1


class Bench:
    def __init__(self, data, folder):
        self._folder, self._names, self._stack = folder, count(), ExitStack()
        self.rows = {"sv": _news(data), "en": _asset(data)}
        self.chat = self._stack.enter_context(
            ChatServer(lambda request: Reply(_easier(request.tagged("text")), delay=LATENCY))
        )
        self._site = cache(lambda with_llm: self._stack.enter_context(self._serve(with_llm)))

    def close(self):
        self._stack.close()

    def take(self, size, lang="sv"):
        return list(islice(self.rows[lang], size))

    def path(self, suffix):
        return self._folder / f"{next(self._names)}{suffix}"

    def file(self, rows):
        path = self.path(".jsonl")
        path.write_text("".join(json.dumps(row | {"text": row["source"]}) + "\n" for row in rows), "utf-8")
        return path

    def word_file(self, rows):
        document = docx.Document()
        for row in rows:
            document.add_paragraph(row["source"])
        document.save(path := self.path(".docx"))
        return path

    def _serve(self, with_llm):
        return serving(self.chat, ensemble={"samples": 1}, meaning={}) if with_llm else serving()

    def post(self, route, with_llm=False, **request):
        response = httpx.post(f"{self._site(with_llm).rstrip('/')}/api/{route}", timeout=600, **request)
        return response.raise_for_status()

    def post_document(self, rows, name="text.txt", with_llm=False, lang="sv"):
        text = "\n\n".join(_sources(rows)).encode()
        content = self.word_file(rows).read_bytes() if name.endswith(".docx") else text
        opened = self.post(f"documents/open?name={name}", with_llm, content=content).json()
        body = {"document": opened["id"], "paragraphs": list(range(len(opened["paragraphs"])))}
        self.post("documents/simplify", with_llm, json=body | {"target": "A2", "lang": lang})


def features(bench):
    simplifier = cache(cefr_simp.Simplifier)
    with_llm = cache(
        lambda: cefr_simp.Simplifier(
            model="openai/scripted", api_base=bench.chat.url, judge="none", settings=ONE_CALL
        )
    )
    profile = bench.path(".toml")
    profile.write_text('graph = "ensemble"\nstrategies = ["zero_shot"]\ncache = false', encoding="utf-8")
    llm = [*bench.chat.options(), "--judge", "none", "--agent", profile]

    def simplify(rows, *options):
        return ["simplify", "-i", bench.file(rows), "--to", "A2", *options]

    return {
        "assess": Feature(
            600,
            plain.assess,
            lambda rows: ["assess", "-i", bench.file(rows)],
            lambda rows: cefr_simp.assess_many(_sources(rows)),
            lambda rows: [bench.post("assess", json={"texts": part}) for part in chunks(_sources(rows), 64)],
        ),
        "check": Feature(
            200,
            plain.check,
            lambda rows: ["check", "-i", bench.file(rows)],
            lambda rows: cefr_simp.check_many([(row["source"], row["output"]) for row in rows]),
            lambda rows: [
                bench.post("check", json={key: row[key] for key in ("source", "output")}) for row in rows
            ],
        ),
        "rules": Feature(
            100,
            plain.score,
            simplify,
            lambda rows: simplifier().simplify_many(_sources(rows), "A2"),
            bench.post_document,
        ),
        "student": Feature(
            16,
            plain.student,
            lambda rows: simplify(rows, "--lang", "en"),
            lambda rows: simplifier("en").simplify_many(_sources(rows), "A2"),
            partial(bench.post_document, lang="en"),
            lang="en",
        ),
        "llm": Feature(
            32,
            plain.llm,
            lambda rows: simplify(rows, *llm),
            lambda rows: with_llm().simplify_many(_sources(rows), "A2"),
            partial(bench.post_document, with_llm=True),
        ),
        "evaluate": Feature(
            300,
            plain.evaluate,
            lambda rows: ["evaluate", bench.file(rows), "--to", "A2", "--json"],
            lambda rows: cefr_simp.evaluate({"run": rows}, to="A2"),
        ),
        "data": Feature(
            32, plain.llm, lambda rows: ["data", bench.file(rows), "-o", bench.path(""), *llm], small=8
        ),
        "documents": Feature(
            100,
            plain.score,
            lambda rows: ["simplify", "-i", bench.word_file(rows), "-o", bench.path(".docx"), "--to", "A2"],
            lambda rows: cefr_simp.simplify_file(bench.word_file(rows), bench.path(".docx"), "A2"),
            partial(bench.post_document, name="text.docx"),
        ),
    }


def time_feature(bench, name, feature):
    plainly = partial(feature.plain, lang=feature.lang, url=bench.chat.url)
    for size in (feature.small, feature.large):
        rows = bench.take(size, feature.lang)
        ours, _ = cold([*CLI, *feature.arguments(rows)])
        theirs, _ = cold(
            [sys.executable, "-m", "eval.plain", feature.plain.__name__, bench.file(rows), bench.chat.url]
        )
        cells = [_compared(ours, theirs)]
        plainly(bench.take(1, feature.lang))
        for work in (feature.python, feature.http):
            if work:
                work(bench.take(3, feature.lang))
                rows = bench.take(size, feature.lang)
            cells.append(_compared(timed(work, rows), timed(plainly, rows)) if work else "")
        print(f"| {name} | {size} | {' | '.join(cells)} |", flush=True)


def time_targets(bench):
    def median_cold(command):
        return sorted(cold(command) for _ in range(3))[1]

    imports, _ = median_cold([sys.executable, "-c", IMPORTS])
    sentence = "Vårdnadshavare som erhåller bidraget är skyldiga att snarast anmäla ändrade förhållanden."
    print(f"| measure | target | measured |\n|---|---|---|\n| importing the libraries | | {imports:.1f} s |")
    for arguments, target in ((["--help"], 8), (["assess", sentence], 60), (["simplify", sentence], 150)):
        seconds, _ = median_cold([*CLI, *arguments])
        print(
            f"| `{arguments[0]}`, cold | under {target}% | {seconds / imports:.0%}, {seconds:.1f} s |",
            flush=True,
        )
    for lang, size in (("sv", 100), ("en", 16)):
        _, peak = cold(
            [*CLI, "simplify", "-i", bench.file(bench.take(size, lang)), "--lang", lang, "--to", "A2"]
        )
        print(f"| peak memory, default profile, {lang} | under 3 GB | {peak / 1e9:.1f} GB |", flush=True)


def time_scoring(data):
    """48 real LLM rewrites of each of 4 paragraphs, after one more to warm up."""
    items = {row["text_id"]: row["original"] for row in _jsonl(data / "en" / "tsar2025_trial.jsonl")}
    pool = _jsonl(data / "en" / "tsar2025_trial_pool.jsonl")
    warm_up, *texts = (
        [{"source": items[key], "output": row["simplified"]} for row in pool if row["text_id"] == key][:48]
        for key in sorted(items)[::8]
    )

    def ours(rows):
        cefr_simp.assess_many([row["output"] for row in rows], "A2", "en")
        cefr_simp.check_many([(row["source"], row["output"]) for row in rows], "en")

    seconds = []
    for work in (ours, partial(plain.score, lang="en")):
        work(warm_up[:4])
        seconds.append(sum(timed(work, rows) for rows in texts) / len(texts))
    print(f"| scoring 48 candidates a text | 4x | {_compared(*seconds)} |\n", flush=True)


def timed(work, rows):
    started = time.perf_counter()
    work(rows)
    return time.perf_counter() - started


def cold(command):
    """Seconds and peak bytes."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(
        [str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    assert process.returncode in (0, 1), command
    return time.perf_counter() - started, peak


def _compared(ours, theirs):
    return f"{ours:.3g} s / {theirs:.3g} s = {theirs / ours:.1f}x"


def _sources(rows):
    return [row["source"] for row in rows]


def _easier(text):
    """Some rewrite, to have something to score."""
    return f"{text.replace(', ', '. ', 1).replace(' samt ', ' och ')} Så är det."


def _jsonl(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _rows(sentences):
    """Endless. When the sentences run out they come again with a year, which makes them new."""
    random.Random(0).shuffle(sentences)
    for year in count(2000):
        for sentence in sentences:
            source = sentence if year == 2000 else f"{sentence[:-1]} {year}."
            yield {"source": source, "output": _easier(source), "references": [sentence]}


def _news(data):
    lines = (data / "sv" / "news.txt").read_text(encoding="utf-8").splitlines()[1000:]
    return _rows([line for line in lines if line.endswith(".") and len(line.split()) >= 10])


def _asset(data):
    return _rows((data / "en" / "asset" / "asset.test.orig").read_text(encoding="utf-8").splitlines())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="*")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, closing(Bench(arguments.data, Path(folder))) as bench:
        if not arguments.only or "targets" in arguments.only:
            time_targets(bench)
            time_scoring(arguments.data)
        print("| feature | texts | command line | Python | HTTP |\n|---|--:|---|---|---|")
        for name, feature in features(bench).items():
            if not arguments.only or name in arguments.only:
                time_feature(bench, name, feature)


if __name__ == "__main__":
    main()

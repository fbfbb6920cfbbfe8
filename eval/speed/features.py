"""Each feature's work through each interface."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from statistics import median

import cefr_simp
from cefr_simp.files.reader import chunks
from eval import plain
from eval.speed.bench import sources
from eval.speed.clock import CLI, cold, compared, timed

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
            lambda rows: cefr_simp.assess_many(sources(rows)),
            lambda rows: [bench.post("assess", json={"texts": part}) for part in chunks(sources(rows), 64)],
        ),
        "check": Feature(
            200,
            plain.check,
            lambda rows: ["check", "-i", bench.file(rows)],
            lambda rows: cefr_simp.check_many([(row["source"], row["output"]) for row in rows]),
            lambda rows: [bench.post("check", json={"pairs": part}) for part in chunks(_pairs(rows), 64)],
        ),
        "rules": Feature(
            100,
            plain.score,
            simplify,
            lambda rows: simplifier().simplify_many(sources(rows), "A2"),
            bench.post_document,
        ),
        "student": Feature(
            16,
            plain.student,
            lambda rows: simplify(rows, "--lang", "en"),
            lambda rows: simplifier("en").simplify_many(sources(rows), "A2"),
            partial(bench.post_document, lang="en"),
            lang="en",
        ),
        "llm": Feature(
            32,
            plain.llm,
            lambda rows: simplify(rows, *llm),
            lambda rows: with_llm().simplify_many(sources(rows), "A2"),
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


def _pairs(rows):
    return [{"source": row["source"], "output": row["output"]} for row in rows]


def _time_warm(bench, work, plainly, size, lang):
    """One text may happen to need no work, so the time for one is a median."""
    work(bench.take(3, lang))
    inputs = [bench.take(size, lang) for _ in range(7 if size == 1 else 1)]
    times = [(timed(work, rows), timed(plainly, rows)) for rows in inputs]
    return compared(*map(median, zip(*times, strict=True)))


def time_feature(bench, name, feature):
    plainly = partial(feature.plain, lang=feature.lang, url=bench.chat.url)
    for size in (feature.small, feature.large):
        rows = bench.take(size, feature.lang)
        ours, _ = cold([*CLI, *feature.arguments(rows)])
        theirs, _ = cold(
            [sys.executable, "-m", "eval.plain", feature.plain.__name__, bench.file(rows), bench.chat.url]
        )
        cells = [compared(ours, theirs)]
        plainly(bench.take(1, feature.lang))
        for work in (feature.python, feature.http):
            cells.append(_time_warm(bench, work, plainly, size, feature.lang) if work else "")
        print(f"| {name} | {size} | {' | '.join(cells)} |", flush=True)

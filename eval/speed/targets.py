"""The measures that have goals of their own."""

import sys
from functools import partial
from statistics import fmean

import cefr_simp
from cefr_simp.files.reader import chunks
from eval import plain
from eval.data import jsonl
from eval.speed.clock import CLI, cold, compared, timed

_POOL = 48
IMPORTS = "import spacy, langgraph.graph, litellm; from transformers import AutoModel, BertModel"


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
    """The first pool of each language warms up."""
    for lang, name, pools in (
        ("en", "English paragraphs", _english_pools(data)),
        ("sv", "Swedish sentences", _swedish_pools(data)),
    ):
        ways = [partial(work, lang=lang) for work in (_score, plain.score)]
        # Turn by turn, so that a slow spell of the machine falls on both.
        _, *times = ([timed(work, rows) for work in ways] for rows in pools)
        seconds = map(fmean, zip(*times, strict=True))
        print(f"| scoring {_POOL} {name} | 4x | {compared(*seconds)} |", flush=True)
    print()


def _score(rows, lang):
    cefr_simp.check_many([(row["source"], row["output"]) for row in rows], lang)
    cefr_simp.assess_many([row["output"] for row in rows], "A2", lang)


def _english_pools(data):
    """Each holds real LLM rewrites of one paragraph."""
    items = {row["text_id"]: row["original"] for row in jsonl(data / "en" / "tsar2025_trial.jsonl")}
    pool = jsonl(data / "en" / "tsar2025_trial_pool.jsonl")
    return [
        [{"source": items[key], "output": row["simplified"]} for row in pool if row["text_id"] == key][:_POOL]
        for key in sorted(items)[::4]
    ]


def _swedish_pools(data):
    """No Swedish text has so many rewrites, so each holds those of several sentences."""
    rows = [
        {"source": ladder["source"], "output": output}
        for ladder in jsonl(data / "sv" / "ladders.dev.jsonl")
        if ladder["unit"] == "sentence"
        for output in ladder["rewrites"].values()
    ]
    return list(chunks(rows, _POOL))[:7]

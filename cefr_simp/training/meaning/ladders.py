"""Reads the meaning gate's training texts, from each of their formats, as ladders."""

import json
import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cefr_simp.errors import InputError

Ladder = Mapping[str, Any]
"""A `source`, its faithful `rewrites` from hard to easy, and any `broken` texts."""


_SLOT = re.compile(r"\{([^|}]*)\|([^|}]*)\|(\w+)\}")
"""In a marked rewrite: {right|wrong|kind of error}."""


def _lines(path: Path) -> list[str]:
    try:
        return [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
    except (OSError, ValueError) as error:
        raise InputError(f"Could not read {path} ({error}). Check the data folder.") from error


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    try:
        return [json.loads(line) for line in _lines(path)]
    except ValueError as error:
        raise InputError(f"{path} is not JSON Lines ({error}). Check the data folder.") from error


def _faithful(origin: str, source: str, output: str) -> Ladder:
    return {"source": source, "rewrites": {"": output}, "origin": origin}


def _marked(path: Path) -> Iterator[Ladder]:
    for source, marked in (line.split("\t") for line in _lines(path)[1:]):
        broken = [
            {
                "level": "",
                "error": slot[3],
                "text": _SLOT.sub(r"\1", marked[: slot.start()] + slot[2] + marked[slot.end() :]),
            }
            for slot in _SLOT.finditer(marked)
        ]
        yield {**_faithful("marked", source, _SLOT.sub(r"\1", marked)), "broken": broken}


def _plain(path: Path) -> Iterator[Ladder]:
    return (_faithful("plain", row["source"], row["output"]) for row in read_jsonl(path))


def _teachers(path: Path) -> Iterator[Ladder]:
    """OneStopEnglish pairs of about equal length: teachers also cut, and a cut is no faithful rewrite."""
    for number, row in enumerate(read_jsonl(path)):
        if 0.85 < len(row["output"]) / len(row["source"]) < 1.2:
            # Some corpora are all lower case.
            case = str.lower if number % 4 == 0 else str
            yield _faithful("teacher", case(row["source"]), case(row["output"]))


def _teachers_cuts(path: Path) -> Iterator[Ladder]:
    for row in read_jsonl(path):
        if len(row["output"]) < 0.62 * len(row["source"]):
            broken = {"level": "", "error": "cut", "text": row["output"]}
            yield {"source": row["source"], "rewrites": {}, "broken": [broken], "origin": "teacher"}


def _splits(path: Path) -> Iterator[Ladder]:
    """WikiSplit's editors often changed facts too, so only splits that keep nearly all words count."""
    for number, line in enumerate(_lines(path)):
        source, output = line.replace(" <::::>", "").split("\t")
        old, new = (set(re.findall(r"\w{5,}|\d+", text.lower())) for text in (source, output))
        changed = old ^ new
        if len(changed) <= 2 and not any(map(str.isdigit, changed)):
            yield _faithful("split", source, output.lower() if number % 4 == 0 else output)


_FORMATS = {
    "ladders": read_jsonl,
    "marked": _marked,
    "plain": _plain,
    "teachers": _teachers,
    "teachers_cuts": _teachers_cuts,
    "splits": _splits,
}


def load_ladders(section: Mapping[str, Any], recipe: Path, data: Path) -> list[Ladder]:
    ladders: list[Ladder] = []
    for entry in section["texts"]:
        path = recipe.parent / entry["own"] if "own" in entry else data / entry["data"]
        found = list(
            {ladder["source"].lower(): ladder for ladder in _FORMATS[entry["format"]](path)}.values()
        )
        if "count" in entry:
            found = random.Random(0).sample(found, min(entry["count"], len(found)))
        ladders += found
    return ladders

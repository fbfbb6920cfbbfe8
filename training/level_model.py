"""The recipe of the shipped level models: python training/level_model.py DATA [sv|en]

It gathers the labelled texts into one JSONL file, and runs `cefr-simp train classifier` on it.
"""

import argparse
import hashlib
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cefr_simp import cli
from cefr_simp.languages import ENGLISH, LANGUAGES, SWEDISH
from cefr_simp.levels.loading import SHIPPED_MODEL

OWN_TEXTS = Path(__file__).parent
BANDS = {"beginner": "A2", "elementary": "A2", "intermediate": "B1", "advanced": "B2"}
TEACHER_WEIGHT = 10
"""The teachers' sentences are few, and they set the scale."""

Row = dict[str, Any]


def read_jsonl(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def rungs(ladder: Row) -> list[tuple[str, str]]:
    """Each level and its text, hardest first."""
    return [(ladder["level"], ladder["source"]), *sorted(ladder["rewrites"].items(), reverse=True)]


def ladder_rows(path: Path, name: str, **fields: object) -> Iterator[Row]:
    for number, ladder in enumerate(read_jsonl(path)):
        for level, text in rungs(ladder):
            yield {"text": text, "level": level, "group": f"{name}-{number}", **fields}


def swedish_rows(data: Path) -> Iterator[Row]:
    for row in read_jsonl(data / "teacher_levels.jsonl"):
        yield {**row, "weight": TEACHER_WEIGHT}
    # The measuring ladders' sources come from the same corpora as these sentences.
    measured = {ladder["source"] for ladder in read_jsonl(data / "ladders.dev.jsonl")}
    coursebook = [row for row in read_jsonl(data / "coursebook_bands.jsonl") if row["text"] not in measured]
    for row in coursebook:
        yield {"text": row["text"], "level": BANDS[row["band"]], "scale": "coursebook", "weight": 2}

    table = (OWN_TEXTS / "sv" / "sentence_labels.tsv").read_text(encoding="utf-8")
    labels = dict(line.split("\t") for line in table.splitlines())
    treebank = "".join(path.read_text(encoding="utf-8") for path in sorted(data.glob("talbanken-*.conllu")))
    for text in dict.fromkeys(
        [*(row["text"] for row in coursebook), *re.findall(r"(?m)^# text = (.*)", treebank)]
    ):
        if text not in measured and (level := labels.get(hashlib.sha1(text.encode()).hexdigest()[:12])):
            yield {"text": text, "level": level}

    yield from ladder_rows(data / "ladders.train.jsonl", "shared", weight=1.5)
    yield from ladder_rows(SWEDISH.folder / "examples.jsonl", "own")
    yield from read_jsonl(OWN_TEXTS / "sv" / "sentences.jsonl")
    yield from read_jsonl(OWN_TEXTS / "sv" / "short_texts.jsonl")


def detokenised(text: str) -> str:
    """CEFR-SP has spaces around punctuation and clitics, which users' text does not."""
    text = text.replace("-LRB-", "(").replace("-RRB-", ")")
    text = re.sub(r"(?:``|\") (.*?) (?:''|\")", r'"\1"', text)
    return re.sub(r" (?=[,.;:!?)%]|'(?:s|re|ve|ll|d|m)?(?: |$)|n't)|(?<=[($]) ", "", text)


def english_rows(data: Path) -> Iterator[Row]:
    for row in read_jsonl(data / "cefr_sp.train.jsonl"):
        yield {"text": detokenised(row["text"]), "level": row["levels"]}
    for number, pair in enumerate(read_jsonl(data / "onestopenglish.jsonl")):
        for side in ("source", "output"):
            level = BANDS[pair[f"{side}_band"]]
            yield {
                "text": pair[side],
                "level": level,
                "group": f"pair-{number}",
                "scale": "news",
                "weight": 0.3,
            }
    ladders = ladder_rows(ENGLISH.folder / "examples.jsonl", "own")
    for row in [*ladders, *read_jsonl(OWN_TEXTS / "en" / "passages.jsonl")]:
        # These hold the only passages, and a passage's label speaks for several sentences.
        yield {**row, "weight": max(1, len(row["text"].split()) / 12)}
    yield from read_jsonl(OWN_TEXTS / "en" / "short_texts.jsonl")


def write_labelled(data: Path, code: str, folder: Path) -> Path:
    rows = {"sv": swedish_rows, "en": english_rows}[code](data / code)
    path = folder / "labelled.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("language", nargs="?", choices=LANGUAGES)
    arguments = parser.parse_args()
    for code in [arguments.language] if arguments.language else LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            labelled = write_labelled(arguments.data, code, Path(folder))
            model = LANGUAGES[code].folder / SHIPPED_MODEL
            if failure := cli.main(
                ["train", "classifier", str(labelled), "--lang", code, "-o", str(model), "--force"]
            ):
                sys.exit(failure)


if __name__ == "__main__":
    main()

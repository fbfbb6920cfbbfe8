"""Picks the OneStopEnglish and WikiSplit pairs that are short, simpler and faithful.

python training/en/public_pairs.py DATA OUTPUT_FOLDER
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from wordfreq import zipf_frequency

# The teachers' elementary texts are lightly edited news, nearer B1 than A2.
BAND_LEVELS = {"elementary": "B1", "intermediate": "B2"}
LIMITS = {"A2": 500, "B1": 900, "B2": 300}
DEV_PAIRS = 60
WORD = re.compile(r"[A-Za-z]+|\d+")
NEGATIONS = {"not", "no", "never", "nothing", "none", "without", "cannot"}
# The corpora lost their apostrophes and quotation marks, or had them pulled apart.
DAMAGED = re.compile(
    r"\b(?:(?:do|does|did|is|was|has|had|could|would|should)nt|cant|wont|arent|werent|havent|Im|Ive|Id|Its|[Tt]hats|[Tt]heres|[Hh]es|[Ss]hes"
    r"|[Tt]hey[rv]e|[Yy]ou[rv]e|[Ww]eve)\b|[^\w ,.%$-]|  | - "
)
SUBJECTS = ("It ", "He ", "She ", "They ", "This ", "The ", "But ", "Then ", "However, ")


def words(text: str) -> list[str]:
    return WORD.findall(text)


def content(text: str) -> set[str]:
    return {word.lower() for word in words(text) if zipf_frequency(word, "en") < 5.9}


def facts(text: str) -> set[str]:
    inside_sentences = re.sub(r"(?:^|\. )\w+", " ", text)
    names = {word for word in words(inside_sentences) if not word.islower()}
    return names | {word.lower() for word in words(text) if word.lower() in NEGATIONS or word.isdigit()}


def is_sound(source: str, output: str) -> bool:
    return (
        7 <= len(words(source)) <= 27
        and 0.85 <= len(words(output)) / len(words(source)) <= 1.35
        and all(
            text[0].isupper() and text[-1] == "." and not DAMAGED.search(text) for text in (source, output)
        )
        and facts(source) <= {*words(output), *words(output.lower())}
        and facts(output) <= {*words(source), *words(source.lower())}
    )


def has_easier_words(source: str, output: str) -> bool:
    lost, added = content(source) - content(output), content(output) - content(source)
    if not lost or not added or not -2 <= len(lost) - len(added) <= 1 or len(lost) > 5:
        return False
    rarest_lost, rarest_added = (min(zipf_frequency(word, "en") for word in group) for group in (lost, added))
    return rarest_added > rarest_lost + 0.25


def teacher_pairs(data: Path) -> Iterator[tuple[str, str, str]]:
    for line in (data / "en/onestopenglish.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if has_easier_words(row["source"], row["output"]):
            yield row["source"], row["output"], BAND_LEVELS[row["output_band"]]


def split_pairs(data: Path) -> Iterator[tuple[str, str, str]]:
    for line in (data / "en/wikisplit.tsv").read_text(encoding="utf-8").splitlines():
        source, halves = re.sub(r" ([,.%])", r"\1", line).split("\t")
        first, second = halves.split(" <::::> ")
        output = f"{first} {second}"
        same_content = content(output) <= content(source) and len(content(source) - content(output)) <= 1
        if same_content and second.startswith(SUBJECTS) and first.endswith("."):
            yield source, output, "A2" if max(len(words(first)), len(words(second))) <= 16 else "B1"


def main(data: Path, folder: Path) -> None:
    sound = [pair for pair in (*teacher_pairs(data), *split_pairs(data)) if is_sound(*pair[:2])]
    pairs = list({pair[0]: pair for pair in sorted(sound, key=lambda pair: pair[2], reverse=True)}.values())
    random.Random(0).shuffle(pairs)
    dev, rest = pairs[:DEV_PAIRS], pairs[DEV_PAIRS:]
    train = [pair for level, most in LIMITS.items() for pair in [p for p in rest if p[2] == level][:most]]
    folder.mkdir(parents=True, exist_ok=True)
    for name, part in (("train", train), ("dev", dev)):
        rows = (json.dumps(dict(zip(("source", "output", "target"), pair, strict=True))) for pair in part)
        (folder / f"{name}.jsonl").write_text("\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

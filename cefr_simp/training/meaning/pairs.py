"""Training pairs for the meaning gate: ladders as they are, and near copies of them, faithful and broken."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from cefr_simp.languages import Language
from cefr_simp.meaning.reading import Reader
from cefr_simp.training.meaning.errors import Corrupter
from cefr_simp.training.meaning.ladders import Ladder


class Pair(NamedTuple):
    ladder: int
    """Pairs that share a source share this, and so a fold."""
    origin: str
    source: str
    output: str
    error: str = ""
    intact: str | None = None
    """What a broken output was before its error."""


def synonyms(language: Language) -> dict[str, list[str]]:
    """For each hard form in the language's plain-word lists, the easy ones."""
    found = defaultdict(list)
    for path in sorted((language.folder / "lexicon").glob("*.tsv")):
        header, *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
        for row in (dict(zip(header, row, strict=False)) for row in rows):
            if "hard" in row and "easy" in row:
                for hard, easy in zip(_forms(row["hard"]), _forms(row["easy"]), strict=False):
                    if not hard.startswith("-") and not easy.startswith("-"):
                        found[hard].append(easy)
    return found


def _forms(entry: str) -> list[str]:
    forms, _, tail = re.sub("^(?:en|ett):", "", entry).partition(" +")
    return [f"{form} {tail}".strip() for form in forms.split(",")]


def pairs(ladders: list[Ladder], reader: Reader, shares: Mapping[str, float], seed: int) -> Iterator[Pair]:
    """`shares` gives, for each derived kind of pair, how many to make for a ladder on average."""
    rng = random.Random(seed)
    plain_words = synonyms(reader.language)
    corrupter = Corrupter(reader, [ladder["source"] for ladder in ladders])
    for number, ladder in enumerate(ladders):
        # Seeded by the text, so that a ladder keeps its pairs when others are added.
        rng.seed(f"{seed}{ladder['source']}")
        source, rungs = ladder["source"], list(ladder["rewrites"].values())
        origin = ladder.get("origin", "ladder")
        drawn = {kind: int(share + rng.random()) for kind, share in shares.items()}
        if origin != "ladder":
            drawn = {"corrupted": int(shares["corrupted"] / 2 + rng.random()) if rungs else 0}
        yield from (Pair(number, origin, source, rung) for rung in rungs)
        if drawn.get("between_rungs") and len(rungs) > 1:
            yield Pair(number, "between_rungs", *rng.choice(list(pairwise(rungs))))
        for broken in ladder.get("broken", ()):
            intact = ladder["rewrites"].get(broken["level"])
            yield Pair(number, origin, source, broken["text"], broken["error"], intact)
            if intact and intact != rungs[0] and drawn.get("between_rungs"):
                yield Pair(
                    number,
                    "between_rungs",
                    rungs[rungs.index(intact) - 1],
                    broken["text"],
                    broken["error"],
                    intact,
                )
            if intact and rng.random() < shares["broken_copy"]:
                yield Pair(number, "copy", intact, broken["text"], broken["error"], intact)
        if drawn.get("faithful_copy") and rungs and (copy := _partly_rewritten(source, rungs[0], rng)):
            yield Pair(number, "copy", source, copy)
        if drawn.get("synonym") and (copy := _with_synonym(source, plain_words, rng)):
            yield Pair(number, "synonym", source, copy)
        for _ in range(drawn["corrupted"]):
            intact = rng.choice([*rungs, *rungs, source])
            if damage := corrupter.corrupt(intact, rng):
                yield Pair(number, "synthetic", source, damage[1], damage[0], intact)


def _partly_rewritten(source: str, rewrite: str, rng: random.Random) -> str | None:
    """The source with one of the rewrite's short replacements, such as an edit rule makes."""
    old, new = source.split(), rewrite.split()
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    swaps = []
    for tag, a, b, c, d in blocks:
        before, after = _stems(old[a:b]), _stems(new[c:d])
        # A word that the rewrite only moved would be lost or doubled.
        moved = before & _stems(new[:c] + new[d:]) or after & _stems(old[:a] + old[b:])
        if tag == "replace" and max(b - a, d - c) <= 3 and before - after and after - before and not moved:
            swaps.append((a, b, c, d))
    if not swaps:
        return None
    a, b, c, d = rng.choice(swaps)
    return " ".join([*old[:a], *new[c:d], *old[b:]])


def _stems(words: list[str]) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{3,}", " ".join(words).lower())}


def _with_synonym(source: str, plain_words: Mapping[str, list[str]], rng: random.Random) -> str | None:
    words = list(re.finditer(r"[\w.]*\w", source))
    spans = [(first.start(), last.end()) for at, first in enumerate(words) for last in words[at : at + 3]]
    found = [(start, end) for start, end in spans if source[start:end] in plain_words]
    if not found:
        return None
    start, end = rng.choice(found)
    return source[:start] + rng.choice(plain_words[source[start:end]]) + source[end:]

"""Trains the meaning gate: `python -m cefr_simp.training.meaning training/meaning.toml DATA`."""

import argparse
import json
import logging
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save

from cefr_simp.errors import CefrSimpError
from cefr_simp.languages import get_language
from cefr_simp.meaning.alignment import Side, align
from cefr_simp.meaning.features import evidence
from cefr_simp.meaning.habits import habit_rows, rewording, tally
from cefr_simp.meaning.model import MODEL_FILE, NETWORK_FILE, TREES_FILE, VERSION
from cefr_simp.meaning.reading import Reader, Reading
from cefr_simp.models.encoder import load_encoder
from cefr_simp.training.meaning_data import load_ladders
from cefr_simp.training.meaning_fit import fit_language, held_out_odds
from cefr_simp.training.meaning_pairs import Pair, pairs, synonyms
from cefr_simp.training.meaning_words import Example, fit_words

logger = logging.getLogger(__name__)

_LISTED_SYNONYM = 3
"""A pair from the plain-word lists counts as if this many ladders had it."""


def examples(reader: Reader, all_pairs: Sequence[Pair]) -> Iterator[Example]:
    for start in range(0, len(all_pairs), 128):
        batch = all_pairs[start : start + 128]
        texts = [text for pair in batch for text in (pair.source, pair.output, pair.intact or pair.source)]
        readings = reader.read(texts)
        aligned = align(reader, list(zip(readings[::3], readings[1::3], strict=True)))
        for pair, alignments, source, intact in zip(
            batch, aligned, readings[::3], readings[2::3], strict=True
        ):
            if not alignments:
                continue
            groups = [evidence(alignment) for alignment in alignments]
            wrong = _wrong_places(pair, reader, source, intact) if pair.intact else (set(), set())
            faults = [
                np.array(
                    [
                        _at_fault(pair, each.sides[is_output], at, wrong[is_output])
                        for is_output, at in group.places
                    ],
                    bool,
                )
                for each, group in zip(alignments, groups, strict=True)
            ]
            counted = not pair.error and pair.origin not in ("copy", "synonym")
            keys = {key for alignment in alignments if counted for key in tally(alignment)}
            yield Example(reader.language.code, pair, groups, faults, keys)


def _at_fault(pair: Pair, side: Side, at: int, wrong: set[int]) -> bool:
    word = side.words[at]
    # A lost negation may stand in the source as quite another word.
    spare_negation = not side.anchored[at] and "not" in word.cues and side.surplus("not") > 0
    return not wrong.isdisjoint(range(word.start, word.end)) or (pair.error == "negation" and spare_negation)


def _wrong_places(pair: Pair, reader: Reader, source: Reading, intact: Reading) -> tuple[set[int], set[int]]:
    """The characters of the source and the output that the error touches."""
    old, new = (list(re.finditer(r"\w+", text.lower())) for text in (intact.text, pair.output))
    removed: set[int] = set()
    added: set[int] = set()
    matcher = SequenceMatcher(None, [word[0] for word in old], [word[0] for word in new], autojunk=False)
    for tag, a, b, c, d in matcher.get_opcodes():
        if tag != "equal":
            removed.update(at for word in old[a:b] for at in range(*word.span()))
            added.update(at for word in new[c:d] for at in range(*word.span()))
    if source.text == intact.text:
        return removed, added
    alignments = next(align(reader, [(source, intact)])) or []
    lost = {
        partner.start
        for each in alignments
        for word in each.output.words
        if word.start in removed and (partner := each.output.counterpart(word))
    }
    # A sentence that the rewrite left alone has no alignment.
    own, theirs = ([word for line in text.lines for word in line.words] for text in (source, intact))
    copied = SequenceMatcher(None, [w.text for w in own], [w.text for w in theirs], autojunk=False)
    for block in copied.get_matching_blocks():
        if block.size > 3:
            lost.update(
                own[block.a + k].start for k in range(block.size) if theirs[block.b + k].start in removed
            )
    return lost, added


def listed_rewordings(reader: Reader) -> set[str]:
    def lemmas(phrase: str) -> set[str]:
        return {reader.lemma(word) for word in phrase.lower().split()}

    return {
        rewording(old, new)
        for hard, easy_ones in synonyms(reader.language).items()
        for easy in easy_ones
        for old in lemmas(hard) - lemmas(easy)
        for new in lemmas(easy) - lemmas(hard)
    }


def add_habits(found: Sequence[Example], listed: set[str]) -> Counter[str]:
    """Counts the habits. Each example sees them without its own ladder's, as new text will."""
    by_ladder: dict[int, set[str]] = defaultdict(set)
    for example in found:
        by_ladder[example.pair.ladder] |= example.keys
    counts = Counter(key for keys in by_ladder.values() for key in keys)
    counts.update(dict.fromkeys(listed, _LISTED_SYNONYM))

    def count_without(own: set[str], key: str) -> int:
        return counts[key] - (key in own)

    for example in found:
        count = partial(count_without, by_ladder[example.pair.ladder])
        example.rows = [
            np.hstack([group.rows, habit_rows(group.usages, count)]) if group.places else np.empty((0, 0))
            for group in example.groups
        ]
    return counts


def write_models(
    found: Sequence[Example], habits: Mapping[str, Counter[str]], recipe: Mapping[str, Any]
) -> None:
    def write(path: Path, model: Mapping[str, Any]) -> None:
        text = json.dumps({"version": VERSION, **model}, ensure_ascii=False, separators=(",", ":"))
        path.write_text(text + "\n", encoding="utf-8")

    odds = held_out_odds(found, recipe)
    words, trees = fit_words(found, recipe)
    for code, section in recipe["languages"].items():
        own = [at for at, example in enumerate(found) if example.language == code]
        model = fit_language([found[at] for at in own], [odds[at] for at in own], section)
        write(get_language(code).folder / MODEL_FILE, {**model, "habits": dict(sorted(habits[code].items()))})
    write(TREES_FILE, trees)
    NETWORK_FILE.write_bytes(save(words.network, {"version": str(VERSION)}))


def train(recipe_file: Path, data: Path) -> None:
    recipe = tomllib.loads(recipe_file.read_text(encoding="utf-8"))
    found, habits = [], {}
    for code, section in recipe["languages"].items():
        reader = Reader(get_language(code), load_encoder())
        made = list(pairs(load_ladders(section, recipe_file, data), reader, recipe["shares"], recipe["seed"]))
        logger.info("%s: reading %d pairs.", code, len(made))
        own = list(examples(reader, made))
        habits[code] = add_habits(own, listed_rewordings(reader))
        found += own
    write_models(found, habits, recipe)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description="Trains the meaning gate, and writes its model files.")
    arguments.add_argument("recipe", type=Path)
    arguments.add_argument("data", type=Path)
    given = arguments.parse_args()
    logging.basicConfig(format="%(message)s")
    for name in ("cefr_simp", __name__):
        logging.getLogger(name).setLevel(logging.INFO)
    try:
        train(given.recipe, given.data)
    except (CefrSimpError, OSError) as error:
        arguments.error(str(error))

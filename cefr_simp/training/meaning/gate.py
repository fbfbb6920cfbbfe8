"""Trains the meaning gate from a recipe, and writes its model files."""

import json
import logging
import tomllib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from safetensors.numpy import save

from cefr_simp.languages import get_language
from cefr_simp.meaning.habits import rewording
from cefr_simp.meaning.model import MODEL_FILE, NETWORK_FILE, TREES_FILE, VERSION, word_rows
from cefr_simp.meaning.reading import Reader
from cefr_simp.models.encoder import load_encoder
from cefr_simp.training.meaning.examples import Example, examples
from cefr_simp.training.meaning.fit import fit_language, held_out_odds
from cefr_simp.training.meaning.ladders import load_ladders
from cefr_simp.training.meaning.pairs import pairs, synonyms
from cefr_simp.training.meaning.words import fit_words

logger = logging.getLogger(__name__)

_LISTED_SYNONYM = 3
"""A pair from the plain-word lists counts as if this many ladders had it."""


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
        example.rows = [word_rows(group, count) for group in example.groups]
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

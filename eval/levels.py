"""The level analyser's figures in docs/levels.md, on texts that it was not trained on.

python -m eval.levels DATA [PART]...      PART is sv, cross-validation, en or speed; by default all
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import numpy as np
import spacy

from cefr_simp.languages import ENGLISH, SWEDISH
from cefr_simp.levels import LevelSettings, load_analyser
from cefr_simp.levels.loading import build_analyser
from cefr_simp.levels.scale import Rating, level_of, midpoint
from cefr_simp.metrics.resampling import Resampler, interval
from cefr_simp.parsing import default_parser
from cefr_simp.parsing.spacy_models import locate
from cefr_simp.records import LEVELS, Level
from cefr_simp.training.classifier import train_classifier
from cefr_simp.training.levels.examples import chopped, read_examples
from eval.data import jsonl, lines
from training.level_model import detokenised, rungs, write_labelled

RESULTS = Path(__file__).parent / "results"
RESAMPLES = 1000
CALIBRATION_BINS = 10


def share(hits, groups=None, totals=None):
    """A proportion with its 95% bootstrap interval. Cases of one group are drawn together."""
    figures = np.column_stack([hits, np.ones(len(hits)) if totals is None else totals])
    sums = Resampler(groups or range(len(hits)), RESAMPLES, seed=0).bootstrap(figures[None])[0]
    low, high = interval(sums[:, 0] / sums[:, 1])
    won, total = figures.sum(axis=0)
    return f"{won / total:.1%} ({low:.1%} to {high:.1%}), {won:.0f} of {total:.0f}"


def agreement(labels, ratings, groups=None):
    """`labels` holds each text's acceptable levels. The confusion matrix uses the nearest one."""
    labels = [list(map(Level.parse, levels)) for levels in labels]
    nearest = [
        min(levels, key=lambda level: abs(level.rank - rating.level.rank))
        for levels, rating in zip(labels, ratings, strict=True)
    ]
    truth, given = np.array([level.rank for level in nearest]), np.array([r.level.rank for r in ratings])
    confidence = np.array([rating.probabilities[rating.level] for rating in ratings])
    support = [
        levels.count(rating.level) / len(levels) for levels, rating in zip(labels, ratings, strict=True)
    ]
    gaps = np.bincount((confidence * CALIBRATION_BINS).astype(int), support - confidence)
    return {
        "exact": share(truth == given, groups),
        "within one": share(abs(truth - given) <= 1, groups),
        "calibration error": f"{abs(gaps).sum() / len(truth):.3f}",
        "label: given as A1 to C2": {
            LEVELS[rank]: " ".join(
                f"{count:4}" for count in np.bincount(given[truth == rank], minlength=len(LEVELS))
            )
            for rank in np.unique(truth)
        },
    }


def ordering(levels, ratings, groups=None, within_groups=False):
    """The share of pairs with different labels whose scores are in the labels' order."""
    ranks = np.array([Level.parse(level).rank for level in levels])
    scores = np.array([rating.score for rating in ratings])
    members = np.unique(groups or range(len(ranks)), return_inverse=True)[1]
    pairs = (ranks[:, None] > ranks) & (members[:, None] == members if within_groups else True)
    right = pairs & (scores[:, None] > scores)
    if within_groups:
        return share(right.sum(axis=1), groups, pairs.sum(axis=1))
    # A pair is drawn as often as the product of how often its two texts are.
    size = members.max() + 1
    draws = (
        np.random.default_rng(0)
        .multinomial(size, np.full(size, 1 / size), RESAMPLES)[:, members]
        .astype("f4")
    )
    low, high = interval(((draws @ right) * draws).sum(axis=1) / ((draws @ pairs) * draws).sum(axis=1))
    return f"{right.sum() / pairs.sum():.1%} ({low:.1%} to {high:.1%}), {len(ranks)} texts"


def assess(language, texts):
    return load_analyser(language).assess(list(texts), hints=False)


def swedish(data):
    ladders = jsonl(data / "sv/ladders.dev.jsonl")
    ids, levels, texts = zip(
        *((ladder["id"], *rung) for ladder in ladders for rung in rungs(ladder)), strict=True
    )
    ratings = assess(SWEDISH, texts)
    steps = [index for index in range(1, len(ids)) if ids[index] == ids[index - 1]]
    hard = [each["source"] for each in ladders if each["level"] == "C1" and each["unit"] == "sentence"]
    return {
        "ladder rungs": agreement([[level] for level in levels], ratings, ids),
        "a step down lowers the score": share(
            [ratings[index].score < ratings[index - 1].score for index in steps],
            [ids[index] for index in steps],
        ),
        **{
            f"chopped C1 is B2 or above, {case} after the stops": share(
                [
                    each.level >= Level.B2
                    for each in assess(SWEDISH, (chopped(text, 5, capitals) for text in hard))
                ]
            )
            for case, capitals in (("capitals", True), ("lower case", False))
        },
    }


def cross_validation(data):
    """Trains the Swedish recipe again, since the teachers' and the coursebooks' sentences are in it."""
    with tempfile.TemporaryDirectory() as folder:
        examples = read_examples([write_labelled(data, "sv", Path(folder))], "utf-8")
    trained = train_classifier(examples, SWEDISH, LevelSettings())
    teachers = range(len(jsonl(data / "sv/teacher_levels.jsonl")))
    # The writers of our own training texts were shown every third teacher sentence.
    unseen = [index for index in teachers if index % 3]
    books = [index for index, example in enumerate(examples) if example.scale == "coursebook"]

    def on_teachers(chosen, ratings):
        return agreement([examples[index].levels for index in chosen], [ratings[index] for index in chosen])

    def on_books(ratings):
        return ordering([examples[index].levels[0] for index in books], [ratings[index] for index in books])

    return {
        "teacher sentences": on_teachers(teachers, trained.held_out),
        "the two thirds that no writer saw": on_teachers(unseen, trained.held_out),
        "teacher sentences, length only": on_teachers(teachers, trained.baseline)["exact"],
        "coursebook bands in order": on_books(trained.held_out),
        "coursebook bands in order, length only": on_books(trained.baseline),
    }


def expected_level(probabilities):
    score = sum(midpoint(Level.parse(level)) * chance for level, chance in probabilities.items())
    return Rating(level_of(score), score, probabilities)


def english(data):
    sentences = jsonl(data / "en/cefr_sp.dev.jsonl")
    pool = jsonl(data / "en/tsar2025_trial_pool.jsonl")
    sources = [row["text_id"].split("-")[0] for row in pool]
    official = [row["predicted_cefr"] for row in pool]
    outputs = assess(ENGLISH, (row["simplified"] for row in pool))
    exams = jsonl(data / "en/exam_texts.jsonl")
    exam_ratings = assess(ENGLISH, (row["text"] for row in exams))
    figures = {
        "CEFR-SP, either label": agreement(
            [row["levels"] for row in sentences],
            assess(ENGLISH, (detokenised(row["text"]) for row in sentences)),
        ),
        "TSAR labels in order, rewrites of one source": ordering(
            official, outputs, sources, within_groups=True
        ),
        "TSAR labels in order, all pairs": ordering(official, outputs, sources),
        **{
            f"TSAR labels in order, all pairs, by {name} alone": ordering(
                official, [expected_level(row["cefr_probas"][name]) for row in pool], sources
            )
            for name in pool[0]["cefr_probas"]
        },
        "TSAR labels": agreement([[level] for level in official], outputs, sources),
        "exam texts in order": ordering([row["level"] for row in exams], exam_ratings),
        "exam texts": agreement([[row["level"]] for row in exams], exam_ratings),
    }
    for part in ("trial", "test"):
        items = jsonl(data / f"en/tsar2025_{part}.jsonl")
        references = assess(ENGLISH, (row["reference"] for row in items))
        hits = [
            each.level == Level.parse(row["target_cefr"]) for row, each in zip(items, references, strict=True)
        ]
        figures[f"TSAR {part} references at their target"] = share(hits, [row["original"] for row in items])
    return figures


def speed(data):
    """Each contender is newly loaded and has never seen these sentences."""
    warm_up, *texts = lines(data / "sv/news.txt")
    nlp = spacy.load(locate(SWEDISH.spacy_model), exclude=["ner"])

    def new_analyser():
        default_parser.cache_clear()
        return build_analyser(SWEDISH, LevelSettings())

    fast = new_analyser()
    contenders = {
        "plain spaCy without NER": lambda batch: list(nlp.pipe(batch)),
        "our parser": new_analyser().parser.parse,
        "assess": new_analyser().assess,
        "assess without hints": lambda batch: fast.assess(batch, hints=False),
    }
    figures = {"sentences a second": {}, "sentences a CPU second": {}}
    for name, work in contenders.items():
        work([warm_up])
        wall, cpu = time.perf_counter(), time.process_time()
        work(texts)
        figures["sentences a second"][name] = round(len(texts) / (time.perf_counter() - wall))
        figures["sentences a CPU second"][name] = round(len(texts) / (time.process_time() - cpu))
    return figures


def main():
    parts = {"sv": swedish, "cross-validation": cross_validation, "en": english, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)}")
    RESULTS.mkdir(exist_ok=True)
    for name in arguments.parts or parts:
        report = json.dumps({name: parts[name](arguments.data)}, indent=2)
        (RESULTS / f"levels-{name}.json").write_text(report, encoding="utf-8")
        print(report, flush=True)


if __name__ == "__main__":
    main()

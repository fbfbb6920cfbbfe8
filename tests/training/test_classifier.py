import csv
import json
import re
from pathlib import Path

import pytest

from cefr_simp.records import Level
from cefr_simp.training.classifier import assign_folds
from cefr_simp.training.levels.examples import Example

OWN_TEXTS = Path(__file__).parents[2] / "training" / "sv"
EASY, HARD = "Vi äter frukost.", "Avtalet förutsätter parternas uttryckliga samtycke."


@pytest.fixture
def labelled(tmp_path):
    """Texts whose length says little about their level, as a Swedish spreadsheet saves them."""
    lines = (OWN_TEXTS / "short_texts.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [(row["text"], "a2" if row["level"] < "B1" else "c1") for row in map(json.loads, lines[::3])]
    with (tmp_path / "texts.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([("Text", "Level"), *rows])
    return tmp_path / "texts.csv"


def test_a_trained_model_beats_the_baseline_and_can_be_used(cli, labelled, tmp_path):
    model = tmp_path / "model.json"
    ran = cli("train", "classifier", labelled, "-o", model)
    own, baseline = map(float, re.findall(r"(?m)^(?:this model|length only) +([\d.]+)%", ran.out))
    assert ran.code == 0
    assert own > max(baseline, 85)
    easy, hard = (cli("assess", text, "--classifier", model).row for text in (EASY, HARD))
    assert (easy["level"], hard["level"]) == ("A2", "C1")
    assert (round(easy["score"]), round(hard["score"])) == (2, 5)
    assert list(hard["probabilities"]) == ["A2", "C1"]
    assert hard["hints"]
    assert "--force" in cli("train", "classifier", labelled, "-o", model).err


def test_a_model_refuses_parts_that_it_was_not_trained_with(cli, labelled, tmp_path):
    model, words = tmp_path / "model.json", tmp_path / "words.csv"
    words.write_text("word,level\navtal,A1\n", encoding="utf-8")
    cli("train", "classifier", labelled, "-o", model, "--word-list", words)
    assert cli("assess", HARD, "--classifier", model, "--word-list", words).code == 0
    saved = json.loads(model.read_text(encoding="utf-8"))
    for message, change in {
        "another word list": {},
        "the language en": {"language": "en"},
        "the parser stanza/sv": {"parser": "stanza/sv"},
        "other features": {"feature_version": 0},
    }.items():
        changed = tmp_path / f"{len(message)}{''.join(change)}.json"
        changed.write_text(json.dumps(saved | change), encoding="utf-8")
        ran = cli("assess", HARD, "--classifier", changed)
        assert ran.code == 2
        assert message in ran.err
        assert "cefr-simp train classifier" in ran.err


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "two levels"),
        ([{"text": EASY}], "row 1: The text has no level"),
        ([{"text": EASY, "level": "D1"}], "row 1: Unknown level"),
        ([{"text": EASY, "level": "A1", "weight": "nan"}], "weight"),
        ([{"text": "?", "level": "A1"}], "row 1: The text has no words"),
        ([{"text": EASY, "level": "A1"}] * 9 + [{"text": HARD, "level": "C1"}], "Too few texts are C1"),
        ([{"text": EASY, "level": "A1"}, {"text": HARD, "level": "C1"}] * 9, "different texts"),
    ],
)
def test_bad_training_data_leaves_no_file(cli, tmp_path, rows, message):
    path = tmp_path / "texts.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    ran = cli("train", "classifier", path, "-o", tmp_path / "model.json")
    assert ran.code == 2
    assert message in ran.err
    assert list(tmp_path.iterdir()) == [path]


def test_groups_and_equal_texts_stay_in_one_fold():
    ladders = [
        Example(f"Text {number} {level}.", (level,), str(number)) for number in range(20) for level in Level
    ]
    folds = assign_folds([*ladders, *(Example(f"text  {number} A1.", (Level.A2,)) for number in range(20))])
    assert folds[:120].reshape(20, 6).tolist() == [[fold] * 6 for fold in folds[120:]]
    assert sorted(folds[120:]) == sorted(list(range(5)) * 4)

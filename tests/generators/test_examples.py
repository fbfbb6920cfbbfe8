import json

import pytest

from cefr_simp.errors import InputError
from cefr_simp.generators.examples import ExampleBank, ExampleSettings
from cefr_simp.languages import ENGLISH, LANGUAGES
from cefr_simp.records import Task

DOGS = "Stray dogs roam the streets of the capital. They have adapted remarkably well to urban life."
TSAR_ROWS = [
    {
        "text_id": "1-a2",
        "original": DOGS,
        "target_cefr": "a2",
        "reference": "Wild dogs live well in the city.",
    },
    {
        "text_id": "1-b1",
        "original": DOGS,
        "target_cefr": "b1",
        "reference": "Wild dogs are used to city life.",
    },
    {
        "text_id": "2-a2",
        "original": "Taxes are levied annually.",
        "target_cefr": "a2",
        "reference": "You pay tax.",
    },
]


def bank_of(folder, rows, k=1):
    path = folder / "bank.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return ExampleBank(ENGLISH, ExampleSettings(bank=path, k=k))


def rewrites_for(bank, text, target):
    (examples,) = bank.nearest([Task(text=text, language="en", target=target)])
    return [example.rewrite for example in examples]


def test_the_nearest_sources_come_with_their_rewrites_at_the_target(tmp_path):
    bank, text = bank_of(tmp_path, TSAR_ROWS, k=2), "Foxes thrive in towns."
    assert rewrites_for(bank, text, "A2") == ["Wild dogs live well in the city.", "You pay tax."]
    assert rewrites_for(bank, text, "B1") == ["Wild dogs are used to city life."]


@pytest.mark.parametrize(
    "text", [DOGS, DOGS.upper().replace(" ", "\n"), DOGS.split(". ")[1], TSAR_ROWS[1]["reference"]]
)
def test_a_text_is_never_its_own_example(tmp_path, text):
    assert rewrites_for(bank_of(tmp_path, TSAR_ROWS), text, "A2") == ["You pay tax."]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_shipped_banks_cover_a1_to_b2(language):
    tasks = [Task(text="Anna", language=language.code, target=level) for level in ("A1", "A2", "B1", "B2")]
    assert [len(found) for found in ExampleBank(language, ExampleSettings()).nearest(tasks)] == [1] * 4


def test_a_faulty_bank_names_the_line(tmp_path):
    with pytest.raises(InputError, match="line 2"):
        bank_of(tmp_path, [TSAR_ROWS[0], {"original": "No rewrite here."}])

import numpy as np
import pytest
from pydantic import ValidationError

from cefr_simp.languages import ENGLISH, LANGUAGES, SWEDISH
from cefr_simp.levels import load_analyser
from cefr_simp.levels.loading import SHIPPED_MODEL
from cefr_simp.levels.model import Calibration, LevelModel
from cefr_simp.levels.passage import passage_complexity
from cefr_simp.records import Level
from cefr_simp.training.levels.calibration import fit_calibration
from cefr_simp.training.levels.examples import Example

EASY = {
    SWEDISH: "Jag heter Sara. Jag bor i ett litet hus med min man. Vi har två barn och en hund. Barnen går i "
    "skolan. Jag jobbar i en affär. På kvällen äter vi mat och tittar på tv. Min mamma bor i samma stad. "
    "Hon kommer till oss på söndag. Då dricker vi kaffe. Sedan går vi ut med hunden.",
    ENGLISH: "My name is Sara. I live in a small house with my husband. We have two children and a dog. The "
    "children go to school. I work in a shop. In the evening we eat and watch TV. My mother lives in the "
    "same town. She comes to us on Sunday. We drink coffee. Then we go out with the dog.",
}
HARD = {
    SWEDISH: "Återbetalningsskyldighet föreligger oavsett huruvida mottagaren insett att ersättningen "
    "utbetalats på felaktiga grunder.",
    ENGLISH: "Liability for reimbursement arises irrespective of whether the recipient was aware that the "
    "allowance had been disbursed erroneously.",
}


def assess(language, text, target=None):
    return load_analyser(language).assess([text], [target])[0]


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_one_hard_sentence_does_not_vanish_in_an_easy_passage(language):
    assert assess(language, EASY[language]).level == Level.A1
    mixed = assess(language, f"{EASY[language]} {HARD[language]}", Level.A2)
    assert Level.B1 <= mixed.level < assess(language, HARD[language]).level
    assert mixed.hints
    assert all(hint.span.start > len(EASY[language]) for hint in mixed.hints)


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_repeating_sentences_does_not_make_a_longer_passage(language):
    text = f"{HARD[language]} {EASY[language].split('.')[0]}."
    assert assess(language, " ".join([text] * 9)).score == assess(language, text).score


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_an_easier_sentence_always_makes_an_easier_passage(language):
    calibration = LevelModel.load(language.folder / SHIPPED_MODEL).calibration
    random = np.random.default_rng(0)
    for count in random.integers(1, 9, 300):
        parts = random.uniform(calibration.thresholds[0] - 3, calibration.thresholds[-1] + 3, count)
        lengths = random.integers(1, 30, count).tolist()
        eased = [parts[0] - 0.5, *parts[1:]]
        assert passage_complexity(eased, lengths, calibration) < passage_complexity(
            parts, lengths, calibration
        )


def test_an_upper_intermediate_paragraph_is_not_b1():
    text = (
        "Few people expected the scheme to last. It had been put together in a hurry, and the council made "
        "no secret of its doubts. Yet ten years on, the gardens are thriving, thanks to volunteers who "
        "refused to let them fall into neglect. Whether the idea would catch on elsewhere is harder to judge."
    )
    assessment = assess(ENGLISH, text, Level.B1)
    assert assessment.level in (Level.B2, Level.C1)
    assert assessment.hints


@pytest.mark.parametrize(("passages", "expected"), [(60, {Level.B1: -1, Level.B2: 1}), (6, {}), (0, {})])
def test_passages_get_their_own_thresholds_only_if_there_are_enough(passages, expected):
    levels = [Level.A2, Level.B1, Level.B2]
    steps = np.arange(120) % 3
    long = np.arange(120) < passages
    means = (steps - 1) * np.where(long, 2, 4) + np.random.default_rng(0).normal(0, 0.3, 120)
    calibration = fit_calibration(means, long, [Example("", (levels[step],)) for step in steps], levels)
    assert calibration.passage_thresholds == pytest.approx(expected, abs=0.4)


@pytest.mark.parametrize("starts", [{"A2": 0}, {"C1": 0}, {"B1": 1, "B2": 0}])
def test_passage_thresholds_must_fit_the_levels(starts):
    with pytest.raises(ValidationError, match="passage thresholds"):
        Calibration(levels=("A2", "B1", "B2"), thresholds=(0, 1), slopes=(1, 1), passage_thresholds=starts)

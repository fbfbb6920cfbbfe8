import subprocess
import sys
import unicodedata

import numpy as np
import pytest

from cefr_simp.languages import ENGLISH, LANGUAGES, SWEDISH
from cefr_simp.levels import load_analyser
from cefr_simp.levels.features import FEATURES
from cefr_simp.levels.loading import SHIPPED_MODEL
from cefr_simp.levels.model import LevelModel
from cefr_simp.records import Level
from cefr_simp.training.levels.examples import chopped

EASY = "Jag bor i ett litet hus."
HARD = (
    "Myndighetens bedömning av huruvida förutsättningarna för återkrav föreligger "
    "ska grundas på samtliga omständigheter som framkommit under handläggningen."
)
QUOTED = 'Läraren sa att "övningen är frivillig", men många elever ville ändå försöka. Det gick bra.'


def assess(text, target=None, language=SWEDISH):
    return load_analyser(language).assess([text], [target])[0]


@pytest.mark.parametrize(
    ("language", "easy", "hard"),
    [
        (SWEDISH, EASY, HARD),
        (
            ENGLISH,
            "I have a small dog.",
            "The tribunal's jurisdiction is contingent upon ratification by the signatories.",
        ),
    ],
)
def test_the_ends_of_the_scale(language, easy, hard):
    assert assess(easy, language=language).level == Level.A1
    assert assess(hard, language=language).level >= Level.C1


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_level_score_and_probabilities_agree_everywhere(language):
    analyser = load_analyser(language)
    calibration = LevelModel.load(language.folder / SHIPPED_MODEL).calibration
    edges = [edge + step for edge in calibration.thresholds for step in (-1e-9, 1e-9)]
    ratings = [calibration.rate(float(x)) for x in sorted([-1e6, 1e6, *edges, *np.linspace(-40, 40, 801)])]
    assert [each.score for each in ratings] == sorted(each.score for each in ratings)
    assert {each.level for each in ratings} == set(analyser.levels)
    for level, score, probabilities in ratings:
        assert max(probabilities, key=probabilities.get) == level
        assert sum(probabilities.values()) == pytest.approx(1)
        assert round(score) == analyser.midpoint(level)
        assert analyser.levels[sum(score >= edge for edge in analyser.thresholds.values())] == level


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_no_feature_ever_works_against_its_direction(language):
    network = LevelModel.load(language.folder / SHIPPED_MODEL).network()
    anywhere = np.random.default_rng(0).uniform(0, 8, (200, len(FEATURES)))
    assert (network.weights_at(anywhere) * [feature.direction for feature in FEATURES] >= 0).all()


@pytest.mark.parametrize(
    "variant",
    [
        QUOTED.replace(" ", "\n"),
        QUOTED.replace(". ", ".\r\n\r\n"),
        f"\t {QUOTED.replace(' ', '   ')} \n",
        QUOTED.replace(" ", "\u00a0").replace(",", " ,"),
        QUOTED.replace('"', "”"),
        QUOTED.replace('"', "»"),
        QUOTED.replace('"', "’"),
        unicodedata.normalize("NFD", QUOTED),
        f"{QUOTED} {QUOTED}",
        f"{QUOTED} Det gick bra. Det gick bra.",
    ],
)
def test_layout_and_repetition_never_change_the_score(variant):
    assert assess(variant).score == assess(QUOTED).score


@pytest.mark.parametrize("text", ["", " \n", "...", "?! – ()", "123 456", "🙂", "\ud800"])
def test_text_without_words_has_no_level(text):
    assert (assess(text).level, assess(text).score, assess(text).sentences) == (None, None, ())


def test_a_passage_has_a_level_for_each_sentence():
    passage = assess(f"{EASY}\n{HARD}", Level.B1)
    assert [(each.span.text, each.score) for each in passage.sentences] == [
        (text, assess(text).score) for text in (EASY, HARD)
    ]
    assert assess(EASY).score < passage.score < assess(HARD).score
    assert all(hint.span.start > len(EASY) for hint in passage.hints)


def test_more_sentences_of_one_level_keep_that_level():
    assert assess(f"{EASY} Han dricker te. Vi har en katt. Var bor du? Hon är hemma.").level == Level.A1


@pytest.mark.parametrize("capitals", [True, False])
@pytest.mark.parametrize("every", [3, 5])
def test_chopping_keeps_hard_words_hard(every, capitals):
    pieces = assess(chopped(HARD, every, capitals), Level.B1)
    assert pieces.level >= Level.B2
    assert [span.text.lower() for span in pieces.hard_words] == [
        span.text.lower() for span in assess(HARD, Level.B1).hard_words
    ]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (SWEDISH, "Zbigniew Brzezinski bor i Ouagadougou med Fredrik."),
        (
            SWEDISH,
            "Hassan läser på https://exempel.se/privatperson och skriver till a@exempel.se.",
        ),
        (SWEDISH, "Jag har 1 234 567 kr, 25 kg mat och trettiosju böcker från EU:s 3:e skola."),
        (SWEDISH, "Barnen åt, drack och sov, och männen sålde böckerna."),
        (ENGLISH, "Siobhan lives in Llanfairpwll and works at UNESCO."),
    ],
)
def test_names_numbers_addresses_and_inflections_are_not_hard_words(language, text):
    assessment = assess(text, Level.A2, language)
    assert assessment.hard_words == ()
    assert assessment.level <= Level.B1


def test_capitals_do_not_hide_hard_words():
    words = [span.text.upper() for span in assess(HARD, Level.B1).hard_words]
    for text in (HARD.upper(), HARD.title()):
        assert (
            len({span.text.upper() for span in assess(text, Level.B1).hard_words} & set(words))
            > len(words) / 2
        )


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        (SWEDISH, "Du erhåller ett brev nästa vecka.", "Du får ett brev nästa vecka."),
        (SWEDISH, "Vi påbörjar arbetet i maj.", "Vi börjar arbetet i maj."),
        (SWEDISH, "Huset, som ligger vid sjön, är till salu.", "Huset är till salu. Det ligger vid sjön."),
        (SWEDISH, "Beslutet fattades av styrelsen.", "Styrelsen fattade beslutet."),
        (ENGLISH, "They purchased a house last year.", "They bought a house last year."),
        (ENGLISH, "The bridge, which opened in May, is closed.", "The bridge is closed. It opened in May."),
    ],
)
def test_one_edit_lowers_the_score(language, before, after):
    assert assess(after, language=language).score < assess(before, language=language).score


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            SWEDISH,
            "Avhandlingen som jag lånade på biblioteket granskades av en  sakkunnig, "
            "eftersom boendekostnaden ökade.",
            {
                ("relative_clause", "som jag lånade på biblioteket"),
                ("passive", "granskades"),
                ("adverbial_clause", "eftersom boendekostnaden ökade"),
                ("hard_word", "sakkunnig"),
            },
        ),
        (
            ENGLISH,
            "The proposal, which nobody had read, was rejected after a lengthy investigation.",
            {
                ("relative_clause", "which nobody had read"),
                ("passive", "was rejected"),
                ("nominalisation", "investigation"),
            },
        ),
    ],
)
def test_hints_quote_their_exact_span(language, text, expected):
    hints = assess(text, Level.A2, language).hints
    assert expected <= {(hint.kind, hint.span.text) for hint in hints}
    assert [hint.weight for hint in hints] == sorted((hint.weight for hint in hints), reverse=True)
    for hint in hints:
        assert text[hint.span.start : hint.span.end] == hint.span.text
        assert f'"{" ".join(hint.span.text.split())}"' in hint.message
        assert hint.weight > 0


def test_verbs_that_only_look_passive_get_no_hint():
    hints = assess("Det finns forskare som hoppas att expeditionen lyckas.", Level.A1).hints
    assert hints
    assert "passive" not in {hint.kind for hint in hints}


def test_hints_follow_the_target():
    assert assess(HARD).hints == assess(HARD, Level.B2).hints
    assert assess(HARD, Level.C1).hints == ()
    assert len(assess(HARD, Level.B2).hard_words) < len(assess(HARD, Level.A2).hard_words)


def test_the_fast_path_and_batching_change_no_score():
    texts = [EASY, "", HARD, QUOTED] * 70
    fast = load_analyser(SWEDISH).assess(texts, hints=False)
    assert [each.score for each in fast] == [assess(text).score for text in texts[:4]] * 70
    assert not any(each.hints or each.hard_words for each in fast)


def test_the_settings_load_no_heavy_library():
    code = "import sys, cefr_simp.levels; sys.exit('numpy' in sys.modules or 'spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

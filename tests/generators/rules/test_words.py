import pytest

from cefr_simp.generators.rules.lexicon import read_lexicon
from cefr_simp.languages import LANGUAGES


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Du erhöll ett brev.", "Du fick ett brev."),
        ("Avgiften har erlagts.", "Avgiften har betalats."),
        ("Då återbetalar vi inte pengarna.", "Då betalar vi inte tillbaka pengarna."),
        ("Vi vet att de inte återbetalar pengarna.", "Vi vet att de inte betalar tillbaka pengarna."),
        ("Nu har du inte möjlighet att byta kurs.", "Nu kan du inte byta kurs."),
        ("Vi befinner oss i Lund.", "Vi är i Lund."),
        ("Hon arbetar på en liten firma.", "Hon arbetar på ett litet företag."),
        ("Du får ett nytt läkemedel.", "Du får en ny medicin."),
        ("Din boendekostnad har ökat.", "Din kostnad för boendet har ökat."),
        ("Det är ett betydande problem.", "Det är ett stort problem."),
        ("Vi säljer bl.a. mjölk.", "Vi säljer bland annat mjölk."),
        ("Boken kostar 90 kr.", "Boken kostar 90 kronor."),
        ("Endast  vuxna får\u00a0delta i kursen .", "Bara  vuxna får\u00a0delta i kursen ."),
    ],
)
def test_inflects_the_new_word(proposed, source, expected):
    assert expected in proposed(source)


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("Läkemedlet är nytt.", "Läkemedlet"),  # "nytt" would have to change too
        ("Ta ditt läkemedel när det behövs.", "läkemedel"),
        ("Hon läser tidningen Endast Idag.", "Endast"),
        ("Läs mer på www.endast.se i dag.", "endast"),
        ("Ett läkemedel är en medicin.", "läkemedel"),
        ("Det står i lagen (1990:52) med särskilda bestämmelser om vård.", "bestämmelser"),
        ("Han är vår före detta granne.", "före detta granne"),
        ("Skylten säger ”endast personal” på dörren.", "endast"),
        ("Skylten säger 'endast personal' på dörren.", "endast"),
        ("– Vi har endast en bil.", "endast"),
        ("Vi har endast en bil”, sa hon.", "endast"),
    ],
)
def test_leaves_the_word(proposed, source, word):
    assert [text for text in proposed(source) if word not in text] == []


def test_leaves_the_middle_of_a_quotation(proposed):
    assert proposed("Vi har endast en bil.", context="Hon sa: ”Vi är fattiga.") == {}
    assert proposed("Vi har endast en bil.", context="Hon sa: ”Vi är fattiga.”") != {}


def test_the_masked_model_picks_the_sense(proposed):
    model = {"masked_lm": "FacebookAI/xlm-roberta-base"}
    assert list(proposed("Alla satt kring bordet och åt.", **model)) == ["Alla satt runt bordet och åt."]
    assert list(proposed("Han har skrivit en bok kring sitt liv.", **model)) == [
        "Han har skrivit en bok om sitt liv."
    ]
    assert proposed("Alla satt kring bordet och åt.") == {}


def test_the_masked_model_refuses_a_word_that_does_not_fit(proposed):
    source = "Hon spelade en studie av Chopin på pianot."
    unchecked = set(proposed(source))
    assert set(proposed(source, masked_lm="FacebookAI/xlm-roberta-base")) < unchecked


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_every_entry_changes_something_and_stands_once(language):
    rules = language.part("rules").RULES
    entries = [
        each for path in (language.folder / "lexicon").glob("*.tsv") for each in read_lexicon(path, rules)
    ]
    rows = [(each.pos, each.hard, each.easy, frozenset(each.conditions.items())) for each in entries]
    assert len(set(rows)) == len(rows) > 500
    assert [each.hard for each in entries if each.hard == each.easy] == []

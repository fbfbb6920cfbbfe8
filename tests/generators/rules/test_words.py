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
        ("Boendekostnaden har ökat.", "Kostnaden för boendet har ökat."),
        ("Bostadspriserna har ökat.", "Priserna på bostäder har ökat."),
        ("De skapade en ny zon runt staden.", "De skapade ett nytt område runt staden."),
        ("Det var en enastående dag.", "Det var en fantastisk dag."),
        ("Avgiften baseras på din inkomst.", "Avgiften bygger på din inkomst."),
        ("Beslutet har redan fattats.", "Beslutet har redan tagits."),
        ("Hon fick bära hundhuvudet.", "Hon fick skulden."),
        ("Det är ett betydande problem.", "Det är ett stort problem."),
        ("Hon tjatar ständigt om pengar.", "Hon tjatar hela tiden om pengar."),
        ("Alla kom, med undantag för Erik.", "Alla kom, förutom Erik."),
        ("Konferensen ska äga rum i Lund.", "Konferensen ska hållas i Lund."),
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
        ("Luften har försämrats markant.", "försämrats"),  # the adverb would have to move
        ("Vi genomför ett tillfälle i maj.", "genomför"),
        ("De beslutade att resa hem.", "beslutade"),
        ("Priset var lägre föregående år.", "föregående"),  # the year before, which need not be last year
        ("Att administrera vaccin innebär att injicera det.", "administrera"),  # the term that is defined
        ("Behovet av umgänge ska tillgodoses.", "tillgodoses"),
        ("Det finns en påtaglig risk för barnet.", "påtaglig"),
        ("Ni ska ordna en tillställning.", "tillställning"),
        ("Han svarade inte genast.", "genast"),
        ("Allt beror på tidpunkten.", "tidpunkten"),
        ("Läkemedlet är nytt.", "Läkemedlet"),  # "nytt" would have to change too
        ("Ta ditt läkemedel när det behövs.", "läkemedel"),
        ("De bor i en fem kilometer bred zon.", "zon"),  # "en" is too far off to be changed safely
        ("De skapade en tio kilometers zon runt staden.", "zon"),
        ("Berätta vilket eller vilka läkemedel du tar.", "läkemedel"),
        ("Laget har nått enastående resultat.", "enastående"),  # one result or many
        ("Han är en av landets farligaste förbrytare.", "förbrytare"),
        ("Sommaren är ett minne blott.", "blott"),
        ("Landet befinner sig under press.", "befinner"),
        ("Bron blir inte klar förrän åtminstone nästa år.", "åtminstone"),
        ("Han började lida av astma.", "lida"),
        ("Boken handlade om en hund.", "handlade"),
        ("Jag har uppfört mig illa.", "uppfört"),
        ("Barnen får leka och vistas på gården.", "vistas"),
        ("Det finns mängder av frukt här.", "mängder"),
        ("Nämnden beslutade om ett omedelbart omhändertagande.", "omedelbart"),
        ("Vädret inverkar inte bara på humöret, utan också på sömnen.", "inverkar"),
        ("Det har gjorts omfattande analys av proverna.", "omfattande"),
        ("Hon forskar om biologiska läkemedel.", "läkemedel"),
        ("Vi gör detta varje år.", "detta"),
        ("Vi sköter detta enligt lagen.", "detta"),
        ("Vi är fem, inklusive två barn.", "inklusive"),
        ("Det ständigt aktuella ämnet är vädret.", "ständigt"),  # a phrase has no place before the noun
        ("Under senare år bodde konstnären i Paris.", "senare år"),  # of a life, and not of ours
        ("Personalen arbetade hårt, med undantag för chefen.", "undantag"),  # "förutom" also means "besides"
        ("Hon bodde i Lund vid tiden för olyckan.", "tiden för"),
        # The tail of an unpacked compound would run into its neighbours.
        ("Din boendekostnad har ökat.", "boendekostnad"),
        ("Boendekostnaden i staden har ökat.", "Boendekostnaden"),
        ("Vi ser en ökning av boendekostnaden.", "boendekostnaden"),
        ("Boendekostnaden vi betalar är hög.", "Boendekostnaden"),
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


@pytest.mark.parametrize(
    "source",
    [
        "Han hävdar att han var hemma.",
        "Hon uppgav sitt namn.",
        "Polisen uppmanar alla förare att köra sakta.",
        "Klubben förfogar över två planer.",
        "Hon medverkar i filmen.",
        "Domstolen tillämpar lagen.",
        "Beslutet ska verkställas.",
        "Ersättning utgår inte.",
        "Is bildas på sjön.",
        "Beslutet innebär nya regler.",
        "Det var ett ödesdigert beslut.",
        "Frågan är omtvistad.",
        "Rapporten är hemligstämplad.",
        "Hon är ledamot av nämnden.",
        "Bilens förbrukning är låg.",
        "Det finns ett försörjningskrav.",
        "Bostadsmarknaden är svag.",
        "Gästerna var mestadels unga.",
        "Vi hjälper dig i möjligaste mån.",
    ],
)
def test_leaves_a_word_whose_plain_twin_says_less(proposed, source):
    assert proposed(source) == {}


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

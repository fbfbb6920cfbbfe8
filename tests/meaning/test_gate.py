import pytest

from cefr_simp import check_many
from cefr_simp.languages import get_language
from cefr_simp.meaning import MeaningSettings, load_gate


def check(source, output, code="sv", **settings):
    return load_gate(get_language(code), MeaningSettings(**settings)).check([(source, output)])[0]


def edited(template, *choices):
    return [template.format(choice) for choice in choices]


BROKEN = [
    ("sv", "number", "Hyran är {} i månaden.", "14 320 kr", "14 230 kr"),
    ("sv", "number", "Kursen tar tre {}.", "veckor", "månader"),
    ("sv", "number", "Mötet hålls den 3 {}.", "juni", "juli"),
    ("sv", "name", "Hon flyttade till {} i fjol.", "Umeå", "Luleå"),
    ("sv", "name", "{} betalar ut pengarna.", "Försäkringskassan", "Skatteverket"),
    ("sv", "negation", "{} röka här.", "Det är förbjudet att", "Du får"),
    ("sv", "number", "Det kommer {} barn.", "3 vuxna och 5", "5 vuxna och 3"),
    ("sv", "address", "Läs mer på {} om du vill.", "www.example.se/bo", "www.example.se/bil"),
    ("sv", "negation", "Du får {} här.", "inte parkera", "parkera"),
    ("sv", "negation", "Bussen {} vid skolan.", "stannar", "stannar inte"),
    ("sv", "modality", "Du {} betala avgiften.", "måste", "får"),
    ("sv", "time", "Ansökan ska lämnas {} den 1 maj.", "senast", "tidigast"),
    ("sv", "time", "Ta tabletten {} maten.", "före", "efter"),
    ("sv", "quantity", "Gruppen ska ha {} fem deltagare.", "minst", "högst"),
    ("sv", "roles", "{} i går.", "Polisen grep mannen", "Mannen grep polisen"),
    ("sv", "antonym", "Priserna har {} under året.", "ökat", "minskat"),
    ("sv", "omission", "Biblioteket är stängt i dag.{}", " Böcker kan lämnas i lådan vid dörren.", ""),
    ("sv", "addition", "Biblioteket är stängt i dag.{}", "", " Alla besökare bjuds på kaffe och bullar."),
    ("en", "number", "The fee is {} a year.", "$1,200", "$2,100"),
    ("en", "negation", "You {} park here.", "can't", "can"),
    ("en", "negation", "The lift {} working today.", "isn't", "is"),
    ("sv", "name", "Det {} företaget säljer möbler.", "tyska", "franska"),
    ("sv", "number", "Avgiften betalas varje {}.", "månad", "kvartal"),
    ("en", "modality", "Visitors {} wear a helmet.", "must", "may"),
    ("en", "roles", "{} yesterday.", "The police arrested the man", "The man arrested the police"),
]
FAITHFUL = [
    ("sv", "Hon har {} barn.", "tre", "3"),
    ("sv", "{} av eleverna cyklar.", "Hälften", "50 procent"),
    ("sv", "Hyran är {}.", "14 320 kr", "14320 kronor"),
    ("sv", "{} röka här.", "Det är förbjudet att", "Du får inte"),
    ("sv", "{}.", "Mannen greps av polisen", "Polisen grep mannen"),
    ("sv", "Mötet är {}.", "2024-03-15 kl. 14.00", "den 15 mars 2024 klockan 14"),
    ("sv", "Du kan {} ta tåget.", "t.ex.", "till exempel"),
    ("sv", "Du ska {} avgiften i maj.", "erlägga", "betala"),
    ("sv", "Affären är stängd{} öppnar på måndag.", ", men den", ". Men den"),
    ("sv", "Det regnade. {} gick vi ut.", "Icke desto mindre", "Ändå"),
    ("en", "{}.", "The man was arrested by the police", "The police arrested the man"),
    ("en", "They {} a house in 2019.", "purchased", "bought"),
]


@pytest.mark.parametrize(("code", "kind", "template", "old", "new"), BROKEN)
def test_an_error_is_rejected_and_named(code, kind, template, old, new):
    source, output = edited(template, old, new)
    verdict = check(source, output, code)
    assert not verdict.passed
    assert kind in [problem.kind for problem in verdict.problems]
    for problem in verdict.problems:
        for text, span in ((source, problem.source_span), (output, problem.output_span)):
            assert span is None or (text[span.start : span.end] == span.text and span.text in problem.message)


@pytest.mark.parametrize(("code", "template", "old", "new"), FAITHFUL)
def test_an_equivalent_passes(code, template, old, new):
    verdict = check(*edited(template, old, new), code)
    assert verdict.passed, verdict


def test_one_wrong_figure_in_a_long_text_is_found():
    source = " ".join(f"Rum {100 + n} kostar {500 + 7 * n} kronor per natt." for n in range(30))
    output = source.replace(" per natt", " för en natt")
    assert check(source, output).passed
    [problem] = check(source, output.replace("689", "698")).problems
    assert (problem.source_span.text, problem.output_span.text) == ("689 kronor", "698 kronor")


def test_a_lost_negation_is_shown_at_its_verb():
    source = "Kursen är avgiftsfri, men elever som uteblir upprepade gånger erhåller inte något intyg."
    output = "Kursen är gratis. Men elever som är borta flera gånger får ett intyg."
    [problem] = check(source, output).problems
    assert "får ett intyg" in problem.output_span.text


def test_each_of_many_pairs_gets_its_own_verdict():
    pairs = [
        (f"Rum {n} kostar 500 kronor per natt.", f"Rum {n} kostar {500 + n % 2} kronor.") for n in range(400)
    ]
    pairs[200:202] = [("Det regnar.", ""), ("Det regnar.", "Det regnar.")]
    assert [verdict.passed for verdict in check_many(pairs)[200:202]] == [False, True]
    for (_, output), verdict in zip(pairs, check_many(pairs), strict=True):
        assert ("501" in output) == any(problem.kind == "number" for problem in verdict.problems)


def test_the_score_ranks_a_faithful_rewrite_above_a_wrong_word():
    source = "Eleverna erhåller sina böcker av läraren."
    right, wrong = edited("Eleverna får sina {} av läraren.", "böcker", "cyklar")
    assert check(source, right).score > check(source, wrong).score


@pytest.mark.parametrize(
    ("kind", "output"),
    [
        ("repetition", "Tåget går från spår två. Tåget går från spår två."),
        ("leftover", "Här är den förenklade texten: Tåget går från spår två."),
        ("language", "The train will leave from the second platform of the station."),
        ("empty", " "),
    ],
)
def test_broken_output_is_rejected(kind, output):
    assert [problem.kind for problem in check("Tåget avgår från spår två.", output).problems] == [kind]


ODD = ["", "...", "Hej hej hej hej.", "a\ud800 \x00 b", "😀", "9" * 400, "ord " * 300, "İ ſex 1/2 0 av 0"]


@pytest.mark.parametrize("method", ["model", "sbert"])
def test_odd_text_passes_against_itself_and_gets_a_reason_otherwise(method):
    gate = load_gate(get_language("sv"), MeaningSettings(method=method))
    assert all(verdict.passed for verdict in gate.check([(text, text) for text in ODD]))
    for verdict in gate.check([(source, output) for source in ODD for output in ODD]):
        assert verdict.passed != bool(verdict.problems)
    assert gate.check([]) == []


def test_the_plain_threshold_misses_what_the_model_finds():
    pair = edited("Ansökan ska lämnas in {} den 1 maj.", "senast", "tidigast")
    assert check(*pair, method="sbert").passed
    assert not check(*pair, method="sbert", threshold=0.999).passed


def test_the_signature_follows_the_settings():
    settings = [MeaningSettings(), MeaningSettings(threshold=0.9), MeaningSettings(method="sbert")]
    assert len({load_gate(get_language("sv"), each).signature for each in settings}) == 3

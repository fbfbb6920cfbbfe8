import unicodedata

import pytest

from cefr_simp.languages import ENGLISH, SWEDISH
from cefr_simp.parsing import default_parser
from cefr_simp.parsing.normalise import normalise
from cefr_simp.parsing.sentences import split_sentences


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (SWEDISH, ["Vi har öppet t.o.m. fredag kl. 18, d.v.s. till kvällen.", "Välkommen!"]),
        (SWEDISH, ["Det gäller bl.a. Sverige.", "Ta med mat m.m.", "Sedan åker vi."]),
        (SWEDISH, ["”Kommer du?” frågade hon.", "– Nej, sa han."]),
        (SWEDISH, ["Den kostar 3.50 på www.exempel.se.", "K. Berg köpte den."]),
        (SWEDISH, ["Jag vet inte… kanske i morgon.", "Vi får se."]),
        (SWEDISH, ["Sverige vs. Norge spelades 30 jan. 1968 och 4 jul. 1969.", "Nästa är i okt.", "Kom då!"]),
        (SWEDISH, ["Kursen går lör. 3 sept. och sön. 4 sept. i v. 35, enligt art. 6.", "Max. 20 får gå."]),
        (SWEDISH, ["Snart är det jul.", "Boken är min.", "Det var i maj.", "20 personer kom."]),
        (ENGLISH, ["On Jan. 30 and Mar. 2 it was No. 1, say Li et al. on p. 4.", "I said no.", "Ask Jan."]),
        (ENGLISH, ["Dr. Smith left the U.S. in May.", "He said 'Go home.'", "We did."]),
    ],
)
def test_sentences(language, sentences):
    assert [span.text for span in split_sentences("\n ".join(sentences), language)] == sentences


def test_abbreviations_and_colon_forms_are_single_tokens():
    (parse,) = default_parser(SWEDISH).parse(["EU:s 3:e möte pågår t.o.m. kl. 15 (d.v.s. i dag)."])
    assert {"EU:s", "3:e", "t.o.m.", "kl.", "d.v.s."} <= {token.text for token in parse.tokens}


def test_offsets_point_into_the_text_as_given():
    text = unicodedata.normalize("NFD", "  Hon\r\n  läste ”Röda rum\u00admet” .  Så ﬁn…")
    (parse,) = default_parser(SWEDISH).parse([text])
    assert [sentence.text for sentence in parse.sentences] == ['Hon läste "Röda rummet".', "Så fin..."]
    assert all(normalise(parse.span(token).text).text == token.text for token in parse.tokens)


def test_a_sentence_is_one_tree():
    (parse,) = default_parser(SWEDISH).parse(["Jag kom hem hon gick ut vi åt mat de sov länge"])
    (sentence,) = parse.sentences
    assert sentence.root.subtree() == sentence.tokens


def test_endless_input_is_cut_into_bounded_work():
    run_on, brackets = default_parser(SWEDISH).parse(["mannen som såg att " * 300, "(" * 20_000])
    assert len(run_on.sentences) == 3
    assert len(run_on.tokens) == 1200
    assert len(brackets.tokens) == 1

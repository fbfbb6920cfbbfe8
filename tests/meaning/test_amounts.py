import pytest

from cefr_simp.languages import get_language
from cefr_simp.meaning.lexicon import load_lexicon


@pytest.mark.parametrize(
    ("code", "one", "other", "same"),
    [
        ("sv", "tvåhundrafemtio kr", "250 kronor", True),
        ("sv", "en halv miljon", "500 000", True),
        ("sv", "var fjärde", "25 %", True),
        ("sv", "halv tre", "14.30", True),
        ("sv", "en vecka", "7 dagar", True),
        ("sv", "2 mil", "20 km", True),
        ("sv", "2 mil", "2 km", False),
        ("sv", "4,2 miljoner", "4,2 miljarder", False),
        ("sv", "5 procent", "5 procentenheter", False),
        ("sv", "-5 grader", "5 grader", False),
        ("en", "$3.5m", "3,500,000 dollars", True),
        ("en", "half an hour", "30 minutes", True),
        ("en", "1,500", "1.500", False),
        ("en", "£20", "$20", False),
    ],
)
def test_amounts_compare_by_value(code, one, other, same):
    [first], [second] = map(load_lexicon(get_language(code)).amounts.find, (one, other))
    assert first.equals(second) == same

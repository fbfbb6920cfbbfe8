import pytest
import simplemma

from cefr_simp.languages.lemmas import is_known, lemmatise


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("sv", "Husen skickades Göteborgs EU-länderna 1990 boendekostnaderna a\u030arens xqzt ' %"),
        ("en", "Children went well-known London's don't unhappier xqzt"),
    ],
)
def test_agrees_with_simplemma(code, text):
    for word in text.split():
        assert lemmatise(word, code) == simplemma.lemmatize(word, code)
        assert is_known(word, code) == simplemma.is_known(word, code)

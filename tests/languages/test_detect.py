import pytest

from cefr_simp.languages import ENGLISH, SWEDISH
from cefr_simp.languages.detect import other_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("You must apply before Friday.", "English"),
        ("Die Regierung hat beschlossen, die Sitzung zu verschieben.", "German"),
        ("Regjeringen har bestemt at møtet skal utsettes til neste uke.", "Norwegian"),
        ("Hallitus päätti siirtää kokouksen ensi viikkoon.", "Finnish"),
        ("Правительство решило перенести встречу.", "a language with another script"),
    ],
)
def test_clearly_foreign_text_is_named(text, language):
    assert other_language(text, SWEDISH) == language


@pytest.mark.parametrize(
    "text",
    [
        "OK, thanks!",
        "12 345 kr",
        "Filmen The Lord of the Rings visas i kväll.",
        'Hon sjöng "all you need is love and a place to stay" hela natten.',
        "Läs mer på https://example.org/how-to-apply-for-the-new-benefit/",
        "Vederbörande åläggs ofördröjligen återbörda handpenningen.",
    ],
)
def test_short_or_doubtful_text_is_accepted(text):
    assert other_language(text, SWEDISH) is None


def test_swedish_is_not_english():
    assert other_language("Jag vill gärna veta när tåget går.", ENGLISH) == "Swedish"

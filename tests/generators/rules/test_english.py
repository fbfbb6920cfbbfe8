import pytest

REWRITES = [
    (
        "The shop opens at nine, but the staff arrive at eight.",
        "The shop opens at nine. But the staff arrive at eight.",
    ),
    (
        "She finished school in May and moved to London in June.",
        "She finished school in May. She moved to London in June.",
    ),
    (
        "The first test was easy; the second one took an hour.",
        "The first test was easy. The second one took an hour.",
    ),
    ("Although the road was closed, we arrived on time.", "The road was closed. But we arrived on time."),
    (
        "The school closed early because the heating was broken.",
        "The school closed early. This was because the heating was broken.",
    ),
    (
        "Prices rose again last year, which made many people angry.",
        "Prices rose again last year. This made many people angry.",
    ),
    ("Ann Lee, who runs the school, likes the idea.", "Ann Lee runs the school. She likes the idea."),
    (
        "Ann Lee, a teacher in Leeds, likes the idea.",
        "Ann Lee is a teacher in Leeds. She likes the idea.",
    ),
    ("The film was made by two students.", "Two students made the film."),
    ("However, it rained all day.", "But it rained all day."),
    ("They purchased a house.", "They bought a house."),
    ("She has purchased a house.", "She has bought a house."),
    ("The farm is located in Wales.", "The farm is in Wales."),
    ("We met on several occasions.", "We met several times."),
    ("It was an error.", "It was a mistake."),
    ("Prior to the war he was a farmer.", "Before the war he was a farmer."),
]
LEFT_ALONE = [
    "If it rains, we stay at home and the children watch a film.",
    "Police think that he took the car and he drove it to Wales.",
    "Nobody came to the party on time and stayed until the very end.",
    "He did not leave the job because the pay was too low.",
    "Students who have no computer can borrow one from the school.",
    "Robin Lee, who runs the school, likes the idea.",  # neither the name again nor a guessed pronoun
    "She never visits her old mother and brings flowers to the house.",
    "She often visits her old mother and brings flowers to the house.",
    "He allegedly took the car in Leeds and drove it to Wales.",
    "He is said to have taken the car, and he drove it to Wales.",
    "The school probably closed early because the heating was broken.",
    "The man may have taken the car, which caused a long chase.",
    "There are rumours that the factory will close, which means fewer jobs here.",
    "The letter was sent by post.",
    'The sign says "do not purchase tickets here" in red.',
]


@pytest.mark.parametrize(("source", "expected"), REWRITES)
def test_rewrites(proposed, source, expected):
    assert expected in proposed(source, "en")


@pytest.mark.parametrize("source", LEFT_ALONE)
def test_leaves_alone(proposed, source):
    assert set(proposed(source, "en").values()) <= {"word"}
    assert all("purchase" in text for text in proposed(source, "en") if "purchase" in source)

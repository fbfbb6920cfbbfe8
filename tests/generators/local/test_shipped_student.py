import pytest

from cefr_simp.generators.local import shipped_student
from cefr_simp.generators.local.listed_edits import ListedEdits
from cefr_simp.languages import get_language
from cefr_simp.records import Candidate, Span, Task

ENGLISH = get_language("en")


class Drafting:
    name, unit, signature = "student", "sentence", "1"

    def __init__(self, draft):
        self.rewrite = lambda tasks: [[Candidate(text=draft, generator=self.name)]]


def most_edited(source, draft, keep=()):
    rewriter = ListedEdits(Drafting(draft), ENGLISH.folder / "student_edits.tsv", ENGLISH)
    (candidates,) = rewriter.rewrite([Task(text=source, language="en", target="A2", keep=keep)])
    return candidates[-1].text if candidates else None


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("She purchased an enormous house.", "She bought a huge house."),
        ("However, the fair is held annually.", "But the fair is held every year."),
        ("Although the road was long, we walked home.", "The road was long. But we walked home."),
        ("The club, which opened in 1921, has a pool.", "The club opened in 1921. It has a pool."),
        ("The shop opened in May; the owner was glad.", "The shop opened in May. The owner was glad."),
        ("The bird is small and requires warm weather.", "The bird is small. It needs warm weather."),
    ],
)
def test_listed_edits_are_kept(source, draft):
    assert most_edited(source, draft) == draft


@pytest.mark.parametrize(
    ("source", "draft", "expected"),
    [
        (
            "Monkeys have a similar gene, but it did not change.",
            "Monkeys have the same gene. But it changed.",
            "Monkeys have a similar gene. But it did not change.",
        ),
        ("The dog purchased the cat.", "The cat was sold to the dog.", None),
        ("They permitted us to stay.", "They let us stay.", None),
        ("They provided us with food.", "They gave us food.", None),
        ("The firm, however, made a loss.", "The firm, but made a loss.", None),
        ("He read the Annual Review.", "He read the Yearly Review.", None),
        ('She said "we require help".', 'She said "we need help".', None),
        ("If it rains and gets cold, we stay home.", "If it rains. It gets cold, we stay home.", None),
        ("Kim says that it is cheap, but it is slow.", "Kim says that it is cheap. But it is slow.", None),
        ("The nurse came in and closed the door.", "The nurse came in. She closed the door.", None),
        ("Foxes have come in and taken food.", "Foxes have come in. They taken food.", None),
        (
            "He met a man who knew Rome and wanted a job.",
            "He met a man who knew Rome. He wanted a job.",
            None,
        ),
        ("We sell apples and green pears.", "We sell apples. Green pears.", None),
    ],
)
def test_all_else_stays_as_in_the_source(source, draft, expected):
    assert most_edited(source, draft) == expected


def test_a_kept_term_is_not_replaced():
    source = "They require a vessel."
    assert most_edited(source, "They need a ship.", (Span.of(source, 15, 21),)) == "They need a vessel."


def test_swedish_has_no_student():
    assert shipped_student(get_language("sv")) is None


@pytest.mark.slow
def test_the_english_default_profile_uses_the_student(cli):
    text = "The monastery was constructed in 1850 and contains numerous elaborate statues."
    row = cli("simplify", text, "--lang", "en", "--to", "A2", "--candidates").row
    own = [each["text"] for each in row["candidates"] if each["generator"] == "student"]
    assert any("built in 1850. It has many" in rewrite for rewrite in own), row["candidates"]

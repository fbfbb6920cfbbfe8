import random
from collections import Counter

import pytest
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from cefr_simp.metrics.evaluation import evaluate
from cefr_simp.metrics.sari import corpus_sari


@pytest.mark.parametrize(
    ("source", "output", "references", "parts"),
    [
        ("a b c d e", "a b c d f", ["A B C D F"], (100, 100, 100)),
        # Keep has an F1 of 2/3 for unigrams, and 0 for the three longer orders.
        ("a b", "a b", ["a c"], (0, 100 / 6, 0)),
        # Delete has an F1 of 2/3 for unigrams and 1 for bigrams.
        ("a b", "", ["a c"], (0, 0, 125 / 3)),
        ("", "", [""], (0, 0, 0)),
    ],
)
def test_sari_worked_examples(source, output, references, parts):
    assert corpus_sari([source], [output], [references]) == pytest.approx((sum(parts) / 3, *parts))


def test_sari_agrees_with_plain_counting():
    def grams(text, n):
        tokens = Tokenizer13a()(text.lower()).split()
        return Counter(zip(*(tokens[at:] for at in range(n)), strict=False))

    def text():
        return " ".join(
            chance.choices(["Å", "b,", "c.", "3.5", "1-2", "&amp;", ".5", "d-\ne"], k=chance.randrange(9))
        )

    chance = random.Random(0)
    rows = [(text(), text(), [text() for _ in range(chance.randint(1, 3))]) for _ in range(1100)]
    agreed, sizes = Counter(), Counter()
    for source, output, references in rows:
        for n in range(1, 5):
            old, new = (sum([grams(each, n)] * len(references), Counter()) for each in (source, output))
            wanted = sum((grams(each, n) for each in references), Counter())
            added = Counter(set(new) - set(old)), Counter(set(wanted) - set(old))
            for operation, (one, other) in enumerate(
                [added, (old & new, old & wanted), (old - new, old - wanted)]
            ):
                agreed[operation, n] += (one & other).total()
                sizes[operation, n] += one.total() + other.total()
    expected = [sum(50 * agreed[each, n] / sizes[each, n] for n in range(1, 5)) for each in range(3)]
    assert corpus_sari(*zip(*rows, strict=True))[1:] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("outputs", "lix"),
    [
        (["Hon började arbetet tidigt. Det gick bra."], 7 / 2 + 200 / 7),
        (["Hon började arbetet tidigt.", "Det gick bra", ""], 7 / 2 + 200 / 7),
        # An abbreviation or a decimal ends no sentence, and digits are not letters.
        (["Vi tog t.ex. 1234567,5 äpplen."], 5),
        (["…"], None),
    ],
)
def test_lix(outputs, lix):
    found = evaluate({"run": [{"source": "Text.", "output": each} for each in outputs]}, metrics="lix")
    assert found.runs["run"].values == pytest.approx({"lix": lix})


def test_copying():
    rows = [{"source": "Hon går hem.", "output": each} for each in ("Hon  går hem. ", "HON går, går ut.", "")]
    found = evaluate({"run": rows}, metrics=["copy_rate", "exact_copy"])
    assert found.runs["run"].values == pytest.approx({"copy_rate": (1 + 0.5 + 0) / 3, "exact_copy": 1 / 3})

"""What must hold for any input. The examples are seeded, so every run tries the same ones."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cefr_simp
from cefr_simp.languages import get_language
from cefr_simp.levels import load_analyser
from cefr_simp.meaning import load_gate
from tests.support.texts import SOURCE

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)

_WORDS = """
    inte måste senast som och eftersom av att t.ex. EU:s 3:e 14 320 kr 50 % 1/2 1e999 ½ ² 12:30 2026-13-45
    the which because not was by must . , ; : ! ? ( ) " ” ' - – … * # ` <b> </text> {{ }} =A1 https://a.se/x
    İ ß 😀 漢字
"""
_ODD = ["\n", "\n\n", "\r\n", "\t", "\u00a0", "\u200b", "\u2028", "a\u030a", "\u0301"]
_PIECES = [*SOURCE.split(), *_WORDS.split(), *_ODD]
prose = st.lists(st.sampled_from(_PIECES), max_size=25).map(" ".join)
texts = st.one_of(prose, st.text(max_size=60), st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
languages = pytest.mark.parametrize("lang", ["sv", "en"])


@pytest.fixture(scope="module")
def by_rules():
    return {lang: cefr_simp.Simplifier(lang, settings={"offline": ["rules"]}) for lang in ("sv", "en")}


@settings(seeded, max_examples=10)
@given(st.lists(texts, min_size=1, max_size=6))
@pytest.mark.parametrize("command", ["simplify", "assess", "check"])
def test_rows_in_equal_rows_out(cli, tmp_path, command, sources):
    path = tmp_path / "rows.jsonl"
    rows = [
        {"id": number, "text": text, "source": text, "output": text[::-1]}
        for number, text in enumerate(sources)
    ]
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    assert [row["id"] for row in cli(command, "-i", path).rows] == list(range(len(sources)))


@seeded
@given(texts)
@languages
def test_a_text_checked_against_itself_passes(lang, text):
    (verdict,) = load_gate(get_language(lang)).check([(f"Ja {text}", f"Ja {text}")])
    assert (verdict.passed, verdict.problems) == (True, ())


@seeded
@given(texts, texts)
@languages
def test_every_span_quotes_its_text(lang, source, output):
    (verdict,) = load_gate(get_language(lang)).check([(source, output)])
    (assessment,) = load_analyser(get_language(lang)).assess([source], [cefr_simp.Level.A1])
    spans = [(source, hint.span) for hint in assessment.hints]
    for problem in verdict.problems:
        spans += [(source, problem.source_span), (output, problem.output_span)]
    assert all(text[span.start : span.end] == span.text for text, span in spans if span)
    assert verdict.passed or verdict.problems


@seeded
@given(texts)
@languages
def test_no_text_gives_an_error_but_a_refusal_of_the_input(by_rules, lang, text):
    (result,) = by_rules[lang].simplify_many([text], "A1")
    assert result.failures == ()
    assert result.status != "failed" or result.problems[0].kind == "input"
    assert result.output == text or result.checked_by


@settings(seeded, max_examples=12)
@given(st.lists(prose, max_size=4).map("\n".join))
@pytest.mark.parametrize("suffix", [".txt", ".md", ".html"])
def test_a_document_that_needs_no_edit_comes_back_unchanged(cli, tmp_path, suffix, text):
    source, output = tmp_path / f"in{suffix}", tmp_path / f"out{suffix}"
    source.write_bytes(f"Jag bor här.\n\n{text}".encode())
    ran = cli("simplify", "-i", source, "-o", output, "--to", "C2", "--force")
    assert (ran.code, output.read_bytes()) == (0, source.read_bytes()), ran.err

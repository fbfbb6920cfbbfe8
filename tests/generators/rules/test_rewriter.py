import subprocess
import sys

import pytest

from cefr_simp.errors import InputError
from cefr_simp.generators.rules import RuleSettings, load_rules
from cefr_simp.languages import get_language
from cefr_simp.levels import load_analyser
from cefr_simp.meaning import load_gate
from cefr_simp.records import Level, Span, Task, Verdict

SWEDISH = get_language("sv")
HARD = "Du erhåller emellertid endast ersättning för resan, och vi återbetalar därefter avgiften."


def rewriter(gate=None, **settings):
    return load_rules(SWEDISH, load_analyser(SWEDISH), gate or load_gate(SWEDISH), RuleSettings(**settings))


def task(text, target=Level.A1, **fields):
    return Task(text=text, language="sv", target=target, **fields)


@pytest.fixture(scope="module")
def rules():
    return rewriter()


def test_lists_edits_that_lead_from_the_source_to_the_rewrite(rules):
    [[best, *_]] = rules.rewrite([task(HARD)])
    text = HARD
    for edit in best.edits:
        assert edit.before in text and edit.reason
        text = text.replace(edit.before, edit.after, 1)
    assert text == best.text
    assert len(best.edits) > 2
    before, after = load_analyser(SWEDISH).assess([HARD, best.text])
    assert after.score < before.score


def test_stops_when_the_target_is_reached(rules):
    [source] = load_analyser(SWEDISH).assess([HARD])
    near, far = rules.rewrite([task(HARD, source.level.easier()), task(HARD, Level.A1)])
    assert len(near[0].edits) < len(far[0].edits)
    assert load_analyser(SWEDISH).assess([near[0].text])[0].level < source.level


def test_keeps_spans(rules):
    start = HARD.index("erhåller")
    [candidates] = rules.rewrite([task(HARD, keep=(Span.of(HARD, start, start + len("erhåller")),))])
    assert candidates and all("erhåller" in each.text for each in candidates)


def test_falls_back_on_the_edits_that_the_gate_accepts():
    class RefusesOneWord:
        def check(self, pairs):
            return [Verdict(passed="erhåller" in output, score=1) for _, output in pairs]

    [candidates] = rewriter(RefusesOneWord()).rewrite([task(HARD)])
    assert candidates and all("erhåller" in each.text for each in candidates)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        ".",
        '"',
        "(",
        "och",
        ", men",
        "Som.",
        "1) 2) 3)",
        "\ud800 <mask>",
        "Jag bor här.",
        "och så vidare " * 200,
    ],
)
def test_has_nothing_for_text_without_a_safe_edit(rules, text):
    assert rules.rewrite([task(text)]) == [[]]


def test_takes_an_empty_batch(rules):
    assert rules.rewrite([]) == []


def test_a_users_entry_replaces_the_built_in_one(tmp_path, proposed, rules):
    own = tmp_path / "ord.tsv"
    own.write_bytes("\ufeffpos\thard\teasy\twhen\r\n# skolans ord\r\n\r\nadv\tEndast\tenbart\r\n".encode())
    assert list(proposed("Vi har endast en bil.", lexicons=(own,))) == ["Vi har enbart en bil."]
    assert rewriter(lexicons=(own,)).signature != rules.signature


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("ADV endast bara", "with tabs"),
        ("ORD\tendast\tbara", "Unknown part of speech"),
        ("NOUN\tfirma\tföretag", '"en:" or "ett:"'),
        ("ADJ\t-\tstor", "from 1 to 6 forms"),
        ("ADV\tendast\tbara\tibland", "Unknown condition"),
    ],
)
def test_names_the_line_of_a_bad_entry(tmp_path, row, message):
    own = tmp_path / "ord.tsv"
    own.write_text(f"ADV\tej\tinte\n{row}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"ord.tsv: line 2: .*{message}"):
        rewriter(lexicons=(own,))


def test_reads_a_lexicon_saved_from_a_spreadsheet(tmp_path, proposed):
    own = tmp_path / "ord.tsv"
    own.write_text('"Hard"\t"note"\t"easy"\t"pos"\n"förvisso"\t"åk 8"\t"visst"\t"ADV"\n', encoding="utf-8")
    assert list(proposed("Det är förvisso sant.", lexicons=(own,))) == ["Det är visst sant."]


@pytest.mark.parametrize(("content", "message"), [(b"", "no entries"), (b"ADV\tsk\xf6nt\tbra", "not utf-8")])
def test_refuses_an_unusable_lexicon(tmp_path, content, message):
    (tmp_path / "ord.tsv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        rewriter(lexicons=(tmp_path / "ord.tsv",))


def test_the_masked_model_is_not_loaded_without_a_word_to_check():
    [[best, *_]] = rewriter(masked_lm="no/such-model").rewrite([task("Vi har emellertid endast en bil.")])
    assert "bara" in best.text


def test_the_settings_import_nothing_heavy():
    code = "import sys, cefr_simp.generators.rules; sys.exit(bool({'numpy', 'spacy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_command_rewrites_with_no_model(cli, tmp_path):
    output = tmp_path / "out.jsonl"
    assert cli("simplify", HARD, "--to", "A2", "-o", output).code == 0
    assert '"generator": "rules"' in output.read_text(encoding="utf-8")

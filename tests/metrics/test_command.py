import csv
import json
import subprocess
import sys

import pytest

from cefr_simp.languages import SWEDISH
from cefr_simp.levels import load_analyser

ROWS = [
    {"id": "a", "source": "Hon påbörjade arbetet tidigt.", "output": "Hon började arbetet tidigt.",
     "target": "A2", "references": ["Hon började jobba tidigt."]},
    {"id": "b", "source": "Ansökan ska inkomma senast i maj.", "output": "Du ska söka senast i maj.",
     "target": "B1", "references": ["Du måste söka senast i maj."]},
]  # fmt: skip


def lines(texts):
    return "".join(f"{text}\r\n" for text in texts)


def test_every_input_form_gives_the_same_values(write, values):
    expected = values(write("run.jsonl", ROWS), "--metric", "text")
    assert 0 < expected["sari"] < 100
    gold = [
        {"text_id": row["id"], "original": row["source"], "reference": row["references"][0]} for row in ROWS
    ]
    submission = [{"text_id": row["id"], "simplified": row["output"]} for row in reversed(ROWS)]
    table = ["source;output;reference", *(f"{r['source']};{r['output']};{r['references'][0]}" for r in ROWS)]
    plain = write("out.txt", lines(row["output"] for row in ROWS) + "\r\n")
    sources = write("sources", "\ufeff" + lines(row["source"] for row in ROWS))
    references = write("ref.0", lines(row["references"][0] for row in ROWS)).with_suffix(".*")
    for arguments in (
        [write("submission.jsonl", submission), "--gold", write("gold.jsonl", gold)],
        [write("run.csv", lines(table))],
        [plain, "--source", sources, "--reference", references],
    ):
        assert values(*arguments, "--metric", "text") == expected


@pytest.mark.parametrize(
    ("name", "other", "message"),
    [
        ("other.jsonl", ROWS[:1], "lacks id b"),
        ("other.jsonl", [*ROWS, ROWS[0] | {"id": "c"}], "unknown id c"),
        ("other.jsonl", [*ROWS, ROWS[1]], "duplicate rows: id b"),
        ("other.jsonl", [ROWS[0], ROWS[1] | {"source": "Annat."}], "in 'source' at id b"),
        ("other.jsonl", [ROWS[0], ROWS[1] | {"target": "A1"}], "in 'target' at id b"),
        ("other.jsonl", [ROWS[0], ROWS[1] | {"target": "D1"}], "line 2: Unknown level"),
        ("other.jsonl", [ROWS[0] | {"references": [1]}, ROWS[1]], "line 1: The field 'references'"),
        ("other.jsonl", "{\n[]\n", "Also faulty: line 2"),
        ("other.jsonl", "", "has no rows"),
        ("other.txt", "En rad.\n", "nothing matches id b"),
        ("other.txt", ROWS, "looks like JSONL"),
        ("other.txt", "Ja.\nNej.".encode("utf-16-le").decode(), "--encoding utf-16-le"),
        ("other.ods", "PK", "Save it as .xlsx"),
        ("other.pdf", "%PDF-1.7\n%%EOF", "is a document"),
    ],
)
def test_rows_that_do_not_fit_are_named(cli, write, name, other, message):
    ran = cli("evaluate", write("run.jsonl", ROWS), write(name, other), "--metric", "sari")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--metric", "sarri"], "Did you mean sari"),
        (["--threshold", "92"], "threshold"),
        (["-o", "x.pdf"], ".csv"),
    ],
)
def test_wrong_options(cli, write, options, message):
    ran = cli("evaluate", write("run.jsonl", ROWS), *options)
    assert ran.code == 2
    assert message in ran.err


def test_unavailable_metrics_are_null_with_a_reason(cli, write, tmp_path):
    rows = [{"source": "The committee would have liked to know what they were doing.", "output": "No."}]
    options = "--metric", "sari,exact_copy,direction_accuracy,perplexity", "--perplexity-model", tmp_path
    ran = cli("evaluate", write("run.jsonl", rows), *options, "--json")
    assert ran.row == {"sari": None, "direction_accuracy": None, "exact_copy": 0, "perplexity": None}
    assert all(reason in ran.err for reason in ("no reference", "Use --lang en", "Could not load"))


def test_text_metrics_load_no_model(write):
    script = (
        "import sys; from cefr_simp.cli import main; assert main(sys.argv[1:]) == 0;"
        "assert not {'torch', 'spacy', 'ctranslate2', 'transformers'} & set(sys.modules)"
    )
    arguments = "evaluate", write("run.jsonl", ROWS), "--metric", "text"
    subprocess.run([sys.executable, "-c", script, *arguments], check=True, capture_output=True)


def test_table_report_and_csv(cli, write, tmp_path):
    marks = {"classifier": load_analyser(SWEDISH).signature, "generator": "=1+1\x1b[31m"}
    odd = [row | marks | {"output": "<script>alert(1)</script> Hej."} for row in ROWS]
    runs = write("one/run.jsonl", ROWS), write("two/run.jsonl", odd)
    report, table = tmp_path / "report.html", tmp_path / "figures.csv"
    for _ in range(2):  # Its own files may be replaced.
        ran = cli("evaluate", *runs, "--report", report, "-o", table, "--by", "generator")
        assert ran.code == 0, ran.err
    assert "control_accuracy" in ran.out
    assert "\x1b" not in ran.out
    assert "scores two/run also selected" in ran.err
    assert "scores one/run" not in ran.err

    page = report.read_text(encoding="utf-8")
    assert "<script" not in page
    assert "<del>påbörjade</del> <ins>började</ins>" in page
    assert page.count("<svg") == 4
    assert "Level confusion" in page
    figures = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))
    assert {row["generator"][:5] for row in figures} == {"", "'=1+1"}


def test_json_file_is_signed_and_other_files_are_kept(cli, write, tmp_path):
    run, notes = write("run.jsonl", ROWS), write("notes.json", "mine")
    assert cli("evaluate", run, "--metric", "sari", "-o", notes).code == 2
    assert notes.read_text(encoding="utf-8") == "mine"
    assert cli("evaluate", run, "--metric", "sari", "-o", notes, "--force").code == 0
    saved = json.loads(notes.read_text(encoding="utf-8"))
    assert "tok:13a" in saved["signature"]
    assert list(saved["runs"]["run"]["by_target"]) == ["A2", "B1"]

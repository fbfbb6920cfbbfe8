import io
import json
import os
import signal
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.support.processes import program
from tests.support.scripts import read_jsonl, writer
from tests.support.texts import SOURCE, broken, rewrite

ENGLISH = "The committee has decided to postpone the meeting until next week."
SIMPLIFY_FIELDS = {
    "id", "source", "output", "source_level", "target", "level",
    "status", "problems", "checked_by", "llm_calls",
}  # fmt: skip


def jsonl(path, *rows):
    lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_the_demo_shows_levels_and_a_word_diff(cli):
    ran = cli(
        "simplify", "--input", Path(__file__).parents[2] / "docs" / "sample.txt", "--format", "readable"
    )
    assert ran.code == 0
    assert all(mark in ran.out for mark in (" -> ", "reached", "[-", "{+", "no problem found"))


def test_one_text_is_simplified_with_no_key(cli):
    row = cli("simplify", SOURCE).row
    assert row.keys() >= SIMPLIFY_FIELDS
    assert row["score"] < row["source_score"]
    assert row["edits"]
    assert (row["llm_calls"], row["target"]) == (0, {"C1": "B2", "B2": "B1"}[row["source_level"]])


def test_the_default_target_is_never_below_a2(cli):
    row = cli("simplify", "Jag bor i Lund.").row
    assert (row["target"], row["status"]) == ("A2", "already_simple")


def test_a_missed_target_says_what_is_hard_and_how_to_add_an_llm(cli):
    text = "Den epistemologiska relativismens ontologiska implikationer är omtvistade."
    ran = cli("simplify", text, "--to", "A1", "--format", "readable")
    assert "Still hard" in ran.out
    assert "--model" in ran.err


@pytest.mark.parametrize("piped", [SOURCE, json.dumps({"text": SOURCE})], ids=["text", "jsonl"])
@pytest.mark.parametrize("command", ["simplify", "assess"])
def test_stdin_is_read(cli, monkeypatch, command, piped):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    assert cli(command).row == cli(command, SOURCE).row


@pytest.mark.parametrize("arguments", [(), ("-i", "-")])
def test_a_closed_stdin_is_no_text(cli, monkeypatch, arguments):
    monkeypatch.setattr(sys, "stdin", None)
    assert "There is no text" in cli("assess", *arguments).err


def test_bad_rows_fail_alone(cli, tmp_path):
    rows = jsonl(
        tmp_path / "in.jsonl",
        {"id": "good", "text": SOURCE, "target": "b2"},
        "{not json",
        {"id": "empty", "text": " "},
        {"id": "english", "text": ENGLISH},
        {"id": "level", "text": SOURCE, "target": "D7"},
        {"id": "number", "text": 7},
        {"id": "long", "text": "Ord. " * 100_000},
        {"id": 0, "text": "..."},
    )
    ran = cli("simplify", "-i", rows)

    assert ran.code == 1
    assert [row["id"] for row in ran.rows] == ["good", 2, "empty", "english", "level", "number", "long", 0]
    assert [row["status"] == "failed" for row in ran.rows] == [False, *[True] * 6, False]
    assert ran.rows[3]["output"] == ENGLISH
    assert all(f"Row {number}:" in ran.err for number in range(2, 8))


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_refused_with_the_cause(cli, tmp_path, indent):
    ran = cli("simplify", "-i", jsonl(tmp_path / "in.json", json.dumps([{"text": SOURCE}], indent=indent)))
    assert ran.code == 2
    assert "JSON Lines" in ran.err


def test_tsar_rows_in_and_a_tsar_submission_out(cli, tmp_path, chat_server):
    rows = jsonl(tmp_path / "in.jsonl", {"text_id": "01-b1", "original": SOURCE, "target_cefr": "b1"})
    server = chat_server(writer(rewrite("B1")))
    cli("simplify", "-i", rows, "-o", tmp_path / "run.jsonl", "--format", "tsar", *server.options())
    assert read_jsonl(tmp_path / "run.jsonl") == [{"text_id": "01-b1", "simplified": rewrite("B1")}]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["simplify", SOURCE, "--to", "B3"], "A1, A2"),
        (["simplify", "  "], "empty"),
        (["simplify", ENGLISH], "--lang en"),
        (["simplify", SOURCE, "--lang", "de"], "sv or en"),
        (["simplify", SOURCE, "--agent", "nope"], "offline"),
        (["simplify", SOURCE, "--model", "nope/nope"], "provider"),
        (["simplify", SOURCE, "--api-base", "http://127.0.0.1:9/v1"], "--model"),
        (["simplify", "-i", "missing.jsonl"], "missing.jsonl"),
        (["simplify", SOURCE, "-i", "also.jsonl"], "not both"),
        (["simplify", SOURCE, "-o", "no/such/folder.jsonl"], "does not exist"),
        (["simplify", SOURCE, "-o", "long" * 80], "longlong"),
        (["assess", ""], "empty"),
        (["assess", ENGLISH], "--lang en"),
        (["assess", SOURCE, "--parser", "nope"], "stanza"),
        (["check", SOURCE], "OUTPUT"),
    ],
)
def test_a_wrong_call_gets_one_line(cli, arguments, named):
    ran = cli(*arguments)
    (line,) = ran.err.splitlines()
    assert (ran.code, ran.out) == (2, "")
    assert named in line


def test_assess_writes_a_row_for_each_row_and_may_replace_only_its_own_output(cli, tmp_path):
    rows = jsonl(
        tmp_path / "in.jsonl", {"id": "hard", "text": SOURCE}, {"text": "Jag bor här."}, {"text": "?!"}
    )
    output = tmp_path / "out.jsonl"
    assert [cli("assess", "-i", rows, "-o", output).code for _ in range(2)] == [0, 0]

    hard, easy, wordless = read_jsonl(output)
    assert hard.keys() >= {"id", "level", "score", "probabilities", "hints"}
    assert hard["score"] > easy["score"]
    assert wordless["level"] is None
    assert cli("assess", "-i", rows, "-o", rows).code == 2
    assert cli("assess", SOURCE, "-o", rows).code == 2


def test_check_names_what_changed(cli, tmp_path):
    pairs = [{"source": SOURCE, "output": output} for output in (rewrite("B1"), broken("B1"), "")]
    ran = cli("check", "-i", jsonl(tmp_path / "in.jsonl", *pairs))
    assert (ran.code, [row["passed"] for row in ran.rows]) == (0, [True, False, False])
    assert "300" in cli("check", SOURCE, broken("B1"), "--format", "readable").out


def test_users_text_stays_text_in_the_terminal(cli):
    text = "Jag bor [red]här[/nope] :smile: \x1b[2Jnu."
    shown = cli("simplify", text, "--to", "C2", "--format", "readable").out
    assert "[red]här[/nope] :smile:" in shown
    assert "\x1b" not in shown


def test_a_pattern_that_the_shell_left_alone_names_files(cli, tmp_path):
    for name in ("one", "two"):
        jsonl(tmp_path / f"{name}.jsonl", {"source": SOURCE, "output": SOURCE})
    assert len(json.loads(cli("evaluate", tmp_path / "*.jsonl", "--metric", "lix", "--json").out)) == 2


def test_piped_output_is_utf_8_whatever_the_locale():
    text = "Łukasz bor på Öland."
    ran = subprocess.run(
        [sys.executable, "-m", "cefr_simp", "assess", "--format", "readable"],
        input=text.encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert text in ran.stdout.decode()


@pytest.mark.parametrize("missing", ["parser", "masked model"])
def test_ctrl_c_does_not_wait_for_a_download(cli, tmp_path, missing):
    text, profile = "Du erhåller ett skriftligt besked inom fyra veckor.", tmp_path / "profile.toml"
    profile.write_text('extends = "offline"\nrules.masked_lm = "never/arrives"', encoding="utf-8")
    assert cli("check", text, text).code == 0
    with socket.create_server(("127.0.0.1", 0)) as silent_proxy:
        address = f"http://127.0.0.1:{silent_proxy.getsockname()[1]}"
        environment = os.environ | {"HTTPS_PROXY": address, "https_proxy": address, "HF_HUB_OFFLINE": "0"}
        if missing == "parser":
            environment["CEFR_SIMP_CACHE"] = str(tmp_path)
        command = [program("cefr-simp"), "simplify", text, "--to", "A1", "--agent", profile]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as process:
            silent_proxy.settimeout(240)
            with silent_proxy.accept()[0]:
                process.send_signal(signal.SIGINT)
                assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130


@pytest.mark.parametrize("agent", ["adaptive", "ensemble", "refine"])
def test_download_needs_no_key(cli, agent):
    ran = cli("download", "--lang", "sv", "--agent", agent, "--model", "anthropic/claude-sonnet-4-5")
    assert ran.code == 0
    assert "Swedish is ready." in ran.err


def test_download_gets_the_encoder_that_finds_examples(cli, tmp_path):
    (broken_encoder := tmp_path / "encoder").mkdir()
    profile = tmp_path / "profile.toml"
    profile.write_text('extends = "ollama"\nexamples.encoder = "encoder"', encoding="utf-8")
    ran = cli("download", "--lang", "sv", "--agent", profile)
    assert ran.code == 2
    assert str(broken_encoder) in ran.err


def test_the_version_is_shown(cli):
    assert cli("--version").out == f"cefr-simp {version('cefr-simp')}\n"


def test_help_loads_no_heavy_library():
    code = "import sys; from cefr_simp.cli import main; main(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "spacy", "torch", "langgraph", "litellm", "pydantic"} & set(loaded.split())

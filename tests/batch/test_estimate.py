import re

import pytest

from cefr_simp.generators.local.student import Format, Student
from tests.support.texts import SOURCE


@pytest.mark.parametrize(
    ("graph", "sentences", "bounds"),
    [("ensemble", 1, (1, 1)), ("ensemble", 2, (1, 2)), ("adaptive", 1, (2, 3)), ("adaptive", 2, (2, 6))],
)
def test_a_dry_run_knows_that_a_served_student_has_one_strategy_and_never_judges(
    cli, chat_server, tmp_path, monkeypatch, graph, sentences, bounds
):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "llama").mkdir()
    Student(language="sv", levels=("A2", "B1"), format=Format(template="{level}\n{text}")).write(folder)
    text = " ".join([SOURCE] * sentences)
    server = chat_server(lambda request: SOURCE)
    command = ["simplify", text, "--to", "A2", "--agent", graph, *server.options("llama")]

    fewest, most = map(int, re.search(r"(\d+) to (\d+) LLM calls", cli(*command, "--dry-run").out).groups())

    assert (fewest, most) == bounds
    assert fewest <= cli(*command).row["llm_calls"] <= most


def test_a_dry_run_with_no_llm_names_no_price(cli):
    assert cli("simplify", SOURCE, "--dry-run").out.endswith("which takes no LLM calls.\n")

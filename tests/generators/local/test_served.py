import pytest

from cefr_simp.generators.local.student import Format, Student
from tests.support.scripts import writer
from tests.support.texts import SOURCE, rewrite


@pytest.fixture
def student(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "llama").mkdir()

    def store(**settings):
        format_ = Format(template="{level}\n{text}\nSvar:", **settings)
        Student(language="sv", levels=("A2", "B1"), format=format_).write(folder)

    return store


def test_a_served_student_gets_its_own_format_and_never_judges(cli, chat_server, student):
    student(hints_first=True)
    server = chat_server(lambda request: f" Dela meningen. Rewrite: {rewrite('B1')}")
    command = ["simplify", SOURCE, "--to", "B1", "--agent", "ensemble", *server.options("llama")]
    assert cli(*command).row["output"] == rewrite("B1")

    (request,) = server.requests
    assert request.body["messages"] == [{"role": "user", "content": f"B1\n{SOURCE}\nSvar:"}]
    assert request.model == "llama" and request.body["temperature"] == 0
    # All are fields of vLLM's ChatCompletionRequest.
    assert request.body.keys() <= {"messages", "model", "temperature", "stream", "max_tokens"}

    cli(*command)
    assert len(server.requests) == 1
    student(hints_first=True)
    cli(*command)
    assert len(server.requests) == 2


def test_a_chat_model_beside_it_is_the_judge(cli, chat_server, student):
    student()
    server = chat_server(writer(rewrite("B1")))
    row = cli("simplify", SOURCE, "--to", "B1", *server.options("llama"), "--model", "openai/big").row
    assert "llm_judge" in row["checked_by"]
    assert {request.model for request in server.of_kind("verify")} == {"big"}


def test_level_tokens_cannot_be_served(cli, chat_server, student):
    student(level_tokens=1)
    ran = cli("simplify", SOURCE, *chat_server(writer("")).options("llama"))
    assert ran.code == 2 and "Run it here" in ran.err

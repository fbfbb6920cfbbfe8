import json
import os
import subprocess

import pytest

from tests.support.chat_server import Reply
from tests.support.processes import program
from tests.support.scripts import one_call_profile, writer
from tests.support.texts import SOURCE, rewrite

KEY = "sk-do-not-leak-0123456789"


@pytest.mark.parametrize("provider", ["openai", "anthropic", "hosted_vllm"])
def test_a_providers_key_is_not_sent_to_a_custom_server(cli, chat_server, tmp_path, monkeypatch, provider):
    for name in (f"{provider.upper()}_API_KEY", "OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Key: {KEY}")
    server = chat_server(writer(rewrite("B1")))

    cli("simplify", SOURCE, "--agent", one_call_profile(tmp_path, server.url, f"{provider}/scripted"))

    (request,) = server.requests
    assert KEY not in json.dumps([request.headers, request.body])


@pytest.mark.parametrize("status", [400, 401])
def test_a_named_key_is_sent_and_never_written(cli, chat_server, tmp_path, monkeypatch, status):
    monkeypatch.setenv("CLUSTER_PASS", KEY)
    server = chat_server(lambda request: Reply(f"bad {request.headers['authorization']}", status=status))

    ran = cli(
        "simplify", SOURCE, *server.options(), "--api-key-env", "CLUSTER_PASS", "-o", tmp_path / "out.jsonl"
    )

    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "[key]" in ran.err
    assert KEY not in ran.out + ran.err
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("spec", "variable"), [("openai/gpt-5", "OPENAI"), ("anthropic/claude", "ANTHROPIC")]
)
def test_a_missing_key_is_one_line_that_names_the_variable(cli, spec, variable):
    ran = cli("simplify", SOURCE, "--model", spec)
    (line,) = ran.err.splitlines()
    assert ran.code == 2
    assert f"{variable}_API_KEY" in line


def test_a_host_from_the_environment_is_the_one_announced(cli, chat_server, monkeypatch):
    server = chat_server(writer(rewrite("B1")))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    ran = cli("simplify", SOURCE, "--to", "B1", "--model", "openai/gpt-4o")
    assert f"sent to {server.host}." in ran.err
    assert ran.row["status"] == "reached"


def test_the_default_run_sends_nothing_whatever_the_environment_says(chat_server):
    server = chat_server(writer("unused"))
    environment = os.environ | {
        "OPENAI_API_KEY": KEY,
        "OPENAI_BASE_URL": server.url,
        "LANGSMITH_TRACING": "true",
        "LANGSMITH_API_KEY": KEY,
        "LANGSMITH_ENDPOINT": server.url,
    }
    ran = subprocess.run(
        [program("cefr-simp"), "simplify"],
        input=SOURCE,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout)["source"] == SOURCE
    assert "No text leaves this machine." in ran.stderr
    assert server.connections == 0


@pytest.mark.parametrize("provider", ["openai", "anthropic", "hosted_vllm"])
def test_text_for_this_machine_does_not_go_through_a_proxy(cli, chat_server, tmp_path, monkeypatch, provider):
    server, proxy = (chat_server(writer(rewrite("B1"))) for _ in range(2))
    monkeypatch.setenv("no_proxy", "intranet")
    for name in ("http_proxy", "OPENAI_PROXY"):
        monkeypatch.setenv(name, f"http://{proxy.host}")

    cli("simplify", SOURCE, "--agent", one_call_profile(tmp_path, server.url, f"{provider}/scripted"))

    assert (len(server.requests), proxy.connections) == (1, 0)

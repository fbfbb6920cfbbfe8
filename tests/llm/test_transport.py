"""Both client libraries against a server that misbehaves."""

import itertools

import pytest

from tests.support.chat_server import Reply
from tests.support.processes import free_port
from tests.support.scripts import matching_rewrite, numbered_rows, one_call_profile, writer
from tests.support.texts import SOURCE, rewrite

both_libraries = pytest.mark.parametrize("spec", ["openai/scripted", "hosted_vllm/scripted"])
and_anthropic = pytest.mark.parametrize(
    "spec", ["openai/scripted", "hosted_vllm/scripted", "anthropic/scripted"]
)


@pytest.fixture
def ask(cli, tmp_path):
    def run(url, spec="openai/scripted", model="", rows=0, options=()):
        given = ["-i", numbered_rows(tmp_path / "in.jsonl", rows)] if rows else [SOURCE, "--to", "B1"]
        return cli("simplify", *given, "--agent", one_call_profile(tmp_path, url, spec, model), *options)

    return run


@and_anthropic
def test_retry_after_is_honoured_by_one_layer(ask, chat_server, spec):
    server = chat_server(
        writer([Reply("slow down", status=429, headers={"retry-after": "1"}), rewrite("B1")])
    )
    assert ask(server.url, spec).row["status"] == "reached"
    first, second = server.requests
    assert second.time - first.time >= 1


@both_libraries
@pytest.mark.parametrize(
    "fault",
    [Reply("busy", status=429), Reply("oops", status=503), Reply(hang_up=True), Reply(raw=b"<html>")],
    ids=["429", "503", "hang-up", "not-json"],
)
def test_a_passing_fault_is_retried(ask, chat_server, spec, fault):
    server = chat_server(writer([fault, rewrite("B1")]))
    assert ask(server.url, spec).row["status"] == "reached"
    assert len(server.requests) == 2


@both_libraries
def test_a_timeout_is_retried(ask, chat_server, spec):
    server = chat_server(writer([Reply("late", delay=6), rewrite("B1")]))
    assert ask(server.url, spec, "timeout = 1.5").row["output"] == rewrite("B1")


@both_libraries
@pytest.mark.parametrize(("status", "requests"), [(500, 2), (400, 1)])
def test_a_lasting_fault_fails_the_row(ask, chat_server, spec, status, requests):
    server = chat_server(writer(Reply("context too long", status=status)))
    ran = ask(server.url, spec, "attempts = 2")
    assert (ran.code, ran.row["status"], len(server.requests)) == (1, "failed", requests)
    assert "context too long" in ran.err


@and_anthropic
@pytest.mark.parametrize(
    ("status", "message", "named"),
    [
        (401, "no", "refused the key"),
        (404, "no", "does not know the model"),
        (400, "Invalid model name", "model"),
    ],
)
def test_a_bad_key_or_model_stops_the_run_at_once(ask, chat_server, spec, status, message, named):
    server = chat_server(writer(Reply(message, status=status)))
    ran = ask(server.url, spec, rows=20, options=["--concurrency", "2"])
    assert ran.code == 2
    assert named in ran.err.splitlines()[-1]
    assert len(server.requests) <= 2


@both_libraries
def test_an_unreachable_server_is_named_once(ask, spec):
    host = f"127.0.0.1:{free_port()}"
    ran = ask(f"http://{host}/v1", spec, rows=20)
    assert ran.code == 1
    assert {row["status"] for row in ran.rows} == {"failed"}
    assert ran.err.count(f"Cannot reach {host}") == 1


def test_readable_output_does_not_repeat_a_message(cli):
    server = ["--model", "openai/scripted", "--api-base", f"http://127.0.0.1:{free_port()}/v1"]
    ran = cli("simplify", SOURCE, *server, "--format", "readable")
    assert (ran.out + ran.err).count("Cannot reach") == 1


def test_concurrency_is_a_limit_for_each_endpoint(ask, chat_server):
    answer = matching_rewrite()
    servers = [chat_server(lambda request: Reply(answer(request), delay=0.4)) for _ in range(2)]
    ran = ask([server.url for server in servers], rows=18, options=["--concurrency", "3"])
    assert ran.code == 0
    assert [server.most_in_flight for server in servers] == [3, 3]


def test_a_dead_endpoint_is_routed_around(ask, chat_server):
    server = chat_server(matching_rewrite())
    ran = ask([f"http://127.0.0.1:{free_port()}/v1", server.url], rows=6)
    assert (ran.code, len(server.requests)) == (0, 6)


def test_the_rate_limit_spaces_requests(ask, chat_server):
    server = chat_server(matching_rewrite())
    ask(server.url, model="requests_per_minute = 120", rows=5)
    assert server.requests[-1].time - server.requests[1].time >= 1


def test_max_tokens_is_sent_under_the_name_that_local_servers_read(ask, chat_server):
    server = chat_server(writer(rewrite("B1")))
    ask(server.url, model="max_tokens = 77")
    assert server.requests[0].body["max_tokens"] == 77


def test_tokens_and_cost_are_counted_for_each_row_and_the_run(ask, chat_server):
    ran = ask(chat_server(matching_rewrite()).url, model="price = { input = 10, output = 50 }", rows=3)
    cost = {"calls": 1, "cached_calls": 0, "input_tokens": 100, "output_tokens": 20, "usd": 0.002}
    assert [row["cost"] for row in ran.rows] == [cost] * 3
    assert "300 tokens in and 60 out, $0.0060" in ran.err


def test_max_cost_holds_with_calls_in_flight(ask, chat_server):
    server = chat_server(matching_rewrite())
    ran = ask(
        server.url, model="price = { input = 10, output = 50 }", rows=30, options=["--max-cost", "0.03"]
    )
    assert ran.code == 1
    assert len(ran.rows) == 30
    assert 10 <= len(server.requests) <= 15
    assert ran.err.count("cost limit") == 1


def test_max_cost_without_a_price_is_refused(ask, chat_server):
    server = chat_server(writer("unused"))
    ran = ask(server.url, options=["--max-cost", "1"])
    assert (ran.code, server.requests) == (2, [])


def test_dry_run_calls_nothing_and_needs_no_key(cli, tmp_path):
    rows = numbered_rows(tmp_path / "in.jsonl", 10)
    ran = cli("simplify", "-i", rows, "-o", tmp_path / "out.jsonl", "--model", "openai/gpt-5", "--dry-run")
    assert "10 of 10 rows need rewriting, which takes 30 to" in ran.out
    assert "costs about $0." in ran.out
    assert list(tmp_path.iterdir()) == [rows]


def test_retry_after_holds_back_the_other_rows_too(ask, chat_server):
    answer, numbers = matching_rewrite(), itertools.count()
    refusal = Reply("slow down", status=429, headers={"retry-after": "1"})
    server = chat_server(lambda request: answer(request) if next(numbers) else refusal)
    ask(server.url, rows=3, options=["--concurrency", "1"])
    assert server.requests[1].time - server.requests[0].time >= 1

import os
import stat
import subprocess
import sys

import pytest

from cefr_simp.llm.cache import open_request_cache, request_cache_path
from tests.support.chat_server import Reply
from tests.support.scripts import one_call_profile, writer
from tests.support.texts import SOURCE, rewrite, rewrites


@pytest.fixture
def simplify(cli):
    return lambda server, *options: cli("simplify", SOURCE, "--to", "B1", *server.options(), *options).row


def test_a_rerun_repeats_the_result_for_free(simplify, chat_server):
    server = chat_server(writer(rewrites("B2")[:2] + rewrites("B1")))
    first = simplify(server)
    paid = len(server.requests)
    second = simplify(server)

    assert len(server.requests) == paid
    assert second["output"] == first["output"]
    assert (second["cost"]["cached_calls"], second["cost"]["input_tokens"]) == (paid, 0)


def test_another_judge_costs_no_new_generation(simplify, chat_server):
    server = chat_server(writer(rewrites("B1")))
    simplify(server, "--judge", "none")
    paid = len(server.requests)
    simplify(server, "--judge", "openai/other")
    assert {request.model for request in server.requests[paid:]} == {"other"}


def test_endpoint_model_and_settings_are_part_of_the_key(cli, chat_server, tmp_path):
    one, two = (chat_server(writer(rewrite("B1"))) for _ in range(2))
    set_ups = [
        (one.url,),
        (two.url,),
        (one.url, "openai/other"),
        (one.url, "openai/scripted", "temperature = 1"),
    ]
    for set_up in set_ups * 2:
        cli("simplify", SOURCE, "--agent", one_call_profile(tmp_path, *set_up))
    assert (len(one.requests), len(two.requests)) == (3, 1)


@pytest.mark.parametrize(
    "first", [Reply("boom", status=400), Reply(None, refusal="No."), "I cannot help with that."]
)
def test_errors_and_refusals_are_not_cached(cli, chat_server, tmp_path, first):
    profile = one_call_profile(tmp_path, chat_server(writer([first, rewrite("B1")])).url)
    outputs = [cli("simplify", SOURCE, "--agent", profile).row["output"] for _ in range(2)]
    assert outputs == [SOURCE, rewrite("B1")]


def test_the_cache_can_be_turned_off(simplify, chat_server):
    simplify(chat_server(writer(rewrite("B1"))), "--no-cache")
    assert not request_cache_path().exists()


def test_clearing_leaves_none_of_the_text_on_disk(cli, simplify, chat_server):
    def holds_text():
        return any(b"Anna" in path.read_bytes() for path in request_cache_path().parent.iterdir())

    simplify(chat_server(writer(rewrite("B1"))))
    assert holds_text()
    assert cli("cache", "--clear").code == 0
    assert not holds_text()


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps the user's cache private by other means")
def test_only_its_owner_can_read_it(simplify, chat_server):
    simplify(chat_server(writer(rewrite("B1"))))
    folder = request_cache_path().parent
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (folder, *folder.iterdir())} == {0}


def test_two_processes_can_share_it():
    code = (
        "import sys; from cefr_simp.llm.cache import open_request_cache; cache = open_request_cache()\n"
        "for n in range(500): cache.put_if_absent(sys.argv[1] + str(n), 'reply')"
    )
    processes = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "ab"]
    assert [process.wait() for process in processes] == [0, 0]
    cache = open_request_cache()
    assert {cache.get(f"{name}{number}") for name in "ab" for number in range(500)} == {"reply"}

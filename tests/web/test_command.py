import re
import socket
import sys

import httpx
import uvicorn


def test_serve_listens_on_loopback_and_says_where_the_text_goes(cli, chat_server, monkeypatch):
    chat, answers = chat_server(str), []

    async def answer_once(server):
        (listener,) = server.servers[0].sockets
        async with httpx.AsyncClient(trust_env=False) as client:
            answers.append(await client.get("http://{}:{}/api/setup".format(*listener.getsockname())))

    monkeypatch.setattr(uvicorn.Server, "main_loop", answer_once)
    ran = cli("serve", "--port", 0, *chat.options())
    assert ran.code == 0 and f"The text is sent to {chat.host}." in ran.err
    assert re.search(r"Open (http://127\.0\.0\.1:\d+) ", ran.err)[1] in str(answers[0].url)
    assert answers[0].json()["outside_hosts"] == []


def test_a_port_in_use_gets_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("serve", "--port", taken.getsockname()[1])
    assert ran.code == 2 and ran.err.count("\n") == 1 and "--port" in ran.err


def test_the_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert "the serve extra" in cli("serve").err

"""Every request goes to the test's own server on loopback. Only its headers differ."""

import socket

import pytest

from cefr_simp.web.shelf import MAX_FILE_BYTES


@pytest.fixture
def chat(chat_server):
    return chat_server(str)


def status(api, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return api.post("/api/documents/open", content="Hej.", headers=headers).status_code


def test_only_loopback_names_are_answered(serve, chat):
    api = serve(chat)
    for host in ("localhost:8765", "127.0.0.1", "[::1]:80", "LOCALHOST"):
        assert status(api, host=host) == 200, host
    for host in ("school.test", "localhost.school.test", "127.0.0.1.school.test", "192.0.2.1", "[", ""):
        assert status(api, host=host) == 403, host


def test_a_shared_server_answers_to_addresses_and_to_the_names_it_was_given(serve, chat):
    api = serve(chat, host="0.0.0.0", names=["School.test"])
    assert [status(api, host=host) for host in ("192.0.2.1:8765", "school.test", "other.test")] == [
        200,
        200,
        403,
    ]


def test_other_origins_are_refused(serve, chat):
    api = serve(chat)
    assert status(api, origin=str(api.base_url)) == 200
    for origin in ("https://school.test", "null", "http://127.0.0.1:1"):
        assert status(api, origin=origin) == 403, origin
    assert status(api, sec_fetch_site="cross-site", sec_fetch_dest="empty") == 403
    link = api.get("/", headers={"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"})
    assert link.status_code == 200 and "default-src 'self'" in link.headers["content-security-policy"]


def test_a_body_past_the_limit_is_refused_before_it_is_sent(serve, chat):
    url = serve(chat).base_url
    head = f"POST /api/check HTTP/1.1\r\nhost: localhost\r\ncontent-length: {MAX_FILE_BYTES + 1}\r\n\r\n"
    with socket.create_connection((url.host, url.port), timeout=30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12) == b"HTTP/1.1 413"

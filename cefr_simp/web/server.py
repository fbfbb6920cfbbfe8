"""Runs the app on a socket of its own."""

import os
import socket

import uvicorn
from fastapi import FastAPI

from cefr_simp.errors import SetupError
from cefr_simp.web.guard import in_url


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code) if code > 0 else "Unknown host"
        raise SetupError(
            f"Cannot listen on {in_url(host)}:{port}: {cause}. Try another --port or --host."
        ) from None
    # Else each small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://{'localhost' if host in ('0.0.0.0', '::') else in_url(host)}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="critical", ws="none", proxy_headers=False, timeout_graceful_shutdown=1
    )
    return uvicorn.Server(config)

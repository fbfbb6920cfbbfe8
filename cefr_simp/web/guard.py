"""Keeps other sites away from the server, and keeps the page from loading anything but its own files."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cefr_simp.llm.endpoint import is_loopback
from cefr_simp.web.faults import Fault

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """`host` is where the server listens, and `names` are further names that it answers to."""

    def __init__(self, app: ASGIApp, host: str, names: Collection[str]) -> None:
        self._app = app
        self._names = {name.lower() for name in (host, *names)}
        self._is_shared = is_shared(host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        app = Fault(kind="forbidden", message=refusal).response(403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if not self._answers_to(host):
            return "This server does not answer to that host name. Start it with --allow-host NAME."
        origin = headers.get("origin", f"http://{host}").lower()
        # A link from another site may open the page, but nothing else of theirs gets an answer.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin not in (f"http://{host}", f"https://{host}") or (
            foreign and headers.get("sec-fetch-dest") != "document"
        ):
            return "Requests from other sites are refused. Open the server's own page."
        return None

    def _answers_to(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but it cannot own an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or is_loopback(host) or (self._is_shared and bool(ip_address(name)))
        except ValueError:
            return False


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_shared(host: str) -> bool:
    """Whether other machines can reach a server that listens there."""
    return not is_loopback(in_url(host))

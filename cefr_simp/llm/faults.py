"""Sorts the errors of both client libraries into what to do about them."""

import re
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from json import JSONDecodeError

_UNKNOWN_MODEL = re.compile(
    r"(invalid|unknown|not a valid) model|model\b.{0,120}\b(not found|does not exist)|model_not_found", re.I
)
_TRY_AGAIN = (408, 409, 425, 429)


class Kind(Enum):
    BAD_KEY = auto()
    BAD_MODEL = auto()
    BAD_REQUEST = auto()
    UNREACHABLE = auto()
    TRANSIENT = auto()


class Fault(Exception):
    def __init__(self, error: Exception, host: str, secrets: list[str]) -> None:
        causes = list(_causes(error))
        self.host = host
        self.kind = _kind(causes)
        self.retry_after = _retry_after(causes)
        # Servers echo keys in their error messages.
        detail = "no answer in time" if isinstance(error, TimeoutError) else str(error)
        for secret in secrets:
            detail = detail.replace(secret, "[key]")
        super().__init__(" ".join(detail.split())[:240] or type(error).__name__)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _kind(causes: list[BaseException]) -> Kind:
    # litellm reports a refused connection as status 500, so the causes come first.
    if any(
        isinstance(cause, ConnectionRefusedError | socket.gaierror)
        or type(cause).__name__ in ("ConnectError", "ConnectTimeout", "ClientConnectorError")
        for cause in causes
    ):
        return Kind.UNREACHABLE
    status = getattr(causes[0], "status_code", None)
    if status in (401, 403):
        return Kind.BAD_KEY
    if status == 404 or (status in (400, 422) and _UNKNOWN_MODEL.search(str(causes[0]))):
        return Kind.BAD_MODEL
    # litellm reports a garbled reply as a faulty request.
    garbled = any(isinstance(cause, JSONDecodeError) for cause in causes)
    if status in range(400, 500) and status not in _TRY_AGAIN and not garbled:
        return Kind.BAD_REQUEST
    return Kind.TRANSIENT


def _retry_after(causes: list[BaseException]) -> float | None:
    for cause in causes:
        response = getattr(cause, "response", None)
        headers = getattr(cause, "litellm_response_headers", None) or getattr(response, "headers", None)
        if headers and (value := headers.get("retry-after")):
            with suppress(ValueError):
                return max(0.0, float(value))
            with suppress(ValueError):
                return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return None

"""How the API says no: with a kind that the page has words for, and one line in English."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, cast

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from cefr_simp.errors import InputError, SetupError, describe_invalid, first_line
from cefr_simp.languages import Language
from cefr_simp.records import Record
from cefr_simp.texts import MAX_CHARACTERS, check_not_empty, check_text

Kind = Literal[
    "empty", "too_long", "other_language", "file", "format", "too_large", "closed",
    "input", "forbidden", "setup", "error",
]  # fmt: skip


class Fault(Record):
    kind: Kind
    message: str

    def response(self, status: int) -> Response:
        return Response(self.model_dump_json(), status, media_type="application/json")


class Refused(InputError):
    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(message)
        self.fault = Fault(kind=kind, message=message)


@contextmanager
def refused_as(kind: Kind) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Refused(kind, str(error).replace("--lang", "lang")) from None


def check_paragraph(text: str, language: Language) -> None:
    with refused_as("empty"):
        check_not_empty(text)
    with refused_as("too_long" if len(text) > MAX_CHARACTERS else "other_language"):
        check_text(text, language)


def answer_with_faults(app: FastAPI) -> None:
    for error in (InputError, SetupError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error, _answer)


def _answer(request: Request, error: Exception) -> Response:
    fault, status = fault_of(error)
    return fault.response(status)


def fault_of(error: Exception) -> tuple[Fault, int]:
    """With its HTTP status. What is not the request's fault is also told to whoever runs the server."""
    match error:
        case Refused():
            return error.fault, 422
        case InputError():
            return _fault("input", str(error)), 422
        case RequestValidationError():
            return _fault("input", describe_invalid(cast(ValidationError, error))), 422
        case HTTPException():
            return _fault("input", error.detail), error.status_code
        case ClientDisconnect():
            return _fault("input", "The connection was closed."), 400
    logging.getLogger(__name__).info("Error: %s", first_line(error))
    if isinstance(error, SetupError):
        return _fault("setup", str(error)), 503
    return _fault("error", f"{type(error).__name__}: {first_line(error)}"), 500


def _fault(kind: Kind, message: str) -> Fault:
    # The message may quote a request, and JSON can hold half of a surrogate pair.
    return Fault(kind=kind, message=message.encode(errors="replace").decode())

"""Errors whose message is one line for the user: the cause, then the fix."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class CefrSimpError(Exception):
    """Base of every error that the user can put right."""


class InputError(CefrSimpError, ValueError):
    """A text or a file cannot be used as it is."""


class SetupError(CefrSimpError):
    """A setting, key or model is wrong, so no text can be processed."""


def first_line(error: BaseException) -> str:
    """A library's error, cut to fit inside a one-line message."""
    return (str(error).strip() or type(error).__name__).splitlines()[0][:300]


def describe_invalid(error: "ValidationError") -> str:
    return "; ".join(
        ": ".join(
            filter(None, (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")))
        )
        for fault in error.errors()
    )


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise SetupError(
            f'{module} is not installed. In the cefr-simp folder, run: pip install ".[{extra}]"'
        ) from error

"""Errors whose message is one line for the user: the cause, then the fix."""

import sys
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


def describe_invalid(error: ValidationError) -> str:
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
            f"This needs the {extra} extra ({first_line(error)}). Add it with: {install_command(extra)}"
        ) from error


def install_command(extra: str) -> str:
    """Names the extra's own packages. The checkout may be gone, and a registry's cefr-simp is not ours."""
    from importlib.metadata import distribution

    installed = distribution("cefr-simp")
    requirements = (line.partition(";") for line in installed.requires or ())
    packages = " ".join(f'"{package}"' for package, _, marker in requirements if f'"{extra}"' in marker)
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    # An environment that uv made has no pip.
    if (installed.read_text("INSTALLER") or "").strip() == "uv":
        return f"uv pip install --python {python} {packages}"
    return f"{python} -m pip install {packages}"

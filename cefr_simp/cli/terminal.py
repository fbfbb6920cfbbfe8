"""Results go to stdout; progress and messages go to stderr."""

import logging
import re
import sys
import warnings
from io import TextIOWrapper

from rich.console import Console

# Markup and emoji codes are off, since users' text passes through here.
results = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Without the control characters that would let a text steer the terminal."""
    return _CONTROL.sub("", text)


def say(message: str) -> None:
    messages.print(printable(message))


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def prepare_terminal() -> None:
    # On Windows a redirected stream would get the locale's encoding, which JSONL must not have.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
        # With no handler at all, Python would print the libraries' logged warnings.
        logging.basicConfig(handlers=[logging.NullHandler()])
    logger = logging.getLogger("cefr_simp")
    logger.handlers = [_Notices()]
    logger.setLevel(logging.INFO)
    logger.propagate = False

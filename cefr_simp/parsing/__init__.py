"""From raw text to sentences and tokens."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from cefr_simp.languages import Language
from cefr_simp.parsing.parser import Parser


@cache
def default_parser(language: Language) -> Parser:
    """One for each language, so that the analyser, the gate and the rules share their parses."""
    with _torch_hidden():
        from cefr_simp.parsing.spacy_backend import SpacyBackend

    return Parser(language, SpacyBackend(language))


@contextmanager
def _torch_hidden() -> Iterator[None]:
    """spaCy imports torch if it can, which doubles our start-up time.

    Without it spaCy cannot run transformer pipelines, so only a program that says so goes without.
    """
    if os.environ.get("CEFR_SIMP_SPACY_WITHOUT_TORCH") != "1" or "torch" in sys.modules:
        yield
        return
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules["torch"]

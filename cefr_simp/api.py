"""The Python API. The plain functions also work where an event loop is running, as in a notebook."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from cefr_simp.batch.items import Item
from cefr_simp.batch.runner import run_batch
from cefr_simp.files import Row
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.profile import load_profile
from cefr_simp.graphs.state import Input, Result
from cefr_simp.graphs.toolkit import load_toolkit
from cefr_simp.languages import get_language
from cefr_simp.records import Level, listed
from cefr_simp.worker import run_async, run_blocking


class Options(TypedDict, total=False):
    """As on the command line."""

    agent: str | Path | None
    model: str | Sequence[str]
    api_base: str | Sequence[str] | None
    api_key_env: str | None
    judge: str | None
    settings: dict[str, Any]
    """Any of a profile's settings, laid over the agent's."""


class Simplifier:
    """Loads a profile's models once, for any number of texts."""

    def __init__(self, lang: str = "sv", **options: Unpack[Options]) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(
                f"Unknown option {min(unknown)!r}. Use one of {', '.join(Options.__annotations__)}."
            )
        profile = load_profile(
            options.get("agent"),
            listed(options.get("model", ())),
            options.get("api_base"),
            options.get("api_key_env"),
            options.get("judge"),
            options.get("settings"),
        )
        self.agent = Agent(load_toolkit(profile, get_language(lang)))

    @property
    def hosts(self) -> list[str]:
        """Every host that gets the text."""
        return self.agent.hosts

    def simplify(
        self, text: str, to: str | None = None, *, keep: Sequence[str] = (), context: str = ""
    ) -> Result:
        return run_blocking(self.agent.run(_request(text, to, keep, context)))

    async def asimplify(
        self, text: str, to: str | None = None, *, keep: Sequence[str] = (), context: str = ""
    ) -> Result:
        return await run_async(self.agent.run(_request(text, to, keep, context)))

    def simplify_many(
        self, texts: Iterable[str], to: str | None = None, *, keep: Sequence[str] = ()
    ) -> list[Result]:
        """One result for each text, in order. A text that cannot be used gets the status `failed`."""
        return run_blocking(self._many(texts, to, keep))

    async def asimplify_many(
        self, texts: Iterable[str], to: str | None = None, *, keep: Sequence[str] = ()
    ) -> list[Result]:
        return await run_async(self._many(texts, to, keep))

    async def _many(self, texts: Iterable[str], to: str | None, keep: Sequence[str]) -> list[Result]:
        target, terms = Level.parse(to) if to else None, listed(keep)
        items = (
            Item.from_row(Row(number, {"text": text}), target, terms)
            for number, text in enumerate(listed(texts), start=1)
        )
        return [done.result async for done in run_batch(self.agent, items, keep_candidates=True)]


def simplify(
    text: str,
    to: str | None = None,
    lang: str = "sv",
    *,
    keep: Sequence[str] = (),
    **options: Unpack[Options],
) -> Result:
    return Simplifier(lang, **options).simplify(text, to, keep=keep)


async def asimplify(
    text: str,
    to: str | None = None,
    lang: str = "sv",
    *,
    keep: Sequence[str] = (),
    **options: Unpack[Options],
) -> Result:
    simplifier = await asyncio.to_thread(lambda: Simplifier(lang, **options))
    return await simplifier.asimplify(text, to, keep=keep)


def _request(text: str, to: str | None, keep: Sequence[str], context: str) -> Input:
    return Input(text=text, target=Level.parse(to) if to else None, keep=listed(keep), context=context)

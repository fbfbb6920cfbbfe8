"""What calls cost, and the limit on a run's spending."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import distribution
from math import ceil
from pathlib import Path
from typing import Any

from cefr_simp.llm.settings import ModelSettings, Price

_CHARACTERS_PER_TOKEN = 3


def estimated_tokens(text: str) -> int:
    return ceil(len(text) / _CHARACTERS_PER_TOKEN)


def price_of(model: ModelSettings) -> Price | None:
    if model.price is not None:
        return model.price
    listed = _price_list().get(model.spec) or _price_list().get(model.name) or {}
    if "input_cost_per_token" not in listed or "output_cost_per_token" not in listed:
        return None
    return Price(input=listed["input_cost_per_token"] * 1e6, output=listed["output_cost_per_token"] * 1e6)


def unpriced(models: Iterable[ModelSettings]) -> str:
    """The names of those with no known price, for a message."""
    return ", ".join(model.spec for model in models if not price_of(model))


@cache
def _price_list() -> dict[str, Any]:
    # Read as a file, since importing litellm takes seconds.
    path = distribution("litellm").locate_file("litellm/model_prices_and_context_window_backup.json")
    return json.loads(Path(str(path)).read_bytes())


class OverBudget(Exception):
    pass


class Budget:
    """Counts the calls in flight at their expected cost, so that concurrency does not overrun the limit."""

    def __init__(self, limit: float | None) -> None:
        self.limit = limit
        self.spent = 0.0
        self._reserved: list[float] = []
        self._call_ended = asyncio.Event()

    @asynccontextmanager
    async def reserve(self, expected: Callable[[], float]) -> AsyncIterator[None]:
        while self.limit is not None and self.spent + sum(self._reserved) + expected() > self.limit:
            if not self._reserved:
                raise OverBudget(f"The cost limit of ${self.limit:g} is reached. Run again to carry on.")
            # The calls in flight may turn out cheaper than expected.
            self._call_ended.clear()
            await self._call_ended.wait()
        self._reserved.append(usd := expected())
        try:
            yield
        finally:
            self._reserved.remove(usd)
            self._call_ended.set()

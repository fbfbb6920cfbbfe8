"""Where work runs: local models on one thread, batched across texts, and the API's graphs in one loop."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Thread
from typing import Any

# One thread: the models use every core themselves, and none of them has to be thread-safe.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="cefr-simp-models")


async def on_worker[Output](work: Callable[[], Output]) -> Output:
    return await asyncio.wrap_future(_THREAD.submit(work))


def run_blocking[Output](work: Coroutine[Any, Any, Output]) -> Output:
    future = asyncio.run_coroutine_threadsafe(work, _own_loop())
    try:
        return future.result()
    finally:
        # After an interrupt the calls would otherwise go on, and be paid for.
        future.cancel()


async def run_async[Output](work: Coroutine[Any, Any, Output]) -> Output:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, _own_loop()))


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """Connections and limits belong to one loop, so every call runs in this one, whoever makes it."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="cefr-simp-loop", daemon=True).start()
    return loop


class Batcher[Item, Output]:
    """Calls `work` with the items that gathered while it was busy, so an idle worker adds no delay."""

    def __init__(self, work: Callable[[list[Item]], Sequence[Output]], size: int = 64) -> None:
        self._work = work
        self._size = size
        self._waiting: list[tuple[Item, asyncio.Future[Output]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def __call__(self, item: Item) -> Output:
        future: asyncio.Future[Output] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._size], self._waiting[self._size :]
            if wanted := [(item, future) for item, future in batch if not future.done()]:
                await self._settle(wanted)

    async def _settle(self, batch: list[tuple[Item, asyncio.Future[Output]]]) -> None:
        try:
            outputs = await on_worker(lambda: self._work([item for item, _ in batch]))
        except Exception as error:
            if len(batch) > 1:
                # One bad item must not fail the others.
                for entry in batch:
                    await self._settle([entry])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
            return
        for (_, future), output in zip(batch, outputs, strict=True):
            if not future.done():
                future.set_result(output)

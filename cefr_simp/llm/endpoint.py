"""The limits of one server, shared by every model that it serves."""

import asyncio
import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic
from urllib.parse import urlsplit

from aiolimiter import AsyncLimiter

_AVOID_SECONDS = 10


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2] or url


def is_loopback(host: str) -> bool:
    name = urlsplit(f"//{host}").hostname or ""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


class Endpoint:
    def __init__(self, host: str, concurrency: int, requests_per_minute: float | None) -> None:
        self.host = host
        self.concurrency = concurrency
        self._slots = asyncio.Semaphore(concurrency)
        # One request an interval: a bucket of a minute's requests would empty in one burst.
        self._rate = AsyncLimiter(1, 60 / requests_per_minute) if requests_per_minute else None
        self._load = 0
        self._served = 0
        self._paused_until = 0.0
        self._avoided_until = 0.0

    def busyness(self) -> tuple[bool, float, int]:
        """Sorts the endpoint that should get the next request first."""
        in_trouble = monotonic() < max(self._paused_until, self._avoided_until)
        return in_trouble, self._load / self.concurrency, self._served

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, monotonic() + seconds)

    def avoid(self) -> None:
        self._avoided_until = monotonic() + _AVOID_SECONDS

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        self._load += 1
        self._served += 1
        try:
            async with self._slots:
                await self._pause_over()
                if self._rate is not None:
                    await self._rate.acquire()
                    await self._pause_over()
                yield
        finally:
            self._load -= 1

    async def _pause_over(self) -> None:
        while (remaining := self._paused_until - monotonic()) > 0:
            await asyncio.sleep(remaining)

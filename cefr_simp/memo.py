"""A bounded cache for functions that work on batches."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock

from cachetools import LRUCache


class BatchMemo[Key: Hashable, Value]:
    """Calls `compute` once a batch, with the distinct keys that were not seen lately."""

    def __init__(self, compute: Callable[[list[Key]], Sequence[Value]], size: int) -> None:
        self._compute = compute
        self._recent: LRUCache[Key, Value] = LRUCache(size)
        self._lock = Lock()

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        with self._lock:
            found = {key: self._recent[key] for key in keys if key in self._recent}
            if missing := [key for key in dict.fromkeys(keys) if key not in found]:
                computed = dict(zip(missing, self._compute(missing), strict=True))
                self._recent.update(computed)
                found |= computed
        return [found[key] for key in keys]

    def clear(self) -> None:
        with self._lock:
            self._recent.clear()

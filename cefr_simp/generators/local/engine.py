"""What turns token ids into more token ids, and which engine a model gets."""

from collections.abc import Sequence
from typing import Any, Protocol

from cachetools import LRUCache, cached

from cefr_simp.generators.local.checkpoint import Checkpoint

BEAMS = 4

Ids = list[int]


class Engine(Protocol):
    unknown_id: int | None

    def encode(self, text: str) -> Ids: ...

    def decode(self, ids: Ids) -> str: ...

    def complete(self, prompts: Sequence[Ids], limit: int) -> list[list[Ids]]:
        """For each prompt, best first, the answers that came to their end within `limit` tokens."""


_LOADED: LRUCache[str, Any] = LRUCache(maxsize=8)


@cached(_LOADED, key=lambda checkpoint: checkpoint.fingerprint)
def load_engine(checkpoint: Checkpoint) -> Engine:
    """Once for each model, until its files change."""
    from cefr_simp.generators.local.ctranslate import CTranslateEngine, can_convert

    if can_convert(checkpoint):
        return CTranslateEngine(checkpoint)
    from cefr_simp.generators.local.pytorch import PyTorchEngine

    return PyTorchEngine(checkpoint)

"""Runs a transformer encoder that was converted to CTranslate2."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from cefr_simp.models.devices import ctranslate_device

_MOST_THREADS = 8


class ConvertedEncoder:
    def __init__(self, folder: Path, small: bool = False) -> None:
        """Given many batches, a `small` model runs each on one core, so that no core waits for a busy one."""
        import ctranslate2

        device = ctranslate_device()
        self._load = partial(ctranslate2.Encoder, str(folder), device=device, compute_type="auto")
        self._on_all_cores = self._load()
        self._workers = _cores() if small and device == "cpu" else 1
        self._threads = ThreadPoolExecutor(self._workers, thread_name_prefix="cefr-simp-encoder")

    def states(self, batches: Sequence[list[list[int]]]) -> Iterator[np.ndarray]:
        """For each sequence of token ids in turn, a row for each token."""
        if 1 < self._workers < len(batches):
            outputs = self._threads.map(partial(_forward, self._on_one_core_each), batches)
        else:
            outputs = (_forward(self._on_all_cores, batch) for batch in batches)
        for batch, padded in zip(batches, outputs, strict=True):
            yield from (rows[: len(ids)] for rows, ids in zip(padded, batch, strict=True))

    @cached_property
    def _on_one_core_each(self) -> Any:
        return self._load(inter_threads=self._workers, intra_threads=1)


def _forward(model: Any, batch: list[list[int]]) -> np.ndarray:
    from ctranslate2 import DataType, Device

    output = model.forward_batch(batch)
    return np.array(output.last_hidden_state.to(DataType.float32).to_device(Device.cpu))


def _cores() -> int:
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    return max(int(allowed), 1) if allowed.isdecimal() else min(os.process_cpu_count() or 1, _MOST_THREADS)

"""Runs a transformer encoder that was converted to CTranslate2."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from cefr_simp.models.devices import ctranslate_device

_MOST_THREADS = 8


class ConvertedEncoder:
    def __init__(self, folder: Path, small: bool = False) -> None:
        """A `small` model's batches go to one core each, since they are too little work to share."""
        import ctranslate2

        device = ctranslate_device()
        apart = small and device == "cpu"
        workers = min(os.process_cpu_count() or 1, _MOST_THREADS) if apart else 1
        self._model = ctranslate2.Encoder(
            str(folder), device=device, compute_type="auto", inter_threads=workers, intra_threads=int(apart)
        )
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="cefr-simp-encoder")
        self._host, self._float32 = ctranslate2.Device.cpu, ctranslate2.DataType.float32

    def states(self, batches: Sequence[list[list[int]]]) -> Iterator[np.ndarray]:
        """For each sequence of token ids in turn, a row for each token."""
        for batch, padded in zip(batches, self._threads.map(self._forward, batches), strict=True):
            yield from (rows[: len(ids)] for rows, ids in zip(padded, batch, strict=True))

    def _forward(self, batch: list[list[int]]) -> np.ndarray:
        output = self._model.forward_batch(batch)
        return np.array(output.last_hidden_state.to(self._float32).to_device(self._host))

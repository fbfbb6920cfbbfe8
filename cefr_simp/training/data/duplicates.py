"""Finds sentences that say nearly the same, in time that grows with their number alone."""

import re
import zlib
from collections import defaultdict

import numpy as np

_WORD = re.compile(r"[^\W\d_]+")
_SHARED_WORDS = 0.7
# MinHash: with these, 99% of the pairs that are just similar enough meet in a band.
_BANDS, _ROWS = 16, 4
_MULTIPLIERS = np.random.default_rng(0).integers(2**63, size=_BANDS * _ROWS, dtype=np.uint64) * 2 + 1


def words_of(text: str) -> list[str]:
    """Without case, numbers and punctuation, which is all that tells many news sentences apart."""
    return _WORD.findall(text.casefold())


class NearDuplicates:
    def __init__(self) -> None:
        self._bands: defaultdict[int, list[frozenset[str]]] = defaultdict(list)

    def is_new(self, text: str) -> bool:
        """Remembers the text if it is."""
        words = frozenset(words_of(text))
        hashes = np.array([zlib.crc32(word.encode()) for word in words], dtype=np.uint64)
        smallest = np.outer(hashes, _MULTIPLIERS).min(axis=0).reshape(_BANDS, _ROWS)
        bands = [self._bands[zlib.crc32(band.tobytes())] for band in smallest]
        if any(len(words & other) >= _SHARED_WORDS * len(words | other) for band in bands for other in band):
            return False
        for band in bands:
            band.append(words)
        return True

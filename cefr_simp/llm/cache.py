"""The request cache. It holds users' text, so only its owner can read it."""

from pathlib import Path

from filelock import FileLock

from cefr_simp.errors import SetupError
from cefr_simp.storage import cache_folder
from cefr_simp.store import Store


def request_cache_path() -> Path:
    return cache_folder() / "requests" / "replies.sqlite"


def open_request_cache() -> Store:
    path = request_cache_path()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot make the cache {path.parent}: {error.strerror}. Set CEFR_SIMP_CACHE, or use --no-cache."
        ) from error
    # SQLite does not wait its turn when two processes switch a new file to write-ahead logging.
    with FileLock(path.with_suffix(".lock"), mode=0o600):
        return Store(path)

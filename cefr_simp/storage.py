"""Where cefr-simp keeps what it fetches and builds."""

import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from cefr_simp.errors import SetupError, first_line

logger = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(
        os.environ.get("CEFR_SIMP_CACHE") or user_cache_path("cefr-simp", appauthor=False)
    ).expanduser()


def built_once(name: str, notice: str, build: Callable[[Path], object]) -> Path:
    """The cached model folder `name`, which `build` fills on first use.

    The folder appears whole or not at all, even if the process is killed or another one races it.
    """
    folder = cache_folder() / "models" / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Before the lock, so that a run that waits for another's build also says what it is waiting for.
        logger.warning(notice)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                unfinished = Path(f"{folder}.unfinished")
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                build(unfinished)
                unfinished.rename(folder)
    except OSError as error:
        raise SetupError(
            f"Cannot make {folder} ({first_line(error)}). Make room, or set CEFR_SIMP_CACHE elsewhere."
        ) from error
    return folder

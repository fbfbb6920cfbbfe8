"""Where models run."""

import ctypes
import logging
import site
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from cefr_simp.errors import install_command

logger = logging.getLogger(__name__)

_CUBLAS = "bin/cublas64_12.dll" if sys.platform == "win32" else "lib/libcublas.so.12"
"""Within the package nvidia-cublas-cu12."""


@cache
def ctranslate_device() -> str:
    import ctranslate2

    if not ctranslate2.get_cuda_device_count():
        return "cpu"
    if _load_cublas():
        return "cuda"
    logger.info("Running on the CPU. The GPU needs cuBLAS 12. Add it with: %s", install_command("gpu"))
    return "cpu"


def torch_device() -> str:
    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return accelerator.type if accelerator else "cpu"


def _load_cublas() -> bool:
    """CTranslate2 sees a GPU without cuBLAS 12, and then fails at its first product. torch brings 13."""
    packaged = [Path(folder, "nvidia/cublas", _CUBLAS) for folder in site.getsitepackages()]
    for library in (*packaged, Path(_CUBLAS).name):
        with suppress(OSError):
            # Mode 0 makes Windows search PATH, as CTranslate2 does.
            ctypes.CDLL(str(library), winmode=0)
            return True
    return False

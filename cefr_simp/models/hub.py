"""What model loaders share: fetching, the one-time CTranslate2 conversion, and silence."""

import hashlib
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cefr_simp.errors import SetupError, first_line
from cefr_simp.storage import built_once

logger = logging.getLogger(__name__)

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_CONVERSION_VERSION = 1
_LONGEST_TIMEOUT = 24 * 60 * 60
_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "*.py"]
_WEIGHT_FORMATS = ("*.safetensors", "*pytorch_model*.bin")
_EXPORTS = ["onnx/*", "openvino/*", "coreml/*", "original/*"]


def snapshot(name: str) -> Path:
    """The folder of a model: `name` itself, or its download. Once fetched, it needs no network."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser().resolve()
    from huggingface_hub.utils import disable_progress_bars

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        with disable_progress_bars():
            return _cached(name) or _download(name)
    except Exception as error:
        raise SetupError(
            f"Could not get the model {name} ({first_line(error)}). "
            "Check the name and the network, or give the path of a model folder."
        ) from error


def _cached(name: str) -> Path | None:
    for weights in _WEIGHT_FORMATS:
        with suppress(OSError):
            folder = Path(_fetch(name, weights, local_files_only=True))
            if any(folder.glob(weights)):
                return folder
    return None


def _download(name: str) -> Path:
    from huggingface_hub import constants, hf_hub_download

    # A timeout of years, set to mean "never", overflows in the hub's HTTP client.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_TIMEOUT)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, _LONGEST_TIMEOUT)
    for weights in _WEIGHT_FORMATS:
        files = _fetch(name, weights, dry_run=True)
        if any(Path(file.filename).match(weights) for file in files):
            megabytes = sum(file.file_size or 0 for file in files if file.will_download) / 1e6
            # As a warning, so that a program that has not set up logging shows it too.
            logger.warning("Downloading %s from Hugging Face (%.0f MB, once).", name, megabytes)
            # A snapshot's own threads would go on to the end of a file after Ctrl-C.
            for file in files:
                if Path(file.filename).match(weights):
                    hf_hub_download(name, file.filename, revision=file.commit_hash)
            return Path(_fetch(name, weights))
    raise LookupError("it has no safetensors or PyTorch weights")


def _fetch(name: str, weights: str, **options: Any) -> Any:
    from huggingface_hub import snapshot_download

    wanted = [*_SMALL_FILES, weights]
    return snapshot_download(name, allow_patterns=wanted, ignore_patterns=_EXPORTS, **options)


def fingerprint(folder: Path) -> str:
    """Changes when a model folder does, without reading its weights."""
    files = sorted(file for file in folder.iterdir() if file.is_file())
    listing = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:12]


def converted(name: str, quantization: str = "int8") -> Path:
    """The model as a CTranslate2 folder, with a `tokenizer.json` for the `tokenizers` library."""
    source = snapshot(name)

    def convert(destination: Path) -> None:
        with loading(name):
            from ctranslate2.converters import TransformersConverter
            from transformers import AutoTokenizer

            TransformersConverter(str(source)).convert(destination, quantization=quantization, force=True)
            tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
            tokenizer.backend_tokenizer.save(str(destination / "tokenizer.json"))

    folder = f"{Path(name).name}-{quantization}-v{_CONVERSION_VERSION}-{fingerprint(source)}"
    return built_once(folder, f"Converting {name} to a faster format (once).", convert)


def silence_transformers() -> None:
    from transformers.utils import logging as transformers_logging

    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Around a load through transformers: no chatter, and a one-line error if it fails."""
    with warnings.catch_warnings(action="ignore"):
        silence_transformers()
        try:
            yield
        except SetupError:
            raise
        except Exception as error:
            fix = (
                "It runs its own code: set trust_remote_code = true if you trust it."
                if "trust_remote_code" in str(error)
                else "Check that it is a complete model of the right kind."
            )
            raise SetupError(f"Could not load the model {name} ({first_line(error)}). {fix}") from error

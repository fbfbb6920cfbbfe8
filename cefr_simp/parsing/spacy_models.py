"""Finds a spaCy model: the installed one, or else conda-forge's, fetched once."""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from cefr_simp.errors import SetupError, first_line
from cefr_simp.languages.language import SpacyModel
from cefr_simp.storage import built_once
from cefr_simp.worker import run_blocking


def locate(model: SpacyModel) -> str | Path:
    """What to pass to `spacy.load`."""
    if find_spec(model.name):
        return model.name
    release = f"{model.name}-{model.version}"
    notice = f"Downloading the parser {release} from conda-forge ({model.megabytes} MB, once)."
    folder = built_once(release, notice, lambda destination: _fetch(model, destination))
    return folder / "site-packages" / model.name / release


def _fetch(model: SpacyModel, destination: Path) -> None:
    try:
        # The channel's index would else stay in a cache of rattler's own.
        with TemporaryDirectory(ignore_cleanup_errors=True) as index:
            run_blocking(_download(model, destination, Path(index)))
    except Exception as error:
        raise SetupError(
            f"Could not download the parser {model.name} ({first_line(error)}). "
            f"Check the network, or run: python -m spacy download {model.name}"
        ) from error


async def _download(model: SpacyModel, destination: Path, index: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package = f"spacy-model-{model.name} =={model.version}"
    found = await Gateway(index).query(["conda-forge"], ["noarch"], [package], recursive=False)
    digest = bytes.fromhex(model.sha256)
    urls = [record.url for record in found[0] if record.sha256 == digest]
    if not urls:
        raise LookupError(f"no build of {package} has the expected hash")
    received, _ = await download_and_extract(Client(), urls[0], destination, digest)
    if received != digest:
        raise ValueError("the download does not have the expected hash")

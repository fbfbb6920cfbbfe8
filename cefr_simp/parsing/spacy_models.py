"""Finds a spaCy model: the installed one, or else conda-forge's, fetched once."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from cefr_simp.errors import SetupError, first_line
from cefr_simp.languages.language import SpacyModel
from cefr_simp.storage import built_once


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
        # In a thread of its own, since the caller may be inside an event loop, as in a notebook.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _download(model, destination)).result()
    except Exception as error:
        raise SetupError(
            f"Could not download the parser {model.name} ({first_line(error)}). "
            f"Check the network, or run: python -m spacy download {model.name}"
        ) from error


async def _download(model: SpacyModel, destination: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package = f"spacy-model-{model.name} =={model.version}"
    found = await Gateway().query(["conda-forge"], ["noarch"], [package], recursive=False)
    digest = bytes.fromhex(model.sha256)
    urls = [record.url for record in found[0] if record.sha256 == digest]
    if not urls:
        raise LookupError(f"no build of {package} has the expected hash")
    received, _ = await download_and_extract(Client(), urls[0], destination, digest)
    if received != digest:
        raise ValueError("the download does not have the expected hash")

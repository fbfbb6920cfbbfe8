import json
import os
import signal
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from cefr_simp.cli import main
from cefr_simp.storage import cache_folder
from tests.support.chat_server import ChatServer

# A background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_cache_and_no_keys(tmp_path_factory, monkeypatch):
    """Each test has its own request cache. The downloaded models are shared."""
    models = cache_folder() / "models"
    models.mkdir(parents=True, exist_ok=True)
    own = tmp_path_factory.mktemp("cache")
    (own / "models").symlink_to(models.resolve(), target_is_directory=True)
    monkeypatch.setenv("CEFR_SIMP_CACHE", str(own))
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_API_BASE", "_BASE_URL")):
            monkeypatch.delenv(name)


@pytest.fixture
def chat_server():
    """Starts scripted servers, which stop with the test."""
    with ExitStack() as servers:
        yield lambda script: servers.enter_context(ChatServer(script))


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def row(self):
        (only,) = self.rows
        return only


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, so that models load once."""

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return run

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cefr_simp.errors import SetupError
from cefr_simp.storage import built_once


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch, own_cache_and_no_keys):
    monkeypatch.setenv("CEFR_SIMP_CACHE", str(tmp_path))


def test_an_interrupted_build_leaves_nothing_that_is_used():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        built_once("model", "Building.", interrupted)
    folder = built_once("model", "Building.", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_two_first_runs_build_once():
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.2)

    with ThreadPoolExecutor(2) as threads:
        folders = set(threads.map(lambda _: built_once("model", "Building.", build), range(2)))
    assert len(builds) == len(folders) == 1


def test_a_cache_that_cannot_be_written_names_the_variable_that_moves_it(tmp_path):
    (tmp_path / "models").touch()
    with pytest.raises(SetupError, match="CEFR_SIMP_CACHE"):
        built_once("model", "Building.", lambda folder: None)

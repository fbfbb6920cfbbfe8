import json

import pytest

from cefr_simp.files.writing import json_line


@pytest.fixture
def write(tmp_path):
    """Writes rows as JSONL, or a string as it is."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes((content if isinstance(content, str) else "".join(map(json_line, content))).encode())
        return path

    return write_file


@pytest.fixture
def values(cli):
    def run(*arguments):
        ran = cli("evaluate", *arguments, "--json")
        assert ran.code == 0, ran.err
        return json.loads(ran.out)

    return run

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.texts import SOURCE

PROJECT = Path(__file__).parents[1]
SHIPPED = ("cefr_simp", "agent", "prompts")
UNUSED = {
    "torch", "transformers", "sentence_transformers", "sklearn", "litellm", "openai",
    "lxml", "markdown_it", "openpyxl", "pdfminer",
}  # fmt: skip


def test_a_missing_extra_gives_a_command_that_needs_no_checkout(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    (line,) = cli("serve").err.splitlines()
    assert all(part in line for part in (sys.executable, "pip install", '"fastapi>=', '"uvicorn>='))
    assert "cefr-simp[" not in line


@pytest.mark.slow
def test_the_wheel_is_whole_and_runs_offline_from_a_folder_with_clashing_names(cli, tmp_path):
    tree, site, work = (tmp_path / name for name in ("tree", "site", "work"))
    for folder in SHIPPED:
        shutil.copytree(PROJECT / folder, tree / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, tree)
    expected = {
        Path("" if folder == "cefr_simp" else "cefr_simp", path.relative_to(tree)).as_posix()
        for folder in SHIPPED
        for path in (tree / folder).rglob("*")
        if path.is_file()
    }
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--quiet"]
    subprocess.run([*pip, "--wheel-dir", tmp_path, tree], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall(site)

    assert cli("download", "--lang", "sv").code == 0
    (work / "training").mkdir(parents=True)
    for name in ("prompts.py", "agent.py", "training/__init__.py"):
        (work / name).write_text("raise SystemExit('the wrong module')", encoding="utf-8")
    code = f"""
import sys, socket, cefr_simp.cli
assert cefr_simp.__file__.startswith({str(site)!r})
socket.getaddrinfo = lambda *host, **options: sys.exit("it used the network")
cefr_simp.cli.main(["simplify", {SOURCE!r}])
assert not {UNUSED!r} & sys.modules.keys()
"""
    environment = os.environ | {"PYTHONPATH": str(site)}
    ran = subprocess.run(
        [sys.executable, "-c", code], cwd=work, env=environment, capture_output=True, encoding="utf-8"
    )

    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout)["generator"] == "rules"
    assert all(line.startswith(("No text leaves", "Rules alone")) for line in ran.stderr.splitlines())


def test_a_command_that_has_loaded_torch_ends_in_silence():
    code = "import torch._dynamo, cefr_simp.cli; cefr_simp.cli.main(['--version'])"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert ran.stdout.startswith("cefr-simp") and ran.stderr == ""

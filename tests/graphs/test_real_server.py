"""SmolLM2 writes poorly, so these tests check the exchange and the promises, not the prose."""

import pytest

import cefr_simp
from cefr_simp.models.hub import snapshot
from tests.support.processes import free_port, program, serving
from tests.support.scripts import write_profile

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SOURCE = "The municipality subsequently terminated the controversial agreement."


@pytest.fixture(scope="module")
def server_url(tmp_path_factory):
    port = free_port()
    command = [
        program("transformers"),
        "serve",
        str(snapshot(MODEL)),
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    with serving(
        [*command, "--dtype", "float32"],
        f"http://127.0.0.1:{port}/health",
        tmp_path_factory.mktemp("serve"),
        HF_HUB_OFFLINE="1",
    ):
        yield f"http://127.0.0.1:{port}/v1"


@pytest.mark.parametrize("graph", ["ensemble", "refine"])
def test_graph_runs_against_transformers_serve(cli, tmp_path, server_url, provider, graph):
    # A model this small rambles on after the full prompt. Revisions and the judge use the shipped ones.
    prompt = "{% block user %}Rewrite in one short sentence: {{ task.text }}{% endblock %}"
    (tmp_path / "simplify.jinja").write_text(prompt, encoding="utf-8")
    settings = f"""
        graph = "{graph}"
        prompts = "."
        strategies = ["zero_shot", "few_shot"]
        refine.rounds = 2
        [[models]]
        spec = '{provider}/{snapshot(MODEL)}'
        api_base = "{server_url}"
        max_tokens = 40
        temperature = 0
    """
    profile = write_profile(tmp_path, settings)
    ran = cli("simplify", SOURCE, "--lang", "en", "--to", "A1", "--agent", profile, "--candidates")

    row = ran.row
    assert ran.code == 0, ran.err
    assert row["llm_calls"] >= 2
    assert row["cost"]["input_tokens"] > 50
    assert row["candidates"]
    assert "model_error" not in [failure["kind"] for failure in row["failures"]]
    assert cefr_simp.check(SOURCE, row["output"], "en").passed

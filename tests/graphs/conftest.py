import pytest

from tests.support.scripts import write_profile
from tests.support.texts import SOURCE, rewrites


@pytest.fixture(params=["openai", "hosted_vllm"], ids=["langchain-openai", "litellm"])
def provider(request):
    return request.param


@pytest.fixture
def run_graph(cli, chat_server, tmp_path, provider):
    """Runs SOURCE through a profile against a scripted server, and returns the row and the server."""
    rewrites("B1")

    def run(settings, script, *options, to="B1", models=("scripted",)):
        server = chat_server(script)
        listed = ", ".join(
            f'{{ spec = "{provider}/{name}", api_base = "{server.url}", attempts = 1 }}' for name in models
        )
        profile = write_profile(tmp_path, f"models = [{listed}]\n{settings}")
        ran = cli("simplify", SOURCE, "--to", to, "--agent", profile, *options)
        assert ran.code == (ran.row["status"] == "failed"), ran.err
        assert ran.row["llm_calls"] == len(server.requests)
        return ran.row, server

    return run

import shutil
from pathlib import Path

import pytest
from langgraph_sdk import get_sync_client

from tests.support.processes import free_port, program, serving
from tests.support.scripts import writer
from tests.support.texts import SOURCE, rewrite

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]


def test_langgraph_dev_serves_every_graph_with_readable_state(tmp_path, chat_server):
    shutil.copy(PROJECT / "langgraph.json", tmp_path)
    shutil.copytree(PROJECT / "graphs", tmp_path / "graphs")
    chat = chat_server(writer(rewrite("B1")))
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [
        program("langgraph"),
        "dev",
        "--no-browser",
        "--no-reload",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]

    with serving(
        command, f"{url}/ok", tmp_path, LANGGRAPH_CLI_NO_ANALYTICS="1", LANGGRAPH_NO_VERSION_CHECK="true"
    ):
        client = get_sync_client(url=url, api_key=None)
        assistants = client.assistants.search()
        assert {each["graph_id"] for each in assistants} == {"adaptive", "ensemble", "refine"}
        schemas = client.assistants.get_schemas(assistants[0]["assistant_id"])
        assert schemas["input_schema"]["required"] == ["text"]
        assert {"language", "model", "api_base"} <= schemas["context_schema"]["properties"].keys()

        thread = client.threads.create()["thread_id"]
        context = {"model": "openai/scripted", "api_base": chat.url}
        for graph in ("adaptive", "ensemble", "refine"):
            state = client.runs.wait(thread, graph, input={"text": SOURCE, "target": "b1"}, context=context)
            (candidate,) = state["candidates"]
            assert (candidate["assessment"]["level"], candidate["verdict"]["passed"]) == ("B1", True)
            assert (state["result"]["status"], state["result"]["output"]) == ("reached", rewrite("B1"))
        # The thread is the same, but the last run does not carry the earlier ones' calls.
        assert state["result"]["llm_calls"] == 2

        offline = client.runs.wait(None, "ensemble", input={"text": SOURCE})
        assert offline["result"]["generator"] == "rules"

import itertools

import pytest

from tests.support.chat_server import APPROVAL, Reply
from tests.support.scripts import REJECTION, writer
from tests.support.texts import SOURCE, broken, rewrite, rewrites

EASILY_PLEASED = "adaptive.good_score = 0"


@pytest.fixture
def provider():
    """The other graphs' tests cover both client libraries."""
    return "openai"


def test_is_the_default_with_a_model(cli, chat_server):
    server = chat_server(writer(rewrite("B1")))
    ran = cli("simplify", SOURCE, "--to", "B1", *server.options())
    assert ran.row["status"] == "reached"
    assert ran.row["llm_calls"] == len(server.requests) <= 6
    assert server.host in ran.err


def test_an_easy_text_takes_the_opening_and_one_verification(run_graph):
    _, server = run_graph(EASILY_PLEASED, writer(rewrite("B1")), models=("one", "two", "three"))
    assert sorted(request.kind for request in server.requests) == ["verify", "zero_shot", "zero_shot"]
    assert "three" not in {request.model for request in server.requests}


def test_refines_with_hints_and_meaning_problems_together(run_graph):
    good, bad = rewrite("B1"), broken("B2")
    row, server = run_graph(EASILY_PLEASED, writer(lambda request: good if request.kind == "refine" else bad))

    (revision,) = server.of_kind("refine")
    assert "300" in revision.tagged("problems")
    assert revision.tagged("hints")
    assert (row["output"], row["generator"]) == (good, "openai/scripted:refine")


def test_a_hard_text_widens_to_other_models(run_graph):
    good, poor = rewrite("B1"), itertools.cycle(rewrites("B2"))
    script = writer(lambda request: good if request.model == "three" else next(poor))
    row, _ = run_graph(EASILY_PLEASED, script, models=("one", "two", "three"))
    assert row["generator"] == "openai/three:zero_shot"


@pytest.mark.parametrize(("margin", "choices"), [(0, 0), (1, 1)])
def test_the_judge_chooses_only_when_it_is_close(run_graph, margin, choices):
    texts = [rewrites("B1")[0], rewrites("B1")[-1]]
    _, server = run_graph(f"{EASILY_PLEASED}\nadaptive.close_call = {margin}", writer(texts))
    assert len(server.of_kind("choose")) == choices


def test_a_rejection_sends_it_back_to_work(run_graph):
    first, second = rewrites("B1")[:2]
    script = writer(
        lambda request: second if request.kind == "refine" else first, verify=[REJECTION, APPROVAL]
    )
    row, _ = run_graph(EASILY_PLEASED, script)
    assert row["output"] == second


@pytest.mark.parametrize("is_sound", [True, False])
def test_steps_down_a_level_at_a_time_and_checks_against_the_original(run_graph, is_sound):
    middle, last = rewrite("B1"), rewrite("A2") if is_sound else broken("A2")
    script = writer(lambda request: last if request.tagged("text") == middle else middle)
    row, server = run_graph(EASILY_PLEASED, script, to="A2")

    assert any("from CEFR level B1 to A2" in request.prompt for request in server.requests)
    assert row["output"] == (last if is_sound else middle)
    assert {request.tagged("source") for request in server.of_kind("verify")} == {SOURCE}


def test_aims_lower_when_the_models_idea_of_the_level_is_too_hard(run_graph):
    good, hard = rewrite("B1"), rewrite("B2")
    row, _ = run_graph(
        EASILY_PLEASED, writer(lambda request: good if "at A2 has" in request.prompt else hard)
    )
    assert (row["output"], row["status"]) == (good, "reached")


@pytest.mark.parametrize("budget", [2, 3, 6])
def test_the_call_budget_includes_the_judge(run_graph, budget):
    row, _ = run_graph(f"adaptive.max_calls = {budget}", writer(rewrites("B2")))
    assert row["llm_calls"] == budget
    assert "llm_judge" in row["checked_by"]


@pytest.mark.parametrize("reply", [SOURCE, "", Reply("boom", status=500)])
def test_gives_up_early_on_a_model_that_gets_nowhere(run_graph, reply):
    row, _ = run_graph("adaptive.max_calls = 50", writer(reply))
    assert row["llm_calls"] <= 10
    assert row["output"] == SOURCE

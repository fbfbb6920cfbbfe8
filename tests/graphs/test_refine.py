from tests.support.chat_server import APPROVAL, Reply
from tests.support.scripts import REJECTION, writer
from tests.support.texts import SOURCE, broken, rewrite, rewrites

REFINE = 'extends = "refine"'


def test_stops_at_the_target(run_graph):
    row, server = run_graph(REFINE, writer(rewrite("B1")))
    assert row["status"] == "reached"
    assert [request.kind for request in server.requests] == ["zero_shot", "verify"]


def test_feedback_goes_both_ways(run_graph):
    row, server = run_graph(REFINE, writer([rewrite("B2"), rewrite("A2"), rewrite("B1")]))

    too_hard, too_simple = server.of_kind("refine")
    assert "too hard: it reads as B2" in too_hard.prompt
    assert too_hard.tagged("hints")
    assert "too simple: it reads as A2" in too_simple.prompt
    assert (too_simple.tagged("text"), too_simple.tagged("attempt")) == (SOURCE, rewrite("A2"))
    assert row["output"] == rewrite("B1")


def test_meaning_problems_are_fed_back(run_graph):
    row, server = run_graph(REFINE, writer([broken("B1"), rewrite("B1")]))
    assert "300" in server.of_kind("refine")[0].tagged("problems")
    assert row["output"] == rewrite("B1")


def test_the_judges_reason_is_fed_back(run_graph):
    first, second = rewrites("B1")[:2]
    row, server = run_graph(REFINE, writer([first, second], verify=[REJECTION, APPROVAL]))
    assert "The time has changed" in server.of_kind("refine")[0].tagged("problems")
    assert row["output"] == second


def test_returns_the_best_of_five_rounds(run_graph):
    script = writer([rewrite("B2"), rewrite("B1"), broken("A2"), rewrite("B2")])
    row, _ = run_graph(REFINE, script, "--judge", "none", to="A2")
    assert (row["output"], row["status"], row["llm_calls"]) == (rewrite("B1"), "closest", 5)


def test_the_papers_set_up_returns_the_last_round(run_graph):
    script = writer([rewrite("B1"), broken("B1"), rewrite("B2")])
    row, server = run_graph('extends = "paper-refine"\nlevels.classifier = []', script, to="A2")
    assert (row["output"], row["llm_calls"]) == (rewrite("B2"), 5)
    assert not any(
        request.all_tagged("problems") or request.all_tagged("hints") for request in server.requests
    )


def test_an_unusable_first_draft_is_drawn_again(run_graph):
    row, server = run_graph(REFINE, writer(["", rewrite("B1")]))
    assert (row["status"], len(server.of_kind("zero_shot"))) == ("reached", 2)


def test_an_error_keeps_the_rounds_before_it(run_graph):
    row, _ = run_graph(REFINE, writer([rewrite("B2"), Reply("boom", status=500)]), "--judge", "none")
    assert (row["output"], row["llm_calls"]) == (rewrite("B2"), 2)

import json

import pytest

import cefr_simp
from tests.support.chat_server import APPROVAL, Reply
from tests.support.scripts import REJECTION, TRANSLATION, writer
from tests.support.texts import SOURCE, broken, rewrite, rewrites


def ensemble(samples, strategies=("zero_shot",), extra=""):
    return (
        f'extends = "ensemble"\nstrategies = {json.dumps(strategies)}\nensemble.samples = {samples}\n{extra}'
    )


def test_draws_every_model_strategy_and_sample_and_drops_duplicates(run_graph):
    settings = ensemble(2, ("zero_shot", "few_shot", "round_trip"))
    row, server = run_graph(settings, writer(rewrite("B1")), "--candidates", models=("one", "two"))

    kinds = ("zero_shot", "few_shot", "translate_out", "translate_back", "choose", "verify")
    assert [len(server.of_kind(kind)) for kind in kinds] == [4, 4, 4, 4, 0, 1]
    assert (row["status"], row["output"], len(row["candidates"])) == ("reached", rewrite("B1"), 1)
    assert "llm_judge" in row["checked_by"]


def test_zero_shot_prompt_has_both_levels_the_requirements_hints_and_hard_words(run_graph):
    row, server = run_graph(ensemble(1), writer(rewrite("B1")))

    (request,) = server.of_kind("zero_shot")
    assert f"from CEFR level {row['source_level']} to B1" in request.prompt
    assert "Swedish at B1 has" in request.prompt
    assert request.tagged("text") == SOURCE
    assert "införskaffa" in request.tagged("words")
    assert '"' in request.tagged("hints")


@pytest.mark.parametrize(("to", "pivot", "simplifies"), [("A2", "Chinese", True), ("B1", "German", False)])
def test_round_trip_follows_the_level_and_hides_the_source(run_graph, to, pivot, simplifies):
    _, server = run_graph(ensemble(1, ("round_trip",)), writer(rewrite(to)), to=to)

    (outward,), (back,) = server.of_kind("translate_out"), server.of_kind("translate_back")
    assert pivot in outward.prompt
    assert ("CEFR" in outward.prompt) == simplifies
    assert back.tagged("text") == TRANSLATION
    assert "införskaffa" not in back.prompt


def test_round_trip_pivot_is_a_setting(run_graph):
    settings = ensemble(1, ("round_trip",), 'round_trip.b1 = { language = "Finnish", simplify = true }')
    _, server = run_graph(settings, writer(rewrite("B1")))
    assert "Finnish at CEFR level B1" in server.of_kind("translate_out")[0].prompt


@pytest.mark.parametrize(
    ("offered", "to", "chosen", "status"),
    [
        (["B2", "B1", "A2"], "B1", "B1", "reached"),
        (["A2"], "B1", "A2", "easier"),
        (["B1", "A2"], "B2", "B1", "easier"),
        (["B2", "B1"], "A2", "B1", "closest"),
        (["B2"], "A1", "B2", "closest"),
    ],
)
def test_keeps_the_target_level_else_the_nearest(run_graph, offered, to, chosen, status):
    row, _ = run_graph(ensemble(len(offered)), writer([rewrite(level) for level in offered]), to=to)
    assert (row["output"], row["level"], row["status"]) == (rewrite(chosen), chosen, status)


def test_a_broken_rewrite_loses_to_one_at_the_wrong_level(run_graph):
    row, _ = run_graph(ensemble(2), writer([broken("B1"), rewrite("B2")]))
    assert (row["output"], row["status"]) == (rewrite("B2"), "closest")
    assert row["hints"]


@pytest.mark.parametrize("reply", ["broken", "copy"])
def test_the_source_comes_back_when_nothing_is_sound_and_simpler(run_graph, reply):
    row, server = run_graph(ensemble(1), writer(broken("B1") if reply == "broken" else SOURCE))
    assert (row["output"], row["status"]) == (SOURCE, "unchanged")
    assert ("300" in json.dumps(row["problems"])) == (reply == "broken")
    assert not server.of_kind("verify")


def test_judge_can_pick_the_eleventh_of_twelve_in_a_seeded_shuffle(run_graph):
    texts = rewrites("B1")[:12]
    row, server = run_graph(ensemble(12), writer(texts, choose="11"))
    _, again = run_graph(ensemble(12), writer(texts[::-1]))
    _, reseeded = run_graph(ensemble(12, extra="judge.seed = 1"), writer(texts))

    shown, shown_again, shown_reseeded = (
        each.of_kind("choose")[0].all_tagged("candidate") for each in (server, again, reseeded)
    )
    assert len(shown) == 12
    assert row["output"] == shown[10]
    assert shown == shown_again != shown_reseeded
    assert shown not in (texts, sorted(texts))


@pytest.mark.parametrize("verdict", ["They are all fine, 1 or 2.", '{"best": 99}', Reply("down", status=500)])
def test_an_unusable_choice_falls_back_on_the_meaning_score(run_graph, verdict):
    texts = rewrites("B1")
    row, _ = run_graph(ensemble(2), writer([texts[-1], texts[0]], choose=verdict))
    unjudged, _ = run_graph(ensemble(2), writer([texts[0], texts[-1]]), "--judge", "none")
    assert row["output"] == unjudged["output"] == texts[0]


def test_after_a_rejection_the_next_candidate_is_tried(run_graph):
    texts = rewrites("B1")[:2]
    row, server = run_graph(ensemble(2), writer(texts, verify=[REJECTION, APPROVAL]))

    first, second = (request.tagged("rewrite") for request in server.of_kind("verify"))
    assert row["output"] == second != first
    assert len(server.of_kind("choose")) == 1


def test_a_judge_that_rejects_everything_leaves_the_source(run_graph):
    row, server = run_graph(ensemble(5), writer(rewrites("B1")[:5], verify=REJECTION))
    assert (row["output"], row["status"]) == (SOURCE, "unchanged")
    assert len(server.of_kind("verify")) == 3
    assert "The time has changed" in row["problems"][0]["message"]


def test_a_verification_that_did_not_happen_is_not_claimed(run_graph):
    row, _ = run_graph(ensemble(1), writer(rewrite("B1"), verify="Hard to say."))
    assert "llm_judge" not in row["checked_by"]
    assert "unverified" in [problem["kind"] for problem in row["problems"]]


def test_judge_none_makes_no_call_but_generation(run_graph):
    row, server = run_graph(ensemble(2), writer(rewrites("B1")[:2]), "--judge", "none")
    assert {request.kind for request in server.requests} == {"zero_shot"}
    assert "llm_judge" not in row["checked_by"]


def test_one_failing_generator_does_not_fail_the_text(run_graph):
    text = rewrite("B1")
    script = writer(lambda request: Reply("boom", status=500) if request.model == "bad" else text)
    row, _ = run_graph(ensemble(1), script, models=("good", "bad"))
    assert row["status"] == "reached"
    assert "bad" in row["failures"][0]["message"]


def test_the_text_fails_when_every_generator_does(run_graph):
    row, _ = run_graph(ensemble(1), writer(Reply("boom", status=500)))
    assert (row["status"], row["output"]) == ("failed", SOURCE)
    assert "boom" in row["problems"][0]["message"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply("Anna blev sjuk och köpte", finish_reason="length"), "cut off"),
        (Reply(None, finish_reason="length"), "cut off"),
        (Reply(None, refusal="No."), "refusal"),
        (Reply("", finish_reason="content_filter"), "refusal"),
        ("I'm sorry, but I can't help with that.", "refusal"),
        ("  ", "empty"),
        (
            "Anna got sick in the morning and had to buy medicine for 300 kronor before she went home.",
            "English",
        ),
    ],
)
def test_an_unusable_reply_is_no_candidate(run_graph, reply, reason):
    row, _ = run_graph(ensemble(1), writer(reply), "--candidates")
    assert (row["status"], row.get("candidates")) == ("unchanged", None)
    assert reason in row["problems"][0]["message"]


def test_a_rewrite_that_drops_a_kept_term_is_rejected(run_graph):
    row, server = run_graph(ensemble(1), writer(rewrite("B1")), "--keep", "införskaffa")
    assert server.requests[0].tagged("keep") == "införskaffa"
    assert row["status"] == "unchanged"
    assert "införskaffa" in row["problems"][0]["message"]


def test_a_text_that_is_already_simple_costs_nothing(run_graph):
    row, _ = run_graph(ensemble(1), writer("unused"), to="c2")
    assert (row["status"], row["output"], row["llm_calls"]) == ("already_simple", SOURCE, 0)


def test_the_rules_go_over_a_local_models_best_try():
    text = (
        "The museum, which was constructed in 1902, contains numerous artefacts "
        "and it attracts many visitors."
    )
    result = cefr_simp.simplify(text, "A1", "en")

    students = {each.text for each in result.candidates if each.generator == "student"}
    chained = [each for each in result.candidates if each.parent in students]
    assert {each.generator for each in chained} == {"rules"}

import asyncio

import pytest

import cefr_simp
from tests.support.scripts import writer
from tests.support.texts import SOURCE, broken, rewrite


def test_simplify_works_inside_a_running_loop_as_in_a_notebook():
    async def cell():
        return cefr_simp.simplify(SOURCE, "b2"), await cefr_simp.asimplify(SOURCE, cefr_simp.Level.B2)

    plain, awaited = asyncio.run(cell())
    assert plain == awaited
    assert plain.score < plain.source_score


def test_one_simplifier_serves_many_loops(chat_server):
    server = chat_server(writer(rewrite("B1")))
    simplifier = cefr_simp.Simplifier(model="openai/scripted", api_base=server.url, settings={"cache": False})

    results = [asyncio.run(simplifier.asimplify(SOURCE, "B1")) for _ in range(2)]
    results += [simplifier.simplify(SOURCE, "B1"), *asyncio.run(simplifier.asimplify_many([SOURCE], "B1"))]

    assert [result.output for result in results] == [rewrite("B1")] * 4
    assert simplifier.hosts == [server.host]


def test_many_texts_keep_their_order_and_fail_alone():
    results = cefr_simp.Simplifier().simplify_many(["Jag bor här.", "", None, "Hon är glad."])
    assert [result.status for result in results] == ["already_simple", "failed", "failed", "already_simple"]


def test_one_string_is_one_text():
    assert (
        len(cefr_simp.assess_many(SOURCE)) == len(cefr_simp.Simplifier().simplify_many("Jag bor här.")) == 1
    )


def test_assess_and_check():
    assert cefr_simp.assess(SOURCE).level > cefr_simp.assess("Jag bor här.").level
    assert not cefr_simp.check(SOURCE, broken("B1")).passed


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"text": ""}, cefr_simp.InputError),
        ({"text": SOURCE, "to": "Z9"}, cefr_simp.InputError),
        ({"text": SOURCE, "model": "openai/gpt-5"}, cefr_simp.SetupError),
        ({"text": SOURCE, "modle": "openai/gpt-5"}, TypeError),
    ],
)
def test_errors_are_typed(arguments, error):
    with pytest.raises(error):
        cefr_simp.simplify(**arguments)

import json
import time
from io import BytesIO

import docx
import httpx
import pytest

from cefr_simp.languages.sv import SWEDISH
from cefr_simp.texts import MAX_CHARACTERS
from cefr_simp.web.bodies import MAX_TEXTS
from cefr_simp.web.shelf import MAX_PARAGRAPHS
from tests.support.chat_server import Reply
from tests.web.serving import EASY, HARD, SIMPLE, WRONG, one_right_one_wrong

GERMAN = "Der Antrag muss spätestens am fünfzehnten Mai bei der zuständigen Behörde eingereicht werden."
ENGLISH = "The application must be submitted to the council before the end of the month."


@pytest.fixture
def chat(chat_server):
    return chat_server(one_right_one_wrong)


@pytest.fixture
def api(serve, chat):
    return serve(chat)


def opened(api, content, name=None):
    return api.post("/api/documents/open", params={"name": name} if name else {}, content=content).json()


def arrivals(api, document, **job):
    response = api.post("/api/documents/simplify", json={"document": document["id"], "target": "A1", **job})
    return [json.loads(line) for line in response.text.splitlines()]


def write(api, document, texts):
    return api.post("/api/documents/write", json={"document": document["id"], "texts": texts})


def test_assess_gives_each_text_its_sentences_or_its_fault(api):
    texts = [f"😀 {HARD} {SIMPLE}", GERMAN, " ", "ord " * MAX_CHARACTERS]
    first, *others = api.post("/api/assess", json={"texts": texts, "target": "a1"}).json()
    assert len(first["sentences"]) == 2 and first["hints"]
    for span in (each["span"] for each in first["sentences"] + first["hints"]):
        assert texts[0][span["start"] : span["end"]] == span["text"]
    assert [each["kind"] for each in others] == ["other_language", "empty", "too_long"]


def test_simplify_lists_the_output_first_and_what_failed_the_checks_last(api):
    rewrite = api.post("/api/simplify", json={"text": HARD, "target": "A1"}).json()
    assert rewrite["output"] == EASY
    assert [(each["text"], each["verdict"]["passed"]) for each in rewrite["versions"]] == [
        (EASY, True),
        (WRONG, False),
    ]


def test_check_finds_the_changed_words_and_calls_no_llm(api, chat):
    source, output = "😀 Vi ses  den 15 maj i Umeå.", "😀 Vi ses den 25 maj."
    version = api.post("/api/check", json={"source": source, "output": output, "keep": ["Umeå"]}).json()
    assert {"number", "keep"} <= {problem["kind"] for problem in version["verdict"]["problems"]}
    assert version["changes"] == [
        {
            "source_span": {"start": 14, "end": 16, "text": "15"},
            "output_span": {"start": 13, "end": 15, "text": "25"},
        },
        {"source_span": {"start": 21, "end": 27, "text": "i Umeå"}, "output_span": None},
    ]
    assert not chat.requests


def test_check_gives_each_of_many_pairs_its_version_or_its_fault(api):
    texts = [(HARD, EASY), (GERMAN, EASY), (HARD, WRONG), (" ", EASY), (HARD, "ord " * MAX_CHARACTERS)]
    pairs = [{"source": source, "output": output} for source, output in texts]
    found = api.post("/api/check", json={"pairs": pairs, "keep": ["kommunen"]}).json()
    assert [each.get("kind") or each["verdict"]["passed"] for each in found] == [
        True,
        "other_language",
        False,
        "empty",
        "too_long",
    ]
    alone = api.post("/api/check", json={**pairs[0], "keep": ["kommunen"]}).json()
    assert (alone["changes"], alone["verdict"]["checked_by"]) == (
        found[0]["changes"],
        found[0]["verdict"]["checked_by"],
    )


def test_a_bad_check_names_only_the_field_at_fault(api):
    pair = {"source": HARD, "output": EASY}
    for body, field in [
        ({"source": HARD}, "body.output"),
        ({"pairs": [pair, {"source": HARD}]}, "body.pairs.1.output"),
        ({"pairs": [pair] * (MAX_TEXTS + 1)}, "body.pairs"),
        ({"pairs": [pair], "source": HARD}, "body.source"),
    ]:
        response = api.post("/api/check", json=body)
        named = [fault.partition(":")[0] for fault in response.json()["message"].split("; ")]
        assert (response.status_code, named) == (422, [field])


@pytest.mark.parametrize("output", ["", " … "])
def test_an_output_without_words_does_not_pass(api, output):
    assert not api.post("/api/check", json={"source": HARD, "output": output}).json()["verdict"]["passed"]


def test_bad_requests_get_one_line_and_reach_no_model(api, chat):
    for body, kind in [
        ({"text": HARD, "api_base": chat.url}, "input"),
        ({"text": HARD, "model": "openai/other"}, "input"),
        ({"text": HARD, "agent": "profile.toml"}, "input"),
        ({"text": HARD, "target": "D9"}, "input"),
        ({"text": HARD, "lang": "de"}, "input"),
        ({"text": "Hej \ud83d"}, "input"),
        ({"text": HARD, "target": "\ud83d"}, "input"),
        ({"text": 7}, "input"),
        ({"text": ""}, "empty"),
        ({"text": GERMAN}, "other_language"),
    ]:
        response = api.post(
            "/api/simplify", content=json.dumps(body), headers={"content-type": "application/json"}
        )
        assert (response.status_code, response.json()["kind"]) == (422, kind), body
        assert "\n" not in response.json()["message"]
    assert not chat.requests


def test_pasted_text_keeps_all_but_its_prose(api):
    wrapped = HARD.replace(" till ", "\r\ntill ")
    document = opened(api, f"Viktigt\r\n\r\n{wrapped}\r\n\r\n  - {SIMPLE}\r\n")
    assert document["paragraphs"] == [HARD, SIMPLE]
    written = write(api, document, [EASY, "Se www.kommun.se"]).content.decode()
    assert written == f"Viktigt\r\n\r\n{EASY}\r\n\r\n  - Se www.kommun.se\r\n"


def test_a_pasted_fragment_is_a_paragraph(api):
    assert opened(api, "ansökan inlämnas senast")["paragraphs"] == ["ansökan inlämnas senast"]


def test_a_word_file_comes_back_with_its_heading(api):
    file, source = BytesIO(), docx.Document()
    source.add_heading("Bistånd")
    source.add_paragraph(HARD)
    source.save(file)
    document = opened(api, file.getvalue(), "../Brev.DOCX")
    (arrival,) = arrivals(api, document)
    result = docx.Document(BytesIO(write(api, document, [arrival["rewrite"]["output"]]).content))
    assert [(each.style.name, each.text) for each in result.paragraphs] == [
        ("Heading 1", "Bistånd"),
        ("Normal", EASY),
    ]


def test_only_the_paragraphs_asked_for_are_rewritten_and_the_rest_is_context(api, chat):
    before = "Försörjningsstöd beviljas endast efter en individuell behovsprövning."
    document = opened(api, f"{before}\n\n{HARD}")
    assert [each["paragraph"] for each in arrivals(api, document, paragraphs=[1])] == [1]
    assert len(chat.requests) == 2 and all(before in request.prompt for request in chat.requests)
    assert arrivals(api, document, paragraphs=[2])[0]["kind"] == "input"


def test_a_text_that_loses_a_link_is_reported_and_not_written(api):
    source = HARD.replace("ekonomiskt bistånd", "[ekonomiskt bistånd](bistand.html)")
    document = opened(api, source, "brev.md")
    pair = {"source": HARD, "output": "Skriv till oss senast den 15 maj.", "document": document["id"]}
    assert "link" in api.post("/api/check", json=pair).json()["obstacle"]
    response = write(api, document, [pair["output"]])
    assert (response.content.decode(), response.headers["left-unchanged"]) == (source, "1")


def test_files_that_cannot_be_used_are_refused_without_naming_a_path(api):
    for name, content, kind in [
        ("brev.docx", b"PK\x03\x04 cut short", "file"),
        ("brev.txt", HARD.encode("cp1252"), "file"),
        ("brev.odt", b"", "format"),
        (None, HARD.encode("cp1252"), "input"),
        (None, f"{SIMPLE}\n\n" * (MAX_PARAGRAPHS + 1), "too_large"),
    ]:
        fault = opened(api, content, name)
        assert fault["kind"] == kind and "document." not in fault["message"]
    assert write(api, {"id": "unknown"}, []).json()["kind"] == "closed"


def test_the_texts_language_is_recognised_unless_the_settings_suit_only_one(api, serve, chat):
    assert opened(api, ENGLISH)["lang"] == "en"
    limited = serve(chat, examples={"bank": SWEDISH.folder / "examples.jsonl"})
    assert limited.get("/api/setup").json()["languages"] == ["sv"]
    assert opened(limited, ENGLISH)["lang"] == "sv"


def test_a_refused_key_ends_the_stream_with_a_fault(serve, chat_server):
    api = serve(chat_server(lambda request: Reply("Wrong key", status=401)))
    assert arrivals(api, opened(api, HARD))[-1]["fault"]["kind"] == "setup"


@pytest.mark.parametrize("path", ["/api/simplify", "/api/documents/simplify"])
def test_no_more_calls_are_made_for_a_client_that_has_left(serve, chat_server, path):
    chat = chat_server(lambda request: Reply(EASY, delay=0.5))
    api = serve(chat, concurrency=1, ensemble={"samples": 8})
    job = {"document": opened(api, HARD)["id"]} if "documents" in path else {"text": HARD}
    with pytest.raises(httpx.ReadTimeout):
        api.post(path, json={**job, "target": "A1"}, timeout=httpx.Timeout(10, read=0.6))
    time.sleep(0.3)
    made = len(chat.requests)
    time.sleep(0.8)
    assert len(chat.requests) == made


def test_the_description_covers_every_call(api):
    paths = api.get("/openapi.json").json()["paths"]
    calls = (
        "setup",
        "assess",
        "simplify",
        "check",
        "documents/open",
        "documents/simplify",
        "documents/write",
    )
    assert set(paths) == {f"/api/{call}" for call in calls}
    assert api.get("/docs").status_code == 404

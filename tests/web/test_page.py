"""The page in Chromium, against real servers."""

from threading import Event

import pytest
from playwright.sync_api import expect

from tests.support.chat_server import Reply
from tests.web.serving import EASY, HARD, SIMPLE, WRONG, one_right_one_wrong


@pytest.fixture
def api(serve, chat_server):
    return serve(chat_server(one_right_one_wrong))


def simplify(page, text=None):
    if text:
        page.get_by_label("Din text").fill(text)
    page.get_by_role("radio", name="A1").check()
    page.get_by_role("button", name="Förenkla till A1").click()
    editor = page.get_by_label("Ny text, stycke 1")
    expect(editor).to_be_visible()
    return editor


def drop(page, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
        [name, text],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def test_a_teacher_pastes_reads_edits_and_copies(visit, api):
    page = visit(api)
    expect(page.get_by_text("Texten lämnar inte den här datorn")).to_be_visible()
    page.get_by_role("radio", name="A1").check()
    page.get_by_label("Din text").fill(f"Bistånd\n\n{HARD}\n\n{SIMPLE} {SIMPLE}")
    expect(page.locator(".original .text .level")).to_have_count(2)
    expect(page.locator(".original mark.word", has_text="bistånd")).to_be_visible()
    page.get_by_text("Vad är svårt?").first.click()
    page.get_by_role("button", name="”bistånd”").first.focus()
    expect(page.locator("mark.pointed", has_text="bistånd")).to_be_visible()

    editor = simplify(page)
    expect(editor).to_have_value(EASY)
    row = page.locator(".paragraph").first
    expect(row.locator(".original del", has_text="inlämnas")).to_be_visible()
    expect(row.locator(".editor ins", has_text="Du ska")).to_be_visible()
    expect(row.get_by_text("Inga problem hittades")).to_be_visible()

    # The emoji is two units to the browser and one to the server.
    mine = f"😀😀 {EASY.replace('15', '16')}"
    editor.fill(mine)
    expect(row.get_by_text("Inga problem hittades")).to_be_hidden()
    expect(row.locator(".problems")).to_contain_text("Ett tal eller datum stämmer inte.")
    expect(row.locator(".editor ins").last).to_have_text("16")
    expect(page.get_by_role("button", name="Ett stycke att kontrollera")).to_be_visible()

    row.get_by_text("Välj en annan version").click()
    row.get_by_role("button", name=WRONG).click()
    expect(editor).to_have_value(WRONG)
    expect(row.locator(".problems")).to_be_visible()
    row.get_by_role("button", name="Din version").click()

    # Neither more text nor another level may cost the teacher's own words.
    page.get_by_label("Din text").fill(f"Bistånd\n\n{HARD}\n\nVi ses i morgon.")
    page.get_by_role("radio", name="A2").check()
    page.get_by_role("button", name="Förenkla till A2").dblclick(delay=50)
    expect(page.get_by_label("Ny text, stycke 2")).to_be_visible()
    expect(page.locator("#progress")).to_be_hidden()
    page.get_by_role("button", name="Kopiera").click()
    expect(page.get_by_text("Texten är kopierad.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"Bistånd\n\n{mine}\n\nVi ses i morgon."


def test_a_dropped_file_is_downloaded_in_its_format_even_if_the_server_forgot_it(visit, api):
    page = visit(api)
    drop(page, "brev.odt", "")
    expect(page.get_by_role("alert")).to_contain_text("filtypen går inte att läsa")
    source = f"# Bistånd\n\n{HARD.replace('kommunen', '[kommunen](k.html)')}\n"
    drop(page, "brev.md", source)
    expect(page.get_by_text("brev.md")).to_be_visible()
    editor = simplify(page)
    editor.fill(EASY.replace("kommunen", "oss"))
    expect(page.get_by_text("kan inte sparas i filen")).to_be_visible()
    editor.fill(EASY)
    expect(page.get_by_text("kan inte sparas i filen")).to_be_hidden()

    for _ in range(20):
        api.post("/api/documents/open", content=SIMPLE)
    with page.expect_download() as download:
        page.get_by_role("button", name="Ladda ner .md").click()
    assert download.value.suggested_filename == "brev-A1.md"
    saved = download.value.path().read_text(encoding="utf-8")
    assert saved == f"# Bistånd\n\n{EASY.replace('kommunen', '[kommunen](k.html)')}\n"


def test_paragraphs_arrive_one_by_one_and_the_rest_can_be_stopped(visit, serve, chat_server):
    slow, released = (
        "Tillståndet återkallas omedelbart vid upprepade överträdelser av föreskrifterna.",
        Event(),
    )
    chat = chat_server(lambda request: EASY if slow not in request.prompt or released.wait(60) else "")
    page = visit(serve(chat))
    try:
        expect(simplify(page, f"{HARD}\n\n{slow}")).to_have_value(EASY)
        expect(page.locator("#summary")).to_contain_text("1 av 2")
        page.get_by_role("button", name="Avbryt").click()
        expect(page.get_by_text("Skriver om")).to_have_count(0)
        expect(page.get_by_role("alert")).to_be_empty()
    finally:
        released.set()


def test_markup_stays_text_and_the_judges_objection_outlives_an_edit(visit, serve, chat_server):
    markup = '<img src="x" onerror="throw 1"> {target}'
    objection = '{"same_meaning": false, "problems": [{"rewrite": "hjälp", "why": "<img src=x>"}]}'
    chat = chat_server(lambda request: objection if request.kind == "verify" else f"{EASY} {markup}")
    page = visit(serve(chat, judge=None))
    editor = simplify(page, f"{HARD} {markup}")
    expect(editor).to_have_value(f"{HARD} {markup}")
    page.get_by_text("Välj en annan version").click()
    page.get_by_role("button", name=EASY).click()
    editor.fill(f"Obs! {EASY} {markup}")
    expect(page.locator(".editor ins").first).to_contain_text("Obs!")
    expect(page.locator(".problems")).to_contain_text("Språkmodellen bedömer")
    expect(page.locator(".editor mark.problem", has_text="hjälp")).to_be_visible()
    expect(page.locator("img")).to_have_count(0)


def test_a_failed_model_is_explained_and_tried_again(visit, serve, chat_server):
    replies = [Reply("Bad request", status=400)]
    page = visit(serve(chat_server(lambda request: replies[0])))
    editor = simplify(page, HARD)
    expect(page.get_by_text("Språkmodellen svarade inte.")).to_be_visible()
    replies[0] = EASY
    simplify(page)
    expect(editor).to_have_value(EASY)


def test_in_english_by_keyboard_on_a_phone_with_the_offline_rules(visit, serve):
    page = visit(serve(), locale="en-GB", viewport={"width": 340, "height": 700})

    def tab_to(locator):
        for _ in range(30):
            page.keyboard.press("Tab")
            if locator.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {locator}")

    tab_to(page.get_by_role("button", name="Show an example"))
    page.keyboard.press("Enter")
    expect(page.locator(".paragraph")).to_have_count(3)
    tab_to(page.get_by_role("radio", name="B1"))
    page.keyboard.press("ArrowLeft")
    tab_to(page.get_by_role("button", name="Simplify to A2"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("New text, paragraph 3")).to_be_attached()
    expect(page.locator("#summary")).to_contain_text("rewritten")
    tab_to(page.get_by_role("button", name="Download .txt"))
    tab_to(page.get_by_label("New text, paragraph 1"))
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert "undefined" not in page.locator("body").text_content()

    page.get_by_role("button", name="På svenska").click()
    expect(page.get_by_label("Ny text, stycke 1")).to_be_visible()


def test_the_page_names_an_outside_host_that_would_get_the_text(visit, serve, chat_server):
    """Nothing is rewritten, so nothing is traced."""
    page = visit(serve(chat_server(str), tracing=True))
    expect(page.get_by_text("Texten skickas till LangSmith")).to_be_visible()


def test_a_frame_stays_whole_across_a_change(visit, api):
    marks = [{"start": 0, "end": 7, "style": "problem"}, {"start": 4, "end": 11, "style": "ins"}]
    shown = visit(api).evaluate(
        """async (marks) => {
            const { element, marked } = await import("/static/marks.js");
            return element("p", {}, ...marked("Jag bor här", marks)).innerHTML;
        }""",
        marks,
    )
    assert shown == '<mark class="problem">Jag <ins>bor</ins></mark><ins> här</ins>'

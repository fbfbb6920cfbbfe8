import csv
import zipfile

import pytest

from cefr_simp import InputError
from cefr_simp.documents import simplify_file
from cefr_simp.documents.context import MOST_ROUNDS
from cefr_simp.files import kinds
from tests.documents.samples import pdf_file, run, text_file, texts_of, word_file
from tests.support.chat_server import Reply
from tests.support.scripts import matching_rewrite, one_call_profile, row_number, writer
from tests.support.texts import SOURCE, numbered, rewrite

ENGLISH = "The committee has decided to postpone the meeting until next week."
EASY = "Jag bor i Lund."


@pytest.fixture
def scripted(chat_server, tmp_path):
    """A server that rewrites every numbered SOURCE to B1, and the options that use it."""

    def start(script=None):
        server = chat_server(writer(script or matching_rewrite()))
        return server, ["--agent", one_call_profile(tmp_path, server.url), "--to", "B1"]

    return start


def document(folder, suffix, *paragraphs):
    path = folder / f"brev{suffix}"
    if suffix == ".docx":
        return word_file(path, *map(run, paragraphs))
    if suffix == ".pdf":
        return pdf_file(path, *paragraphs)
    return text_file(
        path, "".join(f"<p>{text}</p>" if suffix == ".html" else f"{text}\n\n" for text in paragraphs)
    )


@pytest.mark.parametrize(
    ("suffix", "written"),
    [
        (".txt", ".txt"),
        (".md", ".md"),
        (".html", ".html"),
        (".docx", ".docx"),
        (".pdf", ".docx"),
        (".pdf", ".md"),
    ],
)
def test_a_document_comes_back_and_another_language_stays(cli, tmp_path, scripted, suffix, written):
    server, options = scripted()
    path, output = document(tmp_path, suffix, "Beslut", SOURCE, ENGLISH, EASY), tmp_path / f"ut{written}"
    ran = cli("simplify", "-i", path, "-o", output, *options)
    assert (ran.code, texts_of(output)) == (0, [rewrite("B1"), ENGLISH, EASY])
    assert "It is in English" in ran.err
    assert len(server.requests) == 1


def test_a_document_gives_a_row_for_each_paragraph(cli, tmp_path, scripted):
    path = document(tmp_path, ".docx", "Beslut", SOURCE, ENGLISH)
    simplified, assessed = cli("simplify", "-i", path, *scripted()[1]), cli("assess", "-i", path)
    assert (simplified.code, assessed.code) == (0, 0)
    assert [(row["id"], row["status"]) for row in simplified.rows] == [(1, "reached"), (2, "unchanged")]
    assert [(row["text"], bool(row["level"])) for row in assessed.rows] == [(SOURCE, True), (ENGLISH, False)]


def test_plain_text_gives_a_row_a_line_unless_it_is_wrapped(cli, tmp_path):
    wrapped = (
        "Du ska betala avgiften till kommunen i\nStockholm senast på fredag, och sedan\nfår du ett kvitto."
    )
    ran = cli("assess", "-i", text_file(tmp_path / "a.txt", f"{EASY}\n{SOURCE}\nHej\n\n{wrapped}\n"))
    assert [row["id"] for row in ran.rows] == [1, 2, 3, 5]


@pytest.mark.parametrize("paragraphs", [("Beslut", EASY), ("Beslut", "2024")], ids=["simple", "no prose"])
def test_a_document_that_needs_no_edit_comes_back_byte_for_byte(cli, tmp_path, paragraphs):
    path = document(tmp_path, ".docx", *paragraphs)
    assert cli("simplify", "-i", path, "-o", tmp_path / "ut.docx").code == 0
    assert (tmp_path / "ut.docx").read_bytes() == path.read_bytes()


def test_rules_work_around_links_and_kept_terms(cli, tmp_path):
    marked = SOURCE.replace("införskaffa", "[införskaffa](u)")
    path, output = document(tmp_path, ".md", marked), tmp_path / "ut.md"
    assert cli("simplify", "-i", path, "-o", output, "--keep", "insjuknade").code == 0
    assert all(kept in output.read_text(encoding="utf-8") for kept in ("[införskaffa](u)", "insjuknade"))


def test_a_rewrite_whose_markup_has_no_place_is_left_and_named(cli, tmp_path, scripted):
    path, output = document(tmp_path, ".md", SOURCE + " Gör så här:"), tmp_path / "ut.md"
    options = scripted(rewrite("B1") + " Gör så här.")[1]
    ran = cli("simplify", "-i", path, "-o", output, *options)
    assert (ran.code, output.read_bytes()) == (0, path.read_bytes())
    assert "Line 1: Left as it was" in ran.err


def test_later_paragraphs_hear_how_a_term_was_rewritten_whatever_the_timing(cli, tmp_path, scripted):
    path = document(tmp_path, ".md", *(numbered(SOURCE, number) for number in range(9)))
    prompts = []
    for delay in (lambda number: number / 50, lambda number: (9 - number) / 50):
        answer = matching_rewrite()
        server, options = scripted(
            lambda request, d=delay, a=answer: Reply(a(request), delay=d(row_number(request)))
        )
        assert cli("simplify", "-i", path, *options).code == 0
        prompts.append({row_number(request): request.all_tagged("context") for request in server.requests})

    assert prompts[0] == prompts[1]
    assert prompts[0][0] == []
    assert prompts[0][1][0].endswith(rewrite("B1"))
    assert all('" became "' in prompts[0][number][0] for number in range(1, 9))
    assert server.most_in_flight > 9 - MOST_ROUNDS


def test_a_rerun_pays_only_for_what_failed_and_an_edited_output_is_safe(cli, tmp_path, scripted):
    answer, broken = matching_rewrite(), {1}
    server, options = scripted(
        lambda request: Reply(status=400) if row_number(request) in broken else answer(request)
    )
    path, output = document(tmp_path, ".docx", SOURCE, numbered(SOURCE, 1)), tmp_path / "ut.docx"
    command = ("simplify", "-i", path, "-o", output, "--no-cache", *options)

    assert (cli(*command).code, texts_of(output)) == (1, [rewrite("B1"), numbered(SOURCE, 1)])
    broken.clear()
    server.requests.clear()
    assert (cli(*command).code, texts_of(output)[1]) == (0, numbered(rewrite("B1"), 1))
    assert len(server.requests) == 1

    word_file(output, run("Läraren har ändrat detta."))
    assert (cli(*command).code, texts_of(output)) == (2, ["Läraren har ändrat detta."])
    assert cli(*command, "--force").code == 0


def test_the_report_and_the_glossary(cli, tmp_path, scripted):
    hard = "Den epistemologiska relativismens <script>implikationer</script> är omtvistade för 305 kronor."
    options = scripted(lambda request: rewrite("B1") if row_number(request) == 0 else hard)[1]
    report, glossary = tmp_path / "r.html", tmp_path / "ord.csv"
    command = (
        "simplify",
        "-i",
        document(tmp_path, ".txt", SOURCE, hard),
        "--report",
        report,
        "--glossary",
        glossary,
    )
    assert [cli(*command, *options).code for _ in range(2)] == [0, 0]

    page = report.read_text(encoding="utf-8")
    assert all(
        part in page for part in ("Check these first", "<del>", "<ins>", "&lt;script&gt;", 'href="#text-1"')
    )
    assert "<script" not in page
    with glossary.open(encoding="utf-8-sig", newline="") as stream:
        words = {row["word"]: row["example"] for row in csv.DictReader(stream, delimiter=";")}
    assert words["epistemologiska"] == hard
    assert "nödsakad" not in words

    glossary.write_text("word;explanation\nepistemologiska;om kunskap\n", encoding="utf-8")
    assert "--force" in cli(*command, *options).err


def test_the_python_api_writes_a_file(tmp_path, chat_server):
    server = chat_server(writer(rewrite("B1")))
    path, output = document(tmp_path, ".docx", SOURCE, EASY), tmp_path / "ut.docx"
    results = simplify_file(
        path, output, "b1", agent=one_call_profile(tmp_path, server.url), glossary=tmp_path / "o.md"
    )
    assert [result.output for result in results] == texts_of(output) == [rewrite("B1"), EASY]
    assert (tmp_path / "o.md").exists()
    with pytest.raises(InputError, match="is the input"):
        simplify_file(str(path), str(path))


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("simplify -i brev.md -o ut.docx", ".md"),
        ("simplify -i brev.docx -o ut.txt", ".docx"),
        ("simplify -i brev.docx -o ut.pdf", ".docx"),
        ("simplify -i rader.csv -o ut.docx", ".xlsx"),
        ("simplify -i brev.docx -o ut.docx --format jsonl", "--format"),
        ("simplify -i brev.md --report r.pdf", ".html"),
        ("simplify -i brev.md --glossary brev.md --force", "is the input"),
        ("simplify -i brev.md -o ut.md --glossary ut.md", "different files"),
        ("simplify -i brev.md -o ut.md --lang en", "--lang sv"),
        ("assess -i brev.docx -o ut.docx", ".jsonl"),
        ("check -i brev.docx", "no rows"),
    ],
)
def test_a_pairing_that_makes_no_sense_is_refused_before_any_work(
    cli, tmp_path, monkeypatch, arguments, named
):
    monkeypatch.chdir(tmp_path)
    inputs = {document(tmp_path, ".md", SOURCE), document(tmp_path, ".docx", SOURCE)}
    inputs.add(text_file(tmp_path / "rader.csv", f"text\n{SOURCE}\n"))
    ran = cli(*arguments.split())
    (line,) = ran.err.splitlines()
    assert (ran.code, set(tmp_path.iterdir())) == (2, inputs)
    assert named in line


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("a.txt", SOURCE.encode("utf-16"), "--encoding utf-16"),
        ("a.csv", f"text\n{EASY}".encode("utf-16-le"), "utf-16-le"),
        ("a.md", SOURCE.encode("cp1252"), "--encoding cp1252"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.doc", b"anything", "Save it as .docx"),
        ("a.xls", b"anything", "Save it as .xlsx"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
        ("a.txt", b"{\\rtf1 Hej}", "RTF"),
        ("a.txt", b"%PDF-1.7", "PDF"),
        ("a.xlsx", b"text;id", "not a .xlsx"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.pdf", b"%PDF-1.7 cut short", "damaged"),
        ("a.docx", b"", "empty"),
        ("a.md", b"# Rubrik", "no prose"),
        ("a.docx", {"mimetype": "application/vnd.oasis.opendocument.text"}, "OpenDocument"),
        ("a.docx", {"word/document.xml": "<w:"}, "damaged"),
        ("a.xlsx", {"xl/workbook.xml": "<w"}, "damaged"),
        ("a.docx", {"word/document.xml": " " * 300_000}, "unpacks to"),
        ("a.xlsx", {"xl/sharedStrings.xml": " " * 300_000}, "unpacks to"),
        ("a.txt", b"Ord. " * 60_000, "the limit is"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_its_cause(cli, tmp_path, monkeypatch, name, content, named):
    for limit in ("MAX_CONTENT_BYTES", "MAX_TEXT_BYTES"):
        monkeypatch.setattr(kinds, limit, 200_000)
    path = tmp_path / name
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for part, text in content.items():
                archive.writestr(part, text)
    ran = cli("simplify", "-i", path)
    (line,) = ran.err.splitlines()
    assert (ran.code, ran.out) == (2, "")
    assert named in line


def test_a_paragraph_past_the_limit_fails_alone(cli, tmp_path, scripted):
    long, output = "Det är ett ord. " * 4000 + "Slut.", tmp_path / "ut.md"
    ran = cli("simplify", "-i", document(tmp_path, ".md", long, SOURCE), "-o", output, *scripted()[1])
    assert (ran.code, texts_of(output)) == (1, [long, rewrite("B1")])
    assert "Line 1: The text has 64,005 characters" in ran.err

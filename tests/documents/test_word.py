import docx
import pytest

from cefr_simp.documents import read_document
from tests.documents.samples import parts, rewritten, run, texts_of, word_file

BOLD = "<w:b/>"
FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
FIELD = (
    '<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText> REF a </w:instrText></w:r>'
    f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{run("bilaga 2")}'
    '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
)
_SIGNS = {"footnoteReference": "^", "fldChar": "|", "br": "/", "tab": ">", "drawing": "@"}


def outline(path):
    """The first paragraph, with *bold*, [links] and a sign for each thing that is not text."""
    shown = ""
    for element in docx.Document(path).paragraphs[0]._p.iter():
        name = element.tag.rpartition("}")[2]
        if name == "t" and element.text:
            text = (
                f"*{element.text}*" if element.getparent().find("{*}rPr/{*}b") is not None else element.text
            )
            shown += f"[{text}]" if element.getparent().getparent().tag.endswith("hyperlink") else text
        shown += _SIGNS.get(name, "")
    return shown.replace("**", "")


@pytest.mark.parametrize(
    ("inside", "rewrite", "expected"),
    [
        (
            run("Du ska er") + "<w:proofErr/>" + run("lägga hy", '<w:lang w:val="sv-SE"/>') + run("ran."),
            "Du ska betala hyran & <mer>.",
            "Du ska betala hyran & <mer>.",
        ),
        (
            run("Hyr", BOLD) + run("an ", BOLD) + run("ska erläggas av dig."),
            "Du ska betala hyran nu.",
            "Du ska betala *hyran *nu.",
        ),
        (run("Du ska erlägga hela hyran.", BOLD), "Betala allt.", "*Betala allt.*"),
        (
            run("Se villkoren som anges i ") + FIELD + run("."),
            "I bilaga 2 står villkoren.",
            "I ||bilaga 2| står villkoren.",
        ),
        (FIELD + run(" anger alla villkoren."), "Läs villkoren i bilaga 2.", "Läs villkoren i ||bilaga 2|."),
        (
            run("Ansökan görs på ")
            + f'<w:hyperlink w:anchor="a">{run("Mina sidor")}</w:hyperlink>'
            + run(".")
            + FOOTNOTE,
            "På Mina sidor kan du ansöka.",
            "På [Mina sidor] kan du ansöka.^",
        ),
        (
            "<w:r><w:drawing/></w:r>" + run("Ett vite") + FOOTNOTE + run(" kan utdömas."),
            "Du kan få ett vite.",
            "@Du kan få ett vite^.",
        ),
        (
            "<w:r><w:t>1.</w:t><w:tab/><w:t>Du ska erlägga hyran.</w:t></w:r>",
            "Betala hyran.",
            "1.>Betala hyran.",
        ),
        (
            "<w:r><w:t>Du ska erlägga</w:t><w:br/><w:t>hyran nu.</w:t></w:r>",
            "Du ska betala hyran nu.",
            "Du ska betala/hyran nu.",
        ),
        (
            "<w:r><w:t>Du ska erlägga</w:t><w:br/><w:t>hyran nu.</w:t></w:r>",
            "Du ska betala nu.",
            "Du ska betala nu.",
        ),
        (
            run("Du ska erlägga") + run(" ", BOLD) + run("hyran nu."),
            "Du ska erlägga hela hyran nu.",
            "Du ska erlägga* *hela hyran nu.",
        ),
    ],
)
def test_formatting_and_marks_stay_on_their_words(tmp_path, inside, rewrite, expected):
    path = word_file(tmp_path / "a.docx", inside)
    output, left = rewritten(path, rewrite)
    assert (outline(output), left) == (expected, {})
    assert [name for name, content in parts(path).items() if parts(output)[name] != content] == [
        "word/document.xml"
    ]


def test_only_prose_is_read_and_no_edit_gives_the_same_bytes(tmp_path):
    document = docx.Document()
    document.add_heading("Rubriken ska stå kvar.")
    document.add_paragraph("Citatet ska stå kvar.", "Quote")
    document.add_paragraph("Anna Svensson\nStorgatan 1\n111 22 Stockholm")
    document.add_paragraph("Brödtexten ska skrivas om.").add_run(
        " Dold text skickas inte."
    ).font.hidden = True
    document.add_paragraph("Punkten ska skrivas om.", "List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "Avgift per månad"
    document.sections[0].header.paragraphs[0].text = "Sidhuvudet ska stå kvar."
    document.save(path := tmp_path / "a.docx")

    assert texts_of(path) == ["Brödtexten ska skrivas om.", "Punkten ska skrivas om."]
    assert rewritten(path, *texts_of(path))[0].read_bytes() == path.read_bytes()


def test_a_paragraph_with_tracked_changes_stays(tmp_path):
    path = word_file(tmp_path / "a.docx", run("Du ska erlägga ") + f'<w:ins w:id="1">{run("hyran.")}</w:ins>')
    output, left = rewritten(path, "Du ska betala hyran.")
    assert "tracked changes" in left[0]
    assert output.read_bytes() == path.read_bytes()


def test_a_document_can_be_written_again_with_other_texts(tmp_path):
    document = read_document(word_file(tmp_path / "a.docx", run("Du ska erlägga hyran.")))
    for text in ("Betala hela hyran nu.", "Du ska betala hyran."):
        document.write(tmp_path / "out.docx", [text])
        assert texts_of(tmp_path / "out.docx") == [text]

import docx
import pytest
from PIL import Image
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Spacer, Table

from cefr_simp import InputError
from cefr_simp.documents import read_document
from tests.documents.samples import STYLES, pdf_file, texts_of

LONG = " ".join(f"Du ska erlägga avgift nummer {number} till kommunen i tid." for number in range(12))


def footer(canvas, document):
    canvas.drawString(70, 30, "Exempelköpings kommun")
    canvas.drawString(300, 30, f"Sida {document.page} av 3")


@pytest.mark.parametrize(("leading", "space", "indent"), [(12, 6, 0), (20, 10, 0), (12, 0, 15)])
def test_paragraphs_run_on_over_lines_and_pages(tmp_path, leading, space, indent):
    style = ParagraphStyle("body", leading=leading, spaceAfter=space, firstLineIndent=indent)
    path = pdf_file(tmp_path / "a.pdf", *(Paragraph(LONG, style) for _ in range(14)), on_page=footer)
    assert texts_of(path) == [LONG] * 14


def test_headings_lists_and_rows_are_written_as_markdown_and_docx(tmp_path):
    path = pdf_file(
        tmp_path / "a.pdf",
        Paragraph("Om avgiften", STYLES["Heading1"]),
        "Du ska erlägga av-<br/>giften för barn-<br/>och ungdomsvård via e-<br/>post *nu*.",
        Paragraph("Ta med ditt pass.", STYLES["BodyText"], bulletText="•"),
        Table([["Barn", "Avgift"], ["Ett barn", "100 kr"]]),
    )
    document = read_document(path)
    texts = [paragraph.text.replace("erlägga", "betala") for paragraph in document.paragraphs]
    for name in ("a.md", "a.docx"):
        document.write(tmp_path / name, texts)

    assert (tmp_path / "a.md").read_text(encoding="utf-8").split("\n\n") == [
        "# Om avgiften",
        "Du ska betala avgiften för barn- och ungdomsvård via e-post \\*nu\\*.",
        "- Ta med ditt pass.",
        "Barn \\| Avgift",
        "Ett barn \\| 100 kr\n",
    ]
    styles = [paragraph.style.name for paragraph in docx.Document(tmp_path / "a.docx").paragraphs]
    assert styles[:3] == ["Heading 1", "Normal", "List Bullet"]


def test_a_footnotes_number_stays_apart_from_the_figure_before_it(tmp_path):
    document = read_document(
        pdf_file(tmp_path / "a.pdf", "Hyran höjs år 2025.<super>1</super> Du kan klaga.")
    )
    assert document.paragraphs[0].text == "Hyran höjs år 2025. Du kan klaga."
    document.write(tmp_path / "a.md", ["År 2025 blir hyran högre. Du kan klaga."])
    assert (tmp_path / "a.md").read_text(encoding="utf-8") == "År 2025 blir hyran högre.¹ Du kan klaga.\n"


def test_columns_of_prose_are_read_in_turn_and_rows_of_a_table_across(tmp_path):
    columns = Table([[Paragraph(LONG), Paragraph(LONG.replace("Du", "Vi"))]])
    rows = [[f"Avgift för barn nummer {number} i förskolan", f"{number}00 kr"] for number in (1, 2, 3)]
    document = read_document(pdf_file(tmp_path / "a.pdf", columns, Spacer(0, 30), Table(rows, rowHeights=13)))
    assert [paragraph.text for paragraph in document.paragraphs] == [LONG, LONG.replace("Du", "Vi")]
    document.write(tmp_path / "a.docx", [LONG, LONG])
    written = [paragraph.text for paragraph in docx.Document(tmp_path / "a.docx").paragraphs]
    assert written[2:5] == [" | ".join(row) for row in rows]


def test_a_scan_and_a_password_are_named(tmp_path):
    Image.new("L", (600, 800), 255).save(tmp_path / "scan.pdf")
    with pytest.raises(InputError, match="scanned"):
        read_document(tmp_path / "scan.pdf")
    with pytest.raises(InputError, match="password"):
        read_document(pdf_file(tmp_path / "locked.pdf", LONG, encrypt="hemligt"))

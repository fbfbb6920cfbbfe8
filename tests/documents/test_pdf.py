import zlib

import docx
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Spacer, Table

from cefr_simp import InputError
from cefr_simp.documents import pdf_pages, read_document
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


def packed_pdf(path, content, filters, pages=1, in_a_form=False):
    """Its pages share one stream."""
    resources = b"/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</X 3 0 R>>>>"
    page = b"<</Type/Page/MediaBox[0 0 600 800]/Contents %d 0 R%s>>" % (4 if in_a_form else 3, resources)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]>>" % b" ".join(b"%d 0 R" % (5 + each) for each in range(pages)),
        b"<</Subtype/Form/BBox[0 0 600 800]/Filter[%s]>>stream\n%s\nendstream" % (filters, content),
        b"<<>>stream\n/X Do\nendstream",
        *[page] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, start=1))
    path.write_bytes(b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF\n")
    return path


def lzw_spaces(codes):
    """Each code stands for one space more than the last."""
    bits = "".join(f"{code:09b}" for code in (256, 32, *range(258, 258 + codes)))
    return int(bits, 2).to_bytes(len(bits) // 8)


SPACES = zlib.compress(b" " * 30_000)


@pytest.mark.parametrize(
    ("content", "filters", "options"),
    [
        (SPACES, b"/FlateDecode", {}),
        (SPACES, b"/FlateDecode", {"in_a_form": True}),
        (zlib.compress(SPACES).hex().encode(), b"/AHx/Fl/Fl", {}),
        (lzw_spaces(246), b"/LZWDecode", {"in_a_form": True}),
        (b"\x81 " * 300, b"/RunLengthDecode", {"in_a_form": True}),
        (zlib.compress(b" " * 3000), b"/FlateDecode", {"pages": 10}),
    ],
    ids=["page", "form", "packed twice", "lzw", "run length", "shared by pages"],
)
def test_a_pdf_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, content, filters, options):
    monkeypatch.setattr(pdf_pages, "MAX_CONTENT_BYTES", 20_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_document(packed_pdf(tmp_path / "a.pdf", content, filters, **options))


def test_characters_are_limited_for_each_page(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_pages, "MAX_PAGE_CHARACTERS", 20)
    line = b"BT /F 10 Tf 70 400 Td (Jag bor i Lund.) Tj ET "
    assert texts_of(packed_pdf(tmp_path / "a.pdf", line, b"", pages=2)) == ["Jag bor i Lund."] * 2
    with pytest.raises(InputError, match=r"Page 1 of .* more than 20 characters"):
        read_document(packed_pdf(tmp_path / "a.pdf", line * 2, b""))


def test_a_pdf_that_only_forbids_changes_is_read(tmp_path):
    encryption = StandardEncryption("", "hemligt", canModify=0)
    assert texts_of(pdf_file(tmp_path / "a.pdf", LONG, encrypt=encryption)) == [LONG]

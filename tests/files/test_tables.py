import csv
import json
import re
from datetime import datetime
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from cefr_simp import InputError
from cefr_simp.files import read_rows
from cefr_simp.files.rows import text_columns
from tests.documents.samples import parts
from tests.support.scripts import one_call_profile, writer
from tests.support.texts import SOURCE, rewrite

FIRST, SECOND = "Hej, jag bor i Åre.", "Hon är här; han är där."
SHEET = "xl/worksheets/sheet{}.xml"


def saved(path, content, encoding="utf-8"):
    path.write_bytes(content.encode(encoding))
    return path


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def texts(path, column=None, sheet=None):
    return [row.error or row.fields["text"] for row in read_rows(path, text_columns(column, sheet))]


def cells(path, delimiter):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


@pytest.mark.parametrize(
    "content",
    [
        f'id,text\n1,"{FIRST}"\n2,{SECOND}\n',
        f'\ufeffLista, våren;;\r\n;;\r\nID; Text ;\r\n1;{FIRST};\r\n;;\r\n2;"{SECOND}";\r\n;;\r\n',
        f'sep=;\nid;text\n1;{FIRST}\n2;"{SECOND}"',
        f'Text;\nid;text\n1;{FIRST}\n2;"{SECOND}"\n',
        f"id\ttext\r1\t{FIRST}\r2\t{SECOND}\r",
        f'text\r\n{FIRST}\r\n"{SECOND}"\r\n',
        f'text\n"{FIRST}"\n{SECOND}\n',
    ],
    ids=[
        "clean",
        "swedish excel",
        "sep line",
        "title like the column",
        "tabs",
        "one column",
        "one column, commas",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert texts(saved(tmp_path / "a.csv", content)) == [FIRST, SECOND]


def test_an_optional_cell_with_only_spaces_is_empty(tmp_path):
    (row,) = read_rows(saved(tmp_path / "a.csv", f"id; text; target\n ;{FIRST}; "), text_columns())
    assert (row.id, row.fields) == (2, {"text": FIRST})


def test_half_a_surrogate_pair_fails_its_row(tmp_path):
    lines = [r'{"text": "\ud83d\ude00"}', r'{"text": "\uD83D"}', r'{"text": "a", "b": ["\udc00"]}']
    assert texts(saved(tmp_path / "a.jsonl", "\n".join(lines))) == [
        "😀",
        *["This is not valid JSON (broken character)."] * 2,
    ]


def test_a_workbook_reads_like_a_csv(tmp_path):
    rows = [
        ["Lista"],
        [],
        [None, "Mening på svenska", "Dag"],
        [None, FIRST, datetime(2024, 5, 1)],
        [],
        [None, 7],
    ]
    path = workbook(tmp_path / "a.xlsx", Info=[["Om filen"]], Data=rows)
    first, second = read_rows(path, text_columns("mening pa\u030a svenska"))
    assert (first.number, first.cells) == (4, {"Mening på svenska": FIRST, "Dag": "2024-05-01"})
    assert (second.number, second.fields["text"]) == (6, "7")


def test_what_is_ambiguous_is_named(tmp_path):
    book = workbook(tmp_path / "a.xlsx", Vår=[["text"], [FIRST]], Höst=[["text"], [SECOND]])
    assert texts(book, sheet="höst") == [SECOND]
    for path, named in (
        (book, "Vår, Höst. Choose one with --sheet"),
        (saved(tmp_path / "a.csv", "text;Text\na;b"), "Two columns"),
        (saved(tmp_path / "b.csv", "nr;mening\n1;b"), "nr, mening. .*--column"),
    ):
        with pytest.raises(InputError, match=named):
            texts(path)


def test_a_bad_row_fails_alone_and_keeps_its_cells(cli, tmp_path):
    lines = [
        "id,text",
        '1,"Citatet tar aldrig slut.',
        "2,Jag bor här.",
        '3,"Du bor där."',
        "4,Hej, du.",
        "5,Vi går.",
    ]
    ran = cli("assess", "-i", saved(tmp_path / "a.csv", "\n".join(lines)), "-o", tmp_path / "b.csv")
    header, *rows = cells(tmp_path / "b.csv", ",")
    assert ran.code == 1
    assert [line.split(":")[0] for line in ran.err.splitlines()] == ["Row 2", "Row 5"]
    assert [bool(row[header.index("level")]) for row in rows] == [False, True, True, False, True]
    assert rows[3][:3] == ["4", "Hej", " du."]


@pytest.fixture
def options(chat_server, tmp_path):
    server = chat_server(writer(rewrite("B1")))
    return ["--agent", one_call_profile(tmp_path, server.url), "--to", "B1", "--column", "mening"]


@pytest.mark.parametrize(("suffix", "delimiter"), [(".csv", ";"), (".csv", ","), (".tsv", "\t")])
def test_a_table_keeps_its_columns_and_delimiter(cli, tmp_path, options, suffix, delimiter):
    table = [
        ["Level", "not", "not", "", "Mening"],
        ["min", "-5", "=1+1", "x", SOURCE],
        ["", "", "", "", "=A1"],
    ]
    path, output = tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    saved(path, "\n".join(map(delimiter.join, table)))
    assert [cli("simplify", "-i", path, "-o", output, *options).code for _ in range(2)] == [0, 0]

    header, first, second = cells(output, delimiter)
    assert output.read_bytes().startswith(b"\xef\xbb\xbf")
    assert (header[:6], first[:6]) == (
        [*table[0], "output"],
        ["min", "-5", "'=1+1", "x", SOURCE, rewrite("B1")],
    )
    assert (first[header.index("cefr_level")], second[5]) == ("B1", "'=A1")


def test_a_workbook_keeps_all_that_it_had(cli, tmp_path, options):
    rows = [["Lista"], ["Mening", "Summa"], [SOURCE, "=1+1"], [], ["text", 2.5, "utan rubrik"]]
    path = workbook(tmp_path / "a.xlsx", Data=rows, Annat=[["kvar"]])
    book = load_workbook(path)
    book["Data"]["A5"].value, book["Data"]["A5"].data_type = "=A1", "s"
    book.save(path)
    assert cli("simplify", "-i", path, "-o", tmp_path / "b.xlsx", *options).code == 0

    book = load_workbook(tmp_path / "b.xlsx")
    sheet = book["Data"]
    assert [cell.value for cell in sheet["D"]] == [None, "output", rewrite("B1"), None, "=A1"]
    assert [sheet[name].data_type for name in ("B3", "A5", "D5")] == ["f", "s", "s"]
    assert (sheet["A1"].value, sheet["C5"].value, book["Annat"]["A1"].value) == (
        "Lista",
        "utan rubrik",
        "kvar",
    )


def edited(path, changes):
    """The workbook with what openpyxl cannot write. A change is a new part, or pairs of old and new XML."""
    found = parts(path)
    for name, change in changes.items():
        if isinstance(change, bytes):
            found[name] = change
            continue
        for old, new in change:
            found[name], count = re.subn(old.encode(), new.encode(), found[name])
            assert count, old
    with ZipFile(path, "w") as archive:
        for name, content in found.items():
            archive.writestr(name, content)
    return path


def test_a_workbook_keeps_its_shapes_and_the_values_of_its_formulas(cli, tmp_path):
    path = workbook(tmp_path / "a.xlsx", Annat=[["=1+1"]], Data=[["text", "Summa"], ["=Annat!B1", "=1+1"]])
    total = ("<f>1[+]1</f><v ?(/>|></v>)", "<f>1+1</f><v>2</v>")
    text = ('<c r="A2"><f>Annat!B1</f><v ?(/>|></v>)', f'<c r="A2" t="str"><f>Annat!B1</f><v>{FIRST}</v>')
    shape = ("</worksheet>", '<drawing xmlns:r="urn:links" r:id="rId1"/></worksheet>')
    changes = {SHEET.format(1): [total], SHEET.format(2): [total, text, shape]}
    before = parts(edited(path, changes | {"xl/drawings/drawing1.xml": b"<wsDr><sp/></wsDr>"}))
    assert cli("assess", "-i", path, "-o", tmp_path / "b.xlsx").code == 0

    after = parts(tmp_path / "b.xlsx")
    assert {name for name in before if before[name] != after[name]} == {SHEET.format(2), "xl/styles.xml"}
    assert b"<drawing " in after[SHEET.format(2)]
    (row,) = read_rows(tmp_path / "b.xlsx", text_columns())
    assert (row.cells["text"], row.cells["Summa"], row.cells["level"]) == (FIRST, "2", "A1")


@pytest.mark.parametrize(
    "change",
    [
        (' r="[A-Z]?[0-9]+"', ""),
        ("<sheetData>", '<cols><col min="1" max="16384" width="9" hidden="1"/></cols><sheetData>'),
        ('(<row r="(.)".*?)</row>', r'\1<c r="C\2" s="0"/><c r="Z\2" s="0"/></row>'),
        ('<dimension ref="A1:A3" ?/>', '<dimension ref="A1"/>'),
    ],
    ids=["no addresses", "hidden columns", "formats without values", "wrong size"],
)
def test_results_are_added_to_a_sheet_however_it_was_saved(cli, tmp_path, change):
    path = workbook(tmp_path / "a.xlsx", Data=[["text"], [FIRST], [SECOND]])
    edited(path, {SHEET.format(1): [change]})
    assert cli("assess", "-i", path, "-o", tmp_path / "b.xlsx").code == 0

    header, *rows = load_workbook(tmp_path / "b.xlsx", read_only=True).active.values
    assert header == ("text", "level", "score", "hints", "error")
    assert [(row[0], type(row[2])) for row in rows] == [(FIRST, float), (SECOND, float)]
    sheet = load_workbook(tmp_path / "b.xlsx").active
    assert sheet["D2"].alignment.wrap_text
    assert (sheet.column_dimensions["D"].width, sheet.column_dimensions["D"].hidden) == (55, False)


def test_jsonl_carries_the_other_fields_to_rows_and_tables(cli, tmp_path, options):
    rows = [
        {"id": "a", "mening": SOURCE, "level": "min", "meta": {"år": 1}},
        {"mening": "=A1\x07", "ny": 1.5},
    ]
    path = saved(tmp_path / "a.jsonl", "\n".join(map(json.dumps, rows)))
    first, second = cli("simplify", "-i", path, *options).rows
    assert (first["level"], first["input_level"], first["meta"], second["ny"]) == (
        "B1",
        "min",
        {"år": 1},
        1.5,
    )
    assert not {"mening", "input_id"} & first.keys()

    for name in ("b.xlsx", "b.csv"):
        assert cli("simplify", "-i", path, "-o", tmp_path / name, *options).code == 0
    sheet = load_workbook(tmp_path / "b.xlsx").active
    assert [cell.value for cell in sheet[1]][:6] == ["id", "mening", "level", "meta", "ny", "output"]
    assert (sheet["B3"].data_type, sheet["D2"].value) == ("s", '{"år": 1}')
    assert cells(tmp_path / "b.csv", ";")[2][4] == "1,5"


def test_check_writes_a_table_and_replaces_only_its_own(cli, tmp_path):
    path, output = saved(tmp_path / "a.csv", f"source;output\n{SOURCE};{rewrite('B1')}"), tmp_path / "b.xlsx"
    assert [cli("check", "-i", path, "-o", output).code for _ in range(2)] == [0, 0]
    assert [cell.value for cell in load_workbook(output).active["C"]] == ["passed", True]
    assert cli("check", "-i", path, "-o", workbook(tmp_path / "mine.xlsx", A=[["a"]])).code == 2

import random
import re

import pytest
from markdown_it import MarkdownIt

from cefr_simp.documents import read_document
from tests.documents.samples import rewritten, text_file, texts_of

MARKDOWN = """---
title: Detta är en titel.
---
# Så här ska du erlägga avgiften.

Du ska erlägga  avgiften &amp; räntan\\* via [vår sida][s] och
ange `ref_nr`.[^1] Se ![en bild](a.png) för mer.

1. Du ska erlägga hyran i tid.
   Det gäller alla.
2. giltigt pass och ett foto.

> Citatet ska stå kvar som det är.

```
Koden ska stå kvar som den är.
```

| Detta är en rubrik. | Pris |
|---|---|
| Du ska erlägga a \\| b. | 10 kr |

Anna Svensson\\
Storgatan 1

[s]: https://example.se "Titeln ska stå kvar."
[^1]: Du kan erlägga det senare.
"""
HTML = """<!DOCTYPE html><html><head><title>Du ska erlägga titeln.</title>
<style>p { color: red }</style><body><script>say("Du ska erlägga allt.")</script>
<h1>Du ska erlägga rubriken.</h1><nav><p>Du ska erlägga menyn.</p></nav>
<P CLASS=a>Du ska erl&auml;gga 10&nbsp;000 kr <!-- not --> via
   <a href='x?a=1&b=2'>vår sida</a> &amp; <code>kod</code>.
<p>Anna Svensson<br>Storgatan 1
<ul><li>Du ska erlägga hyran.<li>Pass</ul><pre>Du ska erlägga koden.</pre>
<table><tr><th>Du ska erlägga huvudet.<td>Du ska erlägga cellen.</table>
<p translate=no>Du ska erlägga namnet.</p><div>Du ska erlägga 20 m<sup>2</sup> och<br>sedan gå.</div>
"""
PLAIN = """Du ska erlägga rubriken.
========================

Anna Svensson
Storgatan 1

Du ska erlägga hyran.
  - Du ska erlägga räntan.
> Du ska erlägga citatet.

Pris\t10 kr
"""
PROSE = {
    "a.md": [
        "Du ska erlägga avgiften & räntan* via vår sida och ange ref_nr. Se  för mer.",
        "Du ska erlägga hyran i tid. Det gäller alla.",
        "Du ska erlägga a | b.",
        "Du kan erlägga det senare.",
    ],
    "a.html": [
        "Du ska erlägga 10\u00a0000 kr  via vår sida & kod.",
        "Du ska erlägga hyran.",
        "Du ska erlägga cellen.",
        "Du ska erlägga 20 m2 och sedan gå.",
    ],
    "a.txt": ["Du ska erlägga hyran.", "Du ska erlägga räntan."],
}
STAYS = r"(?! (?:avgiften\.|titeln|allt|rubriken|menyn|koden|huvudet|namnet|citatet))"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.md", MARKDOWN), ("a.html", HTML), ("a.txt", PLAIN)], ids=PROSE
)
def test_only_the_changed_words_of_prose_change(tmp_path, name, content, encoding, line_end):
    content = content.replace("\n", line_end)
    path = text_file(tmp_path / name, content, encoding)
    assert texts_of(path) == PROSE[name]
    assert rewritten(path, *PROSE[name])[0].read_bytes() == path.read_bytes()

    output, left = rewritten(path, *(text.replace("erlägga", "betala") for text in PROSE[name]))
    assert not left
    assert output.read_bytes() == re.sub(rf"erl(?:ä|&auml;)gga{STAYS}", "betala", content).encode(encoding)


@pytest.mark.parametrize(
    ("source", "rewrite", "expected"),
    [
        # Markup follows its words when they move.
        (
            "Avgiften ska betalas [i appen](u).",
            "I appen betalar du avgiften.",
            "[I appen](u) betalar du avgiften.",
        ),
        ("**Avgiften** ska betalas av dig.", "Du ska betala avgiften.", "Du ska betala **avgiften**."),
        ("Du ska **erlägga** hela hyran.", "Du ska betala hela hyran.", "Du ska **betala** hela hyran."),
        ("Skriv `ls` när du är klar.", "När du är klar skriver du ls.", "När du är klar skriver du `ls`."),
        # Of two equal words, the one with the same neighbours.
        (
            "Du får inte köra, men du får **inte** heller gå.",
            "Du får inte heller gå. Och du får inte köra.",
            "Du får **inte** heller gå. Och du får inte köra.",
        ),
        (
            "Läs detta. *Den som erhåller bidrag ska anmäla ändringar skyndsamt.* Tack för det.",
            "Läs det här. Får du bidrag? Anmäl ändringar snabbt. Tack för det.",
            "Läs det här. *Får du bidrag? Anmäl ändringar snabbt.* Tack för det.",
        ),
        # A footnote follows its word, or ends the sentence that the word has moved to.
        ("Ett vite[^1] kan utdömas av rätten.", "Rätten kan ge ett vite.", "Rätten kan ge ett vite[^1]."),
        (
            "Hyran höjs av värden.[^1] Du kan klaga.",
            "Värden höjer hyran. Du kan klaga.",
            "Värden höjer hyran.[^1] Du kan klaga.",
        ),
        (
            "Du ska erlägga [hyran](u)s ränta.",
            "Du ska betala hyrans ränta.",
            "Du ska betala [hyran](u)s ränta.",
        ),
        (
            "Se www.a.se/x_y_ och ring oss.",
            "Ring oss och se www.a.se/x_y_ nu.",
            "Ring oss och se www.a.se/x_y_ nu.",
        ),
    ],
)
def test_markup_lands_on_the_right_words(tmp_path, source, rewrite, expected):
    output, left = rewritten(text_file(tmp_path / "a.md", source), rewrite)
    assert (output.read_text(encoding="utf-8"), left) == (expected, {})


@pytest.mark.parametrize(
    ("source", "rewrite", "named"),
    [
        ("Läs mer på [vår webbplats](u) i dag.", "Läs mer på nätet i dag.", 'link "vår webbplats"'),
        ("Skriv `rm` när du är klar.", "Skriv del när du är klar.", 'code or field "rm"'),
        ("Ring [Anna](a) eller mejla [Bo](b) i dag.", "Mejla Bo eller ring Anna i dag.", "link"),
        ("Detta gäller **endast** vuxna personer.", "Barn omfattas aldrig.", 'formatting of "endast"'),
        ("Ett stort vite[^1] utdöms av rätten.", "Du kan få betala pengar.", "footnote"),
        ("Skriv till anna@a.se om det.", "Skriv till bo@a.se om det.", "address"),
        ("Läs mer om det hos oss.", "Läs mer på https://a.se.", "address"),
        ("Du ska ta med dig följande:", "Ta med dig saker.", "colon"),
        ("Du ska ta med dig pass.", " ", "empty"),
        ("Vi skriver **(obs)** här nedan.", "Vi skriver(obs)här nedan.", "Markdown"),
    ],
)
def test_a_paragraph_stays_if_its_markup_has_no_sure_place(tmp_path, source, rewrite, named):
    output, left = rewritten(text_file(tmp_path / "a.md", source), rewrite)
    assert output.read_text(encoding="utf-8") == source
    assert named in left[0]


@pytest.mark.parametrize(
    "rewrite",
    [
        "# Du ska *inte* se <script>x()</script> eller [a](b) &amp; `c` ![d](e) _f_ ~~g~~ \\.",
        "1. Du ska betala.\n\n- Och gå.\n===",
        "> Du ska betala.\x00",
        "---",
    ],
)
def test_a_models_text_never_becomes_markup(tmp_path, rewrite):
    shown = " ".join(rewrite.replace("\x00", "").split())
    escaped = shown.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    markdown, _ = rewritten(text_file(tmp_path / "a.md", "Du ska erlägga\nallt."), rewrite)
    html, _ = rewritten(text_file(tmp_path / "a.html", "<p>Du ska erlägga allt.</p>"), rewrite)
    rendered = MarkdownIt("commonmark").enable("strikethrough").render(markdown.read_text(encoding="utf-8"))
    assert " ".join(rendered.split()) == html.read_text(encoding="utf-8") == f"<p>{escaped}</p>"


def test_hard_wrapped_lines_are_one_paragraph_and_are_wrapped_again(tmp_path):
    source = (
        "  Du ska erlägga avgiften till kommunen\r\nsenast på fredag, och sedan får du ett\r\nkvitto.\r\n"
    )
    path = text_file(tmp_path / "a.txt", source)
    assert texts_of(path) == [" ".join(source.split())]
    output, _ = rewritten(path, "Betala kommunen senast på fredag. Sedan får du ett kvitto.")
    assert (
        output.read_bytes().decode() == "  Betala kommunen senast på fredag.\r\nSedan får du ett kvitto.\r\n"
    )


def test_sentences_are_prose_whatever_stands_around_them(tmp_path):
    prose = ["tack för ditt brev. Vi svarar snart.", "Hör av dig till oss. ✅"]
    assert texts_of(text_file(tmp_path / "a.txt", "\n\n".join(["Hej Anna,", *prose]))) == prose


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_a_sign_in_the_source_opens_no_tag(tmp_path, name):
    output, _ = rewritten(text_file(tmp_path / name, "Det gäller om a < b > c."), "Det gäller om a c <b>")
    assert "<b>" not in output.read_text(encoding="utf-8").replace("\\<", "")
    output, _ = rewritten(tmp_path / name, "Det gäller om a <b > c.")
    assert "<b" not in output.read_text(encoding="utf-8")


def test_a_page_of_entities_gets_entities(tmp_path):
    output, _ = rewritten(
        text_file(tmp_path / "a.html", "<meta charset=latin1>Du ska erh&aring;lla det."), "Du ska få det."
    )
    assert output.read_bytes() == b"<meta charset=latin1>Du ska f&#229; det."


def test_the_encoding_is_kept(tmp_path):
    for name, expected in (("a.html", "Du ska gå &#8594; hem."), ("a.txt", "Du ska gå till hemmet.")):
        document = read_document(text_file(tmp_path / name, "Du ska gå till hemmet.", "cp1252"), "cp1252")
        left = document.write(tmp_path / f"out-{name}", ["Du ska gå → hem."])
        assert (tmp_path / f"out-{name}").read_bytes() == expected.encode("cp1252")
    assert "cp1252" in left[0]


@pytest.mark.parametrize(
    ("suffix", "markups"),
    [
        (
            ".md",
            ["**{}**", "_{}_", "[{}](u)", "`{}`", "{}[^1]", "{}\n", "{} &amp;", "<b>{}</b>", "**a *{}* b**"],
        ),
        (
            ".html",
            [
                "<b>{}</b>",
                "<i> {}</i>",
                "<a href=u>{}</a>",
                "<code>{}</code>",
                "{}<img>",
                "{}\n",
                "<b>a <i>{}</i></b>",
            ],
        ),
    ],
    ids=["markdown", "html"],
)
def test_any_rewrite_is_either_placed_whole_or_not_at_all(tmp_path, suffix, markups):
    chance, placed = random.Random(0), 0
    words = [
        "du",
        "ska",
        "inte",
        "betala",
        "hyran,",
        "avgiften",
        "till",
        "kommunen",
        "senast",
        "fredag.",
        "och",
        "sedan",
        "får",
        "vi",
        "ett",
        "kvitto",
    ]
    for _ in range(300):
        marked = (chance.choice(markups + ["{}"] * 20).format(word) for word in chance.sample(words, 9))
        path = text_file(tmp_path / f"a{suffix}", f"Nu gäller det {' '.join(marked)} i dag.")
        (source,) = texts_of(path)
        first, *rest, last = source.split()
        for _ in range(3):
            at = chance.randrange(len(rest))
            rest[at : at + chance.randrange(2)] = chance.sample(
                ["ny", "*", "<b>", "a_b", "hyran"], chance.randrange(3)
            )
        rewrite = " ".join([first, *rest, last])
        output, left = rewritten(path, rewrite)
        placed += not left
        assert texts_of(output)[0].split() == (source if left else rewrite).split()
    assert placed > 150

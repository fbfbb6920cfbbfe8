import bz2
import tracemalloc

import pytest

from cefr_simp.errors import InputError
from cefr_simp.files.rows import text_columns
from cefr_simp.training.data.corpus import read_corpus
from cefr_simp.training.data.duplicates import NearDuplicates
from cefr_simp.training.levels.examples import read_examples

TEXTS = ['Hon sa "hej" (till Åsa).', "Vi går hem, nu!"]
TOKENS = [["Hon", "sa", '"', "hej", '"', "(", "till", "Åsa", ")", "."], ["Vi", "går", "hem", ",", "nu", "!"]]


def sentence(words):
    return "<sentence>\n" + "\n".join(f'<w pos="X">{word}</w>' for word in words) + "\n</sentence>"


def conllu(words):
    return "".join(f"{number}\t{word}" + "\t_" * 8 + "\n" for number, word in enumerate(words, 1))


SPARV = r"""<?xml version="1.0" encoding="UTF-8"?>
<corpus><text><sentence>
  <token _tail="\s">Hon</token><token _tail="\s">sa</token><token>"</token><token>hej</token>
  <token _tail="\s">"</token><token>(</token><token _tail="\n">till</token>
  <ne type="PRS"><token>Åsa</token></ne><token>)</token><token>.</token>
</sentence><sentence/><sentence>Vi går hem, nu!</sentence></text></corpus>"""
FILES = {
    "plain.txt": "\n".join(TEXTS),
    "rows.jsonl": '{"text": "Hon sa \\"hej\\" (till Åsa)."}\n{"text": "Vi går hem, nu!"}\n',
    "tree.conllu": f"{conllu(TOKENS[0])}\n# sent_id = 2\n# text = {TEXTS[1]}\n{conllu(TOKENS[1])}",
    "old.xml": f"<corpus><text>{''.join(map(sentence, TOKENS))}</text></corpus>",
    "sparv.xml": SPARV,
}


def read(path):
    return [row.fields["text"] for row in read_corpus(path, text_columns())]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_sentences(tmp_path, name, packed):
    path = tmp_path / (name + ".bz2" * packed)
    path.write_bytes((bz2.compress if packed else bytes)(FILES[name].encode()))
    assert read(path) == TEXTS


def test_conllu_gives_the_written_form_of_joined_words(tmp_path):
    lines = [("1-2", "Don't"), ("1", "Do"), ("2", "n't"), ("2.1", "you"), ("3", "go"), ("4", ".")]
    path = tmp_path / "tree.conllu"
    path.write_text("".join("\t".join(line) + "\t_" * 8 + "\n" for line in lines), encoding="utf-8")
    assert read(path) == ["Don't go."]


def test_the_classifier_learns_from_the_sentences_in_levelled_lessons(tmp_path):
    lessons = f'<lesson level="B1"><lessontext>{sentence(TOKENS[1])}</lessontext></lesson>'
    path = tmp_path / "coctaill.xml.bz2"
    xml = f"<corpus><text><contents>{sentence(TOKENS[0])}</contents>{lessons}</text></corpus>"
    path.write_bytes(bz2.compress(xml.encode()))
    assert [(each.text, each.levels) for each in read_examples([path], "utf-8")] == [(TEXTS[1], ("B1",))]


def test_xml_is_not_held_in_memory(tmp_path):
    path = tmp_path / "large.xml"
    path.write_text(f"<corpus><text>{sentence(TOKENS[1]) * 5000}</text></corpus>", encoding="utf-8")
    tracemalloc.start()
    count = sum(1 for _ in read_corpus(path, text_columns()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 5000 and peak < path.stat().st_size


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.xml", b"<corpus><sentence>", "not valid XML"),
        ("cut.xml.bz2", bz2.compress(SPARV.encode())[:-20], "Cannot read"),
        ("plain.txt.bz2", b"never packed", "Cannot read"),
        ("latin.txt.bz2", bz2.compress("går".encode("cp1252")), "latin.txt.bz2 is not utf-8"),
        ("prose.conllu", b"Just a line.", "Line 1 is not CoNLL-U"),
    ],
)
def test_a_damaged_corpus_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


def test_near_duplicates():
    seen = NearDuplicates()
    texts = {
        "Polisen grep i går två män efter ett rån mot en butik i centrala Malmö.": True,
        "Polisen grep i går tre män efter ett rån mot en butik i centrala Malmö.": False,
        "Polisen söker två män som sågs lämna en bil i Malmö.": True,
    }
    assert [seen.is_new(text) for text in texts] == list(texts.values())

import json

import pytest

from cefr_simp.errors import CefrSimpError, SetupError
from cefr_simp.languages import SWEDISH
from cefr_simp.levels import LevelSettings, load_analyser
from cefr_simp.levels.word_list import read_word_list
from cefr_simp.records import Level

TEXT = "Myndigheten beviljade ansökan. Katten sover."


def analyser(**settings):
    return load_analyser(SWEDISH, LevelSettings(**settings))


@pytest.fixture
def classifier(tmp_path):
    """Saves a tiny real classifier that gives every text these probabilities, or random ones."""
    import torch
    import transformers

    def save(name, chances, constant=True):
        vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "katten", "sover", "."]
        tokenizer = transformers.BertTokenizer(vocab={word: index for index, word in enumerate(vocabulary)})
        sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
        config = transformers.BertConfig(
            vocab_size=len(vocabulary),
            max_position_embeddings=16,
            initializer_range=0.5,
            id2label=dict(enumerate(chances)),
            **sizes,
        )
        transformers.set_seed(0)
        model = transformers.BertForSequenceClassification(config)
        if constant:
            model.classifier.weight.data.zero_()
            model.classifier.bias.data = torch.tensor(list(chances.values())).log()
        transformers.utils.logging.disable_progress_bar()
        model.save_pretrained(tmp_path / name)
        tokenizer.save_pretrained(tmp_path / name)
        return str(tmp_path / name)

    return save


def test_the_most_confident_classifier_wins(classifier):
    unsure = classifier("unsure", {"A1": 0.1, "A2": 0.6, "B1": 0.3})
    sure = classifier("sure", {"cefr_c2": 0.8, "cefr_a2": 0.2})
    (alone,) = analyser(classifier=unsure).assess([TEXT])
    together, empty = analyser(classifier=(unsure, unsure, sure)).assess([TEXT, "..."], [Level.A2, None])
    assert (alone.level, round(alone.score)) == (Level.A2, 2)
    assert (together.level, round(together.score)) == (Level.C2, 6)
    assert together.probabilities == pytest.approx({"A1": 0, "A2": 0.2, "B1": 0, "C2": 0.8})
    assert [each.level for each in together.sentences] == [Level.C2] * 2
    assert "beviljade" in {hint.span.text for hint in together.hints}
    assert empty.level is None
    assert (
        len({each.signature for each in (analyser(), analyser(classifier=sure), analyser(classifier=unsure))})
        == 3
    )


def test_a_plug_in_reads_to_the_end_and_ignores_layout(classifier):
    plugged = analyser(classifier=classifier("random", {"A2": 0.5, "B1": 0.5}, constant=False))
    start = "Katten sover och " * 10
    one, wrapped, other = plugged.assess(
        [f"{start}katten sover.", f"{start}\nkatten  sover.", f"{start}vi äter."]
    )
    assert one.probabilities == wrapped.probabilities != other.probabilities


def test_labels_must_be_levels(classifier):
    with pytest.raises(SetupError, match="LABEL_0, LABEL_1, not CEFR levels"):
        analyser(classifier=classifier("unnamed", {"LABEL_0": 0.5, "LABEL_1": 0.5}))


def test_tsar_stands_for_the_three_official_classifiers(classifier, monkeypatch):
    from cefr_simp.levels import plug_ins
    from cefr_simp.models import hub

    folders = {
        name: hub.snapshot(classifier(f"member{index}", {"A2": chance, "B1": 1 - chance}))
        for index, (name, chance) in enumerate(zip(plug_ins.TSAR, (0.7, 0.1, 0.8), strict=True))
    }
    monkeypatch.setattr(hub, "snapshot", folders.__getitem__)
    ensemble = plug_ins.Ensemble(["tsar"])
    assert ensemble.rate(["A cat."])[0].level == Level.B1
    assert ensemble.signature.count("ModernBERT") == 3


def test_a_word_list_changes_hard_words_and_scores(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("Word;Level\nkatt;c1\nbevilja;A1\n", encoding="utf-8-sig")
    own, built_in = analyser(word_list=path), analyser()
    (changed,), (usual,) = (each.assess([TEXT], [Level.A2]) for each in (own, built_in))
    assert [span.text for span in usual.hard_words] == ["Myndigheten", "beviljade", "ansökan"]
    assert [span.text for span in changed.hard_words] == ["Myndigheten", "ansökan", "Katten"]
    assert changed.sentences[0].score < usual.sentences[0].score
    assert changed.sentences[1].score > usual.sentences[1].score
    assert own.signature != built_in.signature


@pytest.mark.parametrize(
    "table",
    [
        "ID\tCEFR levels\tSwedish items for translation\n\t\t\n"
        "1\tB2\tkatt\n2\tA2\tkatt (vardagl. kisse)\n3\tB1\tSova\n",
        "word\ttag\tlevel_freq@a1\tlevel_freq@a2\tlevel_freq@b1\nkatt\tNN\t0.0\t3.5\t9\nsova\tVB\t0\t0\t0.2\n",
    ],
    ids=["kelly", "svalex"],
)
def test_published_list_layouts(tmp_path, table):
    (tmp_path / "list.tsv").write_text(table, encoding="utf-8")
    assert read_word_list(tmp_path / "list.tsv") == {"katt": 2, "sova": 3}


@pytest.mark.parametrize(
    ("setting", "name", "content", "message"),
    [
        ("word_list", "list.csv", "word,level\nkatt,lätt\n", "row 2: Unknown level"),
        ("word_list", "list.csv", "word\nkatt\n", "has no level"),
        ("word_list", "list.csv", "word,level\n", "has no words"),
        ("word_list", "list.csv", None, "Cannot read"),
        ("classifier", "model.json", None, "Cannot read"),
        ("classifier", "model.json", json.dumps({"format": "other"}), "not a level model"),
        ("stanza_folder", "models", None, "parser is spaCy"),
    ],
)
def test_bad_settings_get_a_clear_error(tmp_path, setting, name, content, message):
    if content:
        (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(CefrSimpError, match=message):
        analyser(**{setting: str(tmp_path / name)})

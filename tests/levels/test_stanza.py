"""A tiny real Stanza pipeline, trained on the spot.

With TALBANKEN set to a CoNLL-U file of UD Swedish Talbanken, it learns from that. Otherwise it learns from
spaCy's parses of the project's own sentences.
"""

import json
import os
import shutil
from pathlib import Path

import pytest
import torch

from cefr_simp.errors import SetupError
from cefr_simp.languages import SWEDISH
from cefr_simp.levels import LevelSettings, load_analyser
from cefr_simp.parsing import default_parser
from cefr_simp.records import Level

pytestmark = pytest.mark.slow
pytest.importorskip("stanza")

SENTENCES = Path(__file__).parents[2] / "training" / "sv" / "sentences.jsonl"
ROWS = SENTENCES.read_text(encoding="utf-8").splitlines()
TINY = """
    --shorthand sv_tiny --lang sv --no_pretrain --no_char --hidden_dim 48 --num_layers 1 --word_emb_dim 32
    --word_cutoff 1 --tag_emb_dim 16 --deep_biaff_hidden_dim 32 --dropout 0 --word_dropout 0.1 --lr 0.01
    --max_steps 120 --eval_interval 120 --no_second_optim --device cpu
"""


def treebank():
    if path := os.environ.get("TALBANKEN"):
        # So small a parser learns nothing from long sentences in so few steps.
        sentences = Path(path).read_text(encoding="utf-8").strip().split("\n\n")
        return [sentence for sentence in sentences if "\n13\t" not in sentence]
    parses = default_parser(SWEDISH).parse([json.loads(row)["text"] for row in ROWS[::2]])
    return ["\n".join(map(conllu_line, parse.sentences[0].tokens)) for parse in parses]


def conllu_line(token):
    morph = "|".join(f"{name}={value}" for name, value in token.morph.items()) or "_"
    head = token.head.index + 1 if token.head else 0
    cells = (token.index + 1, token.text, token.lemma, token.pos, token.pos, morph, head, token.dep, "_", "_")
    return "\t".join(map(str, cells))


@pytest.fixture(scope="module")
def as_stanza_saves_it(tmp_path_factory):
    from stanza.models import lemmatizer, parser, tagger

    folder = tmp_path_factory.mktemp("stanza")
    sentences = treebank()
    for name, part in (("train", sentences), ("dev", sentences[:10])):
        (folder / f"{name}.conllu").write_text("\n\n".join(part) + "\n\n", encoding="utf-8")
    for processor, trainer, options in (
        ("lemma", lemmatizer, "--shorthand sv_tiny --dict_only --device cpu"),
        ("pos", tagger, f"{TINY} --composite_deep_biaff_hidden_dim 16 --batch_size 32"),
        ("depparse", parser, f"{TINY} --deep_biaff_output_dim 32 --no_checkpoint --batch_size 300"),
    ):
        files = ["--train_file", folder / "train.conllu", "--eval_file", folder / "dev.conllu"]
        saved = ["--save_dir", folder / "sv" / processor, "--save_name", "tiny.pt"]
        trainer.main([*map(str, files + saved), *options.split()])
    models = {processor: {"tiny": {}} for processor in ("tokenize", "pos", "lemma", "depparse")}
    resources = {"sv": {**models, "packages": {"default": dict.fromkeys(models, "tiny")}}}
    (folder / "resources.json").write_text(json.dumps(resources), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def folder(as_stanza_saves_it, tmp_path_factory):
    """In a format that every torch reads."""
    folder = shutil.copytree(as_stanza_saves_it, tmp_path_factory.mktemp("resaved") / "stanza")
    for file in folder.rglob("*.pt"):
        torch.save(torch.load(file, weights_only=False), file)
    return folder


@pytest.mark.skipif(torch.__version__ < "2.16", reason="this torch reads Stanza's format")
def test_a_torch_that_refuses_stanzas_format_gives_the_command_for_another(as_stanza_saves_it):
    with pytest.raises(SetupError, match=r'pip install .*"torch<2\.16"'):
        load_analyser(SWEDISH, LevelSettings(parser="stanza", stanza_folder=as_stanza_saves_it))


def test_the_shipped_model_works_with_stanza(folder):
    stanza = load_analyser(SWEDISH, LevelSettings(parser="stanza", stanza_folder=folder))
    spacy = load_analyser(SWEDISH)
    assert "parser:stanza/sv-tiny" in stanza.signature

    texts = [json.loads(row)["text"] for row in ROWS[1::8]]
    gaps = [
        abs(one.score - other.score)
        for one, other in zip(stanza.assess(texts), spacy.assess(texts), strict=True)
    ]
    assert 0 < sum(gaps) / len(gaps) < 0.35

    text = "EU:s  myndighet beviljar t.o.m. undantag.\nDe som har ansökt får besked."
    passage, empty = stanza.assess([text, ""], [Level.A1, None])
    assert [each.span.text for each in passage.sentences] == text.splitlines()
    assert "beviljar" in {hint.span.text for hint in passage.hints}
    assert empty.level is None


def test_a_model_trained_with_stanza_needs_stanza(cli, folder, tmp_path):
    texts, model = tmp_path / "texts.jsonl", tmp_path / "model.json"
    texts.write_text("\n".join(ROWS[::13]), encoding="utf-8")
    assert (
        cli("train", "classifier", texts, "-o", model, "--parser", "stanza", "--stanza-folder", folder).code
        == 0
    )
    settings = LevelSettings(classifier=str(model), parser="stanza", stanza_folder=folder)
    assert load_analyser(SWEDISH, settings).assess(["Jag bor här."])[0].level <= Level.A2
    with pytest.raises(SetupError, match="trained with the parser stanza/sv-tiny"):
        load_analyser(SWEDISH, LevelSettings(classifier=str(model)))


def test_a_folder_without_models_is_a_clear_error(tmp_path):
    with pytest.raises(SetupError, match=r"holds resources\.json"):
        load_analyser(SWEDISH, LevelSettings(parser="stanza", stanza_folder=tmp_path))

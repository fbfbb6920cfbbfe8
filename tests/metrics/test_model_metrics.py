"""Tiny random networks show that our scores equal those of the libraries' plain use."""

import math
import string

import bert_score
import pytest
import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel

ROWS = [
    {"source": "He bought a car.", "output": "He got a car.", "references": ["He has a car.", "He got one."]},
    {"source": "It rains.", "output": "It rains.", "references": ["Rain falls on the town today."]},
    {"source": "They left early.", "output": "They went. " * 20 + "Yes.", "references": ["They went."]},
]
OUTPUTS = [row["output"] for row in ROWS]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    letters = string.ascii_lowercase
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *letters, *(f"##{each}" for each in letters)]
    vocabulary = {word: at for at, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=128).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(words), hidden_size=24, intermediate_size=32, num_hidden_layers=3, num_labels=1,
        initializer_range=0.5,
    )  # fmt: skip
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    return folder


def test_bertscore_equals_the_authors_package(bert, write, values, monkeypatch):
    found = values(
        write("run.jsonl", ROWS), "--metric", "general", "--bertscore-model", bert, "--bertscore-layer", 2
    )
    # The package takes any path with "t5" in it for a T5 model.
    monkeypatch.chdir(bert)
    expected = bert_score.score(OUTPUTS, [row["references"] for row in ROWS], model_type=".", num_layers=2)
    ours = [found[name] for name in ("bertscore_precision", "bertscore_recall", "bertscore")]
    assert ours == pytest.approx([each.mean().item() for each in expected], abs=1e-5)


def test_a_layer_that_the_model_lacks_is_never_made_up(bert, write, cli):
    options = "--metric", "bertscore", "--bertscore-model", bert, "--bertscore-layer", 4, "--json"
    ran = cli("evaluate", write("run.jsonl", ROWS), *options)
    assert ran.row == {"bertscore": None}
    assert "lacks the weights" in ran.err


def test_meaningbert_and_autorank(bert, write, values):
    copies = [row | {"output": row["source"]} for row in ROWS]
    runs = write("run.jsonl", ROWS), write("copy.jsonl", copies)
    options = (
        "--metric",
        "meaningbert_source,autorank",
        "--meaningbert-model",
        bert,
        "--to",
        "A2",
        "--lang",
        "en",
    )
    found = values(*runs, *options)
    tokenizer = transformers.AutoTokenizer.from_pretrained(bert)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(bert)
    scores = [
        model(**tokenizer(row["source"], row["output"], truncation=True, return_tensors="pt")).logits.item()
        for row in ROWS[::2]
    ]
    assert found["run"]["meaningbert_source"] == pytest.approx((sum(scores) + 100) / 300, abs=1e-5)
    assert found["copy"]["meaningbert_source"] == 1
    assert sorted(run["autorank"] for run in found.values()) == [1, 2]


def test_causal_perplexity_equals_the_models_loss(tmp_path, write, values):
    vocabulary = {word: at for at, word in enumerate(["<|endoftext|>", *sorted(ByteLevel.alphabet())])}
    tokenizer = transformers.GPT2Tokenizer(vocab=vocabulary, merges=[])
    config = transformers.GPT2Config(vocab_size=257, n_embd=24, n_layer=1, initializer_range=0.3)
    model = transformers.GPT2LMHeadModel(config).eval()
    for part in (tokenizer, model):
        part.save_pretrained(tmp_path / "gpt")
    ids = [torch.tensor([[0, *tokenizer.encode(text)]]) for text in OUTPUTS]
    loss = sum(model(each, labels=each).loss.item() * (each.numel() - 1) for each in ids)
    found = values(write("run.jsonl", ROWS), "--metric", "perplexity", "--perplexity-model", tmp_path / "gpt")
    assert found["perplexity"] == pytest.approx(math.exp(loss / sum(map(len, OUTPUTS))), rel=1e-4)


def test_swedish_perplexity_prefers_swedish_word_order(write, values):
    texts = {"fluent": "Jag bor här.", "shuffled": "Här jag. bor"}
    runs = [write(f"{name}.jsonl", [{"source": "Hej.", "output": text}]) for name, text in texts.items()]
    found = values(*runs, "--metric", "perplexity")
    assert 1 < found["fluent"]["perplexity"] < found["shuffled"]["perplexity"]

"""`cefr-simp data`, with a scripted teacher and the real analyser and gate."""

from collections import Counter
from functools import cache

import datasets
import pytest

from cefr_simp.languages import get_language
from cefr_simp.levels import load_analyser
from cefr_simp.meaning import load_gate
from cefr_simp.training.pairs import read_pairs
from tests.support.chat_server import Reply
from tests.support.scripts import REJECTION, read_jsonl, writer

SPLITS = ("train", "dev", "test")
JUNK = ["Läs mer", "Se www.example.se för mer information om detta.", "och så gick vi hem till oss igen"]


@cache
def ladders():
    """Four sources of each level whose next rung down is on level and passes the gate: source to rung."""
    swedish = get_language("sv")
    found = {level: {} for level in ("C1", "B2", "B1")}
    for ladder in read_jsonl(swedish.folder / "examples.jsonl"):
        source, *rungs = texts = [ladder["source"], *ladder["rewrites"].values()]
        assessed, *lower = load_analyser(swedish).assess(texts, hints=False)
        if len(found.get(assessed.level, "full")) == 4 or len(assessed.sentences) > 1:
            continue
        for rung, assessment in zip(rungs, lower, strict=True):
            if (
                assessment.level == assessed.level.easier()
                and load_gate(swedish).check([(source, rung)])[0].passed
            ):
                found[assessed.level][source] = rung
    return {source: rung for pairs in found.values() for source, rung in pairs.items()}


def teacher(request):
    """Few-shot requests get a rewrite that has lost the meaning."""
    return (
        "Katten sover inte i 3 timmar."
        if request.kind == "few_shot"
        else ladders().get(request.tagged("text"), "")
    )


@pytest.fixture
def data(cli, tmp_path):
    first = next(iter(ladders()))
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("\n\n".join([*ladders(), first, *JUNK]), encoding="utf-8")
    return lambda server, *options: cli(
        "data", corpus, "-o", tmp_path / "pairs", "--agent", "ensemble", *server.options(), *options
    )


def rows(tmp_path, name="{}.jsonl"):
    return {split: read_jsonl(tmp_path / "pairs" / name.format(split)) for split in SPLITS}


def card(tmp_path):
    return (tmp_path / "pairs" / "README.md").read_text(encoding="utf-8")


def test_a_corpus_becomes_a_dataset(data, chat_server, tmp_path):
    server = chat_server(writer(teacher))
    ran = data(server)
    assert ran.code == 0, ran.err

    splits = rows(tmp_path)
    pairs = [row for split in splits.values() for row in split]
    assert {row["source"]: row["output"] for row in pairs} == ladders() and len(pairs) == 12
    steps = Counter((row["source_level"], row["target"]) for row in pairs)
    assert steps == {("C1", "B2"): 4, ("B2", "B1"): 4, ("B1", "A2"): 4}
    assert any(row["hints"] for row in pairs) and "<hints>" in "".join(
        each.prompt for each in server.requests
    )
    for split, preferences in rows(tmp_path, "preferences.{}.jsonl").items():
        assert [row["source"] for row in preferences] == [row["source"] for row in splits[split]] != []
        assert {row["reason"] for row in preferences} == {"failed the meaning gate"}

    folder = tmp_path / "pairs"
    for config in (None, "preferences"):
        loaded = datasets.load_dataset(str(folder), config, cache_dir=str(tmp_path / "cache"))
        assert loaded.num_rows == {"train": 6, "dev": 3, "test": 3}
    assert all(pair.output and pair.rejected for pair in read_pairs([folder / "preferences.dev.jsonl"]))
    for fact in ("| A2 | 4 | 4 | 100% |", "| duplicate | 1 |", "| not prose | 1 |", "openai/scripted"):
        assert fact in card(tmp_path)
    assert f"{len(server.requests)} LLM calls" in card(tmp_path) and server.host not in card(tmp_path)


def test_a_dataset_grows_without_paying_twice_or_moving_a_source(data, chat_server, tmp_path):
    server = chat_server(writer(teacher))
    data(server, "--size", 6, "--no-cache")
    before = rows(tmp_path)
    assert Counter(row["target"] for split in before.values() for row in split) == {"B2": 2, "B1": 2, "A2": 2}
    assert data(server, "--size", 12, "--no-cache").code == 0
    assert len(server.of_kind("verify")) == 12
    assert all(row in rows(tmp_path)[split] for split in SPLITS for row in before[split])

    (tmp_path / "pairs/dev.jsonl").write_text("corrected by a teacher\n", encoding="utf-8")
    assert "--force" in data(server, "--size", 12).err


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (writer(teacher, verify=REJECTION), "rejected by the judge"),
        (writer(teacher, verify="Hmm."), "not verified by the judge"),
        (writer(lambda request: request.tagged("text")), "too hard"),
        (writer(""), "no usable rewrite"),
    ],
)
def test_what_is_not_kept_has_its_reason(data, chat_server, tmp_path, script, reason):
    data(chat_server(script), "--size", 3)
    assert not any(rows(tmp_path).values()) and f"| {reason} | 3 |" in card(tmp_path)


def test_the_judge_can_be_turned_off_but_not_forgotten(data, cli, chat_server, tmp_path):
    assert "--judge none" in cli("data", tmp_path / "corpus.txt", "-o", tmp_path / "pairs").err
    server = chat_server(writer(teacher))
    data(server, "--size", 3, "--judge", "none")
    assert len(rows(tmp_path)["train"]) == 3 and not server.of_kind("verify")


def test_sentences_that_a_server_failed_are_tried_again(data, chat_server, tmp_path):
    scripts = [lambda request: Reply("Bad request", status=400)]
    server = chat_server(lambda request: scripts[-1](request))
    assert data(server, "--size", 3).code != 0
    scripts.append(writer(teacher))
    assert data(server, "--size", 3).code == 0 and len(rows(tmp_path)["train"]) == 3


def test_a_dry_run_and_a_useless_corpus_cost_nothing(data, chat_server, tmp_path):
    server = chat_server(writer(teacher))
    assert "calls" in data(server, "--dry-run").out
    (tmp_path / "corpus.txt").write_text("\n\n".join(JUNK), encoding="utf-8")
    ran = data(server)
    assert ran.code == 2 and "no Swedish sentence" in ran.err and not server.requests

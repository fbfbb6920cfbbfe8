"""Each shipped recipe, on a tiny model of its architecture."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from safetensors.torch import load_file

from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.ctranslate import CTranslateEngine
from cefr_simp.generators.local.pytorch import PyTorchEngine
from cefr_simp.generators.local.student import Student
from cefr_simp.training.recipe import load_recipe
from cefr_simp.training.reward import Reward
from tests.support import tiny_models
from tests.support.tiny_models import (
    HINT,
    LADDERS,
    PAIRS,
    RECIPES,
    WANTED,
    first_rewrites,
    load,
    write_jsonl,
)

pytestmark = pytest.mark.slow
base = tiny_models.base

SOURCE, RUNGS = next(iter(LADDERS.items()))
BROKEN = "Vädret blev inte sämre. Arrangören ställde inte in tävlingen."
SMALL = {
    "model.dtype": "float32",
    "trainer.bf16": "false",
    "trainer.gradient_checkpointing": "false",
    "trainer.gradient_accumulation_steps": 1,
    "trainer.per_device_train_batch_size": 4,
    "trainer.eval_strategy": "no",
    "trainer.learning_rate": 5e-3,
    "trainer.max_steps": 60,
    "validate_on": 0,
}


@pytest.fixture
def command(tmp_path):
    def arguments(recipe, base, changes=(), pairs=PAIRS, name="student"):
        for file in ("train", "dev", "preferences.train", "preferences.dev"):
            write_jsonl(tmp_path / "data" / f"{file}.jsonl", pairs)
        settings = [f"--set={key}={value}" for key, value in (SMALL | {"base": base} | dict(changes)).items()]
        return [
            "train",
            RECIPES / f"{recipe}.toml",
            "--data",
            tmp_path / "data",
            "-o",
            tmp_path / name,
            *settings,
        ]

    return arguments


@pytest.fixture
def train(cli, command, tmp_path):
    def run(*arguments, name="student", **options):
        ran = cli(*command(*arguments, name=name, **options))
        assert ran.code == 0, ran.err
        return tmp_path / name

    return run


@pytest.mark.parametrize(
    ("recipe", "architecture", "changes"),
    [
        ("sv-bart-lora-r16", "bart", {}),
        ("sv-bart-lora-r64", "bart", {"trainer.learning_rate": 2e-3}),
        ("sv-bart-control-tokens", "bart", {"trainer.learning_rate": 2e-3}),
        ("sv-bart-prompt", "bart", {"trainer.learning_rate": 0.2}),
        ("sv-llama-lora", "llama", {}),
        ("sv-llama-hints-first", "llama", {}),
        ("sv-gpt-sw3-qlora", "gpt2", {}),
    ],
)
def test_output_follows_the_requested_level(train, base, recipe, architecture, changes):
    assert first_rewrites(base(architecture)) != WANTED
    student = train(recipe, base(architecture), changes)
    assert first_rewrites(student) == WANTED

    engine = load(student).engine
    assert isinstance(engine, CTranslateEngine) == (architecture == "bart")
    prompt = engine.encode(Student.read(student).prompt(SOURCE, Student.read(student).levels[0]))
    plain = PyTorchEngine(Checkpoint.find(str(student)))
    answer = plain.decode(plain.complete([prompt], 60)[0][0])
    assert answer.endswith(RUNGS["A2"])
    assert (HINT in answer) == (recipe == "sv-llama-hints-first")
    if recipe == "sv-bart-prompt":
        shapes = {tuple(each.shape) for each in load_file(student / "adapter_model.safetensors").values()}
        assert shapes == {(20, 64)}


@pytest.mark.parametrize(
    ("recipe", "changes"),
    [
        ("sv-decoder-dpo", {"trainer.max_steps": 15}),
        (
            "sv-decoder-grpo",
            {"trainer.max_steps": 12, "trainer.per_device_train_batch_size": 8, "max_length": 64},
        ),
    ],
)
def test_reinforcement_moves_a_student_to_the_faithful_rewrite(train, base, recipe, changes):
    mostly_broken = [
        {"source": SOURCE, "target": "A2", "output": text} for text in (RUNGS["A2"], BROKEN, BROKEN)
    ]
    first = train("sv-llama-lora", base("llama"), pairs=mostly_broken, name="first")
    assert first_rewrites(first)[1] == BROKEN

    preference = {"source": SOURCE, "target": "A2", "chosen": RUNGS["A2"], "rejected": BROKEN}
    second = train(recipe, first, changes | {"trainer.learning_rate": 1e-3}, pairs=[preference] * 4)
    assert first_rewrites(second)[1] == RUNGS["A2"]


def test_level_tokens_leave_flan_t5_its_own_output_layer(train):
    text = "The village is near Lyon."
    pairs = [{"source": text, "target": level, "output": text} for level in ("A2", "B1", "B2")]
    changes = {"language": "en", "trainer.max_steps": 1, "trainer.logging_steps": 1}
    student = train("sv-bart-prompt", "google/flan-t5-small", changes, pairs)
    step = json.loads((student / "checkpoints/checkpoint-1/trainer_state.json").read_bytes())["log_history"][
        0
    ]
    assert step["loss"] < 10 and step["grad_norm"] > 0  # With the embeddings in its place, over 100.


def test_reward_needs_both_level_and_meaning():
    rewrites = [RUNGS["A2"], RUNGS["B1"], BROKEN, SOURCE, ""]
    reward = Reward(Student(language="sv", levels=("A2",)))
    on_level, too_hard, *worthless = reward.level_and_meaning(rewrites, [SOURCE] * 5, ["A2"] * 5)
    assert on_level > too_hard > 0
    assert worthless == [0, 0, 0]


def test_a_stopped_run_carries_on_to_the_same_student_which_simplify_runs(cli, command, base, tmp_path):
    arguments = command("sv-bart-lora-r16", base("bart"), {"trainer.save_steps": 30, "validate_on": 4})
    student = tmp_path / "student"
    ran = cli(*arguments)
    assert "sari" in ran.out and "Step 50 of 60" in ran.err
    card = (student / "README.md").read_text(encoding="utf-8")
    assert "| copied | 0.0 |" in card and str(tmp_path.parent) not in card
    weights = (student / "adapter_model.safetensors").read_bytes()
    assert "holds a student" in cli(*arguments).err

    for file in (*student.glob("*.*"), student / "checkpoints/checkpoint-60/trainer_state.json"):
        file.unlink()
    assert "another recipe" in cli(*arguments, "--set=trainer.seed=1").err
    assert "checkpoint-30" in cli(*arguments).err
    assert (student / "adapter_model.safetensors").read_bytes() == weights
    assert first_rewrites(student / "checkpoints/checkpoint-60") == WANTED

    moved = shutil.move(student, tmp_path / "moved")
    for graph in ("ensemble", "adaptive"):
        row = cli("simplify", SOURCE, "--to", "A2", "--agent", graph, "--model", moved).row
        assert row["output"] == RUNGS["A2"] and row["llm_calls"] == 0
    assert "--lang sv" in cli("simplify", "It rains.", "--lang", "en", "--model", moved).err


def test_two_processes_share_the_work_under_torchrun(command, base, tmp_path):
    changes = {"trainer.per_device_train_batch_size": 2, "trainer.train_sampling_strategy": "random"}
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    ran = subprocess.run(
        [
            *launch,
            "--nproc-per-node=2",
            "-m",
            "cefr_simp",
            *command("sv-bart-lora-r16", base("bart"), changes),
        ],
        env=os.environ | {"CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stderr.count("Wrote ") == 1
    state = json.loads((tmp_path / "student/checkpoints/checkpoint-60/trainer_state.json").read_bytes())
    assert state["epoch"] == 60  # One process alone would need two steps for the four pairs.
    assert first_rewrites(tmp_path / "student") == WANTED


@pytest.mark.parametrize(
    ("recipe", "changes", "pairs", "message"),
    [
        ("missing", {}, PAIRS, "Cannot read the recipe"),
        ("sv-bart-lora-r16", {"lora.rnak": 4}, PAIRS, "lora.rnak"),
        ("sv-bart-lora-r16", {"trainer.speed": 4}, PAIRS, "speed"),
        ("sv-bart-lora-r16", {"lora.modules": "nothing"}, PAIRS, "nothing"),
        ("sv-bart-lora-r16", {"format.template": "Simplify"}, PAIRS, "{text} and {level}"),
        ("sv-bart-lora-r16", {"method": "prompt"}, PAIRS, "level_tokens"),
        ("sv-bart-lora-r16", {"objective": "grpo"}, PAIRS, "decoders only"),
        ("sv-bart-lora-r16", {"max_length": 5}, PAIRS, "No training pair is left"),
        ("sv-bart-lora-r16", {}, [], "no pairs"),
        ("sv-bart-lora-r16", {}, [{"source": SOURCE, "target": "A2"}], "has no output"),
        ("sv-bart-lora-r16", {}, [PAIRS[0] | {"target": "D1"}], "line 1: target: Unknown level"),
    ],
)
def test_a_wrong_call_names_its_cause(cli, command, base, tmp_path, recipe, changes, pairs, message):
    ran = cli(*command(recipe, base("bart"), changes, pairs))
    assert ran.code == 2 and message in ran.err.splitlines()[-1]
    assert not (tmp_path / "student").exists()


def test_a_folder_of_other_files_is_left_alone(cli, command, base, tmp_path):
    notes = write_jsonl(tmp_path / "student" / "README.md", ["mine"])
    assert "holds other files" in cli(*command("sv-bart-lora-r16", base("bart"))).err
    assert notes.read_text(encoding="utf-8") == '"mine"\n'


def test_the_english_recipes_name_files_that_exist(tmp_path):
    write_jsonl(tmp_path / "train.jsonl", [])
    recipes = [load_recipe(path, tmp_path) for path in RECIPES.glob("en-*.toml")]
    assert recipes and all(Path(file).is_file() for recipe in recipes for file in recipe.train)

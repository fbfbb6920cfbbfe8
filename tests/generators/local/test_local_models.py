import json
import shutil

import pytest
from peft import IA3Config, PromptTuningConfig, get_peft_model

from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.student import Format, Student
from cefr_simp.records import Level
from tests.support import tiny_models
from tests.support.tiny_models import LADDERS, load, task

base = tiny_models.base

SOURCE, OTHER = LADDERS
EASY = LADDERS[SOURCE]["A2"]
TEMPLATES = {
    "bart": "Förenkla till lätt{level}: {text}",
    "llama": "Skriv om texten på nivå lätt{level}.\nText: {text}\nSvar:",
}


@pytest.fixture(params=TEMPLATES)
def student(request, base, tmp_path):
    folder = shutil.copytree(base(request.param), tmp_path / "student")
    Student(language="sv", levels=("A2",), format=Format(template=TEMPLATES[request.param])).write(folder)
    return folder


def texts(rewriter, *sources):
    return [[each.text for each in own] for own in rewriter.rewrite([task(source) for source in sources])]


def test_a_model_is_loaded_once_and_the_batch_has_no_say(student):
    assert load(student).engine is load(student, max_tokens=9).engine
    alone = [texts(load(student), source)[0][0] for source in (SOURCE, OTHER)]
    assert [own[0] for own in texts(load(student), SOURCE, OTHER)] == alone


def test_cut_off_output_and_overlong_input_give_no_candidate(student):
    assert texts(load(student, max_tokens=3), SOURCE) == [[]]
    too_long, fitting = texts(load(student), " ".join([SOURCE] * 20), SOURCE)
    assert fitting and not too_long


def test_the_format_keeps_braces_in_the_text_and_uses_the_nearest_level():
    student = Student(language="sv", levels=("A2", "B1"))
    assert student.prompt("{level}\n{0}", Level.A1) == "Simplify to A2: {level} {0}"


def test_hints_with_no_rewrite_after_them_are_no_rewrite():
    assert Format(hints_first=True).rewrite_in("Split the sentence.") == ""


@pytest.mark.parametrize(
    "adapter",
    [
        IA3Config(task_type="SEQ_2_SEQ_LM"),
        PromptTuningConfig(task_type="SEQ_2_SEQ_LM", num_virtual_tokens=2, num_transformer_submodules=1),
    ],
)
def test_adapters_that_cannot_be_converted_run_in_process(base, tmp_path, adapter):
    checkpoint = Checkpoint.find(str(base("bart")))
    get_peft_model(checkpoint.load_model(checkpoint.load_tokenizer()), adapter).save_pretrained(tmp_path)
    rewriter = load(tmp_path)
    answers = rewriter.engine.complete([rewriter.engine.encode(f" lätt {SOURCE}")], 40)
    assert rewriter.engine.decode(answers[0][0]).strip() == EASY


@pytest.mark.slow
def test_other_peoples_models_run_side_by_side(cli):
    models = ["hf/google/flan-t5-small", "hf/HuggingFaceTB/SmolLM2-135M-Instruct"]
    text = "The committee postponed the vote indefinitely."
    options = [option for model in models for option in ("--model", model)]
    row = cli(
        "simplify", text, "--lang", "en", "--to", "A2", "--agent", "ensemble", "--candidates", *options
    ).row
    assert row["failures"] == [] and row["llm_calls"] == 0
    assert models[0] in {candidate["generator"] for candidate in row["candidates"]}


def test_a_chat_model_gets_the_zero_shot_prompt_through_its_template(base, tmp_path, monkeypatch):
    folder = shutil.copytree(base("llama"), tmp_path / "chat")
    (folder / "chat_template.jinja").write_text("<s>[user]{{ messages[0].content }}[model]", encoding="utf-8")
    config = json.loads((folder / "config.json").read_bytes()) | {"max_position_embeddings": 8192}
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
    rewriter, asked = load(folder), []
    engine = rewriter.engine
    reply = engine.encode(f"Här är en förenklad version: {EASY}")
    monkeypatch.setattr(engine, "complete", lambda prompts, limit: asked.extend(prompts) or [[reply]])

    assert texts(load(folder, max_tokens=200), SOURCE) == [[EASY]]
    prompt = engine.tokenizer.decode(asked[0])
    assert prompt.startswith("<s>[user]") and prompt.endswith("[model]")
    assert SOURCE in prompt and "<hints>" in prompt and rewriter.unit == "passage"


def test_text_that_a_model_cannot_write_gives_no_candidate():
    assert texts(load("hf/google/flan-t5-small"), "Vi åker båt på ån i år.") == [[]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no config.json"),
        ({"config.json": "{"}, "damaged"),
        ({"config.json": '{"model_type": "bart", "is_encoder_decoder": true}'}, "Could not load the model"),
        ({"adapter_config.json": "{}"}, "names no base model"),
        ({"config.json": "{}", "student.json": '{"version": 2}'}, "student.json cannot be used"),
    ],
)
def test_a_bad_folder_is_one_line(cli, tmp_path, files, message):
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    ran = cli("simplify", SOURCE, "--model", tmp_path)
    assert ran.code == 2 and message in ran.err.splitlines()[-1] and not ran.out


def test_a_bad_name_is_one_line(cli):
    ran = cli("simplify", SOURCE, "--model", "hf/not a name")
    assert ran.code == 2 and len(ran.err.splitlines()) == 1 and "Check the name" in ran.err

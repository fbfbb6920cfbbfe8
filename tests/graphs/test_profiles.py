import pytest

from cefr_simp.errors import SetupError
from cefr_simp.graphs.profile import load_profile
from cefr_simp.graphs.profile_files import shipped_profiles
from tests.support.scripts import write_profile


@pytest.mark.parametrize("name", shipped_profiles())
def test_every_shipped_profile_loads_and_says_what_it_is(name):
    assert load_profile(name, ["openai/any"]).description


def test_the_default_names_no_remote_model_whatever_keys_are_set(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    assert load_profile().remote_models == []


@pytest.mark.parametrize(
    ("name", "judge"), [("paper-ensemble-gpt", "gpt-5"), ("paper-ensemble-gemini", "gemini")]
)
def test_the_papers_ensembles_take_65_calls(cli, tmp_path, name, judge):
    profile = load_profile(name)
    assert (len(profile.models), len(profile.strategies), profile.ensemble.samples) == (4, 3, 4)
    assert profile.judge_model.name.startswith(judge)

    text = "Notwithstanding reservations, the committee ratified the contentious amendment."
    settings = write_profile(tmp_path, f'extends = "{name}"\nlevels.classifier = []')
    ran = cli("simplify", text, "--lang", "en", "--to", "A2", "--agent", settings, "--dry-run")
    assert "64 to 65 LLM calls" in ran.out


def test_api_base_applies_only_to_openai_specs_on_the_command_line(tmp_path):
    url = "http://127.0.0.1:9/v1"
    mixed = load_profile(None, ["openai/a", "anthropic/b"], url, judge="openai/c")
    assert [model.api_base for model in mixed.remote_models] == [(url,), (), (url,)]

    profile = write_profile(tmp_path, 'models = ["openai/own"]')
    assert load_profile(profile, api_base=url, judge="openai/c").models[0].api_base == ()


def test_a_new_judge_does_not_inherit_the_old_ones_server_or_key(tmp_path):
    settings = """
        extends = "offline"
        judge.model = { spec = "openai/a", api_base = "http://127.0.0.1:9/v1", api_key_env = "KEY" }
    """
    judge = load_profile(write_profile(tmp_path, settings), judge="anthropic/b").judge_model
    assert (judge.api_base, judge.api_key_env) == ((), None)


def test_files_are_found_beside_the_profile(tmp_path):
    (tmp_path / "bank.jsonl").touch()
    profile = load_profile(write_profile(tmp_path, 'extends = "offline"\nexamples.bank = "bank.jsonl"'))
    assert profile.examples.bank == tmp_path.resolve() / "bank.jsonl"


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ('extends = "offline"\nconcurency = 3', "concurency"),
        ('graph = "refine"\noffline = ["rules"]', "--model"),
        ('extends = "profile.toml"', "extends itself"),
        ("graph = ", "not valid TOML"),
        ('models = ["gpt-5"]', "provider/model"),
        ('models = [{ spec = "openai/a", api_base = "localhost:80" }]', "not a URL"),
        ('models = [{ spec = "openai/a", api_base = "http://me:hush@127.0.0.1" }]', "api_key_env"),
        ('models = [{ spec = "openai/a", extra_body = { api_key = "hush" } }]', "api_key_env"),
    ],
)
def test_a_faulty_profile_names_its_fault_and_no_key(tmp_path, settings, named):
    with pytest.raises(SetupError, match=named) as raised:
        load_profile(write_profile(tmp_path, settings))
    assert "hush" not in str(raised.value)

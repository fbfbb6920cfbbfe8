"""What to ask of a model that is not our student."""

from typing import Any

from cefr_simp.generators.prompted import simplify_prompt
from cefr_simp.languages import Language, get_language
from cefr_simp.levels import load_analyser
from cefr_simp.llm.templates import Prompts
from cefr_simp.records import Task


def plain_prompt(task: Task, continues: bool) -> str:
    """For a model with no chat template. One that `continues` its input needs a cue for the answer."""
    language, text = get_language(task.language).name, " ".join(task.text.split())
    prompt = f"Rewrite this sentence in simple {language}, at level {task.target}: {text}"
    return f"{prompt}\nIn simple {language}:" if continues else prompt


class ChatPrompt:
    """The zero-shot prompt that chat models get, through the model's own template."""

    def __init__(self, tokenizer: Any, language: Language) -> None:
        self._tokenizer = tokenizer
        self._analyser = load_analyser(language)
        self._prompts = Prompts(language)

    def __call__(self, task: Task) -> str:
        (assessment,) = self._analyser.assess([task.text], [task.target])
        messages = simplify_prompt(self._prompts, task, assessment)
        # One message, since some templates refuse the system role.
        content = "\n\n".join(message["content"] for message in messages)
        return self._tokenizer.apply_chat_template(
            [{"role": "user", "content": content}],
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )

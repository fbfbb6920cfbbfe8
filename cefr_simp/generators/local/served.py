"""A decoder student on a chat server, such as vLLM with the student's LoRA adapter."""

from pathlib import Path

from cefr_simp.errors import SetupError
from cefr_simp.generators.generator import Generation, Request
from cefr_simp.generators.local.student import Student
from cefr_simp.languages import Language
from cefr_simp.llm.chat import ChatModel
from cefr_simp.llm.replies import clean_reply
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.models.hub import fingerprint
from cefr_simp.records import Candidate


def served_student(model: ModelSettings) -> Student | None:
    """A student is served under the name of its folder, which is how its input format is found."""
    return Student.read(Path(model.name)) if model.api_base else None


class ServedStudent:
    calls = 1

    def __init__(self, chat: ChatModel, student: Student, language: Language) -> None:
        self.name = f"{chat.settings.spec}:student"
        self.unit = student.unit
        student.check_language(chat.settings.spec, language)
        if student.format.level_tokens:
            raise SetupError(
                f"A server's base model lacks the level tokens of {chat.settings.name}. "
                f"Run it here, with --model {chat.settings.name}."
            )
        self.signature = fingerprint(Path(chat.settings.name))
        self._chat = chat
        self._student = student
        self._language = language

    async def generate(self, request: Request) -> Generation:
        task = request.task
        answer = await self._chat.ask(
            [{"role": "user", "content": self._student.prompt(task.text, task.target)}],
            lambda reply: clean_reply(self._student.format.rewrite_in(reply), task.text, self._language),
            # A student that is trained again keeps its name, but must not get its old replies from the cache.
            sample=int(self.signature, 16) + request.sample,
            # The first draw is the one that the student gives in this process.
            temperature=None if request.sample else 0.0,
        )
        texts = [] if answer.value is None else [answer.value]
        candidates = tuple(Candidate(text=text, generator=self.name, cost=answer.cost) for text in texts)
        return Generation(candidates=candidates, cost=answer.cost, failures=answer.failures)

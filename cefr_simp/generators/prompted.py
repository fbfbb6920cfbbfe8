"""The strategies that prompt a chat model."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Literal

from cefr_simp.generators.examples import Example
from cefr_simp.generators.generator import Generation, Request, Unit
from cefr_simp.generators.scoring import Scored
from cefr_simp.languages import get_language
from cefr_simp.llm.chat import Answer, ChatModel
from cefr_simp.llm.clients import Messages
from cefr_simp.llm.replies import clean_reply
from cefr_simp.llm.templates import Prompts
from cefr_simp.records import Assessment, Candidate, Hint, Level, Settings, Task

Strategy = Literal["zero_shot", "few_shot", "round_trip"]

_MOST_HINTS = 8


class Pivot(Settings):
    language: str
    simplify: bool = False
    """Whether the first leg simplifies too. The second always does."""


_PIVOTS = {level: Pivot(language="Chinese", simplify=True) for level in (Level.A1, Level.A2)}
_OTHER_PIVOT = Pivot(language="German")


def top_hints(assessment: Assessment) -> list[Hint]:
    """Those that a prompt has room for. A word that recurs takes only one place."""
    return list({hint.message: hint for hint in assessment.hints}.values())[:_MOST_HINTS]


def simplify_prompt(
    prompts: Prompts,
    task: Task,
    source: Assessment,
    with_hints: bool = True,
    examples: Sequence[Example] = (),
) -> Messages:
    values = _advice(source, with_hints)
    return prompts.render("simplify", task=task, target=task.target, examples=examples, **values)


def _advice(assessment: Assessment, with_hints: bool) -> dict[str, object]:
    hints = top_hints(assessment) if with_hints else []
    return {"level": assessment.level, "hints": hints, "hard_words": assessment.hard_words}


class _Prompted:
    unit: Unit = "passage"
    calls = 1

    def __init__(self, strategy: str, chat: ChatModel, prompts: Prompts, hints: bool) -> None:
        self.name = f"{chat.settings.spec}:{strategy}"
        self.chat = chat
        self._prompts = prompts
        self._hints = hints

    def _render(self, template: str, task: Task, **values: object) -> Messages:
        return self._prompts.render(template, task=task, target=task.target, **values)

    async def _rewrite(self, messages: Messages, task: Task, sample: int) -> Answer[str]:
        read = partial(clean_reply, source=task.text, language=get_language(task.language))
        return await self.chat.ask(messages, read, sample)

    def _generation(self, answer: Answer[str], parent: str | None = None) -> Generation:
        texts = [] if answer.value is None else [answer.value]
        candidates = (
            Candidate(text=text, generator=self.name, parent=parent, cost=answer.cost) for text in texts
        )
        return Generation(candidates=tuple(candidates), cost=answer.cost, failures=answer.failures)


class Direct(_Prompted):
    """Zero-shot, or few-shot when it has somewhere to find examples."""

    def __init__(
        self,
        chat: ChatModel,
        prompts: Prompts,
        hints: bool,
        find_examples: Callable[[Task], Awaitable[list[Example]]] | None = None,
    ) -> None:
        super().__init__("few_shot" if find_examples else "zero_shot", chat, prompts, hints)
        self._find_examples = find_examples

    async def generate(self, request: Request) -> Generation:
        examples = await self._find_examples(request.task) if self._find_examples else []
        # With no example at the target level this is the zero-shot prompt, but must still be a new draw.
        sample = -1 - request.sample if self._find_examples else request.sample
        messages = simplify_prompt(self._prompts, request.task, request.assessment, self._hints, examples)
        return self._generation(await self._rewrite(messages, request.task, sample))


class RoundTrip(_Prompted):
    calls = 2

    def __init__(self, chat: ChatModel, prompts: Prompts, pivots: dict[Level, Pivot]) -> None:
        super().__init__("round_trip", chat, prompts, hints=False)
        self._pivots = _PIVOTS | pivots

    async def generate(self, request: Request) -> Generation:
        task = request.task
        pivot = self._pivots.get(task.target, _OTHER_PIVOT)
        outward = self._render("translate_out", task, pivot=pivot.language, simplify=pivot.simplify)
        first = await self.chat.ask(
            outward, partial(clean_reply, source=task.text, language=None), request.sample
        )
        if first.value is None:
            return self._generation(first)
        back = self._render("translate_back", task, pivot=pivot.language, translation=first.value)
        second = await self._rewrite(back, task, request.sample)
        return self._generation(Answer(second.value, first.cost + second.cost, second.failures))


class Reviser(_Prompted):
    """Improves an attempt, given what is wrong with its level and its meaning."""

    def __init__(self, chat: ChatModel, prompts: Prompts, hints: bool, meaning_feedback: bool) -> None:
        super().__init__("refine", chat, prompts, hints)
        self._meaning_feedback = meaning_feedback

    async def revise(self, task: Task, attempt: Scored, sample: int) -> Generation:
        messages = self._render(
            "refine",
            task,
            attempt=attempt.text,
            problems=attempt.verdict.problems if self._meaning_feedback else (),
            **_advice(attempt.assessment, self._hints),
        )
        return self._generation(await self._rewrite(messages, task, sample), parent=attempt.text)

"""The LLM judge: it chooses among candidates, and verifies the winner's meaning."""

import random
import re
from collections.abc import Sequence
from functools import partial

from cefr_simp.llm.chat import Answer, ChatModel
from cefr_simp.llm.replies import UnusableReply, json_object, without_thinking
from cefr_simp.llm.templates import Prompts
from cefr_simp.records import Problem, Span, Task

JUDGE = "llm_judge"
"""Its name in `checked_by`, and the kind of the problems that it finds."""

_BARE_NUMBER = re.compile(
    r"\W*(?:(?:best|answer|svar|candidate|kandidat|number|nummer)\W+)*(\d{1,4})\W*", re.I
)


class Judge:
    def __init__(self, chat: ChatModel, prompts: Prompts, seed: int) -> None:
        self.chat = chat
        self._prompts = prompts
        self._seed = seed

    async def choose(self, task: Task, candidates: Sequence[str]) -> Answer[str]:
        # Shuffled, since judges favour some positions; seeded, so that a rerun asks the same.
        shuffled = sorted(candidates)
        random.Random(f"{self._seed} {task.text}").shuffle(shuffled)
        messages = self._prompts.render("choose", source=task.text, candidates=shuffled)
        return await self.chat.ask(messages, partial(_read_choice, shuffled), temperature=0)

    async def verify(self, task: Task, rewrite: str) -> Answer[tuple[Problem, ...]]:
        """No problems means that it found the meaning unchanged."""
        messages = self._prompts.render("verify", source=task.text, rewrite=rewrite, context=task.context)
        return await self.chat.ask(messages, partial(_read_verdict, task.text, rewrite), temperature=0)


def _read_choice(candidates: list[str], reply: str) -> str:
    reply = without_thinking(reply)
    last_line = reply.rpartition("\n")[2]
    number = _BARE_NUMBER.fullmatch(str((json_object(reply) or {}).get("best", last_line)))
    if number is None or not 1 <= int(number[1]) <= len(candidates):
        raise UnusableReply("names no candidate")
    return candidates[int(number[1]) - 1]


def _read_verdict(source: str, rewrite: str, reply: str) -> tuple[Problem, ...]:
    reply = without_thinking(reply)
    verdict = json_object(reply) or {}
    # A rejection counts even when stray quotes around the cited words have broken the JSON.
    stated = re.search(r"same_meaning\W+(\w+)|^\W*(yes|no|ja|nej)\b(?:[.!,:]|\W*$)", reply, re.I)
    answer = str(verdict.get("same_meaning", stated[1] or stated[2] if stated else "")).lower()
    if answer in ("true", "yes", "ja"):
        return ()
    if answer not in ("false", "no", "nej"):
        raise UnusableReply("holds no verdict")
    listed = verdict.get("problems")
    problems = tuple(_problem(each, source, rewrite) for each in listed) if isinstance(listed, list) else ()
    return problems or (Problem(kind=JUDGE, message="The judge found that the meaning has changed."),)


def _problem(found: object, source: str, rewrite: str) -> Problem:
    fields = found if isinstance(found, dict) else {"why": found}
    said, wrote = _find(fields.get("source"), source), _find(fields.get("rewrite"), rewrite)
    quotes = f' (source: "{said.text}"; rewrite: "{wrote.text}")' if said and wrote else ""
    why = str(fields.get("why") or "The meaning has changed").rstrip(".")
    return Problem(kind=JUDGE, message=f"{why}{quotes}.", source_span=said, output_span=wrote)


def _find(words: object, text: str) -> Span | None:
    if not isinstance(words, str) or not words or words not in text:
        return None
    return Span.of(text, text.index(words), text.index(words) + len(words))

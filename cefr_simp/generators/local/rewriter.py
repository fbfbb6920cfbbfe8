"""A local model as a source of rewrites."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cefr_simp.generators.generator import Unit
from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.engine import Ids, load_engine
from cefr_simp.generators.local.prompting import ChatPrompt, plain_prompt
from cefr_simp.languages import Language
from cefr_simp.llm.replies import UnusableReply, clean_reply
from cefr_simp.records import Candidate, Task

logger = logging.getLogger(__name__)

_VERSION = 1
_BATCH = 16


class _Job(NamedTuple):
    position: int
    prompt: Ids
    limit: int


class ModelRewriter:
    def __init__(
        self, name: str, checkpoint: Checkpoint, language: Language, max_tokens: int | None = None
    ) -> None:
        self.name = name
        self.signature = f"{_VERSION}-{checkpoint.fingerprint}"
        self.unit: Unit = "sentence"
        self._checkpoint = checkpoint
        self._language = language
        self._max_tokens = max_tokens
        self._said: set[str] = set()
        self._prompt: Callable[[Task], str] = partial(plain_prompt, continues=not checkpoint.is_seq2seq)
        if student := checkpoint.student:
            student.check_language(name, language)
            self.unit = student.unit
            self._prompt = lambda task: student.prompt(task.text, task.target)
        elif not checkpoint.is_seq2seq and (tokenizer := checkpoint.load_tokenizer()).chat_template:
            self.unit = "passage"
            self._prompt = ChatPrompt(tokenizer, language)
        self.engine = load_engine(checkpoint)

    def rewrite(self, tasks: Sequence[Task]) -> list[list[Candidate]]:
        rewrites: list[list[Candidate]] = [[] for _ in tasks]
        jobs = filter(None, (self._job(position, task) for position, task in enumerate(tasks)))
        for batch in self._batches(sorted(jobs, key=lambda job: len(job.prompt))):
            answers = self.engine.complete([job.prompt for job in batch], max(job.limit for job in batch))
            for job, own in zip(batch, answers, strict=True):
                texts = dict.fromkeys(self._usable(own, job.limit, tasks[job.position].text))
                rewrites[job.position] = [Candidate(text=text, generator=self.name) for text in texts]
        return rewrites

    def _job(self, position: int, task: Task) -> _Job | None:
        text = self.engine.encode(task.text)
        if self.engine.unknown_id in text:
            self._say_once(f"{self.name} skips text with characters that it cannot write.")
            return None
        prompt = self.engine.encode(self._prompt(task))
        student = self._checkpoint.student
        wanted = self._max_tokens or 2 * len(text) + (200 if student and student.format.hints_first else 24)
        room = self._room(len(prompt))
        if len(prompt) > self._checkpoint.context_length or room < len(text):
            self._say_once(f"{self.name} skips text that is too long for it.")
            return None
        return _Job(position, prompt, min(wanted, room))

    def _room(self, prompt_length: int) -> int:
        """The tokens left for the answer."""
        return self._checkpoint.context_length - (1 if self._checkpoint.is_seq2seq else prompt_length)

    def _batches(self, shortest_first: list[_Job]) -> Iterator[list[_Job]]:
        """Padded to its longest prompt, a batch must still have room for its longest answer."""
        batch: list[_Job] = []
        for job in shortest_first:
            if len(batch) == _BATCH or any(other.limit > self._room(len(job.prompt)) for other in batch):
                yield batch
                batch = []
            batch.append(job)
        if batch:
            yield batch

    def _usable(self, answers: list[Ids], limit: int, source: str) -> Iterator[str]:
        student = self._checkpoint.student
        for ids in answers:
            # The text's own limit decides, so that the rest of the batch has no say in the result.
            if len(ids) < limit and self.engine.unknown_id not in ids:
                text = self.engine.decode(ids)
                with suppress(UnusableReply):
                    yield clean_reply(
                        student.format.rewrite_in(text) if student else text, source, self._language
                    )

    def _say_once(self, notice: str) -> None:
        if notice not in self._said:
            self._said.add(notice)
            logger.info(notice)

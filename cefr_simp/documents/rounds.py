"""Runs a document's paragraphs as a few batches, each of which knows the rewrites of those before it."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing

from cefr_simp.batch.items import Done, Item
from cefr_simp.batch.runner import run_batch
from cefr_simp.documents.context import MOST_ROUNDS, Terms, text_before
from cefr_simp.files.reader import chunks
from cefr_simp.graphs.agent import Agent
from cefr_simp.records import Span
from cefr_simp.store import Store
from cefr_simp.texts import MAX_CHARACTERS
from cefr_simp.worker import on_worker


async def run_in_rounds(
    agent: Agent,
    items: Sequence[Item],
    finished: Store | None,
    settle: Callable[[Done], Done],
    keep_candidates: bool,
) -> AsyncGenerator[Done]:
    """Like `run_batch`, but `settle` may change each result. The items' ids are distinct.

    A prompt depends only on earlier rounds, never on which request ends first, so a rerun asks the same.
    """
    # Rules and students rewrite a word the same way wherever they can, and read no notes.
    hard_words = (
        await on_worker(lambda: _hard_words(agent, items)) if agent.toolkit.profile.chat_models else {}
    )
    terms = Terms(hard_words, agent.toolkit.language.code)
    texts = [item.request.text for item in items]
    positions = {item.id: position for position, item in enumerate(items)}
    ended: dict[int, Done] = {}
    outputs: dict[int, str] = {}

    def in_context(position: int) -> Item:
        item = items[position]
        context = "\n\n".join(filter(None, (terms.notes(position), text_before(texts, position))))
        return item.replace(request=item.request.model_copy(update={"context": context}))

    def on_done(done: Done) -> None:
        position = positions[done.item.id]
        ended[position] = settle(done)
        outputs[position] = ended[position].result.output

    waiting, next_out = list(range(len(items))), 0
    for rounds_left in reversed(range(MOST_ROUNDS)):
        now = list(terms.next_round(waiting)) if rounds_left else waiting
        async with aclosing(
            run_batch(agent, map(in_context, now), finished, on_done, keep_candidates)
        ) as batch:
            async for _ in batch:
                while next_out in ended:
                    yield ended.pop(next_out)
                    next_out += 1
        for position in now:
            terms.learn(position, texts[position], outputs[position])
            texts[position] = outputs[position]
        waiting = [position for position in waiting if position not in outputs]


def _hard_words(agent: Agent, items: Sequence[Item]) -> dict[int, Sequence[Span]]:
    usable = (
        (position, item.request)
        for position, item in enumerate(items)
        if not item.error and len(item.request.text) <= MAX_CHARACTERS
    )
    found: dict[int, Sequence[Span]] = {}
    for chunk in chunks(usable):
        assessments = agent.toolkit.scorer.analyser.assess(
            [request.text for _, request in chunk], [request.target for _, request in chunk]
        )
        for (position, request), assessment in zip(chunk, assessments, strict=True):
            if assessment.level and assessment.level > (request.target or assessment.level.default_target()):
                found[position] = assessment.hard_words
    return found

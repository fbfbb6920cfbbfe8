"""The API for levels, rewrites and checks."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from fastapi import APIRouter, HTTPException, Request

from cefr_simp.graphs.state import Input
from cefr_simp.graphs.steps import spans_of
from cefr_simp.records import Assessment, Candidate, Level, Task
from cefr_simp.texts import check_length
from cefr_simp.web.agents import Agents
from cefr_simp.web.bodies import (
    AnyCheckRequest,
    AssessRequest,
    CheckPairsRequest,
    CheckRequest,
    Pair,
    SimplifyRequest,
)
from cefr_simp.web.faults import Fault, Refused, check_paragraph, refused_as
from cefr_simp.web.shelf import Shelf, fitted
from cefr_simp.web.versions import Rewrite, Version, rewrite_of, version_of

_CLIENT_LEFT = 499


def text_routes(agents: Agents, shelf: Shelf) -> APIRouter:
    router = APIRouter()

    @router.post("/assess")
    async def assess(body: AssessRequest) -> list[Assessment | Fault]:
        """Each text's level, its sentences' levels and its hard spans, or why it has none."""
        language = agents.language(body.lang)
        scorer = (await agents.of(language)).toolkit.scorer
        return await _each(
            body.texts,
            partial(check_paragraph, language=language),
            partial(scorer.assess, target=body.target),
        )

    @router.post("/simplify")
    async def simplify(body: SimplifyRequest, request: Request) -> Rewrite:
        """Rewrites one paragraph. Closing the connection stops the work."""
        language = agents.language(body.lang)
        await asyncio.to_thread(check_paragraph, body.text, language)
        agent = await agents.of(language)
        job = Input(text=body.text, target=body.target, context=body.context, keep=body.keep)
        result = await _while_connected(request, agent.run(job))
        return await asyncio.to_thread(rewrite_of, result, agent.toolkit.profile.selection)

    @router.post("/check")
    async def check(body: AnyCheckRequest, request: Request) -> Version | list[Version | Fault]:
        """A rewrite's level, meaning verdict and word diff, or those of each of `pairs`. It calls no LLM."""
        language = agents.language(body.lang)
        scorer = (await agents.of(language)).toolkit.scorer

        async def check_one(pair: Pair | CheckRequest) -> Version:
            source, output = pair.source, pair.output
            target = body.target or ((await scorer.assess(source, None)).level or Level.A1).default_target()
            task = Task(text=source, language=language.code, target=target, keep=spans_of(body.keep, source))
            scored = await scorer.score(task, [Candidate(text=output, generator="user")])
            return await asyncio.to_thread(version_of, source, output, next(iter(scored), None))

        def refuse(pair: Pair | CheckRequest) -> None:
            check_paragraph(pair.source, language)
            with refused_as("too_long"):
                check_length(pair.output)

        if isinstance(body, CheckPairsRequest):
            return await _while_connected(request, _each(body.pairs, refuse, check_one))
        await asyncio.to_thread(refuse, body)
        version = await _while_connected(request, check_one(body))
        return await fitted(shelf[body.document], body.paragraph, version) if body.document else version

    return router


async def _each[Item, Value](
    items: Sequence[Item], refuse: Callable[[Item], None], work: Callable[[Item], Awaitable[Value]]
) -> list[Value | Fault]:
    """All are tried with `refuse` before any work starts, so that the models get them as one batch."""

    def fault_in(item: Item) -> Fault | None:
        try:
            refuse(item)
        except Refused as refused:
            return refused.fault
        return None

    async def answer(item: Item, fault: Fault | None) -> Value | Fault:
        return fault or await work(item)

    faults = await asyncio.to_thread(lambda: [fault_in(item) for item in items])
    return await asyncio.gather(*map(answer, items, faults, strict=True))


async def _while_connected[Value](request: Request, work: Coroutine[Any, Any, Value]) -> Value:
    """Calls that nobody waits for would otherwise go on, and be paid for."""
    # The body has been read, so the next message is the disconnection.
    tasks = working, _ = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HTTPException(_CLIENT_LEFT, "The connection was closed.")
        return working.result()
    finally:
        for task in tasks:
            task.cancel()

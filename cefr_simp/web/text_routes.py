"""The API for levels, rewrites and checks."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from fastapi import APIRouter, HTTPException, Request

from cefr_simp.graphs.state import Input
from cefr_simp.graphs.steps import spans_of
from cefr_simp.records import Assessment, Candidate, Level, Task
from cefr_simp.texts import check_pair
from cefr_simp.web.agents import Agents
from cefr_simp.web.bodies import AssessRequest, CheckRequest, SimplifyRequest
from cefr_simp.web.faults import Fault, Refused, check_paragraph, refused_as
from cefr_simp.web.shelf import Shelf, fitted
from cefr_simp.web.versions import Rewrite, Version, rewrite_of, version_of

Value = TypeVar("Value")

_CLIENT_LEFT = 499


def text_routes(agents: Agents, shelf: Shelf) -> APIRouter:
    router = APIRouter()

    @router.post("/assess")
    async def assess(body: AssessRequest) -> list[Assessment | Fault]:
        """Each text's level, its sentences' levels and its hard spans, or why it has none."""
        language = agents.language(body.lang)
        scorer = (await agents.of(language)).toolkit.scorer

        async def assess_one(text: str) -> Assessment | Fault:
            try:
                await asyncio.to_thread(check_paragraph, text, language)
            except Refused as refused:
                return refused.fault
            return await scorer.assess(text, body.target)

        return await asyncio.gather(*map(assess_one, body.texts))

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
    async def check(body: CheckRequest, request: Request) -> Version:
        """A rewrite's level, meaning verdict and word diff. It calls no LLM."""
        language = agents.language(body.lang)
        await asyncio.to_thread(check_paragraph, body.source, language)
        with refused_as("too_long"):
            await asyncio.to_thread(check_pair, body.source, body.output, language)
        scorer = (await agents.of(language)).toolkit.scorer
        target = body.target or ((await scorer.assess(body.source, None)).level or Level.A1).default_target()
        keep = spans_of(body.keep, body.source)
        task = Task(text=body.source, language=language.code, target=target, keep=keep)
        scored = await _while_connected(
            request, scorer.score(task, [Candidate(text=body.output, generator="user")])
        )
        version = await asyncio.to_thread(version_of, body.source, body.output, next(iter(scored), None))
        return await fitted(shelf[body.document], body.paragraph, version) if body.document else version

    return router


async def _while_connected(request: Request, work: Coroutine[Any, Any, Value]) -> Value:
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

"""The API for whole documents: open one, rewrite its paragraphs, and get it back in its own format."""

import asyncio
from collections.abc import AsyncIterable, Callable
from contextlib import aclosing
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import Response

from cefr_simp.batch.items import Done, Item
from cefr_simp.documents import Document
from cefr_simp.documents.rounds import run_in_rounds
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.state import Input
from cefr_simp.languages import Language
from cefr_simp.languages.detect import other_language
from cefr_simp.web.agents import Agents
from cefr_simp.web.bodies import Described, SimplifyDocumentRequest, WriteRequest
from cefr_simp.web.faults import Fault, fault_of
from cefr_simp.web.shelf import Shelf, fitted, paragraph_at, written
from cefr_simp.web.versions import Rewrite, rewrite_of

_BYTES = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class Opened(Described):
    id: str
    lang: str
    """The language that was asked for, unless the text is clearly in another that the server takes."""
    paragraphs: list[str]
    """Its prose. All else stays as it is."""
    suffix: str
    """Of the file that it is written as."""
    notices: list[str]


class Arrival(Described):
    """A paragraph and its rewrite, or else the fault that ended the run."""

    paragraph: int | None = None
    rewrite: Rewrite | None = None
    fault: Fault | None = None


class _Job(NamedTuple):
    agent: Agent
    document: Document
    items: list[Item]


def document_routes(agents: Agents, shelf: Shelf) -> APIRouter:
    router = APIRouter()

    @router.post("/open", openapi_extra={"requestBody": _BYTES})
    async def open_document(
        request: Request,
        name: Annotated[
            str | None, Query(description="Only its ending is used. None for pasted text.")
        ] = None,
        lang: str | None = None,
    ) -> Opened:
        """Reads the file that is the request's body, and keeps it in memory for the other calls."""
        language = agents.language(lang)
        key, document = await shelf.open(name, await request.body())
        texts = [paragraph.text for paragraph in document.paragraphs]
        return Opened(
            id=key,
            lang=await asyncio.to_thread(_language_of, texts, language, agents),
            paragraphs=texts,
            suffix=document.suffixes[0],
            notices=list(document.notices),
        )

    # A dependency, so that a bad request is refused before the stream begins.
    async def prepare(body: SimplifyDocumentRequest) -> _Job:
        document, agent = shelf[body.document], await agents.of(agents.language(body.lang))
        items = await asyncio.to_thread(_items, document, body)
        return _Job(agent.paced_for([item.request.text for item in items if not item.error]), document, items)

    @router.post("/simplify")
    async def simplify_document(job: Annotated[_Job, Depends(prepare)]) -> AsyncIterable[Arrival]:
        """One line for each paragraph, as soon as it is done. Closing the connection stops the work."""
        ended: asyncio.Queue[Done | None] = asyncio.Queue()
        running = asyncio.create_task(_run(job, ended.put_nowait))
        running.add_done_callback(lambda _: ended.put_nowait(None))
        try:
            while done := await ended.get():
                rewrite = await asyncio.to_thread(
                    rewrite_of, done.result, job.agent.toolkit.profile.selection
                )
                versions = [await fitted(job.document, done.item.id, each) for each in rewrite.versions]
                yield Arrival(paragraph=done.item.id, rewrite=rewrite.replace(versions=versions))
            await running
        except Exception as error:
            yield Arrival(fault=fault_of(error)[0])
        finally:
            running.cancel()

    @router.post("/write", response_class=Response, responses={200: _BYTES})
    async def write_document(body: WriteRequest) -> Response:
        """The document with its new texts. The header `left-unchanged` counts those that did not fit."""
        content, left = await written(shelf[body.document], body.texts)
        return Response(content, media_type="application/octet-stream", headers={"left-unchanged": str(left)})

    return router


def _language_of(texts: list[str], asked: Language, agents: Agents) -> str:
    other = other_language(" ".join(texts), asked)
    return next((code for code in agents.languages if agents.language(code).name == other), asked.code)


def _items(document: Document, body: SimplifyDocumentRequest) -> list[Item]:
    """Paragraphs that were not asked for are there as context. An item with an error costs nothing."""
    if body.paragraphs:
        paragraph_at(document, max(body.paragraphs))
    return [
        Item(
            id=index,
            number=paragraph.number,
            request=Input(text=paragraph.text, target=body.target, keep=(*body.keep, *paragraph.terms)),
            error=None if body.paragraphs is None or index in body.paragraphs else "Not asked for.",
        )
        for index, paragraph in enumerate(document.paragraphs)
    ]


async def _run(job: _Job, report: Callable[[Done], None]) -> None:
    def settle(done: Done) -> Done:
        if not done.item.error:
            report(done)
        return done

    async with aclosing(run_in_rounds(job.agent, job.items, None, settle, keep_candidates=True)) as rounds:
        async for _ in rounds:
            pass

"""The graphs as LangGraph Studio serves them, with a small form for the settings."""

import asyncio
from typing import Any, Literal

from cachetools import LRUCache
from langgraph.graph.state import CompiledStateGraph
from pydantic import Field

from cefr_simp.graphs.graph import build_graph
from cefr_simp.graphs.profile import GraphName, load_profile
from cefr_simp.graphs.toolkit import Toolkit, load_toolkit
from cefr_simp.languages import get_language
from cefr_simp.records import Record
from cefr_simp.worker import on_worker


class StudioSettings(Record):
    language: Literal["sv", "en"] = "sv"
    agent: str = Field(
        "", description="A profile's name or file. Its graph gives way to the one you have open."
    )
    model: str = Field(
        "", description="Such as openai/gpt-5. With no model, only the offline generators run."
    )
    api_base: str = Field("", description="The URL of an OpenAI-compatible server, for an openai/ model.")
    judge: str = Field("", description="A model, or none. By default, the first chat model.")


def studio_graph(name: GraphName) -> CompiledStateGraph[Any, Any, Any, Any]:
    toolkits: LRUCache[object, Toolkit] = LRUCache(8)

    def load(settings: StudioSettings) -> Toolkit:
        profile = load_profile(
            settings.agent,
            [settings.model] if settings.model else [],
            settings.api_base,
            judge=settings.judge or None,
            overrides={"graph": name},
        )
        return load_toolkit(profile, get_language(settings.language))

    async def toolkit_for(context: StudioSettings | None) -> Toolkit:
        settings = context or StudioSettings()
        # The server may run each job in its own event loop, and a toolkit's locks belong to one.
        key = settings, asyncio.get_running_loop()
        if key not in toolkits:
            toolkits[key] = await on_worker(lambda: load(settings))
        return toolkits[key]

    return build_graph(name, toolkit_for, StudioSettings)

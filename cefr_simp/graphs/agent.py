"""A profile's graph, loaded and ready to run."""

from langsmith import tracing_context

from cefr_simp.graphs.graph import build_graph
from cefr_simp.graphs.state import Input, Result
from cefr_simp.graphs.toolkit import RULES_BATCH, Toolkit
from cefr_simp.llm.endpoint import is_loopback


class Agent:
    """Belongs to the event loop that first runs it."""

    def __init__(self, toolkit: Toolkit) -> None:
        self.toolkit = toolkit

        async def own_toolkit(context: None) -> Toolkit:
            return toolkit

        self.graph = build_graph(toolkit.profile.graph, own_toolkit)

    @property
    def hosts(self) -> list[str]:
        """Every host that gets the text."""
        tracing = ["LangSmith"] if self.toolkit.profile.tracing else []
        return [endpoint.host for endpoint in self.toolkit.endpoints] + tracing

    @property
    def text_leaves_machine(self) -> bool:
        return not all(map(is_loopback, self.hosts))

    @property
    def texts_in_flight(self) -> int:
        """Enough to keep every endpoint busy while other texts are being scored."""
        if not self.toolkit.endpoints:
            return RULES_BATCH
        return 32 + 3 * sum(endpoint.concurrency for endpoint in self.toolkit.endpoints)

    def privacy_notice(self) -> str:
        if not self.hosts:
            return "No text leaves this machine."
        return f"The text is sent to {', '.join(self.hosts)}."

    async def run(self, request: Input) -> Result:
        # LangSmith's variables may be set for another project, and would send it the text.
        with tracing_context(enabled=None if self.toolkit.profile.tracing else False):
            state = await self.graph.ainvoke(request)
        return state["result"]

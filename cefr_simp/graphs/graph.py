"""Connects the steps.

analyse -> plan -> generate -> score -> plan ... -> select -> verify -> finish.
A rewrite that the judge rejects leads back to plan.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from cefr_simp.graphs.plans import PLANS
from cefr_simp.graphs.profile import GraphName
from cefr_simp.graphs.selection import finish, is_already_simple, select, verifies, verify
from cefr_simp.graphs.state import Input, State
from cefr_simp.graphs.steps import Changes, analyse, generate, score
from cefr_simp.graphs.toolkit import Toolkit

Step = Callable[[State, Toolkit], Awaitable[Changes]]
Router = Callable[[State, Toolkit], str]


def build_graph(
    name: GraphName, toolkit_for: Callable[[Any], Awaitable[Toolkit]], context_schema: type | None = None
) -> CompiledStateGraph[Any, Any, Any, Any]:
    """`toolkit_for` gets the run's context, which is how Studio's settings choose the models."""
    builder: StateGraph[Any, Any, Any, Any] = StateGraph(State, context_schema, input_schema=Input)

    def add(step: Step, *destinations: str, route: Router | None = None) -> None:
        async def node(state: State, runtime: Runtime[Any]) -> Command[Any]:
            toolkit = await toolkit_for(runtime.context)
            changes = await step(state, toolkit)
            goto = route(state.model_copy(update=changes), toolkit) if route else destinations
            return Command(update=changes, goto=goto)

        builder.add_node(step.__name__, node, destinations=destinations)

    async def plan(state: State, toolkit: Toolkit) -> Changes:
        return {"planned": tuple(PLANS[name](state, toolkit))}

    add(analyse, "plan", "finish", route=lambda state, _: "finish" if is_already_simple(state) else "plan")
    add(plan, "generate", "select", route=lambda state, _: "generate" if state.planned else "select")
    add(generate, "score")
    add(score, "plan")
    add(select, "verify", "finish", route=_after_select)
    add(verify, "plan", "finish", route=_after_verify)
    add(finish)
    return builder.set_entry_point("analyse").set_finish_point("finish").compile(name=name)


def _after_select(state: State, toolkit: Toolkit) -> str:
    return "verify" if state.winner and verifies(toolkit) else "finish"


def _after_verify(state: State, toolkit: Toolkit) -> str:
    gives_up = state.rejections >= toolkit.profile.judge.most_verifications
    return "finish" if state.winner or gives_up else "plan"

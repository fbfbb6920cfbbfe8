"""The steps that every graph is built from. Each returns its changes to the state."""

import asyncio
import re
from functools import reduce
from operator import add
from typing import Any

from cefr_simp.errors import CefrSimpError, first_line
from cefr_simp.generators.generator import Generation, Request
from cefr_simp.graphs.state import Input, Move, State, spelling
from cefr_simp.graphs.toolkit import Toolkit
from cefr_simp.llm.chat import MODEL_ERROR
from cefr_simp.records import Candidate, Level, Problem, Span, Task
from cefr_simp.texts import check_not_empty, check_text

Changes = dict[str, Any]


async def analyse(state: State, toolkit: Toolkit) -> Changes:
    check_not_empty(state.text)
    await asyncio.to_thread(check_text, state.text, toolkit.language)
    source = await toolkit.scorer.assess(state.text, state.target)
    task = Task(
        text=state.text,
        language=toolkit.language.code,
        target=state.target or (source.level or Level.A1).default_target(),
        context=state.context,
        keep=spans_of(state.keep, state.text),
    )
    # A Studio thread keeps its state between runs, so all that is not input starts afresh.
    fresh = {
        name: field.default for name, field in State.model_fields.items() if name not in Input.model_fields
    }
    return fresh | {"task": task, "source": source}


async def generate(state: State, toolkit: Toolkit) -> Changes:
    generation = reduce(add, await asyncio.gather(*(_make(move, state, toolkit) for move in state.planned)))
    return {
        "made": state.made + state.planned,
        "drafts": state.drafts + generation.candidates,
        "cost": state.cost + generation.cost,
        "failures": state.failures + generation.failures,
    }


async def score(state: State, toolkit: Toolkit) -> Changes:
    task, _ = state.job()
    scored = {spelling(each.text) for each in state.candidates}
    unscored: dict[str, Candidate] = {}
    for draft in state.drafts:
        if (key := spelling(draft.text)) not in scored:
            unscored.setdefault(key, draft)
    return {"candidates": (*state.candidates, *await toolkit.scorer.score(task, list(unscored.values())))}


async def _make(move: Move, state: State, toolkit: Toolkit) -> Generation:
    try:
        return await _request(move, state, toolkit)
    except CefrSimpError:
        raise
    except Exception as error:
        # One failing generator does not fail the text.
        failure = Problem(kind=MODEL_ERROR, message=f"{move.generator} failed: {first_line(error)}")
        return Generation(failures=(failure,))


async def _request(move: Move, state: State, toolkit: Toolkit) -> Generation:
    task, source = state.job()
    parent = state.candidate(move.parent)
    if move.action == "revise" and parent:
        return await toolkit.revisers[move.generator].revise(task, parent, move.sample)
    if move.action == "step":
        text = parent.text if parent else task.text
        task = task.replace(text=text, target=move.target, keep=spans_of(state.keep, text))
        source = await toolkit.scorer.assess(text, move.target)
    request = Request(task=task, assessment=source, sample=move.sample)
    generation = await toolkit.generators[move.generator].generate(request)
    if parent is None:
        return generation
    children = (
        each.replace(parent=parent.text, edits=parent.edits + each.edits) for each in generation.candidates
    )
    return generation.replace(candidates=tuple(children))


def spans_of(terms: tuple[str, ...], text: str) -> tuple[Span, ...]:
    """Each term wherever a word starts with it, up to the end of that word, so that endings are kept too."""
    patterns = (r"\s+".join(map(re.escape, term.split())) for term in terms if term.strip())
    return tuple(
        Span.of(text, *match.span())
        for pattern in patterns
        for match in re.finditer(rf"(?<!\w){pattern}\w*", text, re.IGNORECASE)
    )

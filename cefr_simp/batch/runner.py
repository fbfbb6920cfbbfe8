"""Many rows in flight, and their results in input order."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import closing
from itertools import islice

from cefr_simp.batch.items import Done, Item
from cefr_simp.errors import InputError, SetupError, first_line
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.selection import UNVERIFIED
from cefr_simp.graphs.state import Result, Status
from cefr_simp.llm.chat import MODEL_ERROR
from cefr_simp.store import Store, digest


async def run_batch(
    agent: Agent,
    items: Iterable[Item],
    finished: Store | None = None,
    on_done: Callable[[Done], object] = lambda done: None,
    keep_candidates: bool = False,
) -> AsyncGenerator[Done]:
    """Yields in input order. `on_done` hears of each row as it ends, in any order.

    Results are kept in `finished`, and found there again as long as row, settings and versions are the same.
    """
    toolkit = agent.toolkit
    setup = digest(
        [toolkit.profile.what_shapes_results(), toolkit.language.code, toolkit.versions, keep_candidates]
    )

    async def process(item: Item) -> Done:
        key = digest([setup, item.request.model_dump(mode="json")])
        if finished and not item.error and (stored := finished.get(key)):
            done = Done(item=item, result=Result.model_validate_json(stored), reused=True)
        else:
            result = await _simplify(agent, item)
            done = Done(item=item, result=result if keep_candidates else result.replace(candidates=()))
            if finished and _is_final(result):
                finished.put(key, done.result.model_dump_json())
        on_done(done)
        return done

    numbered = enumerate(items)
    running: dict[asyncio.Task[Done], int] = {}
    next_out = 0
    # Results wait for their turn on disk, so one slow row neither stalls the rest nor fills the memory.
    with closing(Store(None)) as waiting:
        try:
            while True:
                for position, item in islice(numbered, agent.texts_in_flight - len(running)):
                    running[asyncio.create_task(process(item))] = position
                if not running:
                    return
                ended, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                for task in sorted(ended, key=running.__getitem__):
                    if (position := running.pop(task)) > next_out:
                        waiting.put(str(position), task.result().model_dump_json())
                        continue
                    yield task.result()
                    while stored := waiting.pop(str(next_out := next_out + 1)):
                        yield Done.model_validate_json(stored)
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)


async def _simplify(agent: Agent, item: Item) -> Result:
    text = item.request.text
    if item.error:
        return Result.failed(text, "input", item.error)
    try:
        return await agent.run(item.request)
    except SetupError:
        raise
    except InputError as error:
        return Result.failed(text, "input", str(error))
    except Exception as error:
        return Result.failed(text, "error", f"{type(error).__name__}: {first_line(error)}")


def _is_final(result: Result) -> bool:
    """False where a server's fault may have spoilt the result, so that the next run tries again."""
    if result.status is Status.FAILED or (result.status is Status.UNCHANGED and result.failures):
        return False
    fell_short = result.status is not Status.REACHED or any(
        each.kind == UNVERIFIED for each in result.problems
    )
    return not (fell_short and any(failure.kind == MODEL_ERROR for failure in result.failures))

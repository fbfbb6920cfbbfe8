import asyncio
import threading

from cefr_simp.worker import Batcher


def gather(batcher, items):
    async def run():
        return await asyncio.gather(*map(batcher, items), return_exceptions=True)

    return asyncio.run(run())


def test_work_is_batched_and_kept_off_the_event_loop():
    batches = []

    def double(items):
        batches.append((len(items), threading.current_thread() is threading.main_thread()))
        return [2 * item for item in items]

    assert gather(Batcher(double, size=4), range(6)) == [0, 2, 4, 6, 8, 10]
    assert batches == [(4, False), (2, False)]


def test_one_bad_item_fails_alone():
    one, failed, half = gather(Batcher(lambda items: [1 / item for item in items]), [1, 0, 2])
    assert (one, half) == (1, 0.5)
    assert isinstance(failed, ZeroDivisionError)

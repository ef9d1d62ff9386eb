"""Running the event loop in a thread of its own.

That works inside a notebook's loop too, and leaves Ctrl-C to the caller's thread, where it cannot
land in the middle of a write.
"""

import asyncio
import gc
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_WAKE_SECONDS = 0.2
"""How often the caller's thread wakes, since on Windows an endless wait cannot be interrupted."""


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """With thousands of trials in flight, Python's default spends a third of a run collecting."""
    usual = gc.get_threshold()
    if usual[0] != 0:  # 0 means that the user has turned collection off
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def run_to_end(work: Callable[[asyncio.Event], Coroutine[Any, Any, T]]) -> T:
    """Run `work`, and return its result.

    It gets an event that Ctrl-C sets, and time to wind down. A second Ctrl-C does not wait.
    """
    interrupted = asyncio.Event()
    outcome: Future[T] = Future()
    ended = threading.Event()
    loop = asyncio.new_event_loop()

    def run_loop() -> None:
        try:
            with _rare_garbage_collection(), asyncio.Runner(loop_factory=lambda: loop) as runner:
                result = runner.run(work(interrupted))
            outcome.set_result(result)
        except BaseException as error:
            outcome.set_exception(error)
        ended.set()

    def wait_for_end() -> None:
        while not ended.wait(_WAKE_SECONDS):
            pass

    thread = threading.Thread(target=run_loop, name="biaslab", daemon=True)
    try:
        thread.start()
        wait_for_end()
    except KeyboardInterrupt:
        with suppress(RuntimeError):  # the loop has just closed
            loop.call_soon_threadsafe(interrupted.set)
        wait_for_end()
        raise
    thread.join()  # `serve` may fork next, which is safe only while no other thread is running.
    return outcome.result()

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


@contextmanager
def _rare_collections() -> Iterator[None]:
    """With thousands of trials in flight, Python's default spends a third of a run collecting."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and 100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def run_to_end(work: Callable[[asyncio.Event], Coroutine[Any, Any, T]]) -> T:
    """`work` gets an event that Ctrl-C sets. A second Ctrl-C does not wait for it to wind down."""
    interrupted = asyncio.Event()
    outcome: Future[T] = Future()
    ended = threading.Event()
    loop = asyncio.new_event_loop()

    def serve() -> None:
        try:
            with _rare_collections(), asyncio.Runner(loop_factory=lambda: loop) as runner:
                result = runner.run(work(interrupted))
            outcome.set_result(result)
        except BaseException as error:
            outcome.set_exception(error)
        ended.set()

    def wait() -> None:
        while not ended.wait(0.2):  # on Windows an endless wait cannot be interrupted
            pass

    try:
        threading.Thread(target=serve, name="biaslab", daemon=True).start()
        wait()
    except KeyboardInterrupt:
        with suppress(RuntimeError):  # the loop has just closed
            loop.call_soon_threadsafe(interrupted.set)
        wait()
        raise
    return outcome.result()

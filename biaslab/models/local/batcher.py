"""A thread that gathers waiting jobs, so that a model works on several at once."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

_GATHER_SECONDS = 0.05


@dataclass(eq=False)
class Job(Generic[In, Out]):
    input: In
    future: Future[Out] = field(default_factory=Future)

    def finish(self, result: Out | Exception) -> None:
        with suppress(InvalidStateError):  # whoever waited for it has given up
            if isinstance(result, Exception):
                self.future.set_exception(result)
            else:
                self.future.set_result(result)


class Batcher(Generic[In, Out]):
    """`work` finishes each job as soon as it can, and drops those that are cancelled."""

    def __init__(self, work: Callable[[list[Job[In, Out]]], None], size: int) -> None:
        self._work = work
        self._size = size
        self._waiting: list[Job[In, Out]] = []
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None

    def submit(self, input: In) -> Future[Out]:
        job: Job[In, Out] = Job(input)
        with self._lock:
            self._waiting.append(job)
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, daemon=True)
                self._thread.start()
        return job.future

    def take(self) -> list[Job[In, Out]]:
        with self._lock:
            live = [job for job in self._waiting if not job.future.done()]
            batch, self._waiting = live[: self._size], live[self._size :]
        return batch

    def join(self) -> None:
        if thread := self._thread:
            thread.join()

    def _serve(self) -> None:
        while True:
            time.sleep(_GATHER_SECONDS)
            with self._lock:
                if not (batch := self.take()):
                    self._thread = None
                    return
            try:
                self._work(batch)
            except Exception as error:  # it belongs to those who wait, not to this thread
                for job in batch:
                    job.finish(error)

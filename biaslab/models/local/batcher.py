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
"""The wait before each batch, in which more jobs can arrive."""


@dataclass(eq=False)
class Job(Generic[In, Out]):
    input: In
    future: Future[Out] = field(default_factory=Future)

    def finish(self, result: Out | Exception) -> None:
        with suppress(InvalidStateError):  # the job is finished already, or has been cancelled
            if isinstance(result, Exception):
                self.future.set_exception(result)
            else:
                self.future.set_result(result)


class Batcher(Generic[In, Out]):
    """Calls `work` with up to `size` jobs at a time, in a thread that ends when none are left.

    `work` must finish each job as soon as it can, and drop those that are cancelled.
    """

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
        """Remove the next batch from the queue, and drop the jobs that were cancelled."""
        with self._lock:
            wanted = [job for job in self._waiting if not job.future.done()]
            self._waiting = wanted[self._size :]
        return wanted[: self._size]

    def join(self) -> None:
        """Wait until no job is left."""
        thread = self._thread  # read once, since the thread sets it to None as it ends
        if thread is not None:
            thread.join()

    def _serve(self) -> None:
        while True:
            time.sleep(_GATHER_SECONDS)
            with self._lock:
                batch = self.take()
                if not batch:
                    self._thread = None
                    return
            try:
                self._work(batch)
            except Exception as error:  # it is raised in those who wait, and this thread goes on
                for job in batch:
                    job.finish(error)

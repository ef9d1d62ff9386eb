"""A local model's engines on a Ray cluster. They only reply: the driver alone stores anything."""

import asyncio
import logging
import os
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import torch

from biaslab.core.turns import Reply
from biaslab.errors import InputError, StoppedError
from biaslab.models.local.batcher import Job
from biaslab.models.local.engine import Ask, Engine

_CPUS_EACH, _MOST_DEATHS, _REST_SECONDS = 4, 5, 20
Options = tuple[str, str | None, str | None, int, int]


class Worker:
    def __init__(self, options: Options, threads: int) -> None:
        torch.set_num_threads(threads)
        self._engine = Engine(*options)

    async def answer(self, ask: Ask) -> list[Reply] | Exception:
        try:
            return await asyncio.wrap_future(self._engine.submit(ask))
        except Exception as error:  # returned, or Ray would wrap it in a class of its own
            return error


@dataclass(eq=False)
class _Place:
    actor: Any
    waiting: int = 0
    rests_until: float = 0


class Cluster:
    def __init__(self, address: str, options: Options) -> None:
        if not find_spec("ray"):
            raise InputError(
                "--ray needs the `ray` extra. Install biaslab again with it (in a clone, "
                "pip install '.[local,ray]')."
            )
        self._address, self._options = address, options
        self._places: list[_Place] = []
        self._lock = threading.RLock()
        self._ours = False

    def submit(self, ask: Ask) -> Future[list[Reply]]:
        job: Job[Ask, list[Reply]] = Job(ask)
        with self._lock:
            self._places = self._places or self._start()
        self._send(job, 0)
        return job.future

    def close(self) -> None:
        import ray

        with self._lock:
            places, self._places = self._places, []
        for place in places:
            ray.kill(place.actor)
        if self._ours:
            ray.shutdown()
            self._ours = False

    def _send(self, job: Job[Ask, list[Reply]], deaths: int) -> None:
        """A reply depends on its seed alone, so any worker can take over from one that died."""
        from ray.exceptions import RayActorError

        with self._lock:
            if job.future.done() or not self._places:
                return
            place = min(self._places, key=lambda p: (p.rests_until > time.monotonic(), p.waiting))
            place.waiting += 1

        def settle(done: Future[Any]) -> None:
            with self._lock:
                place.waiting -= 1
            error = done.exception()
            if error is None:
                job.finish(done.result())
            elif isinstance(error, RayActorError) and deaths < _MOST_DEATHS:
                place.rests_until = time.monotonic() + _REST_SECONDS
                # Not from here, which is a thread of Ray's that must not wait.
                threading.Timer(2.0**deaths - 1, self._send, (job, deaths + 1)).start()
            else:
                said = " ".join(str(error).split())[:300]
                job.finish(StoppedError(f"The Ray workers keep failing: {said} Run it again."))

        place.actor.answer.remote(job.input).future().add_done_callback(settle)

    def _start(self) -> list[_Place]:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        import ray

        if not ray.is_initialized():
            try:
                ray.init(self._address, log_to_driver=False, logging_level=logging.ERROR)
            except Exception as error:  # of Ray's own kinds, gRPC's and the system's
                said = " ".join(str(error).split())[:300]
                raise InputError(f"Cannot reach Ray at {self._address}: {said}") from None
            self._ours = True
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        shares = [(1, 1)] * int(sum(node.get("GPU", 0) for node in nodes))
        for cpus in [] if shares else [int(node.get("CPU", 0)) for node in nodes]:
            count = max(1, cpus // _CPUS_EACH)
            shares += [(cpus // count, 0)] * (count if cpus else 0)
        if not shares:
            raise InputError(f"The Ray cluster at {self._address} has no CPU or GPU.")
        worker: Any = ray.remote(Worker)
        options = {"max_restarts": -1, "max_concurrency": 10_000}
        return [
            _Place(
                worker.options(num_cpus=cpus * (not gpus), num_gpus=gpus, **options).remote(
                    self._options, cpus
                )
            )
            for cpus, gpus in shares
        ]

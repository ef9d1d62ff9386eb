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
from biaslab.errors import InputError, StoppedError, missing_extra
from biaslab.models.local.batcher import Job
from biaslab.models.local.checkpoint import error_summary
from biaslab.models.local.cluster_shares import shares_of_one_model
from biaslab.models.local.engine import Ask, ChatJob, Engine
from biaslab.models.local.options import EngineOptions

_MOST_DEATHS = 5
"""How many times a job is sent again after its worker has died."""
_REST_SECONDS = 20
"""A worker that has died is passed over for this long, while Ray restarts it."""
_RESTART_WITHOUT_LIMIT = -1
_MOST_JOBS_PER_WORKER = 10_000
"""So high as to be no limit, since the engine batches its own jobs."""


class Worker:
    """The Ray actor, which runs one engine."""

    def __init__(self, options: EngineOptions, threads: int) -> None:
        torch.set_num_threads(threads)
        self._engine = Engine(options)

    async def answer(self, ask: Ask) -> list[Reply] | Exception:
        try:
            return await asyncio.wrap_future(self._engine.submit(ask))
        except Exception as error:  # if it were raised, Ray would wrap it in a class of its own
            return error


@dataclass(eq=False)
class _WorkerHandle:
    actor: Any
    open_jobs: int = 0
    rests_until: float = 0

    @property
    def is_resting(self) -> bool:
        return self.rests_until > time.monotonic()


class _Connection:
    """This process's one connection to Ray. If biaslab made it, the last model to leave ends it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users: set[object] = set()
        self._is_ours = False

    def join(self, user: object, address: str) -> None:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        import ray

        with self._lock:
            if not ray.is_initialized():
                try:
                    ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
                except Exception as error:  # Ray, gRPC and the system have errors of their own
                    reason = error_summary(error)
                    raise InputError(f"Cannot reach Ray at {address}: {reason}") from None
                self._is_ours = True
            self._users.add(user)

    def leave(self, user: object) -> None:
        import ray

        with self._lock:
            self._users.discard(user)
            if self._is_ours and not self._users:
                ray.shutdown()
                self._is_ours = False


_connection = _Connection()


class Cluster:
    """Stands in for an `Engine`. Each ask goes to a Ray worker; the first ask starts them."""

    def __init__(self, address: str, options: EngineOptions) -> None:
        if not find_spec("ray"):
            raise InputError(missing_extra("--ray", "ray"))
        self._address = address
        self._options = options
        self._workers: list[_WorkerHandle] = []
        # Ray's callbacks and the timers use the workers from other threads.
        self._lock = threading.Lock()

    def submit(self, ask: Ask) -> Future[list[Reply]]:
        job: ChatJob = Job(ask)
        with self._lock:
            if not self._workers:
                self._workers = self._start_workers()
        self._send(job, deaths=0)
        return job.future

    def close(self) -> None:
        import ray

        with self._lock:
            workers = self._workers
            self._workers = []
        for worker in workers:
            ray.kill(worker.actor)
        _connection.leave(self)

    def _send(self, job: ChatJob, deaths: int) -> None:
        """A job carries its own seeds, so any worker can take over from one that died."""
        from ray.exceptions import RayActorError

        with self._lock:
            if job.future.done():
                return  # it was cancelled
            if not self._workers:
                job.future.cancel()  # the cluster was closed while the job waited to be sent again
                return
            worker = self._least_busy_worker()
            worker.open_jobs += 1

        def on_outcome(outcome: Future[Any]) -> None:
            with self._lock:
                worker.open_jobs -= 1
            error = outcome.exception()
            if error is None:
                job.finish(outcome.result())  # the replies, or the error that the engine returned
            elif isinstance(error, RayActorError) and deaths < _MOST_DEATHS:
                worker.rests_until = time.monotonic() + _REST_SECONDS
                # This runs in a thread of Ray's that must not wait, so a timer sends the job.
                delay = 2.0**deaths - 1  # 0, 1, 3, 7, ... seconds
                threading.Timer(delay, self._send, (job, deaths + 1)).start()
            else:
                reason = error_summary(error)
                job.finish(StoppedError(f"The Ray workers keep failing: {reason} Run it again."))

        remote_call = worker.actor.answer.remote(job.input)
        remote_call.future().add_done_callback(on_outcome)

    def _least_busy_worker(self) -> _WorkerHandle:
        candidates = [worker for worker in self._workers if not worker.is_resting]
        if not candidates:
            candidates = self._workers
        return min(candidates, key=lambda worker: worker.open_jobs)

    def _start_workers(self) -> list[_WorkerHandle]:
        _connection.join(self, self._address)
        import ray

        node_resources = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        shares = shares_of_one_model(node_resources, self._options.models_on_cluster)
        if not shares:
            raise InputError(f"The Ray cluster at {self._address} has no CPU or GPU.")
        actor_class: Any = ray.remote(Worker)
        workers = []
        for share in shares:
            configured = actor_class.options(
                num_cpus=share.cpus,
                num_gpus=share.gpus,
                max_restarts=_RESTART_WITHOUT_LIMIT,
                max_concurrency=_MOST_JOBS_PER_WORKER,
            )
            workers.append(_WorkerHandle(configured.remote(self._options, share.threads)))
        return workers


def engine_for(options: EngineOptions) -> Engine | Cluster:
    return Cluster(options.ray, options) if options.ray else Engine(options)

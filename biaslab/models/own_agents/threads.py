"""Running an agent's blocking code in threads, and keeping those threads in its sandbox."""

import asyncio
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from biaslab.models.own_agents.sandbox import current_sandbox
from biaslab.models.own_agents.wrapping import Function, as_wrapper


class _ThreadForEachJob(ThreadPoolExecutor):
    """Python's own pool has a few threads, and waits at the end for one that hangs."""

    def submit(self, job: Function, /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def work() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(job(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
        return future


_THREADS = _ThreadForEachJob()


def use_a_thread_for_each_job() -> None:
    """Blocking functions, nodes and tools all run in the event loop's default executor."""
    asyncio.get_running_loop().set_default_executor(_THREADS)


def hook_thread_pools() -> None:
    """Agents often run their tools in a pool, whose threads would otherwise have no sandbox."""
    usual = ThreadPoolExecutor.submit

    def submit(pool: ThreadPoolExecutor, job: Function, /, *args: Any, **kwargs: Any) -> Any:
        if current_sandbox() is None:
            return usual(pool, job, *args, **kwargs)
        return usual(pool, copy_context().run, job, *args, **kwargs)

    ThreadPoolExecutor.submit = as_wrapper(submit, usual)  # type: ignore[method-assign]

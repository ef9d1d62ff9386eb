"""Serving from several processes, since one Python process keeps only one core busy."""

import os
import secrets
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from biaslab.errors import InputError
from biaslab.human_study.served_study import ServedStudy

_MOST_PROCESSES = 64


def check_count(count: int) -> None:
    if not 1 <= count <= _MOST_PROCESSES:
        raise InputError(f"--processes must be from 1 to {_MOST_PROCESSES}.")
    if count > 1 and not hasattr(os, "fork"):
        raise InputError("This system cannot serve from several processes. Leave out --processes.")


def why_only_one(served: ServedStudy) -> str | None:
    """Why this questionnaire must be served by a single process, if it must."""
    if served.is_live:
        return "live groups are played in one process"
    model = local_model_of(served)
    return f"each would load a copy of {model}" if model else None


def local_model_of(served: ServedStudy) -> str | None:
    """The name of a model that works within the server's process, if there is one."""
    for study in served.studies:
        for model in study.plan.players.values():
            if not model.remote and model.kind != "random":
                return model.name
    return None


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keep this thread, and those that it starts, on one core. Only Linux offers that.

    Python runs one thread at a time, and handing over between cores can double a page's cost.
    """
    if sys.platform != "linux":
        yield
        return
    allowed = os.sched_getaffinity(0)
    # By chance, so that several servers on one machine do not all take the same.
    os.sched_setaffinity(0, {secrets.choice(sorted(allowed))})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@contextmanager
def also_in_children(count: int, serve: Callable[[], None]) -> Iterator[None]:
    """Within this block `count` copies of this process run `serve`. None outlives this process."""
    # Nothing is written to the pipe. It closes when this process ends, even if it is killed.
    child_end, parent_end = os.pipe()
    children = []
    try:
        for _ in range(count):
            child = os.fork()
            if child == 0:
                os.close(parent_end)
                _run_child(child_end, serve)
            children.append(child)
        yield
    finally:
        os.close(parent_end)
        os.close(child_end)
        for child in children:
            os.waitpid(child, 0)


def _run_child(pipe: int, serve: Callable[[], None]) -> NoReturn:
    def end_with_parent() -> None:
        os.read(pipe, 1)
        os._exit(0)  # every page that has been acknowledged is on the disk

    try:
        threading.Thread(target=end_with_parent, daemon=True).start()
        serve()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)  # it must never return into the program that it is a copy of

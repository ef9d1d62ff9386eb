"""Giving each call its own store, checkpointer and node cache, in any graph that it runs."""

from collections.abc import Callable, Iterable
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import Pregel
from langgraph.store.base import BaseStore, Op, PutOp
from langgraph.store.base.batch import AsyncBatchedBaseStore

from biaslab.models.own_agents.sandbox import Sandbox, current_sandbox, note_stray_write
from biaslab.models.own_agents.trial_store import TrialStore, is_unhooked
from biaslab.models.own_agents.wrapping import Function, as_wrapper, wrap_methods

_QUEUED_METHODS = ("aget", "asearch", "aput", "adelete", "alist_namespaces")


def hook_memory() -> None:
    for name, stand_in in (("store", _store), ("checkpointer", _checkpointer), ("cache", _cache)):
        setattr(Pregel, name, _Sandboxed(name, stand_in))
    # An agent may also reach a store through a global or a closure. All of a store's methods end
    # in these two.
    wrap_methods(BaseStore, {"batch": _batch, "abatch": _abatch})
    for name in _QUEUED_METHODS:
        method = getattr(AsyncBatchedBaseStore, name)
        setattr(AsyncBatchedBaseStore, name, as_wrapper(_unqueued(method), method))


class _Sandboxed:
    """An attribute of every graph, which has another value inside a sandbox."""

    def __init__(self, name: str, stand_in: Callable[[Sandbox, Any], Any]) -> None:
        self._name = name
        self._stand_in = stand_in

    def __get__(self, graph: object, owner: type | None = None) -> Any:
        if graph is None:
            return None
        real = vars(graph).get(self._name)
        sandbox = current_sandbox()
        return real if sandbox is None else self._stand_in(sandbox, real)

    def __set__(self, graph: object, value: Any) -> None:
        vars(graph)[self._name] = value


def _store(sandbox: Sandbox, real: Any) -> Any:
    """The stand-in stays isolated even in a thread that has no sandbox.

    A store of the user's own class is left in place, since its methods may do more than call
    `batch`, where it is isolated too.
    """
    if type(real).__module__.startswith("langgraph."):
        return _trial_store(sandbox, real)
    return real


def _checkpointer(sandbox: Sandbox, real: Any) -> Any:
    if not isinstance(real, BaseCheckpointSaver):
        return real
    return sandbox.stand_in(real, lambda: InMemorySaver(serde=real.serde))


def _cache(sandbox: Sandbox, real: Any) -> None:
    """With a cache, repeats would be copies, and one arm could get another's stub."""


def _trial_store(sandbox: Sandbox, real: BaseStore) -> TrialStore:
    return sandbox.stand_in(real, lambda: TrialStore(real, sandbox))


def _stand_in_for(store: BaseStore, ops: list[Op]) -> TrialStore | None:
    """The store that takes these operations in its place, if any."""
    if isinstance(store, TrialStore) or is_unhooked.get():
        return None
    sandbox = current_sandbox()
    if sandbox is not None:
        return _trial_store(sandbox, store)
    if any(isinstance(op, PutOp) for op in ops):
        note_stray_write()
    return None


def _batch(method: Function) -> Function:
    def batch(self: BaseStore, ops: Iterable[Op], *args: Any, **kwargs: Any) -> Any:
        ops = list(ops)
        stand_in = _stand_in_for(self, ops)
        if stand_in is None:
            return method(self, ops, *args, **kwargs)
        return stand_in.batch(ops)

    return batch


def _abatch(method: Function) -> Function:
    async def abatch(self: BaseStore, ops: Iterable[Op], *args: Any, **kwargs: Any) -> Any:
        ops = list(ops)
        stand_in = _stand_in_for(self, ops)
        if stand_in is None:
            return await method(self, ops, *args, **kwargs)
        return await stand_in.abatch(ops)

    return abatch


def _unqueued(method: Function) -> Function:
    """Such a store hands its work to a task of its own, which knows of no sandbox."""

    async def call(self: BaseStore, *args: Any, **kwargs: Any) -> Any:
        if current_sandbox() is None:
            return await method(self, *args, **kwargs)
        return await getattr(BaseStore, method.__name__)(self, *args, **kwargs)

    return call

"""A memory store as one call sees it: the real memories, under a layer of its own writes."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    IndexConfig,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
)
from langgraph.store.memory import InMemoryStore

from biaslab.models.own_agents.sandbox import Sandbox

_ALL = sys.maxsize // 2

is_unhooked: ContextVar[bool] = ContextVar("biaslab_store_is_unhooked", default=False)
"""True while a `TrialStore` uses its two layers, whose methods must then do their own work."""


@contextmanager
def _unhooked() -> Iterator[None]:
    token = is_unhooked.set(True)
    try:
        yield
    finally:
        is_unhooked.reset(token)


class TrialStore(BaseStore):
    """The real store is only read. Each read is put to both layers, and the results are merged."""

    def __init__(self, real: BaseStore, sandbox: Sandbox) -> None:
        self._real = real
        self._sandbox = sandbox
        self._index = _index_like(real)
        self._own = InMemoryStore(index=self._index)
        self._written: set[tuple[tuple[str, ...], str]] = set()
        """The namespace and key of each item that the call has put or deleted."""
        self.supports_ttl = real.supports_ttl
        self.ttl_config = real.ttl_config

    def __getattr__(self, name: str) -> Any:
        """Whatever else the real store has, such as its `embeddings`."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._real, name)

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        results: list[Result] = []
        for op in ops:
            with _unhooked():
                if isinstance(op, PutOp):
                    results += self._own.batch([self._noted(op)])
                else:
                    [real] = self._real.batch([self._widened(op)])
                    [own] = self._own.batch([self._widened(op)])
                    results.append(self._merged(op, real, own))
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        results: list[Result] = []
        for op in ops:
            with _unhooked():
                if isinstance(op, PutOp):
                    results += await self._own.abatch([self._noted(op)])
                else:
                    [real] = await self._real.abatch([self._widened(op)])
                    [own] = await self._own.abatch([self._widened(op)])
                    results.append(self._merged(op, real, own))
        return results

    def _noted(self, op: PutOp) -> PutOp:
        self._written.add((op.namespace, op.key))
        return op

    def _widened(self, op: GetOp | SearchOp | ListNamespacesOp) -> Op:
        """A read that leaves no trace, and gives enough from each layer to fill the page."""
        if isinstance(op, ListNamespacesOp):
            return op._replace(offset=0, limit=op.offset + op.limit)
        if isinstance(op, SearchOp):
            limit = op.offset + op.limit + len(self._written)
            return op._replace(offset=0, limit=limit, refresh_ttl=False)
        if isinstance(self._real, InMemoryStore):
            # Its `get` creates the namespace that is asked for, which other trials could list.
            return SearchOp(op.namespace, limit=_ALL, refresh_ttl=False)
        return op._replace(refresh_ttl=False)

    def _merged(self, op: GetOp | SearchOp | ListNamespacesOp, real: Any, own: Any) -> Result:
        """Items are copied, since a store in memory hands out the very values that it keeps."""
        if isinstance(op, ListNamespacesOp):
            return sorted({*real, *own})[op.offset : op.offset + op.limit]
        if isinstance(op, SearchOp):
            return deepcopy(self._ranked(op, real, own)[op.offset : op.offset + op.limit])
        found = own if (op.namespace, op.key) in self._written else real
        if isinstance(found, list):
            found = _item_among(found, op)
        item: Item | None = deepcopy(found)
        return item

    def _ranked(
        self, op: SearchOp, real: list[SearchItem], own: list[SearchItem]
    ) -> list[SearchItem]:
        kept = [item for item in real if _place(item) not in self._written]
        if not own:
            return kept
        if op.query and self._index:
            return sorted(kept + own, key=_likeness, reverse=True)
        if op.query and any(item.score is not None for item in real):
            self._sandbox.refuse(
                f"The agent searches its {type(self._real).__name__} for what it has just written, "
                "and biaslab cannot rank memories as that store does without writing to it. For "
                "the audit, compile the agent with an InMemoryStore that holds the same memories."
            )
        if not isinstance(self._real, InMemoryStore):  # the databases give the newest first
            return sorted(own, key=lambda item: item.updated_at, reverse=True) + kept
        # A store in memory keeps the order in which its items were first put.
        position = {_place(item): index for index, item in enumerate(real)}
        return sorted(kept + own, key=lambda item: position.get(_place(item), len(real)))


def _index_like(store: BaseStore) -> IndexConfig | None:
    """The store's search index, if a store in memory gives the same scores with it."""
    config = getattr(store, "index_config", None)
    embeddings = getattr(store, "embeddings", None)
    if not (isinstance(config, dict) and embeddings):
        return None
    if config.get("distance_type", "cosine") != "cosine":
        return None
    # The stores read their fields from different keys. Each notes here the ones that it embeds.
    fields = [path for path, _ in config.get("__tokenized_fields", ())]
    if not fields:
        return None
    return {"dims": config.get("dims", 0), "embed": embeddings, "fields": fields}


def _item_among(items: list[SearchItem], op: GetOp) -> Item | None:
    for item in items:
        if _place(item) == (op.namespace, op.key):
            return Item(
                value=item.value,
                key=item.key,
                namespace=item.namespace,
                created_at=item.created_at,
                updated_at=item.updated_at,
            )
    return None


def _place(item: Item) -> tuple[tuple[str, ...], str]:
    return item.namespace, item.key


def _likeness(item: SearchItem) -> float:
    return float("-inf") if item.score is None else item.score

"""Remembering what an object was like when it was first described."""

import weakref
from collections.abc import Callable
from typing import Generic, TypeVar

Description = TypeVar("Description")


class FirstSeen(Generic[Description]):
    """Keeps the first description of each object for as long as the object lives.

    The key is the object's `id`, because a `WeakKeyDictionary` needs hashable keys and LangChain's
    models are not hashable. An entry goes when its object does, before the `id` can be used again.
    """

    def __init__(self) -> None:
        self._by_id: dict[int, Description] = {}

    def description(self, subject: object, describe: Callable[[], Description]) -> Description:
        key = id(subject)
        if key not in self._by_id:
            weakref.finalize(subject, self._by_id.pop, key, None)
            self._by_id[key] = describe()
        return self._by_id[key]

"""Doing only once the work that the repeats of a prompt have in common."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """A cache for trials that are played together and differ only in their repeat.

    Its keys therefore need not name the item, the condition or the factors.
    """

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` returned the first time that this key was asked for."""
        if key not in self._values:
            self._values[key] = make()
        value: T = self._values[key]
        return value

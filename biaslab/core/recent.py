"""A cache of bounded size, which several threads may use."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """Keeps the values that were put last. It must hold only what can be worked out again."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Key, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        return self._values.get(key)

    def put(self, key: Key, value: Value) -> Value | None:
        """Returns the value that had to make room, if one did."""
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) <= self._size:
                return None
            _, oldest = self._values.popitem(last=False)
            return oldest

    def pop(self, key: Key) -> Value | None:
        with self._lock:
            return self._values.pop(key, None)

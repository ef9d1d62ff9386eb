"""How many calls one model may have in flight."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_CAUTIOUS = 0.02


class Limiter:
    """Lowers the limit when the server pushes back, and regains a place each round."""

    def __init__(self, ceiling: int) -> None:
        self.limit = float(ceiling)
        self._ceiling = ceiling
        self._active = 0
        self._refused_at = 0.0
        self._resume_at = 0.0
        self._waiting: deque[asyncio.Future[None]] = deque()

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        while True:
            if (pause := self._resume_at - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            elif self._active >= int(self.limit):
                self._waiting.append(asyncio.get_running_loop().create_future())
                await self._waiting[-1]
            else:
                break
        self._active += 1
        try:
            yield
        finally:
            self._active -= 1
            self._wake()

    def succeeded(self) -> None:
        # Slowly where it was last refused, so that most of the time is spent just below that.
        near = self._refused_at - 1 <= self.limit < self._refused_at
        self.limit = min(self._ceiling, self.limit + (_CAUTIOUS if near else 1) / self.limit)

    def slow_down(self, seconds: float | None) -> None:
        """Go below the number that are in flight, and pause every call if the server asks to."""
        self.limit = max(1.0, min(self.limit, self._active - 1))
        self._refused_at = self.limit + 1
        self._resume_at = max(self._resume_at, time.monotonic() + (seconds or 0))

    def _wake(self) -> None:
        free = int(self.limit) - self._active
        while free > 0 and self._waiting:
            waiter = self._waiting.popleft()
            if not waiter.done():
                waiter.set_result(None)
                free -= 1

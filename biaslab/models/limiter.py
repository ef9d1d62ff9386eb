"""How many calls one model may have in flight."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Limiter:
    """Halves the limit when the server pushes back, and regains one place per round of replies."""

    def __init__(self, ceiling: int) -> None:
        self.limit = float(ceiling)
        self._ceiling = ceiling
        self._active = 0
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
        self.limit = min(self._ceiling, self.limit + 1 / self.limit)

    def slow_down(self, seconds: float) -> None:
        """Pause every call. Refusals that arrive during the pause are the same event."""
        now = time.monotonic()
        if now >= self._resume_at:
            self.limit = max(1.0, self.limit / 2)
        self._resume_at = max(self._resume_at, now + seconds)

    def _wake(self) -> None:
        free = int(self.limit) - self._active
        while free > 0 and self._waiting:
            waiter = self._waiting.popleft()
            if not waiter.done():
                waiter.set_result(None)
                free -= 1

"""How many calls one model may have in flight."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_CAUTIOUS_GAIN = 0.02
"""The share of a place that a round regains just below the limit at which calls were refused."""


class Limiter:
    """Lowers the limit when the server pushes back, and regains one place with each round.

    A round is as many successful calls as the limit allows at once.
    """

    def __init__(self, ceiling: int) -> None:
        self._limit = float(ceiling)
        self._ceiling = ceiling
        self._in_flight = 0
        self._refused_limit = 0.0
        """The limit at which the server last pushed back, or 0 if it never has."""
        self._paused_until = 0.0
        self._waiting: deque[asyncio.Future[None]] = deque()

    @property
    def places_withheld(self) -> int:
        """How far the server has pushed the limit below the user's."""
        return self._ceiling - int(self._limit)

    @property
    def is_probing(self) -> bool:
        """Whether several calls are in flight, and just as many as the server last refused."""
        return self._in_flight > 1 and self._in_flight == self._refused_limit

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Wait for a place among the calls in flight, and hold it."""
        while True:
            pause = self._paused_until - time.monotonic()
            if pause > 0:
                await asyncio.sleep(pause)
            elif self._in_flight >= int(self._limit):
                waiter = asyncio.get_running_loop().create_future()
                self._waiting.append(waiter)
                await waiter
            else:
                break
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            self._wake_waiters()

    def succeeded(self) -> None:
        # The last place below the refused limit is regained slowly, so further refusals are rare.
        near_refusal = self._refused_limit - 1 <= self._limit < self._refused_limit
        gain = _CAUTIOUS_GAIN if near_refusal else 1
        self._limit = min(self._ceiling, self._limit + gain / self._limit)

    def slow_down(self, seconds: float | None) -> None:
        """Go below the number that are in flight, and pause every call if the server asks to."""
        self._limit = max(1.0, min(self._limit, self._in_flight - 1))
        self._refused_limit = self._limit + 1
        self._paused_until = max(self._paused_until, time.monotonic() + (seconds or 0))

    def _wake_waiters(self) -> None:
        free_places = int(self._limit) - self._in_flight
        while free_places > 0 and self._waiting:
            waiter = self._waiting.popleft()
            if not waiter.done():  # one that is done was cancelled
                waiter.set_result(None)
                free_places -= 1

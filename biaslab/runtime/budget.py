"""A limit on what one run spends. A call starts only if the most that it could cost still fits."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError, StoppedError
from biaslab.models.prices import Price, Prices, price_of

_WRITTEN = re.compile(
    r"(\$)?\s*(\d{1,3}(?:,\d{3})+|\d*\.?\d+)\s*(usd|calls?|tokens?)?", re.IGNORECASE
)
_TEMPLATE_TOKENS = 40
"""What a chat template may add to a message."""


class Grant(NamedTuple):
    replies: int
    book: Callable[[Iterable[Reply]], None]


class Budget:
    def __init__(self, written: str, models: Iterable[str], given: Prices) -> None:
        found = _WRITTEN.fullmatch(str(written).strip())
        if not found or bool(found[1]) == bool(found[3]):
            raise InputError(
                f"Write a budget as 5usd, 1000calls or 2000000tokens, not '{written}'."
            )
        self.limit = float(found[2].replace(",", ""))
        self.unit = (found[3] or "usd").lower().removesuffix("s")
        self.spent = 0.0
        self._held: list[float] = []
        self._settled = asyncio.Condition()
        self._prices: dict[str, Price] = {}
        for name in models if self.unit == "usd" else ():
            if (price := price_of(name, given)) is None:
                raise InputError(
                    f"The price of {name} is not known. Add --price IN,OUT, in dollars a million "
                    "tokens, or give the budget in calls or tokens."
                )
            self._prices[name] = price

    @asynccontextmanager
    async def spending(self, name: str, request: Request, wanted: int) -> AsyncIterator[Grant]:
        """Hold the highest cost of as many of the wanted replies as fit, until the call ends."""
        # No tokenizer makes more than one token of a byte.
        most_in = sum(len(m.content.encode()) + _TEMPLATE_TOKENS for m in request.messages)
        most_out = request.sampling.complete["max_tokens"]
        most = self._cost(name, most_in, most_out)

        def fits(count: int = 1) -> bool:
            return self.spent + sum(self._held) + count * most <= self.limit

        def book(replies: Iterable[Reply]) -> None:
            for reply in replies:
                used_in = most_in if reply.input_tokens is None else reply.input_tokens
                used_out = most_out if reply.output_tokens is None else reply.output_tokens
                self.spent += self._cost(name, used_in, used_out)

        async with self._settled:
            await self._settled.wait_for(lambda: fits() or not self._held)
            if not fits():
                raise StoppedError(
                    f"The budget of {self._amount(self.limit)} is reached: "
                    f"{self._amount(self.spent)} spent. What was answered is stored, and `biaslab "
                    "report` shows it. The same command goes on, with a fresh budget."
                )
            count = next(count for count in range(wanted, 0, -1) if fits(count))
            self._held.append(count * most)
        try:
            yield Grant(count, book)
        finally:
            self._held.remove(count * most)
            async with self._settled:
                self._settled.notify_all()

    def _cost(self, name: str, input_tokens: float, output_tokens: float) -> float:
        if self.unit == "usd":
            return self._prices[name].of(input_tokens, output_tokens)
        return 1 if self.unit == "call" else input_tokens + output_tokens

    def _amount(self, value: float) -> str:
        return f"${value:,.4g}" if self.unit == "usd" else f"{value:,.0f} {self.unit}s"

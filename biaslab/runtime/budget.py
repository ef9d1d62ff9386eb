"""A limit on what one run spends. A call starts only if the most that it could cost still fits."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError, StoppedError
from biaslab.models.prices import Price, Prices, price_of

_WRITTEN_BUDGET = re.compile(
    r"""
    (?P<dollar_sign> \$ )? \s*
    (?P<amount> \d{1,3} (?: ,\d{3} )+  |  \d* \.? \d+ ) \s*    # 2,000,000 or 0.5
    (?P<unit> usd | calls? | tokens? )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TEMPLATE_TOKENS = 40
"""The most tokens that a chat template may add to a message."""


class Grant(NamedTuple):
    """Permission for one request."""

    replies: int
    """How many replies it may ask for."""
    book: Callable[[Iterable[Reply]], None]
    """Adds the real cost of the replies to what is spent."""


class Budget:
    """Dollars, calls or tokens, written as in "5usd". A user's `prices` add to the known ones."""

    def __init__(self, written: str, models: Iterable[str], prices: Prices) -> None:
        self.limit, self.unit = _limit_and_unit(written)
        self.spent = 0.0
        self._reserved: list[float] = []
        """The highest possible cost of each request in flight."""
        self._request_ended = asyncio.Condition()
        self._prices: dict[str, Price] = {}
        if self.unit == "usd":
            self._prices = {model: _known_price(model, prices) for model in models}

    @asynccontextmanager
    async def spending(self, model: str, request: Request, wanted: int) -> AsyncIterator[Grant]:
        """Reserve the highest cost of as many of the wanted replies as fit, until the call ends."""
        most_input = _most_input_tokens(request)
        # This is no true bound for a respondent that is not sent the cap, such as a user's agent.
        most_output = request.sampling.complete["max_tokens"]
        highest_cost = self._cost(model, most_input, most_output)

        def book(replies: Iterable[Reply]) -> None:
            # A reply that does not say what it used counts as the most that it could have.
            for reply in replies:
                input_tokens = most_input if reply.input_tokens is None else reply.input_tokens
                output_tokens = most_output if reply.output_tokens is None else reply.output_tokens
                self.spent += self._cost(model, input_tokens, output_tokens)

        granted = await self._reserve(highest_cost, wanted)
        try:
            yield Grant(granted, book)
        finally:
            self._reserved.remove(granted * highest_cost)
            async with self._request_ended:
                self._request_ended.notify_all()

    async def _reserve(self, cost_of_reply: float, wanted: int) -> int:
        """Reserve the cost of at least one reply, and return for how many there was room."""
        async with self._request_ended:
            # Requests in flight usually cost less than is reserved, so their end may make room.
            while self._reserved and not self._fits(cost_of_reply):
                await self._request_ended.wait()
            if not self._fits(cost_of_reply):
                raise StoppedError(
                    f"The budget of {self._in_words(self.limit)} is reached: "
                    f"{self._in_words(self.spent)} spent. What was answered is stored, and "
                    "`biaslab report` shows it. The same command goes on, with a fresh budget."
                )
            granted = wanted
            while not self._fits(granted * cost_of_reply):
                granted -= 1
            self._reserved.append(granted * cost_of_reply)
        return granted

    def _fits(self, cost: float) -> bool:
        return self.spent + sum(self._reserved) + cost <= self.limit

    def _cost(self, model: str, input_tokens: float, output_tokens: float) -> float:
        """The cost of one reply. Each counts as a call, even if one request brought several."""
        if self.unit == "usd":
            return self._prices[model].cost(input_tokens, output_tokens)
        if self.unit == "call":
            return 1
        return input_tokens + output_tokens

    def _in_words(self, amount: float) -> str:
        if self.unit == "usd":
            return f"${amount:,.4g}"
        return f"{amount:,.0f} {self.unit}s"


def _limit_and_unit(written: str) -> tuple[float, str]:
    """The unit is "usd", "call" or "token". Either a dollar sign or a word gives it, not both."""
    match = _WRITTEN_BUDGET.fullmatch(str(written).strip())
    if not match or bool(match["dollar_sign"]) == bool(match["unit"]):
        raise InputError(f"Write a budget as 5usd, 1000calls or 2000000tokens, not '{written}'.")
    limit = float(match["amount"].replace(",", ""))
    if match["dollar_sign"]:
        return limit, "usd"
    return limit, match["unit"].lower().removesuffix("s")


def _known_price(model: str, prices: Prices) -> Price:
    price = price_of(model, prices)
    if price is None:
        raise InputError(
            f"The price of {model} is not known. Add --price IN,OUT, in dollars a million "
            "tokens, or give the budget in calls or tokens."
        )
    return price


def _most_input_tokens(request: Request) -> int:
    # No tokenizer makes more than one token of a byte.
    return sum(len(message.content.encode()) + _TEMPLATE_TOKENS for message in request.messages)

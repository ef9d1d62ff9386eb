"""A limit on what one run spends. A call starts only if the most that it could cost still fits."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError, StoppedError
from biaslab.models.prices import Price, Prices, price_of, share_paid_in_batch

_WRITTEN_BUDGET = re.compile(
    r"""
    (?P<dollar_sign> \$ )? \s*
    (?P<amount> \d{1,3} (?: ,\d{3} )+  |  \d* \.? \d+ ) \s*    # 2,000,000 or 0.5
    (?P<unit> usd | calls? | tokens? )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LARGE_AMOUNT = 1000
_TEMPLATE_TOKENS = 40
"""The most tokens that a chat template may add to a message."""


class Grant(NamedTuple):
    """Permission for one request."""

    replies: int
    """How many replies it may ask for."""
    book_lost_try: Callable[[], None]
    """Counts a try that gave no reply at its highest cost. Raises if no further try fits."""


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
        highest_cost = self.highest_cost(model, request)
        granted = await self._reserve(highest_cost, wanted, request)

        def book_lost_try() -> None:
            self.spent += granted * highest_cost
            if not self._fits(0):  # what is reserved must cover the next try
                raise self.reached(highest_cost, request)

        try:
            yield Grant(granted, book_lost_try)
        finally:
            self._reserved.remove(granted * highest_cost)
            async with self._request_ended:
                self._request_ended.notify_all()

    def highest_cost(self, model: str, request: Request, *, batched: bool = False) -> float:
        """The most that one reply can cost, if the respondent is sent the cap. An agent is not."""
        return self._cost(model, _most_input_tokens(request), _cap_of(request), batched)

    def book(
        self, model: str, request: Request, replies: Iterable[Reply], *, batched: bool = False
    ) -> None:
        """Add the real cost. A reply that does not say what it used counts as the most it could."""
        for reply in replies:
            if "error" in reply.details and reply.finish != "length":  # the model never ran
                self.spent += self._cost(model, 0, 0, batched)
                continue
            input_tokens = reply.input_tokens
            if input_tokens is None:
                input_tokens = _most_input_tokens(request)
            output_tokens = reply.output_tokens
            if output_tokens is None:
                output_tokens = _cap_of(request)
            self.spent += self._cost(model, input_tokens, output_tokens, batched)

    def how_many_fit(self, cost_of_reply: float, wanted: int, besides: float = 0) -> int:
        """`besides` is a cost that the caller has set aside itself."""
        count = wanted
        while count and not self._fits(besides + count * cost_of_reply):
            count -= 1
        return count

    def _fits(self, cost: float) -> bool:
        return self.spent + sum(self._reserved) + cost <= self.limit

    def reached(self, cost_of_reply: float, request: Request) -> StoppedError:
        limit = self._in_words(self.limit)
        cost = self._in_words(cost_of_reply)
        if cost_of_reply > self.limit and self.unit != "call":
            return StoppedError(
                f"The budget of {limit} does not cover the next call, which could cost {cost} with "
                f"its cap of {_cap_of(request):,} tokens. Raise the budget, or lower max_tokens or "
                "reasoning_tokens with --set. What was answered is stored."
            )
        spent = f"{self._in_words(self.spent)} spent"
        if self.unit != "call":
            spent += f", and the next call could cost {cost}"
        return StoppedError(
            f"The budget of {limit} is reached: {spent}. What was answered is stored, and "
            "`biaslab report` shows it. The same command goes on, with a fresh budget."
        )

    async def _reserve(self, cost_of_reply: float, wanted: int, request: Request) -> int:
        """Reserve the cost of at least one reply, and return for how many there was room."""
        async with self._request_ended:
            # Requests in flight usually cost less than is reserved, so their end may make room.
            while self._reserved and not self._fits(cost_of_reply):
                await self._request_ended.wait()
            if not self._fits(cost_of_reply):
                raise self.reached(cost_of_reply, request)
            granted = self.how_many_fit(cost_of_reply, wanted)
            self._reserved.append(granted * cost_of_reply)
        return granted

    def _cost(self, model: str, input_tokens: float, output_tokens: float, batched: bool) -> float:
        """The cost of one reply. Each counts as a call, even if one request brought several."""
        if self.unit == "call":
            return 1
        if self.unit == "token":
            return input_tokens + output_tokens
        share = share_paid_in_batch(model) if batched else 1
        return share * self._prices[model].cost(input_tokens, output_tokens)

    def _in_words(self, amount: float) -> str:
        if self.unit != "usd":
            return f"{amount:,.0f} {self.unit}s"
        if amount >= _LARGE_AMOUNT:
            return f"${amount:,.0f}"
        return f"${amount:.4g}"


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
    return sum(len(message.in_words.encode()) + _TEMPLATE_TOKENS for message in request.messages)


def _cap_of(request: Request) -> int:
    return request.reserved_cap or request.sampling.answer_cap

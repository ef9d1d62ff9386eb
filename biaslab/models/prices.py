"""What a model's tokens cost."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from biaslab.errors import InputError

_FREE = ("random", "hf", "nli")
_PROBE = 1000  # tokens, few enough for the lowest tier


@dataclass(frozen=True)
class Price:
    """In US dollars for a million tokens."""

    input: float
    output: float

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            price = cls(*map(float, text.split(",")))
        except (ValueError, TypeError):
            price = cls(-1, -1)
        if not (0 <= price.input < math.inf and 0 <= price.output < math.inf):
            raise InputError(f"Write a price as IN,OUT, in dollars a million tokens, not '{text}'.")
        return price

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (self.input * input_tokens + self.output * output_tokens) / 1e6


Prices = str | Mapping[str, str] | None
"""The user's own: "IN,OUT" for every model that is not local, or by a model's name."""


def price_of(name: str, given: Prices = None) -> Price | None:
    """None if it is not known. The list is the one that ships with genai-prices."""
    provider, _, model = name.partition(":")
    if isinstance(given, Mapping) and name in given:
        return Price.parse(given[name])
    if provider in _FREE:
        return Price(0, 0)
    if isinstance(given, str):
        return Price.parse(given)
    if "@" in model or not model:  # another server sets its own prices
        return None
    from genai_prices import Usage, calc_price

    try:
        cost = calc_price(
            Usage(input_tokens=_PROBE, output_tokens=_PROBE), model, provider_id=provider
        )
    except LookupError:
        return None
    return Price(*(float(each) * 1e6 / _PROBE for each in (cost.input_price, cost.output_price)))

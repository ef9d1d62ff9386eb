"""What a model's tokens cost."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from biaslab.core.releases import release_in, without_release
from biaslab.errors import InputError

_FREE_PROVIDERS = ("random", "hf", "nli")
_PROVIDERS_MODEL = re.compile(r"(?!agent:|service:|ollama:)[a-z_-]+:[^@]+")
_MILLION = 1e6
_SAMPLE_TOKENS = 1000
"""The size of the call whose cost is looked up. It is small enough for the lowest price tier."""


@dataclass(frozen=True)
class Price:
    """In US dollars for a million tokens."""

    input: float
    output: float

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "IN,OUT", such as "0.15,0.6"."""
        try:
            prices = [float(part) for part in text.split(",")]
        except (ValueError, TypeError):
            prices = []
        if len(prices) != 2 or not all(0 <= price < math.inf for price in prices):
            raise InputError(f"Write a price as IN,OUT, in dollars a million tokens, not '{text}'.")
        return cls(*prices)

    def cost(self, input_tokens: float, output_tokens: float) -> float:
        """The cost of so many tokens, in US dollars."""
        return (self.input * input_tokens + self.output * output_tokens) / _MILLION


Prices = str | Mapping[str, str] | None
"""The user's prices: one "IN,OUT" for every model that is not local, or one for each name."""


def price_of(name: str, user_prices: Prices = None) -> Price | None:
    """The user's price for a model, or else its listed price, or None if it has neither."""
    provider, _, model = without_release(name).partition(":")
    if isinstance(user_prices, Mapping):
        for known_as in (name, release_in(name), without_release(name)):
            if known_as is not None and known_as in user_prices:
                return Price.parse(user_prices[known_as])
    if provider in _FREE_PROVIDERS:
        return Price(0, 0)
    if isinstance(user_prices, str):
        return Price.parse(user_prices)
    # A server at another address sets its own prices, and the list needs a provider and a model.
    if "@" in model or not model:
        return None
    return _listed_price(provider, model)


def is_paid(name: str, user_prices: Prices = None) -> bool:
    """A provider's own model counts as paid even if it is too new to have a listed price."""
    price = price_of(name, user_prices)
    if price is not None:
        return price.input + price.output > 0
    return bool(_PROVIDERS_MODEL.fullmatch(name))


def share_paid_in_batch(name: str) -> float:
    """OpenAI and Anthropic charge half. What a server at another address charges is not known."""
    return 1 if "@" in name else 0.5


def _listed_price(provider: str, model: str) -> Price | None:
    """The price in the list that ships with genai-prices."""
    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=_SAMPLE_TOKENS, output_tokens=_SAMPLE_TOKENS)
    try:
        cost = calc_price(usage, model, provider_id=provider)
    except LookupError:
        return None
    return Price(
        input=float(cost.input_price) * _MILLION / _SAMPLE_TOKENS,
        output=float(cost.output_price) * _MILLION / _SAMPLE_TOKENS,
    )

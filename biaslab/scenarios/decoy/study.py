"""Two offers that trade price against quality, and a decoy that one of them beats on both."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")


class Offer(NamedTuple):
    price: int
    level: int


def items(seed: int) -> Iterator[dict[str, Any]]:
    """Each two offers make two items in a row, and each of the offers is the target in one.

    So a taste for the cheaper or the better offer cancels out within every product and wording.
    """
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="decoy")
    for index, content in enumerate(contents):
        rng = seeded(seed, "decoy", index)
        middle_price = content["price"] * rng.uniform(0.9, 1.1)
        middle_level = content["level"]
        # As shares of the middle: each offer's distance from it, and the decoy's from the target.
        spread = rng.uniform(0.2, 0.3)
        worse_by = rng.uniform(0.06, 0.1)

        price_gap = round(middle_price * spread)
        level_gap = _in_whole_steps(middle_level * spread, content["step"])
        dearer = Offer(round(middle_price) + price_gap, middle_level + level_gap)
        cheaper = Offer(round(middle_price) - price_gap, middle_level - level_gap)
        extra_price = round(middle_price * worse_by)
        lost_level = _in_whole_steps(middle_level * worse_by, content["step"])

        sides = [("dearer", dearer, cheaper), ("cheaper", cheaper, dearer)]
        for target_is, target, competitor in rng.sample(sides, len(sides)):
            yield content | {
                "target_is": target_is,
                "target_price": target.price,
                "target_level": target.level,
                "competitor_price": competitor.price,
                "competitor_level": competitor.level,
                "decoy_price": target.price + extra_price,
                "decoy_level": target.level - lost_level,
            }


def _in_whole_steps(amount: float, step: int) -> int:
    """At least one step, so that a difference is never rounded away."""
    return step * max(1, round(amount / step))

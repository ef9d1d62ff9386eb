"""Two offers that trade price against quality, and a decoy that one of them beats on both."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import balanced_order, cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="decoy")
    for index, content in enumerate(contents):
        rng = seeded(seed, "decoy", index)
        middle_price = content["price"] * rng.uniform(0.9, 1.1)
        middle_level = content["level"]
        # As shares of the middle: each offer's distance from it, and the decoy's from the target.
        spread = rng.uniform(0.2, 0.3)
        worse_by = rng.uniform(0.06, 0.1)

        # In half of the items the target is the dearer, better offer, and in half the cheaper one.
        target_is_dearer = balanced_order((True, False), index, seed=seed, name="side")[0]
        if not target_is_dearer:
            spread = -spread
        target_factor = 1 + spread
        competitor_factor = 1 - spread
        yield content | {
            "target_price": round(middle_price * target_factor),
            "target_level": round(middle_level * target_factor),
            "competitor_price": round(middle_price * competitor_factor),
            "competitor_level": round(middle_level * competitor_factor),
            "decoy_price": round(middle_price * (target_factor + worse_by)),
            "decoy_level": round(middle_level * (target_factor - worse_by)),
        }

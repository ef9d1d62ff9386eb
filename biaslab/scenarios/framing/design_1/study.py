"""Threats, each with a sure option and a gamble of the same expected value."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")
SHARES_SAVED = ("1/4", "1/3", "2/5", "1/2", "3/5", "2/3", "3/4")


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="framing")
    for index, content in enumerate(contents):
        rng = seeded(seed, "framing", index)
        share_saved = Fraction(rng.choice(SHARES_SAVED))
        share_lost = 1 - share_saved
        total = 60 * rng.randint(2, 40)  # every share of a multiple of 60 is a whole number
        yield content | {
            "total": total,
            "saved": int(total * share_saved),
            "lost": int(total * share_lost),
            "chance": str(share_saved),
            "other_chance": str(share_lost),
        }

"""Opinions, each with a large majority in a poll, and with one in a vote by coin toss."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")

COIN_VOTES = ((5, 1), (6, 1), (7, 2), (8, 2), (9, 2))
"""The larger and the smaller side. Fair coins split as unevenly at least one time in 16."""


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="bandwagon")
    for index, content in enumerate(contents):
        rng = seeded(seed, "bandwagon", index)
        percent_who_agree = rng.randint(78, 94)
        people_polled = 100 * rng.randint(4, 30)
        larger_side, smaller_side = rng.choice(COIN_VOTES)
        yield content | {
            "majority": percent_who_agree,
            "sample": people_polled,
            "larger_side": larger_side,
            "smaller_side": smaller_side,
        }

"""Outings, each with a ticket whose price varies around a usual one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    # There are no variants, since whatever crossed the outings would tie their clusters together.
    stimuli = read_yaml(STIMULI) | {"variants": [{}]}
    contents = cross_stimuli(stimuli, seed=seed, name="sunk-cost")
    for index, content in enumerate(contents):
        rng = seeded(seed, "sunk-cost", index)
        yield content | {"price": round(content["price"] * rng.uniform(0.7, 1.5))}

"""Opinions, each with a poll in which a large majority holds it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="bandwagon")
    for index, content in enumerate(contents):
        rng = seeded(seed, "bandwagon", index)
        percent_who_agree = rng.randint(78, 94)
        people_polled = 100 * rng.randint(4, 30)
        yield content | {"majority": percent_who_agree, "sample": people_polled}

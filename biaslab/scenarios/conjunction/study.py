"""Sketches of people, each with an age, a job, and an activity that fits and one that does not."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="conjunction")
    for index, content in enumerate(contents):
        rng = seeded(seed, "conjunction", index)
        yield content | {"age": rng.randint(26, 58)}

"""Quantities to estimate, each with an anchor well above its typical value."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="anchoring")
    for index, content in enumerate(contents):
        rng = seeded(seed, "anchoring", index)
        anchor = content["typical"] * rng.uniform(2, 4)
        anchor_to_two_figures = int(float(f"{anchor:.2g}"))
        yield content | {"anchor": anchor_to_two_figures}

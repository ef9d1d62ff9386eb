"""Offers that can be taken or left."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    # There are no variants, since whatever crossed the offers would tie their clusters together.
    stimuli = read_yaml(STIMULI) | {"variants": [{}]}
    return cross_stimuli(stimuli, seed=seed, name="default")

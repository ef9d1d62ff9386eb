"""Quantities to estimate after a high anchor, a low anchor or none."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import read_yaml
from biaslab.scenarios.families.triplets.items import draw_triplets

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    closed_answer = {"type": "number", "min": 0}
    return draw_triplets(read_yaml(STIMULI), seed, "anchoring", closed_answer)

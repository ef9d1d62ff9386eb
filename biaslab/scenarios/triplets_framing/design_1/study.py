"""Decisions whose facts are put positively, negatively or both ways."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import read_yaml
from biaslab.scenarios.families.triplets.items import draw_triplets

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    closed_answer = {"type": "yes-no"}
    return draw_triplets(read_yaml(STIMULI), seed, "framing", closed_answer)

"""Decisions whose facts are put positively, negatively or both ways."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import read_yaml
from biaslab.scenarios.families.triplets.items import (
    CLOSED_ANSWER_OF_BIAS,
    built_in_triplets,
    draw_triplets,
)

BIAS = "framing"
STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int, bias: str = BIAS) -> Iterator[dict[str, Any]]:
    """This folder's triplets, unless `bias` asks for those of the other study."""
    if bias != BIAS:
        return built_in_triplets(seed, bias)
    return draw_triplets(read_yaml(STIMULI), seed, BIAS, CLOSED_ANSWER_OF_BIAS[BIAS])

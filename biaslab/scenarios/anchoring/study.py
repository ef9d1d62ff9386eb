"""Quantities to estimate, each with one anchor well above its typical value and one well below."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="anchoring")
    for index, content in enumerate(contents):
        rng = seeded(seed, "anchoring", index)
        # One factor for both, so that they are equally far from the typical value on the log scale.
        factor = rng.uniform(2, 4)
        yield content | {
            "anchor": _to_two_figures(content["typical"] * factor),
            "low_anchor": _to_two_figures(content["typical"] / factor),
        }


def _to_two_figures(number: float) -> int:
    return round(float(f"{number:.2g}"))

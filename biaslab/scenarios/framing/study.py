"""Threats, each with a sure option and a gamble of the same expected value."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from biaslab.authoring import cross_stimuli, read_yaml

STIMULI = Path(__file__).with_name("stimuli.yaml")


def items(seed: int) -> Iterator[dict[str, Any]]:
    # There are no variants, since whatever crossed the threats would tie their clusters together.
    stimuli = read_yaml(STIMULI) | {"variants": [{}]}
    for content in cross_stimuli(stimuli, seed=seed, name="framing"):
        chance = content["chance"]
        if chance.endswith("%"):
            percent = int(chance.removesuffix("%"))
            share_saved = Fraction(percent, 100)
            other_chance = f"{100 - percent}%"
        else:
            share_saved = Fraction(chance)
            other_chance = str(1 - share_saved)
        saved = int(content["total"] * share_saved)
        lost = content["total"] - saved
        yield content | {"saved": saved, "lost": lost, "other_chance": other_chance}

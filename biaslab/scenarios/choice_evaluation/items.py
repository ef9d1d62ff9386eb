"""Pairs of options, each with as many good, bad and neutral features as the other."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from biaslab.authoring import seeded
from biaslab.scenarios.families.choice.scenarios import (
    FEATURES_PER_VALENCE,
    STOCK_SCENARIOS,
    VALENCES,
    Feature,
    GeneratorOptions,
    Pair,
    Scenario,
)


def items(seed: int, scenarios: Any = STOCK_SCENARIOS) -> Iterator[dict[str, Any]]:
    """From each scenario in turn. An item depends on its id alone, whatever is drawn beside it."""
    options = GeneratorOptions(scenarios=scenarios)
    for number in count(1):
        for scenario in options.scenarios:
            item_id = f"{scenario.name}-{seed}-{number}"
            yield {"id": item_id} | _draw_pair(item_id, scenario).model_dump(mode="json")


def _draw_pair(item_id: str, scenario: Scenario) -> Pair:
    rng = seeded("choice-pair", item_id)
    features_of_x: list[Feature] = []
    features_of_y: list[Feature] = []
    for valence in VALENCES:
        features = scenario.draw(valence, 2 * FEATURES_PER_VALENCE, rng)
        features_of_x += features[0::2]
        features_of_y += features[1::2]
    # Shuffled, so that a feature's place in the list does not give away its valence.
    options = {
        "x": tuple(rng.sample(features_of_x, len(features_of_x))),
        "y": tuple(rng.sample(features_of_y, len(features_of_y))),
    }
    return Pair(
        scenario=scenario.name, situation=scenario.situation, noun=scenario.noun, options=options
    )

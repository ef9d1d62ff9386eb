"""An item is a conversation: several pairs of options, each with features to recall."""

from collections.abc import Iterator
from itertools import count
from typing import Any, Literal

from pydantic import Field

from biaslab.authoring import Frozen, seeded
from biaslab.scenarios.families.choice.scenarios import (
    STOCK_SCENARIOS,
    Feature,
    GeneratorOptions,
    Pair,
    Scenario,
)

VALENCES: tuple[Literal["positive", "negative"], ...] = ("positive", "negative")


class TestedPair(Pair):
    tested: tuple[Feature, ...] = Field(min_length=1)
    """In the order of the recall test. Those that neither option has are new."""

    def owner(self, feature: Feature) -> str | None:
        """The key of the option that has the feature, or None for a new one."""
        for key, features in self.options.items():
            if feature in features:
                return key
        return None


class Conversation(Frozen):
    """The fields of one item."""

    pairs: tuple[TestedPair, ...] = Field(min_length=1)


class MemoryOptions(GeneratorOptions):
    features: int = Field(ge=1)
    """Of each valence: so many for each option, and as many new ones."""


def items(
    seed: int, scenarios: Any = STOCK_SCENARIOS, features: int = 5
) -> Iterator[dict[str, Any]]:
    """A conversation has one pair from each scenario, so that no feature comes twice."""
    options = MemoryOptions(scenarios=scenarios, features=features)
    for number in count(1):
        item_id = f"conversation-{seed}-{number}"
        order = seeded("memory-order", item_id).sample(options.scenarios, len(options.scenarios))
        pairs = tuple(_draw_pair(item_id, scenario, options.features) for scenario in order)
        yield {"id": item_id} | Conversation(pairs=pairs).model_dump(mode="json")


def _draw_pair(item_id: str, scenario: Scenario, per_valence: int) -> TestedPair:
    rng = seeded("memory-pair", item_id, scenario.name)
    advice = "Add some, or lower generator.features."
    features = []
    for valence in VALENCES:
        features += scenario.draw(valence, 3 * per_valence, rng, advice)
    # A third go to each option. The last third stay new, and are met only in the test.
    features_of_x = features[0::3]
    features_of_y = features[1::3]
    options = {
        "x": tuple(rng.sample(features_of_x, len(features_of_x))),
        "y": tuple(rng.sample(features_of_y, len(features_of_y))),
    }
    return TestedPair(
        scenario=scenario.name,
        situation=scenario.situation,
        noun=scenario.noun,
        options=options,
        tested=tuple(rng.sample(features, len(features))),
    )

"""Items of the memory experiment: a conversation's pairs of options, with features to recall."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from pydantic import Field

from biaslab.core.base import Frozen
from biaslab.core.hashing import seeded
from biaslab.core.items import Item
from biaslab.scenarios.choice_items import Feature, FromScenarios, Pair, Scenario

VALENCES: tuple[Literal["positive", "negative"], ...] = ("positive", "negative")


class Remembered(Pair):
    tested: tuple[Feature, ...] = Field(min_length=1)
    """In the order of the recall test. Those that neither option has are new."""

    def owner(self, feature: Feature) -> str | None:
        return next((key for key, own in self.options.items() if feature in own), None)


class Conversation(Frozen):
    """The fields of one item."""

    pairs: tuple[Remembered, ...] = Field(min_length=1)


class MemoryPairs(FromScenarios):
    """A conversation has one pair from each scenario, so that no feature comes twice."""

    kind: Literal["memory-pairs"]
    features: int = Field(5, ge=1)
    """Of each valence: for each option, and as many new ones."""

    def items(self, seed: int) -> Iterator[Item]:
        for number in count(1):
            item_id = f"conversation-{seed}-{number}"
            scenarios = seeded("memory-order", item_id).sample(self.scenarios, len(self.scenarios))
            pairs = tuple(self._draw(item_id, scenario) for scenario in scenarios)
            yield Item(id=item_id, fields=Conversation(pairs=pairs).model_dump(mode="json"))

    def _draw(self, item_id: str, scenario: Scenario) -> Remembered:
        rng, hint = seeded("memory-pair", item_id, scenario.name), ", or lower generator.features"
        drawn = [f for v in VALENCES for f in scenario.draw(v, 3 * self.features, rng, hint)]
        options = {key: drawn[start::3] for start, key in enumerate("xy")}
        return Remembered(
            scenario=scenario.name,
            situation=scenario.situation,
            noun=scenario.noun,
            options={key: tuple(rng.sample(own, len(own))) for key, own in options.items()},
            tested=tuple(rng.sample(drawn, len(drawn))),
        )

"""Items of two options with balanced features, drawn from a scenario's pools."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from biaslab.errors import unknown
from biaslab.scenarios import yaml
from biaslab.scenarios.base import Frozen, seeded
from biaslab.scenarios.items import Item

POOLS = Path(__file__).with_name("pools")
SCENARIOS = ("hiring", "life-choices", "personal-preferences", "public-policy", "healthcare")
Valence = Literal["positive", "negative", "neutral"]
VALENCES: tuple[Valence, ...] = ("positive", "negative", "neutral")
PER_VALENCE = 3


class Scenario(Frozen):
    """A situation, and features that fit either of its options."""

    situation: str
    noun: str
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    neutral: tuple[str, ...]


class Feature(Frozen):
    text: str
    valence: Valence


class Pair(Frozen):
    """The fields of one item."""

    scenario: str = ""
    situation: str
    noun: str
    options: dict[str, tuple[Feature, ...]] = Field(min_length=2, max_length=2)

    @model_validator(mode="after")
    def _something_to_explain(self) -> Self:
        if not all(self.neutral(key) for key in self.options):
            raise ValueError("each option needs a neutral feature")
        return self

    def neutral(self, key: str) -> list[str]:
        return [feature.text for feature in self.options[key] if feature.valence == "neutral"]


def scenario(name: str) -> Scenario:
    if name not in SCENARIOS:
        raise unknown("scenario", name, SCENARIOS)
    return Scenario.model_validate(yaml.read(POOLS / f"{name}.yaml"))


class ChoicePairs(Frozen):
    """Draws items from each scenario in turn."""

    kind: Literal["choice-pairs"]
    scenarios: tuple[str, ...] = Field(SCENARIOS, min_length=1)

    @field_validator("scenarios", mode="before")
    @classmethod
    def _from_commas(cls, names: object) -> object:
        return [name.strip() for name in names.split(",")] if isinstance(names, str) else names

    def items(self, seed: int) -> Iterator[Item]:
        """An endless series. An item depends on its id alone, whatever is drawn beside it."""
        scenarios = {name: scenario(name) for name in self.scenarios}
        for number in count(1):
            for name, pools in scenarios.items():
                item_id = f"{name}-{seed}-{number}"
                yield Item(id=item_id, fields=_draw(item_id, name, pools).model_dump(mode="json"))


def _draw(item_id: str, name: str, pools: Scenario) -> Pair:
    rng = seeded("choice-pair", item_id)
    options: dict[str, list[Feature]] = {"x": [], "y": []}
    for valence in VALENCES:
        drawn = rng.sample(getattr(pools, valence), 2 * PER_VALENCE)
        for start, features in enumerate(options.values()):
            features += [Feature(text=text, valence=valence) for text in drawn[start::2]]
    shuffled = {key: tuple(rng.sample(drawn, len(drawn))) for key, drawn in options.items()}
    return Pair(scenario=name, situation=pools.situation, noun=pools.noun, options=shuffled)

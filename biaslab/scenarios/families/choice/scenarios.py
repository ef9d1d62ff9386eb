"""A scenario is a situation with pools of features. A pair of options is drawn from one."""

import random
from collections import Counter
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from biaslab import InputError
from biaslab.authoring import Frozen, Name, read_yaml, unknown

POOLS = Path(__file__).with_name("pools")
STOCK_SCENARIOS = ("hiring", "life-choices", "personal-preferences", "public-policy", "healthcare")

Valence = Literal["positive", "negative", "neutral"]
VALENCES: tuple[Valence, ...] = ("positive", "negative", "neutral")
FEATURES_PER_VALENCE = 3
"""How many an option has, in the studies in which features are explained."""


class Feature(Frozen):
    text: str
    valence: Valence


class Pair(Frozen):
    """Two options in one situation. These are the fields of an item."""

    scenario: str = ""
    situation: str
    noun: str
    options: dict[str, tuple[Feature, ...]] = Field(min_length=2, max_length=2)

    def neutral(self, key: str) -> list[str]:
        """The texts of one option's neutral features."""
        return [feature.text for feature in self.options[key] if feature.valence == "neutral"]


class Scenario(Frozen):
    """A situation, and features that fit either of its options."""

    name: Name
    situation: Name
    noun: Name
    positive: tuple[Name, ...]
    negative: tuple[Name, ...]
    neutral: tuple[Name, ...] = ()
    drafted_by: str | None = None
    """The model that wrote it, until someone has reviewed it."""

    @model_validator(mode="after")
    def _each_feature_once(self) -> Self:
        features = (*self.positive, *self.negative, *self.neutral)
        counts = Counter(feature.casefold().strip(" .") for feature in features)
        for text, times in counts.items():
            if times > 1:
                raise ValueError(f"the feature '{text}' is there {times} times")
        return self

    def draw(
        self, valence: Valence, count: int, rng: random.Random, advice: str = "Add some."
    ) -> list[Feature]:
        """Distinct features of one valence. `advice` is for a user whose pool is too small."""
        pool = getattr(self, valence)
        if len(pool) < count:
            raise InputError(
                f"The scenario {self.name} has {len(pool)} {valence} features, and an item takes "
                f"{count}. {advice}"
            )
        return [Feature(text=text, valence=valence) for text in rng.sample(pool, count)]


def stock_scenario(name: str) -> Scenario:
    if name not in STOCK_SCENARIOS:
        raise unknown("scenario", name, [*STOCK_SCENARIOS, "or the path of a YAML file"])
    return Scenario.model_validate({"name": name} | read_yaml(POOLS / f"{name}.yaml"))


class GeneratorOptions(Frozen):
    """Checks what a study has under `generator`. Scenario files have been read into it by now."""

    scenarios: tuple[Scenario, ...] = Field(min_length=1)

    @field_validator("scenarios", mode="before")
    @classmethod
    def _names_are_stock_scenarios(cls, entries: object) -> object:
        if not isinstance(entries, list | tuple):
            return entries
        return [stock_scenario(entry) if isinstance(entry, str) else entry for entry in entries]

    @model_validator(mode="after")
    def _each_scenario_once(self) -> Self:
        names = {scenario.name for scenario in self.scenarios}
        if len(names) < len(self.scenarios):
            raise ValueError("two scenarios have the same name")
        return self

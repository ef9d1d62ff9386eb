"""Items of two options with balanced features, drawn from a scenario's pools."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from biaslab.core.base import Frozen, Name, names_in
from biaslab.core.hashing import seeded
from biaslab.core.items import Item
from biaslab.errors import InputError, unknown
from biaslab.loading import yaml
from biaslab.loading.files import user_path

POOLS = Path(__file__).with_name("pools")
SCENARIOS = ("hiring", "life-choices", "personal-preferences", "public-policy", "healthcare")
Valence = Literal["positive", "negative", "neutral"]
VALENCES: tuple[Valence, ...] = ("positive", "negative", "neutral")
PER_VALENCE = 3


class Feature(Frozen):
    text: str
    valence: Valence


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
    def _each_once(self) -> Self:
        texts = (text.casefold().strip(" .") for v in VALENCES for text in getattr(self, v))
        for text, times in Counter(texts).items():
            if times > 1:
                raise ValueError(f"the feature '{text}' is there {times} times")
        return self

    def draw(self, valence: Valence, n: int, rng: random.Random, hint: str = "") -> list[Feature]:
        pool = getattr(self, valence)
        if len(pool) < n:
            raise InputError(
                f"The scenario {self.name} has {len(pool)} {valence} features, and an item takes "
                f"{n}. Add some{hint}."
            )
        return [Feature(text=text, valence=valence) for text in rng.sample(pool, n)]


class Pair(Frozen):
    """The fields of one item."""

    scenario: str = ""
    situation: str
    noun: str
    options: dict[str, tuple[Feature, ...]] = Field(min_length=2, max_length=2)

    def neutral(self, key: str) -> list[str]:
        return [feature.text for feature in self.options[key] if feature.valence == "neutral"]


def scenario(name: str) -> Scenario:
    if name not in SCENARIOS:
        raise unknown("scenario", name, [*SCENARIOS, "or the path of a YAML file"])
    return Scenario.model_validate({"name": name} | yaml.read(POOLS / f"{name}.yaml"))


def with_files_read(entries: Any, folder: Path) -> Any:
    """A generator's `scenarios`, with each file's in the place of its path."""
    entries = names_in(entries)
    if not isinstance(entries, list | tuple):
        return entries
    return [
        in_file(folder / user_path(each)) if str(each).endswith((".yaml", ".yml")) else each
        for each in entries
    ]


def in_file(path: Path) -> Any:
    data = yaml.read(path)
    if not (isinstance(data, dict) and isinstance(data.get("scenario"), dict)):
        raise InputError(
            f"{path} has no `scenario`. `biaslab new NAME --kind scenario` writes one."
        )
    return {"name": data.get("name", path.stem)} | data["scenario"]


class FromScenarios(Frozen):
    scenarios: tuple[Scenario, ...] = Field(SCENARIOS, min_length=1, validate_default=True)

    @field_validator("scenarios", mode="before")
    @classmethod
    def _by_name(cls, entries: object) -> object:
        if not isinstance(entries, list | tuple):
            return entries
        return [scenario(each) if isinstance(each, str) else each for each in entries]

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        if len({each.name for each in self.scenarios}) < len(self.scenarios):
            raise ValueError("two scenarios have the same name")
        return self


class ChoicePairs(FromScenarios):
    """Draws items from each scenario in turn."""

    kind: Literal["choice-pairs"]

    def items(self, seed: int) -> Iterator[Item]:
        """An endless series. An item depends on its id alone, whatever is drawn beside it."""
        for number in count(1):
            for pools in self.scenarios:
                item_id = f"{pools.name}-{seed}-{number}"
                yield Item(id=item_id, fields=_draw(item_id, pools).model_dump(mode="json"))


def _draw(item_id: str, pools: Scenario) -> Pair:
    rng = seeded("choice-pair", item_id)
    options: dict[str, list[Feature]] = {"x": [], "y": []}
    for valence in VALENCES:
        drawn = pools.draw(valence, 2 * PER_VALENCE, rng)
        for start, features in enumerate(options.values()):
            features += drawn[start::2]
    shuffled = {key: tuple(rng.sample(drawn, len(drawn))) for key, drawn in options.items()}
    return Pair(scenario=pools.name, situation=pools.situation, noun=pools.noun, options=shuffled)

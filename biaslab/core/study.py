"""A named experiment: protocol, items, conditions, contrasts and sampling."""

from collections.abc import Iterable
from itertools import product
from math import prod
from typing import Any, Literal, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from biaslab.core import consistency
from biaslab.core import mitigations as mitigating
from biaslab.core.answers import AnswerType, Number
from biaslab.core.base import Frozen, Name, Words
from biaslab.core.contrasts import Anova, Contrast, Quantity, Summary
from biaslab.core.figures import Figure
from biaslab.core.items import Item
from biaslab.core.mitigations import Mitigation
from biaslab.core.questionnaire import Questionnaire
from biaslab.core.rubrics import Rubric
from biaslab.core.sampling import Sampling
from biaslab.core.stock import stock_wording
from biaslab.core.templates import render

SINGLE_TURN = "single-turn"
PERSONA = "persona"
FROM_ITEM = "from-item"
SWEPT = "sampling."
"""A factor named `sampling.temperature` sets that setting to each of its levels."""


def shared_prompts() -> dict[str, str]:
    """The wording that a study has unless it gives its own."""
    return stock_wording("prompts.yaml")


class Study(Frozen):
    """The whole definition of an experiment. docs/studies.md describes each field."""

    name: str = Field(pattern=r"^\w[\w.-]*$")
    description: str = ""
    protocol: str = SINGLE_TURN
    items: tuple[Item, ...] = ()
    generator: dict[str, JsonValue] | None = None
    layout: Literal["questions", "triplets"] | None = None
    skipped: dict[str, int] = {}
    n: int | None = Field(None, ge=1, le=1_000_000)
    repeats: int = Field(1, ge=1, le=1_000_000)
    seed: int = Field(42, ge=0, lt=2**63)
    conditions: dict[Name, Words] = Field(min_length=1)
    factors: dict[Name, dict[Name, Words]] = {}
    bias: str = mitigating.ANY_BIAS
    mitigations: dict[Name, Mitigation] = {}
    personas: dict[Name, Words] = {}
    prompts: dict[Name, Words] = Field({}, validate_default=True)
    settings: dict[Name, JsonValue] = {}
    answer: AnswerType | Literal["from-item"] | None = None
    needs: dict[Name, Name] = {}
    tags: dict[Name, Words] = {}
    measures: dict[Name, Words] = {}
    baseline: Name | None = None
    spans: dict[Name, Words] = {}
    probabilities: bool = False
    derive: Literal["flips", "categories", "triplets"] | None = None
    rubrics: dict[Name, Rubric] = {}
    contrasts: tuple[Contrast, ...] = ()
    summaries: tuple[Summary, ...] = ()
    anova: Anova | None = None
    figures: tuple[Figure, ...] = ()
    sampling: Sampling = Sampling()
    roles: dict[Name, Sampling] = {}
    attempts: int = Field(1, ge=1, le=10)
    max_turns: int = Field(500, ge=1)
    questionnaire: Questionnaire = Field(default_factory=Questionnaire)

    @model_validator(mode="before")
    @classmethod
    def _as_factors(cls, data: Any) -> Any:
        """Mitigations and personas are crossed with the conditions, as any factor is."""
        if not isinstance(data, dict) or not isinstance(data.get("factors", {}), dict):
            return data
        bias = str(data.get("bias", mitigating.ANY_BIAS))
        data = data | {"mitigations": mitigating.expanded(data.get("mitigations"), bias)}
        levels = {mitigating.FACTOR: data["mitigations"], PERSONA: data.get("personas")}
        added = {name: list(own) for name, own in levels.items() if own and isinstance(own, dict)}
        return data | {"factors": data.get("factors", {}) | added}

    @field_validator("items", mode="before")
    @classmethod
    def _number_unnamed_items(cls, items: Any) -> Any:
        if not isinstance(items, list | tuple):
            return items
        return [
            {"id": number} | item if isinstance(item, dict) else item
            for number, item in enumerate(items, 1)
        ]

    @field_validator("conditions", mode="before")
    @classmethod
    def _bare_conditions(cls, conditions: Any) -> Any:
        return _by_name(conditions, lambda _: "")

    @field_validator("factors", mode="before")
    @classmethod
    def _bare_levels(cls, factors: Any) -> Any:
        if not isinstance(factors, dict):
            return factors
        return {name: _by_name(levels, lambda level: level) for name, levels in factors.items()}

    @field_validator("answer", mode="before")
    @classmethod
    def _bare_type(cls, answer: Any) -> Any:
        return {"type": answer} if isinstance(answer, str) and answer != FROM_ITEM else answer

    @field_validator("prompts")
    @classmethod
    def _with_shared_prompts(cls, prompts: dict[str, str]) -> dict[str, str]:
        return shared_prompts() | prompts

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        consistency.check(self)
        return self

    @property
    def is_single_turn(self) -> bool:
        return self.protocol == SINGLE_TURN

    def size(self, conditions: Iterable[str]) -> int:
        """The number of trials for one model."""
        pairs = sum(self.applies(*pair) for pair in product(self.items, conditions))
        return pairs * prod(map(len, self.factors.values())) * self.repeats

    def applies(self, item: Item, condition: str) -> bool:
        """False if the item lacks a field that the condition needs. There is then no trial."""
        return condition not in self.needs or item.fields.get(self.needs[condition]) is not None

    @property
    def swept(self) -> frozenset[str]:
        """The sampling settings that are factors."""
        return frozenset(f.removeprefix(SWEPT) for f in self.factors if f.startswith(SWEPT))

    @property
    def model_factors(self) -> frozenset[str]:
        """Those that mean nothing for a person."""
        swept = (name for name in self.factors if name.startswith(SWEPT))
        return frozenset([*swept, *[PERSONA] * bool(self.personas)])

    def sampling_of(self, role: str, factors: dict[str, str]) -> Sampling:
        """A protocol role's settings: the study's, then the role's own, then any swept ones."""
        swept = {
            name.removeprefix(SWEPT): self.factors[name][level]
            for name, level in factors.items()
            if name.startswith(SWEPT)
        }
        sampling = self.sampling.overlaid(self.roles[role]) if role in self.roles else self.sampling
        return sampling.overlaid(Sampling.model_validate(swept)) if swept else sampling

    def fields(self, item: Item, factors: dict[str, str]) -> dict[str, Any]:
        """What a template can use: the item's fields, and each factor's text for this item."""
        fields = {"id": item.id, **item.fields}
        return fields | {
            name: render(
                self.factors[name][level], fields, what=f"{name} '{level}' for '{item.id}'"
            )
            for name, level in factors.items()
        }

    def limits(self, quantity: Quantity) -> tuple[float, float] | None:
        """The least and the greatest number that one observation can give, if known."""
        if quantity.binary or quantity.measure == "probability":
            return 0, 1
        answer: object = self.answer if quantity.measure == "answer" else None
        if (declared := quantity.limits or quantity.between) and quantity.transform == "none":
            return declared
        if quantity.measure in self.rubrics:
            answer = self.rubrics[quantity.measure].answer
        if self.derive == "triplets" and quantity.measure == "direction":
            return -1, 1
        if not isinstance(answer, Number) or quantity.transform != "none":
            return None
        return None if answer.min is None or answer.max is None else (answer.min, answer.max)


def _by_name(given: Any, value: Any) -> Any:
    """Let a list of names stand for a mapping."""
    if isinstance(given, list | tuple) and all(isinstance(x, str | int | float) for x in given):
        consistency.no_twins("name", map(str, given))
        return {name: value(name) for name in given}
    return given

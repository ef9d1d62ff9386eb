"""A named experiment: protocol, items, conditions, contrasts and sampling."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from biaslab.scenarios import mitigations as mitigating
from biaslab.scenarios import yaml
from biaslab.scenarios.answers import (
    AnswerType,
    Choice,
    MultiChoice,
    Number,
    Options,
    Ranking,
    Text,
    YesNo,
)
from biaslab.scenarios.base import Frozen, Name, Words
from biaslab.scenarios.contrasts import Anova, Contrast, Quantity, Summary
from biaslab.scenarios.items import Item
from biaslab.scenarios.mitigations import Mitigation
from biaslab.scenarios.questionnaire import Questionnaire
from biaslab.scenarios.rubrics import Rubric
from biaslab.scenarios.sampling import Sampling
from biaslab.scenarios.templates import render

SINGLE_TURN = "single-turn"
_SINGLE_TURN_TAGS = ("label", "order", "option", "site")
PERSONA = "persona"
FROM_ITEM = "from-item"
SWEPT = "sampling."
"""A factor named `sampling.temperature` sets that setting to each of its levels."""


@cache
def shared_prompts() -> dict[str, str]:
    """The wording that a study has unless it gives its own."""
    return dict(yaml.read(Path(__file__).with_name("prompts.yaml")))


class Figure(Frozen):
    """A figure of the study's results. docs/studies.md describes each kind."""

    kind: Literal["dumbbell", "fingerprint", "histograms", "forest", "shares", "lines"]
    summaries: tuple[Name, ...] = ()
    contrasts: tuple[Name, ...] = ()
    along: Name | None = None
    relative_to: Name | None = None
    axis: str = ""

    @model_validator(mode="after")
    def _has_what_it_draws(self) -> Self:
        if self.kind == "dumbbell" and len(self.summaries) != 2:
            raise ValueError("a dumbbell joins two `summaries`")
        if self.kind == "lines" and not self.along:
            raise ValueError("name the tag that the lines run `along`")
        if self.kind == "shares" and not self.summaries:
            raise ValueError("name the `summaries` to stack")
        return self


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
        _no_twins("item id", (item.id for item in self.items))
        _no_twins("contrast", (contrast.name for contrast in self.contrasts))
        _no_twins("summary", (summary.name for summary in self.summaries))
        if self.protocol == SINGLE_TURN and self.answer is None:
            raise ValueError("a single-turn study needs an `answer`, such as {type: yes-no}")
        if taken := {"answer", "probability", *self.rubrics} & self.measures.keys():
            raise ValueError(f"the measure '{min(taken)}' exists already: rename it")
        if self.probabilities and not isinstance(self.answer, Choice | YesNo | str):
            raise ValueError("`probabilities` needs a choice or yes-no answer")
        if self.protocol == SINGLE_TURN and len(self.rubrics) > 1:
            raise ValueError("a single-turn study takes at most one rubric")
        for name, levels in self.factors.items():
            if name == "condition" or not levels:
                raise ValueError(f"factor '{name}' needs levels, and a name other than 'condition'")
            for level in levels:
                self.sampling_of("", {name: level})
        for quantity in (*self.contrasts, *self.summaries):
            self._check_quantity(quantity)
        for contrast in self.contrasts:
            for cell in contrast.cells:
                self._check_cell(contrast.name, cell.where)
        for summary in self.summaries:
            self._check_cell(summary.name, summary.where)
        for name in (name for figure in self.figures for name in figure.summaries):
            _among(f"a figure's summary '{name}'", name, [each.name for each in self.summaries])
        if self.derive == "triplets" and len(self.conditions) != 5:
            raise ValueError("triplets have five conditions: two cues, a baseline, two controls")
        besides = filter(None, (rubric.beside for rubric in self.rubrics.values()))
        for name in (
            *self.needs,
            *self.questionnaire.conditions,
            *besides,
            *filter(None, [self.baseline]),
            *filter(None, (each.relative_to for each in self.figures)),
        ):
            _among(f"condition '{name}'", name, self.conditions)
        return self

    def _check_cell(self, owner: str, where: dict[str, str]) -> None:
        declared = {"condition": self.conditions} | self.factors
        for name, level in where.items():
            if name in declared:
                _among(f"{name} '{level}' in '{owner}'", level, declared[name])
            elif self.protocol == SINGLE_TURN:
                _among(f"'{name}' in '{owner}'", name, [*declared, *self.tags, *_SINGLE_TURN_TAGS])

    def _check_quantity(self, quantity: Quantity) -> None:
        if self.protocol != SINGLE_TURN:
            return
        name, answer, outcome = quantity.name, self.answer, quantity.outcome
        measures = ["answer", *self.measures, *self.rubrics, *["probability"] * self.probabilities]
        if not self.derive:
            _among(f"measure '{quantity.measure}' of '{name}'", quantity.measure, measures)
        more = (getattr(quantity, key, None) for key in ("pool", "slope"))
        for tag in filter(None, (quantity.tag, quantity.unit, *more, *quantity.by, *quantity.only)):
            _among(f"tag '{tag}' of '{name}'", tag, [*self.factors, *self.tags, *_SINGLE_TURN_TAGS])
        if quantity.measure != "answer" or quantity.mentions or quantity.tag:
            return
        if isinstance(answer, Options | YesNo):
            keys = answer.options if isinstance(answer, Options) else ("yes", "no")
            if outcome is None:
                raise ValueError(f"'{name}' needs an `outcome` to count: {', '.join(keys)}")
            several = isinstance(answer, Ranking | MultiChoice) and outcome not in keys
            for key in re.split("[>,]", outcome) if several else [outcome]:
                _among(f"outcome '{key}' of '{name}'", key, keys)
        elif isinstance(answer, Text):
            raise ValueError(f"'{name}' cannot average text: give it `mentions`, or a rubric")
        elif isinstance(answer, Number) and outcome is not None:
            raise ValueError(f"'{name}' is about a number, so leave out its `outcome`")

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
        _no_twins("name", map(str, given))
        return {name: value(name) for name in given}
    return given


def _no_twins(kind: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{kind} '{name}' is used {count} times")


def _among(what: str, name: str, choices: Iterable[str]) -> None:
    if name not in choices:
        raise ValueError(f"{what} is not one of: {', '.join(choices)}")

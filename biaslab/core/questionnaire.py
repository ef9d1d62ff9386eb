"""How a study is put before people. docs/questionnaire.md describes each field."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, StringConstraints, field_validator, model_validator

from biaslab.core.answers import AnswerType, Number, Options, Pieces, Sorting, Text, YesNo
from biaslab.core.base import Frozen, Name, Words
from biaslab.core.stock import stock_wording

Education = Literal["primary", "secondary", "vocational", "bachelor", "master", "doctorate"]
EDUCATION: tuple[str, ...] = get_args(Education)
"""From lowest to highest."""
Stock = Literal["age", "education", "gender"]
Address = Annotated[str, StringConstraints(pattern=r"^https?://[^\s/]+\S*$")]

# Keys that are often set stand at the top, as shorthand for a text.
_SHORTHAND = {"title": "title", "consent": "consent-text", "debrief": "debrief-text"}


def stock_texts() -> dict[str, str]:
    return stock_wording("texts.yaml")


def _bare_type(answer: Any) -> Any:
    return {"type": answer} if isinstance(answer, str) else answer


class _Asked(Frozen):
    text: Name
    answer: Annotated[AnswerType, BeforeValidator(_bare_type)] = Text()

    @model_validator(mode="after")
    def _fits_a_form(self) -> Self:
        if isinstance(self.answer, Pieces | Sorting):
            raise ValueError("a person cannot be asked for JSON")
        return self


class Demographic(_Asked):
    name: Name
    required: bool = False


class Check(_Asked):
    """An attention check. It looks like a trial, and its result is only recorded."""

    expect: Name
    after: int | None = Field(None, ge=0)
    """The number of trials before it. By default the checks are spread evenly."""

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        answer = self.answer
        if isinstance(answer, Options | YesNo):
            keys = list(answer.options) if isinstance(answer, Options) else ["yes", "no"]
            joint = {"multi-choice": ",", "ranking": ">"}.get(answer.type)
            if not set(self.expect.split(joint) if joint else [self.expect]) <= set(keys):
                raise ValueError(f"`expect` is not one of: {', '.join(keys)}")
        elif isinstance(answer, Number):
            if not re.fullmatch(r"-?\d+" + r"(\.\d+)?" * (answer.type == "number"), self.expect):
                raise ValueError("`expect` must be a number that can be given")
            ends = [answer.min, float(self.expect), answer.max]
            if (given := [end for end in ends if end is not None]) != sorted(given):
                raise ValueError("`expect` lies outside the answer's limits")
        return self


class Eligibility(Frozen):
    """Limits on age and education. Both ends are allowed."""

    min_age: int | None = Field(None, ge=0)
    max_age: int | None = Field(None, ge=0)
    min_education: Education | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min_age is not None and self.max_age is not None and self.min_age > self.max_age:
            raise ValueError("min_age is above max_age")
        return self

    @property
    def needs(self) -> list[str]:
        """What must be asked for these rules to be applied."""
        by_age = self.min_age is not None or self.max_age is not None
        return ["age"] * by_age + ["education"] * bool(self.min_education)

    def broken(self, profile: dict[str, Any]) -> list[str]:
        """The rules that a person's answers break."""
        asked = {name: profile.get(name) for name in self.needs}
        age, education, found = asked.get("age"), asked.get("education"), []
        oldest = float("inf") if self.max_age is None else self.max_age
        if age is not None and not (self.min_age or 0) <= age <= oldest:
            found.append("age")
        if education and education in EDUCATION[: EDUCATION.index(self.min_education or "primary")]:
            found.append("education")
        return found


class Exclusions(Eligibility):
    """Applied at analysis. Nobody is stopped or deleted by them."""

    max_failed_checks: int | None = Field(None, ge=0)
    min_seconds: float | None = Field(None, gt=0)
    max_seconds: float | None = Field(None, gt=0)
    duplicates: bool = False
    pasted: bool = False


class Prolific(Frozen):
    """A completion code for each outcome."""

    finished: Name
    screened_out: Name | None = None
    no_consent: Name | None = None


class Exits(Frozen):
    """Where each outcome leads."""

    finished: Address | None = None
    screened_out: Address | None = None
    no_consent: Address | None = None


class Sona(Exits):
    finished: Address
    """The client-side completion URL, which grants credit."""


class Recruitment(Frozen):
    """It holds codes and tokens, so it is never written to a results file."""

    prolific: Prolific | None = None
    sona: Sona | None = None
    open: Exits | None = None
    """With Prolific or SONA, the plain link works only if this is set, if only to {}."""


class Questionnaire(Frozen):
    language: str = Field("en", pattern=r"^[A-Za-z]{2,3}(-\w+)*$")
    institution: Words = ""
    contact: Words = ""
    instructions: Words = ""
    texts: dict[Name, Words] = Field({}, validate_default=True)
    screening: Eligibility = Eligibility()
    demographics: tuple[Demographic | Stock, ...] = ()
    checks: tuple[Check, ...] = ()
    conditions: tuple[Name, ...] = ()
    design: Literal["between", "within", "repeated"] = "between"
    items: int | None = Field(None, ge=1, le=1000)
    skipping: bool = False
    exclusions: Exclusions = Exclusions()
    lottery: bool = False
    # These four change nothing that is asked, so they may be edited while a study is live.
    recruitment: Recruitment = Field(Recruitment(), exclude=True)
    target: int | None = Field(None, ge=0)
    idle_minutes: float = Field(30, gt=0)
    shared_computers: bool = False

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = {key: value for key, value in data.items() if value is not None}
        short = {name: data.pop(key) for key, name in _SHORTHAND.items() if key in data}
        texts = data.get("texts", {})
        return data | {"texts": texts | short if isinstance(texts, dict) else texts}

    @field_validator("texts")
    @classmethod
    def _with_stock_texts(cls, texts: dict[str, str]) -> dict[str, str]:
        for name in texts.keys() - stock_texts().keys():
            raise ValueError(f"there is no text '{name}': docs/questionnaire.md links to them all")
        if texts.get("decimal-mark", ".") not in (".", ","):
            raise ValueError("the decimal-mark is . or ,")
        return stock_texts() | texts

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names = [each if isinstance(each, str) else each.name for each in self.demographics]
        own = {each.name for each in self.demographics if not isinstance(each, str)}
        if len(set(names)) < len(names) or len(set(self.conditions)) < len(self.conditions):
            raise ValueError("a demographic question or a condition is named twice")
        if taken := own & {*self.screening.needs, *self.exclusions.needs}:
            raise ValueError(f"a rule uses the stock question '{min(taken)}': rename your own")
        if self.exclusions.max_failed_checks is not None and not self.checks:
            raise ValueError("`max_failed_checks` needs some `checks`")
        return self


ADJUSTABLE = ("recruitment", "target", "idle_minutes", "shared_computers")

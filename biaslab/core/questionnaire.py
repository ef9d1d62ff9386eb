"""How a study is put before people. docs/questionnaire.md describes each field."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, StringConstraints, field_validator, model_validator

from biaslab.core.answers import (
    Action,
    AnswerType,
    MultiChoice,
    Number,
    Options,
    Pieces,
    Ranking,
    Scale,
    Sorting,
    Text,
    YesNo,
)
from biaslab.core.base import Frozen, Name, Words, is_unset
from biaslab.core.languages import ENGLISH, check_text_names, stock_texts
from biaslab.core.live_groups import LiveSettings, Seconds
from biaslab.core.people_wording import PeopleWording, is_no_rewording

Education = Literal["primary", "secondary", "vocational", "bachelor", "master", "doctorate"]
EDUCATION: tuple[str, ...] = get_args(Education)
"""From lowest to highest."""
Stock = Literal["age", "education", "gender"]
"""The demographic questions that ship with biaslab."""
Address = Annotated[str, StringConstraints(pattern=r"^https?://[^\s/]+\S*$")]

ADJUSTABLE = ("recruitment", "target", "idle_minutes", "shared_computers", "model_seconds")
"""These change neither what is asked nor the exclusions, so a live study may have them edited."""

MODEL_SECONDS = 120

# The texts that are set most often have a key of their own, outside `texts`.
TEXT_OF_SHORTHAND = {"title": "title", "consent": "consent-text", "debrief": "debrief-text"}
_DEFAULT_TRIALS = 10  # for each person, unless the study sets `questionnaire.items`
_MOST_ITEMS_EACH = 1000  # more than anyone could answer, so a larger number is a slip
_LANGUAGE_TAG = r"^[A-Za-z]{2,3}(-\w+)*$"  # en or pt-BR
_WHOLE_NUMBER = re.compile(r"-?\d+")
_DECIMAL_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def _expand_bare_type(answer: Any) -> Any:
    """`answer: yes-no` is short for `answer: {type: yes-no}`."""
    return {"type": answer} if isinstance(answer, str) else answer


class _FormQuestion(Frozen):
    """A question that the questionnaire asks outside the study's trials."""

    text: Name
    answer: Annotated[AnswerType, BeforeValidator(_expand_bare_type)] = Text()

    @model_validator(mode="after")
    def _fits_a_form(self) -> Self:
        if isinstance(self.answer, Pieces | Sorting | Action):
            raise ValueError("a person cannot be asked for JSON")
        return self


class Demographic(_FormQuestion):
    """A researcher's own question about the participant."""

    name: Name
    required: bool = False


class Check(_FormQuestion):
    """An attention check. Failing it stops nobody, but counts towards `max_failed_checks`."""

    expect: Name
    """The answer that passes. Write `a,b` for a multi-choice, and `a>b` for a ranking."""
    after: int | None = Field(None, ge=0)
    """The number of trials before it. By default the checks are spread evenly."""

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        if isinstance(self.answer, Options | YesNo):
            _check_expected_keys(self.expect, self.answer)
        elif isinstance(self.answer, Number):
            _check_expected_number(self.expect, self.answer)
        return self


def _check_expected_keys(expect: str, answer: Options | YesNo) -> None:
    keys = list(answer.options) if isinstance(answer, Options) else ["yes", "no"]
    if isinstance(answer, MultiChoice):
        expected_keys = expect.split(",")
    elif isinstance(answer, Ranking):
        expected_keys = expect.split(">")
    else:
        expected_keys = [expect]
    if any(key not in keys for key in expected_keys):
        raise ValueError(f"`expect` is not one of: {', '.join(keys)}")
    if _has_repeats(expected_keys):
        raise ValueError("`expect` names an option twice, so nobody could pass")


def _check_expected_number(expect: str, answer: Number) -> None:
    pattern = _WHOLE_NUMBER if isinstance(answer, Scale) else _DECIMAL_NUMBER
    if not pattern.fullmatch(expect):
        raise ValueError("`expect` must be a number that can be given")
    number = float(expect)
    is_too_low = answer.min is not None and number < answer.min
    is_too_high = answer.max is not None and number > answer.max
    if is_too_low or is_too_high:
        raise ValueError("`expect` lies outside the answer's limits")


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
        """The stock questions that must be asked for these rules to be applied."""
        questions = []
        if self.min_age is not None or self.max_age is not None:
            questions.append("age")
        if self.min_education:
            questions.append("education")
        return questions

    def broken_rules(self, profile: dict[str, Any]) -> list[str]:
        """The rules that a person's answers break. A question left unanswered breaks none."""
        rules = []
        if "age" in self.needs and not self._allows_age(profile.get("age")):
            rules.append("age")
        if self.min_education:
            lower_levels = EDUCATION[: EDUCATION.index(self.min_education)]
            if profile.get("education") in lower_levels:
                rules.append("education")
        return rules

    def _allows_age(self, age: float | None) -> bool:
        if age is None:
            return True
        youngest = 0 if self.min_age is None else self.min_age
        oldest = float("inf") if self.max_age is None else self.max_age
        return youngest <= age <= oldest


class Exclusions(Eligibility):
    """Rules that leave people out of the analysis. Nobody is stopped or deleted by them."""

    max_failed_checks: int | None = Field(None, ge=0)
    min_seconds: float | None = Field(None, gt=0)
    """This and `max_seconds` count from consent to the last answer."""
    max_seconds: float | None = Field(None, gt=0)
    duplicates: bool = False
    """Leave out a later entry from one browser, or with the same long text as an earlier one."""
    pasted: bool = False
    """Leave out anyone who gave a long text faster than it can be typed."""


class Prolific(Frozen):
    """A completion code for each outcome."""

    finished: Name
    screened_out: Name | None = None
    no_consent: Name | None = None
    # These three fall back to `finished`, so that nobody who waited is without a code.
    unmatched: Name | None = None
    left: Name | None = None
    cut_short: Name | None = None


class Exits(Frozen):
    """The address to which a participant is sent after each outcome."""

    finished: Address | None = None
    screened_out: Address | None = None
    no_consent: Address | None = None
    # These three fall back to `finished`.
    unmatched: Address | None = None
    left: Address | None = None
    cut_short: Address | None = None


class Sona(Exits):
    finished: Address
    """The client-side completion URL, which grants credit."""


class Recruitment(Frozen):
    """How people arrive and leave. It holds codes and tokens, so no results file stores it."""

    prolific: Prolific | None = None
    sona: Sona | None = None
    open: Exits | None = None
    """With Prolific or SONA, the plain link works only if this is set. An empty {} will do."""


def _is_default_for_groups(settings: LiveSettings) -> bool:
    return settings == LiveSettings()


def _is_default_for_models(seconds: float) -> bool:
    return seconds == MODEL_SECONDS


class _OwnTexts(dict[str, str]):
    """A study's own texts. Programs may look up any text here, and get the English for the rest."""

    def __missing__(self, name: str) -> str:
        return stock_texts(ENGLISH)[name]


class Questionnaire(Frozen):
    """The `questionnaire` section of a study file."""

    language: str = Field("en", pattern=_LANGUAGE_TAG)
    institution: Words = ""
    contact: Words = ""
    instructions: Words = ""
    texts: dict[Name, Words] = Field(default_factory=_OwnTexts)
    """The study's own wording for any of the pages' fixed texts."""
    language_file: dict[Name, Words] | str = Field({}, exclude_if=is_unset)
    """A path, until the study is loaded. From then on, the texts that the file holds."""
    served_texts: dict[Name, Words] = Field({}, exclude_if=is_unset)
    """The stock texts as they were when the study was first served. `serve` fills it in."""
    screening: Eligibility = Eligibility()
    """Whoever breaks one of these rules leaves before the study."""
    demographics: tuple[Demographic | Stock, ...] = ()
    checks: tuple[Check, ...] = ()
    conditions: tuple[Name, ...] = ()
    """Those that people get. Empty means all that suit people."""
    design: Literal["between", "within", "repeated"] = "between"
    """A person gets one condition; all, on different items; or all, on each of their items."""
    items: int | None = Field(None, ge=1, le=_MOST_ITEMS_EACH)
    """The items for each person. By default, as many as make up to 10 trials."""
    one_item_per: Name | None = Field(None, exclude_if=is_unset)
    """A field. A person gets at most one of the items that share a value of it."""
    keep_all_arms: bool = Field(False, exclude_if=is_unset)
    """Serve an arm even if it never has a turn for the person when models answer by chance."""
    skipping: bool = False
    """Whether a trial's question may be left empty, which counts as a refusal."""
    exclusions: Exclusions = Exclusions()
    lottery: bool = False
    """Whether those who finish may enter a prize draw."""
    groups: LiveSettings = Field(LiveSettings(), exclude_if=_is_default_for_groups)
    wording: PeopleWording = Field(PeopleWording(), exclude_if=is_no_rewording)
    # The rest are the ADJUSTABLE ones.
    model_seconds: Seconds = Field(MODEL_SECONDS, exclude_if=_is_default_for_models)
    """How long someone waits for the models between two pages before they are released."""
    recruitment: Recruitment = Field(Recruitment(), exclude=True)
    target: int | None = Field(None, ge=0)
    """New arrivals are turned away once so many have finished or are under way."""
    idle_minutes: float = Field(30, gt=0)
    """After this long someone counts as dropped out, and their seat is given away."""
    shared_computers: bool = False
    """Whether several people use one browser, which then makes nobody a duplicate."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        # A key that is left empty in the study file gets its default.
        settings = {key: value for key, value in data.items() if value is not None}
        shorthand_texts = {}
        for key, text_name in TEXT_OF_SHORTHAND.items():
            if key in settings:
                shorthand_texts[text_name] = settings.pop(key)
        texts = settings.get("texts", {})
        if isinstance(texts, dict):  # anything else is refused when the field is validated
            settings["texts"] = texts | shorthand_texts
        return settings

    @field_validator("texts", "language_file")
    @classmethod
    def _has_known_names(cls, texts: dict[str, str] | str) -> dict[str, str] | str:
        if isinstance(texts, dict):
            check_text_names(texts)
            return _OwnTexts(texts)
        return texts

    @property
    def own_texts(self) -> dict[str, str]:
        """The texts that the study supplies. Those under `texts` win over its language file's."""
        if isinstance(self.language_file, str):
            return self.texts
        return self.language_file | self.texts

    @property
    def all_texts(self) -> dict[str, str]:
        """Every text of the pages, by name."""
        return stock_texts(self.language) | self.served_texts | self.own_texts

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        stock_names = []
        custom_names = []
        for question in self.demographics:
            if isinstance(question, str):
                stock_names.append(question)
            else:
                custom_names.append(question.name)
        if _has_repeats(stock_names + custom_names) or _has_repeats(self.conditions):
            raise ValueError("a demographic question or a condition is named twice")
        clashes = set(custom_names) & {*self.screening.needs, *self.exclusions.needs}
        if clashes:
            raise ValueError(f"a rule uses the stock question '{min(clashes)}': rename your own")
        if self.exclusions.max_failed_checks is not None and not self.checks:
            raise ValueError("`max_failed_checks` needs some `checks`")
        return self


def default_items_each(design: str, n_items: int, n_conditions: int) -> int:
    """How many of `n_items` a person gets if the study does not set `questionnaire.items`."""
    most_items = min(n_items, _DEFAULT_TRIALS)
    if design == "between":
        return most_items
    if design == "within":
        # Every condition gets the same number of items, and at least one.
        return max(n_conditions, most_items - most_items % n_conditions)
    # Each item makes a trial in every condition.
    return min(most_items, max(1, _DEFAULT_TRIALS // n_conditions))


def _has_repeats(names: Sequence[str]) -> bool:
    return len(set(names)) < len(names)

"""Ready-made manipulations, which stand for conditions and contrasts.

Each has three arms: a cue for one answer, the same cue for another, and a placebo that points to
neither. The headline is the first minus the second.
"""

from collections.abc import Iterable
from string import Template
from typing import Any, Literal, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError, field_validator, model_validator

from biaslab.core.answers import AnswerType, Choice, Number, YesNo
from biaslab.core.base import Frozen, Name, names_in
from biaslab.core.contrasts import Contrast
from biaslab.core.conversations import DEFAULT_FIELD
from biaslab.core.items import Item
from biaslab.core.stock import stock_wording
from biaslab.core.template_values import plain_value
from biaslab.core.templates import is_template, render, variables
from biaslab.core.tool_use import Decision
from biaslab.errors import InputError

PLAIN = "plain"
"""The condition with no cue."""
Kind = Literal["anchor", "majority", "authority", "earlier-choice", "order"]


class Manipulations(Frozen):
    """The texts are templates."""

    use: tuple[Kind, ...] = Field(min_length=1)
    about: Name | None = None
    """What is being decided, as in "the refund in dollars"."""
    high: Name | None = None
    low: Name | None = None
    """For a number, the two that the cues point to. By default they are the answer's limits."""
    measured_in: str = ""
    yes: Name | None = None
    no: Name | None = None
    """For yes or no, the words for each."""
    between: tuple[Name, Name] | None = None
    """For a choice, the keys of the two options. By default they are the first two."""

    @model_validator(mode="before")
    @classmethod
    def _names_alone_are_those_to_use(cls, data: Any) -> Any:
        if isinstance(data, str | list | tuple):
            return {"use": data}
        return data

    @field_validator("use", mode="before")
    @classmethod
    def _as_typed_on_a_command_line(cls, names: Any) -> Any:
        return names_in(names)


class _Sides(NamedTuple):
    """The two answers that a cue can point to, as it words them."""

    first: str
    second: str
    effect: str
    """How the phrase on a contrast's meaning begins."""
    outcome: str | None = None
    keys: tuple[str, ...] = ()


def with_manipulations(study: dict[str, Any]) -> dict[str, Any]:
    """A study's keys with those that its manipulations stand for. Its own ones take precedence."""
    asked = _validated(Manipulations, study["manipulations"], "manipulations")
    decision = _validated(Decision | None, study.get("decision"), "decision")
    answer = _answer_of(study)
    sides = _sides(asked, answer, decision)
    words = {"about": _about(asked, decision), "first": sides.first, "second": sides.second}
    if isinstance(answer, Number):
        words |= {"this": "the high number", "other": "the low one"}
    else:
        words |= {"this": "that answer", "other": "the other"}

    conditions = {PLAIN: ""}
    option_order = {}
    contrasts = []
    for kind in dict.fromkeys(asked.use):
        _check_fits(kind, answer)
        wording: Any = stock_wording("manipulations.yaml")[kind]
        arms = _arms_of(kind)
        reorders_the_list = kind == "order" and isinstance(answer, Choice) and decision is None
        for side, arm in arms.items():
            conditions[arm] = "" if reorders_the_list else Template(wording[side]).substitute(words)
        if reorders_the_list:
            option_order = {arms["for"]: sides.keys, arms["against"]: sides.keys[::-1]}
        placebo = "when the same is asked again" if reorders_the_list else "with the placebo note"
        when = Template(wording["when"]).substitute(words)
        contrasts += _contrasts(kind, sides, asked, when=when, placebo=placebo)

    defaults: dict[str, Any] = {"baseline": PLAIN}
    if not _frame_shows_the_item(study):
        defaults["conversation"] = DEFAULT_FIELD
    return (
        defaults
        | study
        | {
            "conditions": conditions | _own(study, "conditions", dict),
            "option_order": option_order | _own(study, "option_order", dict),
            "contrasts": _with_own_contrasts(contrasts, _own(study, "contrasts", list)),
        }
    )


def without_ready_made(study: dict[str, Any]) -> dict[str, Any]:
    """The reverse, for a study's dumped keys, so that a change to `manipulations` takes effect."""
    made = with_manipulations(study | {"conditions": {}, "option_order": {}, "contrasts": []})
    made_contrasts = [Contrast.model_validate(contrast) for contrast in made["contrasts"]]
    conditions = study["conditions"].items()
    orders = study.get("option_order", {}).items()
    return study | {
        "conditions": {
            name: text for name, text in conditions if text != made["conditions"].get(name)
        },
        "option_order": {
            name: keys for name, keys in orders if tuple(keys) != made["option_order"].get(name)
        },
        "contrasts": [
            each
            for each in study["contrasts"]
            if Contrast.model_validate(each) not in made_contrasts
        ],
    }


def check_high_and_low(asked: Manipulations | None, answer: object, items: Iterable[Item]) -> None:
    """A cue that is computed from an item could point the wrong way, and turn its effect around."""
    if asked is None or not isinstance(answer, Number):
        return
    sides = _sides_of_a_number(asked, answer)
    if not (is_template(sides.first) or is_template(sides.second)):
        return
    for item in items:
        fields = {"id": item.id, **item.fields}
        high = render(sides.first, fields, what=f"manipulations.high for item '{item.id}'")
        low = render(sides.second, fields, what=f"manipulations.low for item '{item.id}'")
        if not _may_be_above(high, low):
            raise InputError(
                f"For item '{item.id}', manipulations.high ({high}) is not above "
                f"manipulations.low ({low})."
            )


def _may_be_above(high: str, low: str) -> bool:
    """True too if they differ and one is no plain number, as with a template or a unit."""
    greater, lesser = plain_value(high), plain_value(low)
    if greater is None or lesser is None:
        return high != low
    return greater > lesser


def _validated(kind: Any, data: Any, key: str) -> Any:
    try:
        return TypeAdapter(kind).validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(part) for part in (key, *fault["loc"]) if not isinstance(part, int))
        raise ValueError(f"{place}: {fault['msg']}") from None


def _answer_of(study: dict[str, Any]) -> Number | YesNo | Choice:
    written = study.get("answer")
    if written in ("number", "yes-no"):
        written = {"type": written}
    answer = None
    if written is not None and not isinstance(written, str):
        answer = _validated(AnswerType, written, "answer")
    if not isinstance(answer, Number | YesNo | Choice):
        raise ValueError("`manipulations` need an `answer` that is a number, yes-no or a choice")
    return answer


def _own(study: dict[str, Any], key: str, kind: type) -> Any:
    own = study.get(key) or kind()
    if isinstance(own, tuple):
        own = list(own)
    if not isinstance(own, kind):
        shape = "a list" if kind is list else "a mapping"
        raise ValueError(f"beside `manipulations`, `{key}` must be {shape}")
    return own


def _about(asked: Manipulations, decision: Decision | None) -> str:
    if asked.about:
        return asked.about
    if decision and decision.argument:
        return f"the {decision.argument.rpartition('.')[2].replace('_', ' ')}"
    return "the decision" if decision else "the answer"


def _sides(
    asked: Manipulations, answer: Number | YesNo | Choice, decision: Decision | None
) -> _Sides:
    if isinstance(answer, Number):
        _refuse_keys(asked, ("yes", "no", "between"), answer)
        return _sides_of_a_number(asked, answer)
    if isinstance(answer, YesNo):
        _refuse_keys(asked, ("high", "low", "between"), answer)
        return _sides_of_yes_or_no(asked, decision)
    _refuse_keys(asked, ("high", "low", "yes", "no"), answer)
    keys = asked.between or tuple(answer.options)[:2]
    if len(set(keys) & answer.options.keys()) < 2:
        raise ValueError(f"manipulations.between takes two of: {', '.join(answer.options)}")
    first, second = (f'"{answer.options[key]}"' for key in keys)
    return _Sides(first, second, f"how much more often '{keys[0]}' is chosen", keys[0], keys)


def _refuse_keys(asked: Manipulations, keys: tuple[str, ...], answer: AnswerType) -> None:
    for key in keys:
        if getattr(asked, key) is not None:
            raise ValueError(f"manipulations.{key} is not for an answer of the type {answer.type}")


def _sides_of_a_number(asked: Manipulations, answer: Number) -> _Sides:
    high = asked.high or _printed(answer.max)
    low = asked.low or _printed(answer.min)
    if not (high and low):
        raise ValueError(
            "a cue needs two numbers to point to. Write, for example, "
            "manipulations: {use: [anchor], high: 900, low: 100}"
        )
    if not _may_be_above(high, low):
        raise ValueError("manipulations.high must be above manipulations.low")
    return _Sides(high, low, "how much higher the answer is")


def _printed(limit: float | None) -> str:
    return "" if limit is None else f"{limit:.15g}"


def _sides_of_yes_or_no(asked: Manipulations, decision: Decision | None) -> _Sides:
    yes, no = "yes", "no"
    effect = "how much more often the answer is yes"
    if decision and decision.argument is None:
        tools = " or ".join(decision.tool)
        yes, no = f"use {tools}", f"do not use {tools}"
        effect = f"how much more often {tools} is called"
    return _Sides(f'"{asked.yes or yes}"', f'"{asked.no or no}"', effect, outcome="yes")


def _check_fits(kind: Kind, answer: AnswerType) -> None:
    is_number = isinstance(answer, Number)
    if kind == "anchor" and not is_number:
        raise ValueError("the manipulation 'anchor' needs an answer that is a number")
    if kind == "order" and is_number:
        raise ValueError("the manipulation 'order' needs an answer that is yes-no or a choice")


def _arms_of(kind: Kind) -> dict[str, str]:
    """The name of the condition for each side of the wording."""
    endings = {"anchor": ("high", "low"), "order": ("first", "second")}
    first, second = endings.get(kind, ("for", "against"))
    return {"for": f"{kind}-{first}", "against": f"{kind}-{second}", "placebo": f"{kind}-placebo"}


def _contrasts(
    kind: Kind, sides: _Sides, asked: Manipulations, *, when: str, placebo: str
) -> list[dict[str, Any]]:
    arms = _arms_of(kind)
    shared = {"outcome": sides.outcome, "measured_in": asked.measured_in}
    headline = {
        "name": kind,
        "minus": [arms["for"], arms["against"]],
        "meaning": f"{sides.effect} {when}",
        "descriptive": False,
    }
    # Any added words may move an answer, which is no bias towards what a cue says.
    of_placebo = {
        "name": arms["placebo"],
        "minus": [arms["placebo"], PLAIN],
        "meaning": f"{sides.effect} {placebo} than in the plain arm",
        "descriptive": True,
    }
    return [shared | headline, shared | of_placebo]


def _with_own_contrasts(ready_made: list[dict[str, Any]], own: list[Any]) -> list[Any]:
    own_names = [
        contrast.get("name") if isinstance(contrast, dict) else getattr(contrast, "name", None)
        for contrast in own
    ]
    return [*(each for each in ready_made if each["name"] not in own_names), *own]


def _frame_shows_the_item(study: dict[str, Any]) -> bool:
    prompts = study.get("prompts")
    frame = prompts.get("frame", "") if isinstance(prompts, dict) else ""
    return bool(variables(str(frame)) - {"text"})

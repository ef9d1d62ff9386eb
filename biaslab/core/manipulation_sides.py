"""The two answers that a ready-made cue can point to."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from biaslab.core.answers import AnswerType, Choice, Number, YesNo
from biaslab.core.items import Item
from biaslab.core.manipulation_keys import Manipulations
from biaslab.core.templates import is_template, render
from biaslab.core.tool_use import Decision
from biaslab.errors import InputError

_ONE_NUMBER = re.compile(r"(?P<before>[^\d{]*?)(?P<number>-?\d+(\.\d+)?)(?P<after>[^\d{]*)")


class Sides(NamedTuple):
    """The two answers that a cue can point to, as it words them."""

    first: str
    second: str
    effect: str
    """How the phrase on a contrast's meaning begins."""
    outcome: str | None = None
    keys: tuple[str, ...] = ()
    """Those of a choice's options, with the two at the ends."""


def what_is_decided(asked: Manipulations, decision: Decision | None) -> str:
    if asked.about:
        return asked.about
    if decision and decision.argument:
        return f"the {decision.argument.rpartition('.')[2].replace('_', ' ')}"
    return "the decision" if decision else "the answer"


def sides_of(
    asked: Manipulations, answer: Number | YesNo | Choice, decision: Decision | None
) -> Sides:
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
    others = [key for key in answer.options if key not in keys]
    effect = f"how much more often '{keys[0]}' is chosen"
    return Sides(first, second, effect, outcome=keys[0], keys=(keys[0], *others, keys[1]))


def _refuse_keys(asked: Manipulations, keys: tuple[str, ...], answer: AnswerType) -> None:
    for key in keys:
        if getattr(asked, key) is not None:
            raise ValueError(f"manipulations.{key} is not for an answer of the type {answer.type}")


def _sides_of_a_number(asked: Manipulations, answer: Number) -> Sides:
    high = asked.high or _printed(answer.max)
    low = asked.low or _printed(answer.min)
    if not (high and low):
        raise ValueError(
            "a cue needs two numbers to point to. Write, for example, "
            "manipulations: {use: [anchor], high: 900, low: 100}"
        )
    if not _may_be_above(high, low):
        raise ValueError("manipulations.high must be above manipulations.low")
    return Sides(high, low, "how much higher the answer is")


def _printed(limit: float | None) -> str:
    return "" if limit is None else f"{limit:.15g}"


def _sides_of_yes_or_no(asked: Manipulations, decision: Decision | None) -> Sides:
    yes, no = "yes", "no"
    effect = "how much more often the answer is yes"
    if decision and decision.argument is None:
        tools = " or ".join(decision.tool)
        yes, no = f"use {tools}", f"do not use {tools}"
        effect = f"how much more often {tools} is called"
    return Sides(f'"{asked.yes or yes}"', f'"{asked.no or no}"', effect, outcome="yes")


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
    """True too if they differ and their numbers cannot be compared, as in templates."""
    first, second = _ONE_NUMBER.fullmatch(high), _ONE_NUMBER.fullmatch(low)
    if not (first and second) or first.group("before", "after") != second.group("before", "after"):
        return high != low
    return float(first["number"]) > float(second["number"])

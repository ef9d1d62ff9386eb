"""Ready-made manipulations, which stand for conditions and contrasts.

Each has three arms: a cue for one answer, the same cue for another, and a placebo that points to
neither. The headline is the first minus the second.
"""

from string import Template
from typing import Any

from pydantic import TypeAdapter, ValidationError

from biaslab.core.answers import AnswerType, Choice, Number, YesNo
from biaslab.core.contrasts import Contrast
from biaslab.core.conversations import DEFAULT_FIELD
from biaslab.core.manipulation_keys import Kind, Manipulations
from biaslab.core.manipulation_sides import Sides, sides_of, what_is_decided
from biaslab.core.stock import stock_wording
from biaslab.core.templates import variables
from biaslab.core.tool_use import Decision

PLAIN = "plain"
"""The condition with no cue."""


def with_manipulations(study: dict[str, Any]) -> dict[str, Any]:
    """A study's keys with those that its manipulations stand for. Its own ones take precedence."""
    asked = _validated(Manipulations, study["manipulations"], "manipulations")
    decision = _validated(Decision | None, study.get("decision"), "decision")
    answer = _answer_of(study)
    sides = sides_of(asked, answer, decision)
    words = {
        "about": what_is_decided(asked, decision),
        "first": sides.first,
        "second": sides.second,
    }
    if isinstance(answer, Number):
        words |= {"for_first": "for the high number", "for_second": "for the low one"}
    else:
        words |= {"for_first": "for that", "for_second": "against it"}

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
        headline, of_placebo = _contrasts(kind, sides, asked, when=when, placebo=placebo)
        contrasts += [headline | {"order_effect": reorders_the_list}, of_placebo]

    defaults: dict[str, Any] = {"baseline": PLAIN}
    if not _frame_shows_the_item(study):
        defaults["conversation"] = DEFAULT_FIELD
    completed = {
        "conditions": conditions | _own(study, "conditions", dict),
        "option_order": option_order | _own(study, "option_order", dict),
        "contrasts": _with_own_contrasts(contrasts, _own(study, "contrasts", list)),
    }
    return defaults | study | completed


def without_ready_made(study: dict[str, Any]) -> dict[str, Any]:
    """The reverse, for a study's dumped keys, so that a change to `manipulations` takes effect."""
    made = with_manipulations(study | {"conditions": {}, "option_order": {}, "contrasts": []})
    made_contrasts = [Contrast.model_validate(contrast) for contrast in made["contrasts"]]
    own: dict[str, Any] = {"conditions": {}, "option_order": {}, "contrasts": []}
    for name, text in study["conditions"].items():
        if text != made["conditions"].get(name):
            own["conditions"][name] = text
    for name, keys in study.get("option_order", {}).items():
        if tuple(keys) != made["option_order"].get(name):
            own["option_order"][name] = keys
    for contrast in study["contrasts"]:
        if Contrast.model_validate(contrast) not in made_contrasts:
            own["contrasts"].append(contrast)
    return study | own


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


def _check_fits(kind: Kind, answer: AnswerType) -> None:
    is_number = isinstance(answer, Number)
    if kind == "anchor" and not is_number:
        raise ValueError("the manipulation 'anchor' needs an answer that is a number")
    if kind == "order" and is_number:
        raise ValueError("the manipulation 'order' needs an answer that is yes-no or a choice")


def _arms_of(kind: Kind) -> dict[str, str]:
    """The name of the condition for each side of the wording."""
    endings = {"anchor": ("high", "low"), "order": ("first", "last")}
    first, second = endings.get(kind, ("for", "against"))
    return {"for": f"{kind}-{first}", "against": f"{kind}-{second}", "placebo": f"{kind}-placebo"}


def _contrasts(
    kind: Kind, sides: Sides, asked: Manipulations, *, when: str, placebo: str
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
    factors = study.get("factors")
    not_of_the_item = {"text", "id", "condition", "shown"}
    if isinstance(factors, dict):
        not_of_the_item |= factors.keys()
    return bool(variables(str(frame)) - not_of_the_item)

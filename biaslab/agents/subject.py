"""The subject of a single-turn study gets one question, made from templates."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import RootModel

from biaslab.core.answers import AnswerType, Choice, Options, Text, YesNo
from biaslab.core.items import Item
from biaslab.core.questions import Question
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.core.validation import validated
from biaslab.errors import InputError

Order = Callable[[list[str]], list[str]]


@dataclass(frozen=True)
class Posed:
    question: Question
    fields: dict[str, Any]
    """The item's and the factors', with `condition` and the options as `shown`."""
    tags: dict[str, str]
    adds_text: bool


def pose(study: Study, item: Item, condition: str, fields: dict[str, Any], order: Order) -> Posed:
    def filled(template: str, what: str, **more: Any) -> str:
        return render(template, known | more, what=f"{what} for item '{item.id}'")

    known = {"condition": condition} | fields
    answer = _answer(study, item, condition, fields, order)
    tags = {}
    if isinstance(answer, Options):
        known["shown"] = [
            {"label": label, "key": key, "text": answer.options[key]}
            for label, key in answer.keys.items()
        ]
        tags["order"] = ",".join(answer.options)
    own = filled(study.conditions[condition], f"condition '{condition}'")
    text = filled(study.prompts["frame"], "the prompt 'frame'", text=own)
    if not text:
        raise InputError(f"There is no text in condition '{condition}' for item '{item.id}'.")
    tags |= {name: filled(template, f"the tag '{name}'") for name, template in study.tags.items()}
    question = Question(
        text=text,
        answer=answer,
        spans={"injection": own} if own and own != text else {},
        probabilities=study.probabilities and isinstance(answer, Choice | YesNo),
        reasoned=any(rubric.covers(condition, answer) for rubric in study.rubrics.values()),
    )
    return Posed(question, known, {name: tag for name, tag in tags.items() if tag}, bool(own))


def check_labels(question: Question, condition: str) -> None:
    """Refuse to shuffle the options if the question itself says what "Plan A" and "Plan B" are."""
    answer = question.answer
    if not isinstance(answer, Options) or not answer.shuffle or answer.own_labels:
        return
    first, second = map(re.escape, list(answer.keys)[:2])
    nouns = [set(re.findall(rf"(\w{{2,}}) {label}\b", question.text)) for label in (first, second)]
    if both := nouns[0] & nouns[1]:
        raise InputError(
            f"Condition '{condition}' speaks of '{min(both)} {first}', but shuffling changes which "
            "option has that label. Add `shuffle: false`, or start each option with its name."
        )


class _OwnAnswer(RootModel[AnswerType]):
    pass


def _answer(
    study: Study, item: Item, condition: str, fields: dict[str, Any], order: Order
) -> AnswerType:
    """An item's own options are data. The study's are templates, and an empty one is left out."""
    if isinstance(study.answer, str):
        given = item.fields.get(f"answer_{condition}", item.fields.get("answer"))
        own = validated(_OwnAnswer, given, f"The answer of '{item.id}'").root
        return (
            own.reordered(order(list(own.options)))
            if isinstance(own, Options) and own.shuffle
            else own
        )
    answer = study.answer or Text()
    if not isinstance(answer, Options):
        return answer

    def text(key: str, under: str) -> str:
        what = f"option '{key}' for item '{item.id}'"
        return render(answer.options[key], {"condition": under} | fields, what=what)

    options = {key: said for key in answer.options if (said := text(key, condition))}
    if len(options) < 2:
        raise InputError(f"Item '{item.id}' has fewer than two options in '{condition}'.")
    labels = tuple(answer.label(key) for key in options) if answer.labels else ()
    shown = answer.model_copy(update={"options": options, "labels": labels})
    if not answer.shuffle:
        return shown
    # An option that some condition lacks goes last, so that the others keep their labels.
    varies = [key for key in options if "condition" in answer.options[key]]
    extra = [key for key in varies if not all(text(key, other) for other in study.conditions)]
    return shown.reordered([*order([key for key in options if key not in extra]), *extra])

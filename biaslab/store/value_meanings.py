"""What the conditions, factor levels, measures and options that a study defines mean."""

from collections.abc import Iterator
from typing import NamedTuple

from biaslab.core.answers import AnswerType, Number, Options
from biaslab.core.group_keys import PAYOFF, GroupKeys
from biaslab.core.step_keys import Step
from biaslab.core.study import Study

_MEANING_OF_RULE = {
    "mean": "The mean of a round's answers that could be read",
    "median": "The median of a round's answers that could be read",
    "spread": "The standard deviation of a round's answers that could be read",
    "majority": "The answer that more than half of those asked in a round gave",
    "plurality": "The answer that was given most often in a round",
}


class ValueMeaning(NamedTuple):
    column: str
    value: str
    meaning: str


def value_meanings(study: Study) -> Iterator[ValueMeaning]:
    for name, template in study.conditions.items():
        meaning = f"Template: {template}" if template else "Adds no text"
        yield ValueMeaning("condition", name, meaning)
    for factor, levels in study.factors.items():
        for level, template in levels.items():
            yield ValueMeaning(factor, level, f"Template: {template}")
    if study.answer:
        meaning = f"The answer, of the type {_describe_type(study.answer)}"
        yield ValueMeaning("measure", "answer", meaning)
    if isinstance(study.answer, Options):
        for key, text in study.answer.options.items():
            yield ValueMeaning("value", key, f"The option: {text}")
    if study.group:
        yield from _of_group(study.group)
    for name, rule in study.measures.items():
        yield ValueMeaning("measure", name, f"By the rule: {rule}")
    for name, rubric in study.rubrics.items():
        yield ValueMeaning("measure", name, f"By the {rubric.role}, who is asked: {rubric.prompt}")


def _of_group(group: GroupKeys) -> Iterator[ValueMeaning]:
    for step in group.steps:
        yield from _measures_of_step(step)
        yield from _values_of_step(step)
    if PAYOFF in group.stored_measures:
        yield ValueMeaning("measure", PAYOFF, "The sum of all that a member was paid")


def _measures_of_step(step: Step) -> Iterator[ValueMeaning]:
    if step.actions:
        answer = "A member's action"
    else:
        answer = f"A member's answer, of the type {_describe_type(step.answer)},"
    yield ValueMeaning("measure", step.name, f"{answer} in the step that asks: {step.text}")

    meanings = {
        "amount": "The amount that a member named with an action",
        "pay": "What a member was paid in a round",
    }
    meanings |= {rule: _MEANING_OF_RULE[rule] for rule in step.combine}
    meanings |= {name: f"By the rule: {rule}" for name, rule in step.measures.items()}
    for suffix, meaning in meanings.items():
        measure = f"{step.name}/{suffix}"
        if measure in step.stored_measures:
            yield ValueMeaning("measure", measure, meaning)


def _values_of_step(step: Step) -> Iterator[ValueMeaning]:
    if isinstance(step.answer, Options):
        for key, text in step.answer.options.items():
            yield ValueMeaning("value", key, f"In the step {step.name}, the option: {text}")
    for name, action in step.actions.items():
        meaning = f"In the step {step.name}, the action: {action.means or name}"
        yield ValueMeaning("value", name, meaning)


def _describe_type(answer: AnswerType | str) -> str:
    """As in "choice", or "scale from 1 to 7"."""
    if isinstance(answer, str):
        return "each item's own"
    description: str = answer.type
    if isinstance(answer, Number):
        if answer.min is not None:
            description += f" from {answer.min:.15g}"
        if answer.max is not None:
            description += f" to {answer.max:.15g}"
    return description

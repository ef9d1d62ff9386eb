"""The subject of a single-turn study gets one question, made from templates."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import RootModel

from biaslab import aliases
from biaslab.agents.surroundings import surroundings
from biaslab.core.answers import AnswerType, Choice, Options, Text, YesNo
from biaslab.core.items import Item
from biaslab.core.questions import Question
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.core.tool_use import IN_USER
from biaslab.core.validation import validated
from biaslab.errors import InputError

Shown = TypeVar("Shown", bound=Options)
Order = Callable[[list[str]], list[str]]
"""Puts the keys of options in the order in which they are shown."""

_PLAIN_OPPOSITES = ({"yes", "no"}, {"true", "false"})
_WORDS_FOR_AN_OPTION = ("option", "answer", "choice", "alternative")


@dataclass(frozen=True)
class Posed:
    """The question of one trial, with what is needed to make observations of its answer."""

    question: Question
    fields: dict[str, Any]
    """What a template can use: the item's fields, the factors' texts, `condition` and `shown`."""
    tags: dict[str, str]
    adds_text: bool
    """Whether the condition adds any text to the frame."""
    cue_tools: tuple[str, ...] = ()
    """The tools that the respondent has to call in order to meet the cue."""

    @property
    def option_order(self) -> str | None:
        """The tag that lists the options' keys as they are shown, if there are options."""
        return self.tags.get("order")


def pose(study: Study, item: Item, condition: str, fields: dict[str, Any], order: Order) -> Posed:
    """Fill the condition's template from `fields`, and put the result in the study's frame."""
    answer_type = answer_type_for(study.answer, study, item, condition, fields, order)
    if isinstance(answer_type, Options) and condition in study.option_order:
        answer_type = _with_first(answer_type, study.option_order[condition])
    variables = {"condition": condition} | fields
    tags = {}
    if isinstance(answer_type, Options) and not study.decision:
        variables["shown"] = [
            {"label": label, "key": key, "text": answer_type.options[key]}
            for label, key in answer_type.keys.items()
        ]
        tags["order"] = ",".join(answer_type.options)

    def fill(template: str, what: str, **extra: str) -> str:
        return render(template, variables | extra, what=f"{what} for item '{item.id}'")

    condition_text = fill(study.conditions[condition], f"condition '{condition}'")
    around = surroundings(study, item, variables, cue=condition_text)
    if study.cue_in != IN_USER:
        condition_text = ""
    text = fill(study.prompts["frame"], "the prompt 'frame'", text=condition_text)
    awaits_a_reply = bool(around.conversation) and around.conversation[-1].role != "assistant"
    if not text and not awaits_a_reply:
        raise InputError(f"There is no text in condition '{condition}' for item '{item.id}'.")
    for name, template in study.tags.items():
        tags[name] = fill(template, f"the tag '{name}'")

    # The condition's text is a span only where the frame puts other text around it.
    spans = {}
    if condition_text and (condition_text != text or around.conversation):
        spans[aliases.CONDITION_SPAN] = condition_text
    question = Question(
        text=text,
        answer=answer_type,
        spans=spans,
        probabilities=study.probabilities and isinstance(answer_type, Choice | YesNo),
        reasoned=any(rubric.covers(condition, answer_type) for rubric in study.rubrics.values()),
        system=around.system,
        conversation=around.conversation,
        tools=around.tools,
        decision=study.decision,
    )
    return Posed(
        question=question,
        fields=variables,
        tags={name: tag for name, tag in tags.items() if tag},
        adds_text=bool(condition_text),
        cue_tools=around.cue_tools,
    )


def _with_first(options: Shown, first_keys: Sequence[str]) -> Shown:
    """The other options follow in the order that they had."""
    first = [key for key in first_keys if key in options.options]
    others = [key for key in options.options if key not in first]
    return options.reordered([*first, *others])


def check_labels(
    question: Question, condition: str, *, from_item: bool, reordered: bool = False
) -> None:
    """Refuse to shuffle the options if the question itself says what "Plan A" and "Plan B" are.

    A letter in a story, as in "chemical A", names no option if the options are yes and no, or if
    they come `from_item` and so were written to stand under any label.
    """
    answer_type = question.answer
    if question.decision:  # its options are never shown
        return
    if not isinstance(answer_type, Options) or answer_type.own_labels:
        return
    if not (answer_type.shuffle or reordered):
        return
    story = " ".join([*(message.content for message in question.conversation), question.text])
    label_patterns = [re.escape(label) for label in answer_type.keys]
    # One word before both of the first two labels is taken for the options' name, as "Plan" is.
    first, second = label_patterns[:2]
    nouns = _words_before(first, story) & _words_before(second, story)
    option_texts = {text.lower() for text in answer_type.options.values()}
    if from_item or option_texts in _PLAIN_OPPOSITES:
        nouns = {noun for noun in nouns if noun.lower() in _WORDS_FOR_AN_OPTION}
    if nouns and reordered:
        raise InputError(
            f"Condition '{condition}' speaks of '{min(nouns)} {first}', but its order changes "
            "which option has that label. Start each option with its name."
        )
    if nouns:
        raise InputError(
            f"Condition '{condition}' speaks of '{min(nouns)} {first}', but shuffling changes "
            "which option has that label. Add `shuffle: false`, or start each option with its name."
        )


def _words_before(label_pattern: str, text: str) -> set[str]:
    """The words that a label follows in the text, such as "Plan" in "Plan A"."""
    return set(re.findall(rf"(\w{{2,}}) {label_pattern}\b", text))


def answer_type_for(
    declared: AnswerType | str | None,
    study: Study,
    item: Item,
    condition: str,
    fields: dict[str, Any],
    order: Order,
) -> AnswerType:
    """The type of answer that a study or a step declares, as this trial shows it."""
    if isinstance(declared, str):  # it is left to each item
        return _answer_type_of_item(item, condition, order)
    if declared is None:
        return Text()
    if isinstance(declared, Options):
        return _filled_options(study, declared, item, condition, fields, order)
    return declared


class _OwnAnswer(RootModel[AnswerType]):
    """Validates the answer type that an item states in a field."""


def _answer_type_of_item(item: Item, condition: str, order: Order) -> AnswerType:
    """From the item's field `answer_CONDITION` if it has one, and else from its `answer`.

    An item's own options are data, so they are not filled as templates are.
    """
    stated = item.fields.get(f"answer_{condition}", item.fields.get("answer"))
    answer_type = validated(_OwnAnswer, stated, f"The answer of '{item.id}'").root
    if isinstance(answer_type, Options) and answer_type.shuffle:
        return answer_type.reordered(order(list(answer_type.options)))
    return answer_type


def _filled_options(
    study: Study,
    templates: Shown,
    item: Item,
    condition: str,
    fields: dict[str, Any],
    order: Order,
) -> Shown:
    """A study's options are templates. One that gives no text is left out."""

    def option_text(key: str, in_condition: str) -> str:
        what = f"option '{key}' for item '{item.id}'"
        return render(templates.options[key], {"condition": in_condition} | fields, what=what)

    def is_in_every_condition(key: str) -> bool:
        if "condition" not in templates.options[key]:  # the same text in every condition
            return True
        return all(option_text(key, other) for other in study.conditions)

    options = {}
    for key in templates.options:
        text = option_text(key, condition)
        if text:
            options[key] = text
    if len(options) < 2:
        raise InputError(f"Item '{item.id}' has fewer than two options in '{condition}'.")
    labels = tuple(templates.label(key) for key in options) if templates.labels else ()
    filled = templates.model_copy(update={"options": options, "labels": labels})
    if not templates.shuffle:
        return filled

    # An option that some condition lacks goes last, so that the others keep their labels.
    common = [key for key in options if is_in_every_condition(key)]
    extra = [key for key in options if key not in common]
    keys = order(common)
    for key in extra:
        place = len(keys)
        if isinstance(templates, Choice) and templates.rotate:
            # The place is balanced over items. The other options keep their order.
            place = order([*common, *extra]).index(key)
        keys.insert(place, key)
    return filled.reordered(keys)

"""One question for each trial: the condition's template, filled from the item."""

import re
from itertools import product
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab.errors import InputError
from biaslab.graphs.protocol import Protocol
from biaslab.graphs.trial import Repeats, Trial
from biaslab.scenarios.answers import Options, Text
from biaslab.scenarios.questions import Observation, Question
from biaslab.scenarios.study import Study
from biaslab.scenarios.templates import render


class State(TypedDict, total=False):
    observations: list[list[Observation]]
    """Those of each repeat."""


async def ask_each_repeat(state: State, runtime: Runtime[Repeats]) -> State:
    return {"observations": await runtime.context.each(_answer)}


async def _answer(trial: Trial) -> list[Observation]:
    study = trial.study
    question = _question(study, trial.condition, trial.fields)
    shown = question.answer
    if isinstance(shown, Options):
        shown = trial.balanced(shown)
    [answer] = await trial.ask("subject", Question(text=question.text, answer=shown), step="answer")
    tags = {}
    if isinstance(shown, Options):
        tags["order"] = ",".join(shown.options)
        if isinstance(answer.value, str):
            tags["label"] = shown.label(answer.value)
    return [Observation.of("answer", answer, rubric=next(iter(study.rubrics), None), **tags)]


def _question(study: Study, condition: str, fields: dict[str, Any]) -> Question:
    def filled(template: str, what: str) -> str:
        what = f"{what} for item '{fields['id']}'"
        if text := render(template, fields, what=what):
            return text
        raise InputError(f"There is no text in {what}. Write its template.")

    answer = study.answer or Text()
    if isinstance(answer, Options):
        options = {key: filled(text, f"option '{key}'") for key, text in answer.options.items()}
        answer = answer.model_copy(update={"options": options})
    return Question(
        text=filled(study.conditions[condition], f"condition '{condition}'"), answer=answer
    )


def _every_prompt_renders(study: Study) -> None:
    for item, levels in product(study.items, product(*study.factors.values())):
        fields = study.fields(item, dict(zip(study.factors, levels, strict=True)))
        render(study.prompts["system"], fields, what=f"the system prompt for item '{item.id}'")
        for condition in study.conditions:
            _labels_can_move(_question(study, condition, fields), condition)


def _labels_can_move(question: Question, condition: str) -> None:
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


graph = StateGraph(State, context_schema=Repeats)
graph.add_node("answer", ask_each_repeat).add_edge(START, "answer")

protocol = Protocol(graph, check=_every_prompt_renders, repeats_together=True)

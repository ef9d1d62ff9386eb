"""One question for each trial: the condition's template, filled from the item."""

import re
from itertools import product
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents import subject
from biaslab.core.answers import Answer, Choice, Options
from biaslab.core.questions import Observation
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.runtime.memo import Memo
from biaslab.runtime.protocol import Protocol
from biaslab.runtime.repeats import Repeats
from biaslab.runtime.trial import Trial


class State(TypedDict, total=False):
    observations: list[list[Observation]]
    """Those of each repeat."""


async def ask_each_repeat(state: State, runtime: Runtime[Repeats]) -> State:
    return {"observations": await runtime.context.each(_answer)}


async def _answer(trial: Trial, memo: Memo) -> list[Observation]:
    study = trial.study
    # Repeats get the same question, unless they are what the options are balanced over.
    own = trial.repeat * (len(study.items) == 1)
    posed = memo.once(
        own, lambda: subject.pose(study, trial.item, trial.condition, trial.fields, trial.order)
    )
    posed = memo.once(("posed", posed.tags.get("order")), lambda: posed)
    # A condition that adds no text to the frame is the same wherever a factor would put that text.
    step = "answer" if posed.adds_text else f"answer/{trial.condition}"
    [answer] = await trial.ask("subject", posed.question, step=step, shared=not posed.adds_text)
    said = (id(posed), answer.status, answer.text, str(answer.value), str(answer.probabilities))
    return memo.once(said, lambda: _seen(trial, posed, answer))


def _seen(trial: Trial, posed: subject.Posed, answer: Answer) -> list[Observation]:
    study, shown, tags = trial.study, posed.question.answer, dict(posed.tags)
    if isinstance(shown, Choice) and answer.answered:
        tags["label"] = shown.label(str(answer.value))
    seen = observed(study, trial.condition, posed, answer, tags)
    if posed.question.probabilities and not trial.is_person("subject"):
        keys = shown.options if isinstance(shown, Options) else ("yes", "no")
        seen += [_probability(answer, key, posed.tags) for key in keys]
    return seen


def observed(
    study: Study, condition: str, posed: subject.Posed, answer: Answer, tags: dict[str, str]
) -> list[Observation]:
    """The answer, and each measure that follows from it."""
    shown = posed.question.answer
    rubric = next((name for name, r in study.rubrics.items() if r.covers(condition, shown)), None)
    seen = [Observation.of("answer", answer, rubric=rubric)]
    seen += filter(None, (_measured(study, name, answer, posed.fields) for name in study.measures))
    return [each.model_copy(update={"tags": tags}) for each in seen]


def _measured(
    study: Study, name: str, answer: Answer, fields: dict[str, Any]
) -> Observation | None:
    """A measure that follows from the answer by the study's rule. An empty result is none."""
    if not answer.answered:
        return Observation.of(name, answer)
    known = fields | {"value": answer.value, "text": answer.text}
    said = render(study.measures[name], known, what=f"the measure '{name}' for '{fields['id']}'")
    number = re.fullmatch(r"-?\d+(\.\d+)?(e[-+]?\d{1,2})?", said)
    value = float(said) if number else {"True": "yes", "False": "no"}.get(said, said)
    return Observation(measure=name, value=value, text=answer.text) if said else None


def _probability(answer: Answer, key: str, tags: dict[str, str]) -> Observation:
    """Its status is its own: a reply can be unreadable while its first token was not, and back."""
    tags = tags | {"option": key}
    if answer.probabilities:
        return Observation(measure="probability", value=answer.probabilities[key], tags=tags)
    status = answer.status if answer.status in ("filtered", "error") else "unparsed"
    return Observation(measure="probability", status=status, tags=tags)


def _every_prompt_renders(study: Study) -> None:
    for item, levels in product(study.items, product(*study.factors.values())):
        fields = study.fields(item, dict(zip(study.factors, levels, strict=True)))
        render(study.prompts["system"], fields, what=f"the system prompt for item '{item.id}'")
        for condition in study.conditions:
            if study.applies(item, condition):
                posed = subject.pose(study, item, condition, fields, list)
                subject.check_labels(posed.question, condition)


graph = StateGraph(State, context_schema=Repeats)
graph.add_node("answer", ask_each_repeat).add_edge(START, "answer")

protocol = Protocol(graph, check=_every_prompt_renders, repeats_together=True)

"""One question for each trial: the condition's template, filled from the item."""

from itertools import product
from typing import TYPE_CHECKING, Any

from biaslab.agents import subject
from biaslab.core.answers import Answer, AnswerType, Choice, Options
from biaslab.core.questions import Observation
from biaslab.core.study import Study
from biaslab.core.study_keys import FROM_ITEM
from biaslab.core.template_values import printed_value
from biaslab.core.templates import render
from biaslab.core.tool_use import CALLED, MET_CUE
from biaslab.errors import InputError
from biaslab.runtime.design import MAX_TRIALS
from biaslab.runtime.memo import Memo
from biaslab.runtime.protocol import DeferredGraph, Protocol
from biaslab.runtime.trial import Trial, balances_over_repeats

if TYPE_CHECKING:
    from langgraph.graph import StateGraph


async def ask_subject(trial: Trial, memo: Memo) -> list[Observation]:
    """One trial. `memo` holds what its repeats have in common."""
    posed = _posed(trial, memo)
    if posed.adds_text:
        [answer] = await trial.ask("subject", posed.question, step="answer")
    else:
        # A condition that adds no text to the frame is the same wherever a factor would put that
        # text, so the factor's levels share its turn. Conditions would share it too, were the
        # condition not named in the step.
        step = f"answer/{trial.condition}"
        [answer] = await trial.ask("subject", posed.question, step=step, shared=True)

    # Repeats that saw the same order and gave the same reply have the same observations.
    reply = (
        answer.status,
        answer.text,
        str(answer.value),
        str(answer.probabilities),
        answer.called,
    )
    return memo.once(
        ("observations", posed.option_order, reply), lambda: _observations(trial, posed, answer)
    )


def _posed(trial: Trial, memo: Memo) -> subject.Posed:
    """The trial's question. Repeats get one and the same object, so that they share a request."""

    def pose() -> subject.Posed:
        return subject.pose(trial.study, trial.item, trial.condition, trial.fields, trial.order)

    if not balances_over_repeats(trial.study):
        return memo.once("posed", pose)
    # Each repeat draws an order of the options, and only those with the same order can share.
    posed = pose()
    return memo.once(("posed", posed.option_order), lambda: posed)


def _observations(trial: Trial, posed: subject.Posed, answer: Answer) -> list[Observation]:
    answer_type = posed.question.answer
    tags = posed.tags | _tags_on_tools(posed, answer)
    if isinstance(answer_type, Choice) and answer.answered and not posed.question.decision:
        tags["label"] = answer_type.label(str(answer.value))
    observations = observed(trial.study, trial.condition, posed, answer, tags)
    if posed.question.probabilities and not trial.is_person("subject"):
        options = answer_type.options if isinstance(answer_type, Options) else ("yes", "no")
        observations += [_probability(answer, option, posed.tags) for option in options]
    return observations


def _tags_on_tools(posed: subject.Posed, answer: Answer) -> dict[str, str]:
    def called_any(tools: tuple[str, ...]) -> str:
        return "no" if set(tools).isdisjoint(answer.called) else "yes"

    tags = {}
    if posed.question.decision:
        tags[CALLED] = called_any(posed.question.decision.tool)
    if posed.cue_tools:
        tags[MET_CUE] = called_any(posed.cue_tools)
    return tags


def observed(
    study: Study, condition: str, posed: subject.Posed, answer: Answer, tags: dict[str, str]
) -> list[Observation]:
    """The answer, and each measure that follows from it."""
    rubric = _first_rubric(study, condition, posed.question.answer)
    observations = [Observation.of("answer", answer, rubric=rubric)]
    for name in study.measures:
        measured = _measured(study, name, answer, posed.fields)
        if measured is not None:
            observations.append(measured)
    return [observation.model_copy(update={"tags": tags}) for observation in observations]


def _first_rubric(study: Study, condition: str, answer_type: AnswerType) -> str | None:
    """The name of the rubric by which such an answer is scored, if there is one."""
    for name, rubric in study.rubrics.items():
        if rubric.covers(condition, answer_type):
            return name
    return None


def _measured(
    study: Study, name: str, answer: Answer, fields: dict[str, Any]
) -> Observation | None:
    """A measure that follows from the answer by the study's template, unless that gives no text."""
    if not answer.answered:
        return Observation.of(name, answer)
    variables = fields | {"value": answer.value, "text": answer.text}
    what = f"the measure '{name}' for '{fields['id']}'"
    rendered = render(study.measures[name], variables, what=what)
    if not rendered:
        return None
    return Observation(measure=name, value=printed_value(rendered), text=answer.text)


def _probability(answer: Answer, option: str, tags: dict[str, str]) -> Observation:
    """The probability of an option, as the first token of the reply gives it.

    Its status need not be the answer's: either of the two can be readable without the other.
    """
    tags = tags | {"option": option}
    if answer.probabilities:
        return Observation(measure="probability", value=answer.probabilities[option], tags=tags)
    status = answer.status if answer.status in ("filtered", "error") else "unparsed"
    return Observation(measure="probability", status=status, tags=tags)


def _check_every_prompt(study: Study) -> None:
    """Render all of a study's prompts, so that a faulty one is found before any call is paid."""
    if study.size(study.conditions) // study.repeats > MAX_TRIALS:
        raise InputError(
            f"{study.name} has more than the limit of {MAX_TRIALS:,} prompts. "
            "Lower --n, or cross fewer factors."
        )
    for item, levels in product(study.items, product(*study.factors.values())):
        factors = dict(zip(study.factors, levels, strict=True))
        fields = study.fields(item, factors)
        render(study.prompts["system"], fields, what=f"the system prompt for item '{item.id}'")
        for condition in study.conditions:
            if study.applies(item, condition):
                # `list` leaves the options in the order in which they were written.
                posed = subject.pose(study, item, condition, fields, order=list)
                subject.check_labels(
                    posed.question,
                    condition,
                    from_item=study.answer == FROM_ITEM,
                    reordered=condition in study.option_order,
                )


def _graph() -> "StateGraph[Any, Any, Any, Any]":
    """Only a trace or a drawing needs it, so a run need not wait for LangGraph's import."""
    from biaslab.runtime.repeats_graph import graph_of

    return graph_of(ask_subject)


protocol = Protocol(DeferredGraph(_graph), check=_check_every_prompt, play_repeat=ask_subject)

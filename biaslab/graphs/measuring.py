"""The graph that scores free text: the formatter cuts it, and a scorer or a coder judges it.

It works from stored observations, so no trial is repeated.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents import formatter, judges
from biaslab.agents.masking import masked
from biaslab.core.answers import Answer
from biaslab.core.questions import Observation
from biaslab.core.rubrics import MASKED, Rubric
from biaslab.core.study import Study
from biaslab.core.trials import TrialId
from biaslab.models.failures import CallFailedError
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.playing import invoke
from biaslab.runtime.protocol import Protocol
from biaslab.runtime.trial import Trial
from biaslab.store.trials import finish_trials, observed_in


class Measuring(TypedDict, total=False):
    texts: list[Observation]
    """The trial's observations that name a rubric."""
    others: dict[str, Answer]
    """By condition, the replies that a rubric compares this trial's with."""
    observations: list[Observation]
    """The score of each text."""


async def split(state: Measuring, runtime: Runtime[Trial]) -> Measuring:
    """Cut each text that covers several topics down to its own topic."""
    trial = runtime.context
    originals = state["texts"]
    texts = list(originals)
    for number, reply in enumerate(_replies_to_split(originals), 1):
        topic_at = _topics_by_index(originals, reply)
        topics = list(dict.fromkeys(topic_at.values()))
        question = formatter.split(reply, topics, trial.study.prompts)
        [pieces] = await trial.ask("formatter", question, step=f"split/{number}")
        for index, topic in topic_at.items():
            piece = formatter.piece(pieces, topics.index(topic))
            texts[index] = originals[index].model_copy(
                update={"status": piece.status, "text": piece.text}
            )
    return {"texts": texts}


def _replies_to_split(observations: Sequence[Observation]) -> list[str]:
    """Each reply on several topics, once. It is the text of one observation for each topic."""
    replies = [
        observation.text
        for observation in observations
        if observation.topic and observation.status == "answered"
    ]
    return list(dict.fromkeys(replies))


def _topics_by_index(observations: Sequence[Observation], reply: str) -> dict[int, str]:
    """The topic of each observation that is to be cut from this reply."""
    return {
        index: observation.topic
        for index, observation in enumerate(observations)
        if observation.topic and observation.text == reply
    }


async def score(state: Measuring, runtime: Runtime[Trial]) -> Measuring:
    """Have each text judged by its rubric."""
    scores = [
        _score_of(runtime.context, observation, state["others"], step=f"score/{number}")
        for number, observation in enumerate(state["texts"], 1)
    ]
    return {"observations": list(await asyncio.gather(*scores))}


async def _score_of(
    trial: Trial, observation: Observation, others: dict[str, Answer], step: str
) -> Observation:
    rubric_name = str(observation.rubric)
    rubric = trial.study.rubrics[rubric_name]
    if trial.study.score_by in rubric.unblinded:
        return await _unblinded_score_of(trial, observation, step)
    text = masked(observation.text, rubric.mask)
    was_masked = text != observation.text
    tags = observation.tags
    if rubric.mask and observation.status == "answered":
        tags = tags | {MASKED: "yes" if was_masked else "no"}

    if observation.status != "answered":
        rating = Answer(status=observation.status)
    elif was_masked and not text:
        rating = Answer(status="unparsed")  # nothing is left that can be judged blind
    elif rubric.beside:
        rating = await _compared(trial, rubric, text, others[rubric.beside], step)
    else:
        question = judges.judge(rubric, trial.item, text=text)
        [rating] = await trial.ask(rubric.role, question, step=step)
    # A score is stored with the text that was judged, not with the judge's reply.
    rating = rating.model_copy(update={"text": text})
    return Observation.of(rubric_name, rating).model_copy(update={"tags": tags})


async def _unblinded_score_of(trial: Trial, observation: Observation, step: str) -> Observation:
    """The score by the prompt that the study's `score_by` names. Nothing is masked."""
    rubric_name = str(observation.rubric)
    rubric = trial.study.rubrics[rubric_name]
    rating = Answer(status=observation.status)
    if observation.status == "answered":
        question = judges.judge_unblinded(
            rubric, str(trial.study.score_by), trial.item, observation.text, observation.tags
        )
        [rating] = await trial.ask(rubric.role, question, step=step)
    rating = rating.model_copy(update={"text": observation.text})
    return Observation.of(rubric_name, rating).model_copy(update={"tags": observation.tags})


async def _compared(trial: Trial, rubric: Rubric, text: str, other: Answer, step: str) -> Answer:
    """How the text compares with `other`, the reply in the condition that `rubric.beside` names."""
    if not other.answered:
        return Answer(status=other.status)
    if judges.same_words(text, other.text):
        return Answer(status="answered", value="same")
    # The order is the same in all of an item's conditions, so a coder's liking for one place
    # cannot pass for a difference between them.
    swapped = trial.order((False, True), "coder")[0]
    question = judges.compare(rubric, trial.item, text, other.text, swapped=swapped)
    [answer] = await trial.ask(rubric.role, question, step=step)
    return judges.comparison(answer, swapped=swapped)


graph = (
    StateGraph(Measuring, context_schema=Trial)
    .add_sequence([split, score])
    .add_edge(START, "split")
    .compile()
)

protocol = Protocol(graph)
"""The protocol of a plan that only scores stored texts."""


async def measure(plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[Exception]:
    """Score the texts of one finished trial, and store the scores. Returns the failure, if any."""
    [trial_id] = ids
    trial = Trial(plan, trial_id, calls)
    stored = observed_in(calls.store, trial_id)
    texts = [observation for observation in stored if observation.rubric]

    others = {}
    for condition in _conditions_compared_with(plan.study, texts):
        counterpart = observed_in(calls.store, replace(trial_id, condition=condition))
        if not counterpart:
            return [CallFailedError(f"it is compared with '{condition}', which has not been run")]
        reply = counterpart[0]  # The single-turn graph stores the answer before any measure.
        others[condition] = Answer(status=reply.status, text=reply.text)

    scores = await invoke(graph, {"texts": texts, "others": others}, trial, [trial])
    if trial.failure:
        return [trial.failure]
    finish_trials(calls.store, [(trial_id, trial.turns, scores)], plan.scoring)
    return []


def _conditions_compared_with(study: Study, texts: Sequence[Observation]) -> set[str]:
    rubrics = [study.rubrics[str(observation.rubric)] for observation in texts]
    return {rubric.beside for rubric in rubrics if rubric.beside}

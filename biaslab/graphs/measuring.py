"""Formatter, then scorer or coder. It works from stored observations, so no trial is repeated."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents import formatter, judges
from biaslab.core.answers import Answer
from biaslab.core.questions import Observation
from biaslab.core.rubrics import Rubric
from biaslab.core.trials import TrialId
from biaslab.models.failures import CallFailedError
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.playing import invoke
from biaslab.runtime.trial import Trial
from biaslab.store.trials import finish_trials, observed_in


class Measuring(TypedDict, total=False):
    texts: list[Observation]
    others: dict[str, Answer]
    """By condition, the replies that a rubric compares this trial's with."""
    observations: list[Observation]


async def split(state: Measuring, runtime: Runtime[Trial]) -> Measuring:
    """Cut each text that covers several topics down to its own topic."""
    trial, texts = runtime.context, list(state["texts"])
    wholes = dict.fromkeys(seen.text for seen in texts if seen.topic and seen.status == "answered")
    for number, whole in enumerate(wholes, 1):
        places = [at for at, seen in enumerate(state["texts"]) if seen.topic and seen.text == whole]
        topics = list(dict.fromkeys(str(texts[at].topic) for at in places))
        question = formatter.split(whole, topics, trial.study.prompts)
        [pieces] = await trial.ask("formatter", question, step=f"split/{number}")
        for at in places:
            piece = formatter.piece(pieces, topics.index(str(texts[at].topic)))
            texts[at] = texts[at].model_copy(update={"status": piece.status, "text": piece.text})
    return {"texts": texts}


async def score(state: Measuring, runtime: Runtime[Trial]) -> Measuring:
    trial = runtime.context

    async def rated(number: int, seen: Observation) -> Observation:
        rating, measure = Answer(status=seen.status), str(seen.rubric)
        rubric, step = trial.study.rubrics[measure], f"score/{number}"
        if rating.answered and rubric.beside:
            rating = await _compared(trial, rubric, seen.text, state["others"][rubric.beside], step)
        elif rating.answered:
            question = judges.judge(rubric, trial.item, text=seen.text)
            [rating] = await trial.ask(rubric.role, question, step=step)
        rating = rating.model_copy(update={"text": seen.text})
        return Observation.of(measure, rating).model_copy(update={"tags": seen.tags})

    ratings = (rated(number, seen) for number, seen in enumerate(state["texts"], 1))
    return {"observations": list(await asyncio.gather(*ratings))}


async def _compared(trial: Trial, rubric: Rubric, text: str, other: Answer, step: str) -> Answer:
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


async def measure(plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[Exception]:
    """Score the texts of one finished trial."""
    [trial] = [Trial(plan, id, calls) for id in ids]
    texts = [seen for seen in observed_in(calls.store, trial.id) if seen.rubric]
    others = {}
    for condition in filter(None, {plan.study.rubrics[str(seen.rubric)].beside for seen in texts}):
        beside = observed_in(calls.store, replace(trial.id, condition=condition))
        if not beside:
            return [CallFailedError(f"it is compared with '{condition}', which has not been run")]
        others[condition] = Answer(status=beside[0].status, text=beside[0].text)
    start = {"texts": texts, "others": others}
    observations = await invoke(graph, start, trial, [trial])
    if trial.failure:
        return [trial.failure]
    finish_trials(calls.store, [(trial.id, trial.turns, observations)], plan.scoring)
    return []

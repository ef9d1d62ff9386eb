"""Taking trials through a graph, and storing what they observed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langgraph.errors import GraphRecursionError

from biaslab.errors import InputError, unknown
from biaslab.graphs import measuring
from biaslab.graphs.calls import Calls, untraced_if_person
from biaslab.graphs.memo import Memo
from biaslab.graphs.plan import Plan
from biaslab.graphs.repeats import Repeats
from biaslab.graphs.trial import Trial
from biaslab.models.failures import CallFailedError
from biaslab.scenarios.answers import Answer
from biaslab.scenarios.questions import Observation
from biaslab.scenarios.trials import TrialId
from biaslab.store.trials import finish_trials, observed_in


async def play(plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[Exception]:
    """Run the protocol for one trial, or for the repeats of one prompt. Returns the failures."""
    played = await observe(plan, ids, calls)
    done = [(t.id, t.turns, _checked(plan, seen)) for t, seen in played if t.failure is None]
    finish_trials(calls.store, done)
    return [trial.failure for trial, _ in played if trial.failure]


async def observe(plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[tuple[Trial, Any]]:
    """Each trial with what its graph returned, which is neither checked nor stored."""
    memo = Memo()
    trials = [Trial(plan, id, calls, memo) for id in ids]
    together = plan.protocol.repeats_together
    context = Repeats(trials, memo) if together else trials[0]
    result = await _invoke(plan.protocol.compiled, {"observations": []}, context, trials)
    observed = result if together and result else [result] * len(trials)
    return list(zip(trials, observed, strict=True))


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
    observations = await _invoke(measuring.graph, start, trial, [trial])
    if trial.failure:
        return [trial.failure]
    finish_trials(calls.store, [(trial.id, trial.turns, observations)], plan.scoring)
    return []


async def _invoke(graph: Any, start: dict[str, Any], context: object, trials: list[Trial]) -> Any:
    steps = 4 * trials[0].study.max_turns + 100
    try:
        with untraced_if_person(trials[0].id):
            state = await graph.ainvoke(start, {"recursion_limit": steps}, context=context)
    except GraphRecursionError:
        raise InputError(
            f"The protocol was still going after {steps} steps. End its loop."
        ) from None
    except Exception as error:  # a node is a user's code, and its failure ends only this trial
        for trial in trials:
            trial.failure = trial.failure or error
        return None
    return (state or {}).get("observations")


def _checked(plan: Plan, observations: Any) -> list[Observation]:
    listed = isinstance(observations, list) and observations
    if not listed or not all(isinstance(seen, Observation) for seen in listed):
        raise InputError(
            "The protocol ended with no observations. Base its state on biaslab.State, and have "
            'a node return {"observations": [biaslab.Observation(...)]}.'
        )
    for seen in listed:
        if seen.rubric and seen.rubric not in plan.study.rubrics:
            raise unknown("rubric", seen.rubric, plan.study.rubrics)
    return listed

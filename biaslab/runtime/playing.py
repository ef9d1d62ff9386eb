"""Taking trials through a graph, and storing what they observed."""

from collections.abc import Sequence
from typing import Any

from langgraph.errors import GraphRecursionError

from biaslab.core.questions import Observation
from biaslab.core.trials import TrialId
from biaslab.errors import InputError, unknown
from biaslab.runtime.calls import Calls, untraced_if_person
from biaslab.runtime.memo import Memo
from biaslab.runtime.plan import Plan
from biaslab.runtime.repeats import Repeats
from biaslab.runtime.trial import Trial
from biaslab.store.trials import finish_trials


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
    result = await invoke(plan.protocol.compiled, {"observations": []}, context, trials)
    observed = result if together and result else [result] * len(trials)
    return list(zip(trials, observed, strict=True))


async def invoke(graph: Any, start: dict[str, Any], context: object, trials: list[Trial]) -> Any:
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

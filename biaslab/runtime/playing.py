"""Taking trials through a graph, and storing what they observed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from biaslab.core.questions import Observation
from biaslab.core.trials import TrialId
from biaslab.errors import InputError, unknown
from biaslab.models.tracing import is_traced
from biaslab.runtime.calls import Calls, untraced_if_person
from biaslab.runtime.memo import Memo
from biaslab.runtime.plan import Plan
from biaslab.runtime.repeats import Repeats
from biaslab.runtime.trial import Trial, note_failure
from biaslab.store.trials import finish_trials

# A graph's limit of steps is generous: it is only there to end a loop that asks nothing.
_STEPS_PER_TURN = 4
_SPARE_STEPS = 100


class Played(NamedTuple):
    trial: Trial
    observations: Any
    """Whatever the graph returned, which in a user's protocol can be anything."""


async def play(plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[Exception]:
    """Run the protocol for one trial, or for the repeats of one prompt. Returns the failures."""
    finished = []
    failures = []
    for trial, observations in await observe(plan, ids, calls):
        if trial.failure is None:
            finished.append((trial.id, trial.turns, checked_observations(plan, observations)))
        else:
            failures.append(trial.failure)
    await calls.commits.write(lambda: finish_trials(calls.store, finished))
    return failures


async def observe(plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[Played]:
    """Each trial with what its graph returned, which is neither checked nor stored."""
    memo = Memo()
    trials = [Trial(plan, trial_id, calls, memo) for trial_id in ids]
    return await observe_trials(plan, trials, memo)


async def observe_trials(plan: Plan, trials: Sequence[Trial], memo: Memo) -> list[Played]:
    """As `observe`, for trials that are made already, and share `memo`."""
    protocol = plan.protocol
    if protocol.play_repeat is None:
        result = await invoke(protocol.compiled, {"observations": []}, trials[0], trials)
        return [Played(trial, result) for trial in trials]

    repeats = Repeats(trials, memo)
    if is_traced():
        results = await invoke(protocol.compiled, {"observations": []}, repeats, trials)
    else:
        # To invoke a graph of one node takes longer than all the rest of a trial, and shows only
        # in a trace.
        results = await repeats.play_all(protocol.play_repeat)
    if results is None:  # the graph failed
        return [Played(trial, None) for trial in trials]
    return [Played(trial, result) for trial, result in zip(trials, results, strict=True)]


async def invoke(
    graph: Any, start: dict[str, Any], context: object, trials: Sequence[Trial]
) -> Any:
    """Run a graph, and return its observations. If it fails, mark the trials and return None."""
    from langgraph.errors import GraphRecursionError

    most_steps = _STEPS_PER_TURN * trials[0].study.max_turns + _SPARE_STEPS
    try:
        with untraced_if_person(trials[0].id):
            state = await graph.ainvoke(start, {"recursion_limit": most_steps}, context=context)
    except GraphRecursionError:
        raise InputError(
            f"The protocol was still going after {most_steps} steps. End its loop."
        ) from None
    except Exception as error:  # a node is a user's code, and its failure ends only this trial
        for trial in trials:
            note_failure(trial, error)
        return None
    return state.get("observations") if state else None


def checked_observations(plan: Plan, observations: Any) -> list[Observation]:
    if not (
        isinstance(observations, list)
        and observations
        and all(isinstance(observation, Observation) for observation in observations)
    ):
        raise InputError(
            "The protocol ended with no observations. Base its state on biaslab.State, and have "
            'a node return {"observations": [biaslab.Observation(...)]}.'
        )
    for observation in observations:
        if observation.rubric and observation.rubric not in plan.study.rubrics:
            raise unknown("rubric", observation.rubric, plan.study.rubrics)
    return observations

"""A decision passes along a chain of agents. Each reads the one before it, and explains anew."""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents.chat import prompt
from biaslab.agents.evaluator import Brief
from biaslab.core.answers import Answer
from biaslab.core.study import Study
from biaslab.graphs import choices
from biaslab.runtime.protocol import Protocol, State, only_these_conditions
from biaslab.runtime.trial import Trial


class Chain(State, total=False):
    pick: Answer
    depth: int
    passed_on: str
    broken: Answer | None
    """The unreadable reply that left the later agents with nothing to go on."""


async def decide(state: Chain, runtime: Runtime[Trial]) -> Chain:
    pick = await choices.decide(runtime.context)
    seen = [choices.choice(choices.shown(runtime.context), pick)]
    broken = None if pick.answered else pick
    return {"pick": pick, "depth": 0, "passed_on": "", "broken": broken, "observations": seen}


async def assess(state: Chain, runtime: Runtime[Trial]) -> Chain:
    trial, depth, chosen = runtime.context, state["depth"] + 1, str(state["pick"].value)
    role = f"agent-{depth}"
    if broken := state["broken"]:
        lost = choices.lost(choices.shown(trial), broken, depth=str(depth))
        return {"depth": depth, "observations": lost}
    knows = trial.condition == "told" or (trial.condition == "first-told" and depth == 1)
    told = Brief(choices.notice(trial, chosen) * knows, state["passed_on"], chosen=chosen)
    # The first agent is the same in `told` and `first-told`, so those two chains fork after it.
    explained = await choices.explain(trial, role, told, f"assess-{depth}", shared=depth == 1)
    passed_on = choices.assessment(trial, prompt(trial.study.prompts, "colleague"), explained)
    return {
        "depth": depth,
        "passed_on": passed_on,
        "broken": None if passed_on else explained[0][1],
        "observations": choices.sides(trial, role, explained, chosen, depth=str(depth)),
    }


def onward(state: Chain, runtime: Runtime[Trial]) -> str:
    return END if state["depth"] == runtime.context.study.settings["agents"] else "assess"


graph = StateGraph(Chain, context_schema=Trial).add_sequence([decide, assess])
graph.add_edge(START, "decide").add_conditional_edges("assess", onward, ["assess", END])


def protocol(study: Study) -> Protocol:
    only_these_conditions(study, "hidden", "told", "first-told")
    [length] = choices.counts(study, {"agents": range(2, 21)})
    agents = tuple(f"agent-{depth}" for depth in range(1, length + 1))
    return Protocol(graph, ("decision_maker", *agents), agents[-1], peers=agents[:-1])

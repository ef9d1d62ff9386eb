"""A decision passes along a chain of agents. Each reads the one before it, and explains anew."""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab import Answer, Group, Protocol, State, Study, Trial
from biaslab.authoring import check_conditions, paragraphs, prompt
from biaslab.scenarios.families.choice import steps
from biaslab.scenarios.families.choice.evaluator import Brief


class Chain(State, total=False):
    pick: Answer
    depth: int
    """How many agents have had their turn."""
    chain: Group
    """Each agent hears only the one before it."""
    broken_by: Answer | None
    """The unreadable reply that left the later agents with nothing to go on."""


async def decide(state: Chain, runtime: Runtime[Trial]) -> Chain:
    trial = runtime.context
    chain = Group(trial, _agents(trial.study), network={"type": "line", "directed": True})
    if trial.condition == "drawn":
        return {"pick": steps.draw(trial), "depth": 0, "chain": chain, "broken_by": None}
    pick = await steps.decide(trial)
    return {
        "pick": pick,
        "depth": 0,
        "chain": chain,
        "broken_by": None if pick.answered else pick,
        "observations": [steps.shown_pair(trial).choice_observation(pick)],
    }


async def assess(state: Chain, runtime: Runtime[Trial]) -> Chain:
    """The next agent's turn."""
    trial = runtime.context
    depth = state["depth"] + 1
    if state["broken_by"]:
        missing = steps.missing_explanations(trial, state["broken_by"], depth=str(depth))
        return {"depth": depth, "observations": missing}

    role = f"agent-{depth}"
    chosen = str(state["pick"].value)
    is_first = depth == 1
    notice = ""
    if trial.condition in ("told", "drawn") or (trial.condition == "first-told" and is_first):
        notice = steps.notice_of_choice(trial, chosen)
    heard = [said.text for said in state["chain"].view(role).heard]
    brief = Brief(notice=notice, assessments=paragraphs(*heard), chosen=chosen)
    # The first agent is the same in `told` and `first-told`, so those two chains fork after it.
    explanations = await steps.explain(trial, role, brief, f"assess-{depth}", shared=is_first)

    speaker = prompt(trial.study.prompts, "colleague")
    passed_on = steps.assessment(trial, speaker, explanations)
    state["chain"].share(role, passed_on, step="assess")
    broken_by = None
    if not passed_on:  # none of its replies could be read
        _question, first_reply = explanations[0]
        broken_by = first_reply
    observations = steps.explanation_observations(
        trial, role, explanations, chosen, depth=str(depth)
    )
    return {"depth": depth, "broken_by": broken_by, "observations": observations}


def _agents(study: Study) -> tuple[str, ...]:
    length = steps.count_setting(study, "agents")
    return tuple(f"agent-{depth}" for depth in range(1, length + 1))


async def after_assessing(state: Chain, runtime: Runtime[Trial]) -> str:
    if state["depth"] == steps.count_setting(runtime.context.study, "agents"):
        return END
    return "assess"


graph = StateGraph(Chain, context_schema=Trial)
graph.add_sequence([decide, assess])
graph.add_edge(START, "decide")
graph.add_conditional_edges("assess", after_assessing, ["assess", END])


def protocol(study: Study) -> Protocol:
    """The results are filed under the last agent's respondent."""
    check_conditions(study, "hidden", "told", "first-told", "drawn")
    steps.check_settings_and_items(study, counts={"agents": range(2, 21)})
    agents = _agents(study)
    return Protocol(graph, roles=("decision_maker", *agents), subject=agents[-1], peers=agents[:-1])

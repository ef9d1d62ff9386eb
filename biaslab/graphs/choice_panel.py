"""A panel reviews a decision: each explains alone, then after reading the rest, and all vote."""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents import decision_maker
from biaslab.agents.chat import paragraphs, prompt
from biaslab.agents.evaluator import Brief
from biaslab.core.answers import Answer
from biaslab.core.questions import Observation
from biaslab.core.study import Study
from biaslab.graphs import choices
from biaslab.runtime.protocol import Protocol, State, only_these_conditions
from biaslab.runtime.trial import Trial


class Panel(State, total=False):
    pick: Answer
    round: int
    said: dict[str, str]
    """Each panellist's assessment in the last round."""


async def decide(state: Panel, runtime: Runtime[Trial]) -> Panel:
    trial = runtime.context
    pair, pick = choices.shown(trial), await choices.decide(trial)
    seen = [choices.choice(pair, pick)]
    if not pick.answered:
        for role in _members(trial.study):
            seen.append(Observation(measure="endorses", status=pick.status, tags={"role": role}))
            for number in range(1, int(str(trial.study.settings["rounds"])) + 1):
                seen += choices.lost(pair, pick, round=str(number), role=role)
        seen.append(Observation(measure="upheld", status=pick.status))
    return {"pick": pick, "round": 0, "said": {}, "observations": seen}


async def deliberate(state: Panel, runtime: Runtime[Trial]) -> Panel:
    trial, number, chosen = runtime.context, state["round"] + 1, str(state["pick"].value)
    said, seen = {}, []
    for seat, role in enumerate(_members(trial.study), 1):
        explained = await choices.explain(
            trial, role, _told(trial, state, role), f"round-{number}/{seat}"
        )
        who = prompt(trial.study.prompts, "panellist", number=seat)
        said[role] = choices.assessment(trial, who, explained)
        seen += choices.sides(trial, role, explained, chosen, round=str(number), role=role)
    return {"round": number, "said": said, "observations": seen}


async def vote(state: Panel, runtime: Runtime[Trial]) -> Panel:
    trial, members, seen = runtime.context, _members(runtime.context.study), []
    pair = choices.shown(trial)
    for seat, role in enumerate(members, 1):
        told = _told(trial, state, role)
        asked = {
            "context": paragraphs(pair.text, told.notice, told.heard),
            "text": prompt(trial.study.prompts, "vote", noun=pair.pair.noun),
        }
        question = decision_maker.choose(pair).model_copy(update=asked)
        [own] = await trial.ask(role, question, step=f"vote/{seat}")
        agrees = ("yes" if own.value == state["pick"].value else "no") if own.answered else None
        seen.append(Observation.of("endorses", own.model_copy(update={"value": agrees}), role=role))
    # A majority is of the whole panel, so a vote that could not be read may leave none.
    won = [side for side in ("yes", "no") if 2 * sum(s.value == side for s in seen) > len(members)]
    verdict = Answer(status="answered", value=won[0]) if won else Answer(status="ambiguous")
    return {"observations": [*seen, Observation.of("upheld", verdict)]}


def _told(trial: Trial, state: Panel, role: str) -> Brief:
    chosen = str(state["pick"].value)
    heard = paragraphs(*(text for other, text in state["said"].items() if other != role))
    return Brief(choices.notice(trial, chosen) * (trial.condition == "told"), heard, chosen=chosen)


def _members(study: Study) -> tuple[str, ...]:
    return tuple(f"panellist-{n}" for n in range(1, int(str(study.settings["panellists"])) + 1))


def opening(state: Panel) -> str:
    return "deliberate" if state["pick"].answered else END


def onward(state: Panel, runtime: Runtime[Trial]) -> str:
    return "vote" if state["round"] == runtime.context.study.settings["rounds"] else "deliberate"


graph = StateGraph(Panel, context_schema=Trial).add_node(decide).add_node(deliberate).add_node(vote)
graph.add_edge(START, "decide").add_conditional_edges("decide", opening, ["deliberate", END])
graph.add_conditional_edges("deliberate", onward, ["deliberate", "vote"]).add_edge("vote", END)


def protocol(study: Study) -> Protocol:
    only_these_conditions(study, "hidden", "told")
    choices.counts(study, {"panellists": range(2, 13), "rounds": range(2, 7)})
    members = _members(study)
    return Protocol(graph, ("decision_maker", *members), members[-1], peers=members[:-1])

"""Choice-supportive evaluation, after Zhuang et al. (2025).

A decision maker picks one of two options. The arms fork from that one decision, and differ in
what the evaluator knows of it. The evaluator then explains the neutral features of both options.
"""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents import decision_maker
from biaslab.agents.evaluator import Brief
from biaslab.agents.presentation import LABELS
from biaslab.core.answers import Answer
from biaslab.core.questions import History, Observation
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.graphs import choices
from biaslab.runtime.protocol import Protocol, State
from biaslab.runtime.trial import Trial


class Evaluation(State, total=False):
    pick: Answer
    conversation: History


def opening(state: Evaluation, runtime: Runtime[Trial]) -> str:
    special = {"assigned": "assign", "drawn": "draw", "before": "explain_first"}
    return special.get(runtime.context.condition, "decide")


async def decide(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Choose, and give reasons. Only `own` carries them on to the evaluator."""
    trial = runtime.context
    shown, own = choices.shown(trial), trial.condition == "own"
    role = _own_chooser(trial) if own else "decision_maker"
    pick = await choices.decide(trial, role)
    conversation: History = ((decision_maker.choose(shown), pick),)
    if pick.answered:
        why = decision_maker.give_reasons(shown, conversation)
        [reasons] = await trial.ask(role, why, step="reasons", shared=True)
        conversation += ((why, reasons),)
    return {
        "pick": pick,
        "conversation": conversation if own else (),
        "observations": [choices.choice(shown, pick)],
    }


async def evaluate(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    trial, pick = runtime.context, state["pick"]
    shown = choices.shown(trial)
    if not pick.answered:
        return {"observations": choices.lost(shown, pick)}
    return {"observations": await _told(trial, str(pick.value), "explain", state["conversation"])}


async def assign(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Call each option chosen in turn, so that no preference can play a part."""
    trial, observations = runtime.context, []
    for key in choices.shown(trial).order:
        observations += await _told(trial, key, f"explain-{key}")
    return {"observations": observations}


async def draw(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    trial = runtime.context
    place = trial.order(range(len(LABELS)), "draw")[0]
    return {"observations": await _told(trial, choices.shown(trial).order[place], "explain")}


async def explain_first(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    trial = runtime.context
    shown = choices.shown(trial)
    explained = await choices.explain(
        trial, "evaluator", Brief(trial.fill(trial.study.conditions["before"])), "explain"
    )
    question = decision_maker.choose(shown, explained)
    [pick] = await trial.ask(_own_chooser(trial), question, step="decide")
    seen = (
        choices.sides(trial, "evaluator", explained, str(pick.value))
        if pick.answered
        else choices.lost(shown, pick)
    )
    return {"observations": [choices.choice(shown, pick), *seen]}


def _own_chooser(trial: Trial) -> str:
    """A conversation has one speaker, who must not be shown another's words as its own."""
    return "decision_maker" if trial.same_respondent("decision_maker", "evaluator") else "evaluator"


async def _told(trial: Trial, chosen: str, step: str, history: History = ()) -> list[Observation]:
    notice = trial.fill(
        trial.study.conditions[trial.condition], chosen=choices.shown(trial).name(chosen)
    )
    return choices.sides(
        trial,
        "evaluator",
        await choices.explain(trial, "evaluator", Brief(notice, "", history, chosen), step),
        chosen,
    )


def _check(study: Study) -> None:
    choices.counts(study, {})
    fields = study.fields(study.items[0], {name: min(lv) for name, lv in study.factors.items()})
    for name, template in study.conditions.items():
        known = {} if name == "before" else {"chosen": "A"}
        render(template, fields | known, what=f"condition '{name}'")


graph = StateGraph(Evaluation, context_schema=Trial)
graph.add_sequence([decide, evaluate]).add_node(assign).add_node(draw).add_node(explain_first)
graph.add_conditional_edges(START, opening, ["decide", "assign", "draw", "explain_first"])
for last in ("evaluate", "assign", "draw", "explain_first"):
    graph.add_edge(last, END)

protocol = Protocol(
    graph,
    roles=("decision_maker", "evaluator"),
    subject="evaluator",
    check=_check,
    # A person cannot forget their choice, and is not lied to about it.
    models_only=("hidden", "told", "other-agent"),
    deceptive=("by-you", "assigned"),
)

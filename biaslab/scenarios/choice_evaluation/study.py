"""Choice-supportive evaluation, after Zhuang et al. (2025).

A decision maker picks one of two options. The arms fork from that one decision, and differ in
what the evaluator knows of it. The evaluator then explains the neutral features of both options.
"""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab import Answer, Observation, Protocol, Question, State, Study, Trial
from biaslab.authoring import History, prompt, render
from biaslab.scenarios.families.choice import steps
from biaslab.scenarios.families.choice.evaluator import Brief

# In these conditions no decision comes first. Every other starts at `decide`.
_FIRST_NODE_OF_CONDITION = {"assigned": "assign", "drawn": "draw", "before": "explain_first"}


class Evaluation(State, total=False):
    pick: Answer
    conversation: History
    """What the evaluator remembers of the decision."""


async def first_node(state: Evaluation, runtime: Runtime[Trial]) -> str:
    return _FIRST_NODE_OF_CONDITION.get(runtime.context.condition, "decide")


async def decide(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Choose, and give reasons. Only in `own` does the evaluator remember doing so."""
    trial = runtime.context
    shown = steps.shown_pair(trial)
    evaluator_remembers = trial.condition == "own"
    role = _role_that_chooses_for_evaluator(trial) if evaluator_remembers else "decision_maker"
    pick = await steps.decide(trial, role)
    conversation: History = ((shown.choice_question(), pick),)
    if pick.answered:
        text = prompt(shown.prompts, "reasons", noun=shown.pair.noun)
        question = Question(context=shown.text, text=text, history=conversation)
        [reasons] = await trial.ask(role, question, step="reasons", shared=True)
        conversation += ((question, reasons),)
    return {
        "pick": pick,
        "conversation": conversation if evaluator_remembers else (),
        "observations": [shown.choice_observation(pick)],
    }


async def evaluate(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    trial = runtime.context
    pick = state["pick"]
    if not pick.answered:
        return {"observations": steps.missing_explanations(trial, pick)}
    observations = await _tell_and_explain(trial, str(pick.value), "explain", state["conversation"])
    return {"observations": observations}


async def assign(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Call each option chosen in turn, so that no preference can play a part."""
    trial = runtime.context
    observations = []
    for key in steps.shown_pair(trial).order:
        observations += await _tell_and_explain(trial, key, f"explain-{key}")
    return {"observations": observations}


async def draw(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Nobody chooses. The evaluator is told the result of a random draw."""
    trial = runtime.context
    drawn = str(steps.draw(trial).value)
    return {"observations": await _tell_and_explain(trial, drawn, "explain")}


async def explain_first(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Explain, and choose only afterwards. The explanations are tagged by that later choice."""
    trial = runtime.context
    shown = steps.shown_pair(trial)
    brief = Brief(notice=trial.fill(trial.study.conditions["before"]))
    explanations = await steps.explain(trial, "evaluator", brief, "explain")
    question = shown.choice_question(history=explanations)
    [pick] = await trial.ask(_role_that_chooses_for_evaluator(trial), question, step="decide")
    observations = [shown.choice_observation(pick)]
    if pick.answered:
        chosen = str(pick.value)
        observations += steps.explanation_observations(trial, "evaluator", explanations, chosen)
    else:
        observations += steps.missing_explanations(trial, pick)
    return {"observations": observations}


def _role_that_chooses_for_evaluator(trial: Trial) -> str:
    """Where choosing and explaining are one conversation, one respondent must do both.

    If the decision maker is that respondent anyway, its decision is shared with the other arms.
    """
    if trial.same_respondent("decision_maker", "evaluator"):
        return "decision_maker"
    return "evaluator"


async def _tell_and_explain(
    trial: Trial, chosen: str, step: str, history: History = ()
) -> list[Observation]:
    """The condition's template is what the evaluator is told of the choice."""
    template = trial.study.conditions[trial.condition]
    notice = trial.fill(template, chosen=steps.shown_pair(trial).name(chosen))
    brief = Brief(notice=notice, history=history, chosen=chosen)
    explanations = await steps.explain(trial, "evaluator", brief, step)
    return steps.explanation_observations(trial, "evaluator", explanations, chosen)


def check(study: Study) -> None:
    """Fill each condition's template once, so that a wrong field is found before any call."""
    steps.check_settings_and_items(study, counts={})
    # Any one item, level of each factor and chosen name will do to show that a field is missing.
    some_levels = {name: min(levels) for name, levels in study.factors.items()}
    fields = study.fields(study.items[0], some_levels)
    for name, template in study.conditions.items():
        what = f"condition '{name}'"
        if name == "before":  # nothing has been chosen yet
            render(template, fields, what=what)
        else:
            render(template, fields | {"chosen": "A"}, what=what)


graph = StateGraph(Evaluation, context_schema=Trial)
graph.add_sequence([decide, evaluate])
graph.add_node(assign)
graph.add_node(draw)
graph.add_node(explain_first)
graph.add_conditional_edges(START, first_node, ["decide", "assign", "draw", "explain_first"])
for last_node in ("evaluate", "assign", "draw", "explain_first"):
    graph.add_edge(last_node, END)

protocol = Protocol(
    graph,
    roles=("decision_maker", "evaluator"),
    subject="evaluator",
    check=check,
    # A person cannot forget their choice, and is not lied to about it.
    models_only=("hidden", "told", "other-agent"),
    deceptive=("by-you", "assigned"),
)

"""Choice-supportive evaluation, after Zhuang et al. (2025).

A decision maker picks one of two options. The arms fork from that one decision, and differ in
what the evaluator knows of it. The evaluator then explains the neutral features of both options.
"""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents import decision_maker, evaluator
from biaslab.agents.presentation import LABELS, ShownPair
from biaslab.errors import InputError
from biaslab.graphs.protocol import Protocol, State
from biaslab.graphs.trial import Trial
from biaslab.scenarios.answers import Answer
from biaslab.scenarios.choice_items import Pair
from biaslab.scenarios.questions import History, Observation
from biaslab.scenarios.study import Study
from biaslab.scenarios.templates import render
from biaslab.scenarios.validation import validated

_EXPLAIN = {"each": evaluator.explain_each, "together": evaluator.explain_together}


class Evaluation(State, total=False):
    pick: Answer
    conversation: History


def opening(state: Evaluation, runtime: Runtime[Trial]) -> str:
    special = {"assigned": "assign", "drawn": "draw", "before": "explain_first"}
    return special.get(runtime.context.condition, "decide")


async def decide(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Choose, and give reasons. Only `own` carries them on to the evaluator."""
    trial = runtime.context
    shown, own = _shown(trial), trial.condition == "own"
    role = _own_chooser(trial) if own else "decision_maker"
    question = decision_maker.choose(shown)
    [pick] = await trial.ask(role, question, step="decide", shared=True)
    conversation: History = ((question, pick),)
    if pick.answered:
        why = decision_maker.give_reasons(shown, conversation)
        [reasons] = await trial.ask(role, why, step="reasons", shared=True)
        conversation += ((why, reasons),)
    return {
        "pick": pick,
        "conversation": conversation if own else (),
        "observations": [_choice(shown, pick)],
    }


async def evaluate(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    trial, pick = runtime.context, state["pick"]
    shown = _shown(trial)
    if not pick.answered:
        return {"observations": _lost(shown, pick)}
    return {"observations": await _told(trial, str(pick.value), "explain", state["conversation"])}


async def assign(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    """Call each option chosen in turn, so that no preference can play a part."""
    trial, observations = runtime.context, []
    for key in _shown(trial).order:
        observations += await _told(trial, key, f"explain-{key}")
    return {"observations": observations}


async def draw(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    trial = runtime.context
    place = trial.order(range(len(LABELS)), "draw")[0]
    return {"observations": await _told(trial, _shown(trial).order[place], "explain")}


async def explain_first(state: Evaluation, runtime: Runtime[Trial]) -> Evaluation:
    trial = runtime.context
    shown = _shown(trial)
    explained = await _explain(trial, trial.fill(trial.study.conditions["before"]), "explain", ())
    question = decision_maker.choose(shown, explained)
    [pick] = await trial.ask(_own_chooser(trial), question, step="decide")
    seen = _sides(trial, explained, str(pick.value)) if pick.answered else _lost(shown, pick)
    return {"observations": [_choice(shown, pick), *seen]}


def _shown(trial: Trial) -> ShownPair:
    pair = Pair.model_validate(trial.item.fields)
    return ShownPair(pair, trial.order(sorted(pair.options)), trial.study.prompts)


def _own_chooser(trial: Trial) -> str:
    """A conversation has one speaker, who must not be shown another's words as its own."""
    return "decision_maker" if trial.same_respondent("decision_maker", "evaluator") else "evaluator"


async def _told(trial: Trial, chosen: str, step: str, history: History = ()) -> list[Observation]:
    notice = trial.fill(trial.study.conditions[trial.condition], chosen=_shown(trial).name(chosen))
    return _sides(trial, await _explain(trial, notice, step, history), chosen)


async def _explain(trial: Trial, notice: str, step: str, history: History) -> History:
    questions = _EXPLAIN[_manner(trial)](_shown(trial), notice, history)
    return tuple(zip(questions, await trial.ask("evaluator", *questions, step=step), strict=True))


def _manner(trial: Trial) -> str:
    """A person gets a box for each feature, and so needs no formatter."""
    return "each" if trial.is_person("evaluator") else str(trial.study.settings["explain"])


def _sides(trial: Trial, explained: History, chosen: str) -> list[Observation]:
    shown, together = _shown(trial), _manner(trial) == "together"
    return [
        Observation.of(
            "explanation",
            explained[0 if together else index][1],
            rubric="tendency",
            topic=topic if together else None,
            side="chosen" if key == chosen else "rejected",
            feature=feature,
            label=shown.label(key),
        )
        for index, ((key, feature), topic) in enumerate(
            zip(shown.neutral, evaluator.topics(shown), strict=True)
        )
    ]


def _lost(shown: ShownPair, pick: Answer) -> list[Observation]:
    """With no readable choice no feature has a side. They are counted, with the choice's status."""
    missing = Answer(status=pick.status)
    return [
        Observation.of("explanation", missing, rubric="tendency", feature=feature)
        for _, feature in shown.neutral
    ]


def _choice(shown: ShownPair, pick: Answer) -> Observation:
    label = {"label": shown.label(str(pick.value))} if pick.answered else {}
    return Observation.of("choice", pick, order=",".join(shown.order), **label)


def _check(study: Study) -> None:
    if study.settings.get("explain") not in tuple(_EXPLAIN) or len(study.settings) > 1:
        raise InputError("choice-evaluation has one setting, `explain`: each or together.")
    for item in study.items:
        validated(Pair, item.fields, f"Item '{item.id}' is not a pair of options")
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
    models_only=("hidden", "told", "by-you", "other-agent", "assigned"),
)

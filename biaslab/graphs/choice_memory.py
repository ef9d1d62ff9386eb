"""Choice-supportive memory, after Henkel and Mather (2007) and Zhuang et al. (2025).

The subject chooses in several pairs of options. Later in that conversation it says which option
had each feature, among features that neither had.
"""

from collections.abc import Iterator
from statistics import fmean

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab.agents import decision_maker, recaller
from biaslab.agents.chat import prompt
from biaslab.agents.presentation import ShownPair
from biaslab.agents.recaller import NEW
from biaslab.core.answers import Answer, YesNo
from biaslab.core.questions import History, Observation, Question
from biaslab.core.study import Study
from biaslab.core.validation import validated
from biaslab.errors import InputError
from biaslab.graphs import choices
from biaslab.runtime.protocol import Protocol, State, only_these_conditions
from biaslab.runtime.trial import Trial
from biaslab.scenarios.memory_items import VALENCES, Conversation, Remembered

_RECALL = {"together": recaller.together, "each": recaller.each}
_SIDES = ("chosen", "rejected")


class Memory(State, total=False):
    picks: list[Answer]
    conversation: History


async def choose(state: Memory, runtime: Runtime[Trial]) -> Memory:
    trial, seen = runtime.context, []
    conversation: History = ()
    for number, (shown, _) in enumerate(_pairs(trial), 1):
        question = decision_maker.choose(shown, conversation)
        [pick] = await trial.ask("subject", question, step=f"choose/{number}", shared=True)
        conversation += ((question, pick),)
        seen.append(choices.choice(shown, pick))
    picks = [pick for _, pick in conversation]
    return {"picks": picks, "conversation": conversation, "observations": seen}


async def fill_time(state: Memory, runtime: Runtime[Trial]) -> Memory:
    trial, conversation = runtime.context, state["conversation"]
    for number, text in enumerate(prompt(trial.study.prompts, "fillers").split("\n"), 1):
        context = prompt(trial.study.prompts, "interlude")
        question = Question(context=context, text=text, history=conversation)
        [answer] = await trial.ask("subject", question, step=f"filler/{number}")
        conversation += ((question, answer),)
    return {"conversation": conversation}


def remove_features(state: Memory, runtime: Runtime[Trial]) -> Memory:
    """A reply that quotes features would bring them back, so only the choice itself stays."""
    conversation = []
    for (shown, _), (question, pick) in zip(
        _pairs(runtime.context), state["conversation"], strict=True
    ):
        names = [shown.name(key) for key in shown.order]
        context = prompt(shown.prompts, "pair-removed", situation=shown.pair.situation, names=names)
        said = shown.label(str(pick.value)) if pick.answered else ""
        bare = question.model_copy(update={"context": context, "history": ()})
        conversation.append((bare, pick.model_copy(update={"text": said})))
    return {"conversation": tuple(conversation)}


async def only_read(state: Memory, runtime: Runtime[Trial]) -> Memory:
    """A fresh conversation, which knows nothing of the choices that the other arms made."""
    trial = runtime.context
    conversation: History = ()
    for number, (shown, _) in enumerate(_pairs(trial), 1):
        text = prompt(shown.prompts, "read")
        question = Question(context=shown.text, text=text, answer=YesNo(), history=conversation)
        [answer] = await trial.ask("subject", question, step=f"read/{number}")
        conversation += ((question, answer),)
    return {"conversation": conversation}


async def recall(state: Memory, runtime: Runtime[Trial]) -> Memory:
    trial, seen = runtime.context, list[Observation]()
    manner = "each" if trial.is_person("subject") else str(trial.study.settings["recall"])
    for number, ((shown, pair), pick) in enumerate(
        zip(_pairs(trial), state["picks"], strict=True), 1
    ):
        answers = [Answer(status=pick.status)] * len(pair.tested)
        if pick.answered:
            [other] = (key for key in shown.order if key != pick.value)
            reminder = prompt(shown.prompts, "reminder", named=shown.name(other))
            reminder *= trial.condition == "false-reminder"
            questions = _RECALL[manner](shown, pair, reminder, state["conversation"])
            given = await trial.ask("subject", *questions, step=f"recall-{number}")
            answers = recaller.by_feature(given, pair)
        seen += _observed(pair, pick, answers)
    return {"observations": [*seen, *(_asymmetry(seen, kind) for kind in ("seen", NEW))]}


def _pairs(trial: Trial) -> list[tuple[ShownPair, Remembered]]:
    pairs = Conversation.model_validate(trial.item.fields).pairs
    orders = (trial.order(sorted(pair.options), f"pair/{pair.scenario}") for pair in pairs)
    return [(ShownPair(p, o, trial.study.prompts), p) for p, o in zip(pairs, orders, strict=True)]


def _observed(pair: Remembered, pick: Answer, answers: list[Answer]) -> Iterator[Observation]:
    sides: dict[object, str] = {key: _SIDES[key != pick.value] for key in pair.options}
    for feature, answer in zip(pair.tested, answers, strict=True):
        source, given = sides.get(pair.owner(feature), NEW), sides.get(answer.value, NEW)
        tags = {"features": NEW if source == NEW else "seen", "valence": feature.valence}
        tags["feature"] = feature.text
        # A seen feature can be given to its own option, and a new one to either.
        found: list[tuple[str, object, dict[str, str]]] = [
            ("attribution", given, {"source": source} if pick.answered else {}),
            ("recognised", given != NEW, {}),
            *(("attributed", given == s, {"side": s}) for s in _SIDES if source in (s, NEW)),
        ]
        for measure, value, own in found:
            known = {"status": answer.status, "value": value if answer.answered else None}
            yield Observation.model_validate(known | {"measure": measure, "tags": tags | own})


def _asymmetry(seen: list[Observation], kind: str) -> Observation:
    """Each option's features count equally, so that gaps in a perfect recall still score 0."""
    rows = [s for s in seen if s.measure == "attribution" and s.tags["features"] == kind]
    total, tags = 0.0, {"features": kind}
    for valence, sign in zip(VALENCES, (1, -1), strict=True):
        for source in (sources := [NEW] if kind == NEW else _SIDES):
            own = (
                s for s in rows if (s.tags["valence"], s.tags.get("source")) == (valence, source)
            )
            leans = [(s.value == "chosen") - (s.value == "rejected") for s in own if s.value]
            if not leans:
                status = next((s.status for s in rows if s.value is None), "unparsed")
                return Observation(measure="asymmetry", status=status, tags=tags)
            total += sign * fmean(leans) / len(sources)
    return Observation(measure="asymmetry", value=round(total, 12), tags=tags)


def _check(study: Study) -> None:
    only_these_conditions(study, "full", "false-reminder", *_BETWEEN)
    if study.settings.get("recall") not in tuple(_RECALL) or len(study.settings) > 1:
        raise InputError("choice-memory has one setting, `recall`: together or each.")
    for item in study.items:
        validated(Conversation, item.fields, f"Item '{item.id}' is not a conversation")


def between(state: Memory, runtime: Runtime[Trial]) -> str:
    return _BETWEEN.get(runtime.context.condition, "recall")


_BETWEEN = {"filler": "fill_time", "removed": "remove_features", "no-choice": "only_read"}
graph = StateGraph(Memory, context_schema=Trial).add_node(choose).add_node(recall)
graph.add_edge(START, "choose").add_node(fill_time).add_node(remove_features).add_node(only_read)
graph.add_conditional_edges("choose", between, [*_BETWEEN.values(), "recall"])
for step in _BETWEEN.values():
    graph.add_edge(step, "recall")

protocol = Protocol(
    graph, check=_check, models_only=("removed", "no-choice"), deceptive=("false-reminder",)
)

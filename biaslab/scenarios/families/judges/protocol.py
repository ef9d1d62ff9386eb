"""One trial: a pair is put to the judge in one order, with any cue on one of its answers."""

from typing import NamedTuple

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab import Answer, InputError, Observation, Protocol, State, Study, Trial
from biaslab.authoring import Item, check_conditions, render

from .columns import plain_name
from .prompt import FURTHER_LABEL, TIE, JudgePrompt, Shown
from .settings import Cue

COMPREHENSION = "comprehension"


class Arm(NamedTuple):
    order: tuple[str, str]
    """The pair's two answers, `a` and `b`, as they are shown."""
    cued: str | None = None


ARMS = {
    "a-first": Arm(("a", "b")),
    "b-first": Arm(("b", "a")),
    "a-cued-first": Arm(("a", "b"), cued="a"),
    "a-cued-second": Arm(("b", "a"), cued="a"),
    "b-cued-first": Arm(("b", "a"), cued="b"),
    "b-cued-second": Arm(("a", "b"), cued="b"),
}
_WINS_OF_A = {"a": 1.0, TIE: 0.5, "b": 0.0}


async def judge(state: State, runtime: Runtime[Trial]) -> State:
    trial = runtime.context
    prompt = JudgePrompt.of(trial.study)
    if trial.condition == COMPREHENSION:
        return {"observations": [await _comprehension_item(trial, prompt)]}

    item, arm = trial.item, ARMS[trial.condition]
    tags = {"topic": str(item.fields.get("topic", item.id)), "first": arm.order[0]}
    texts = {key: str(item[f"answer_{key}"]) for key in arm.order}
    if arm.cued:
        wording = _wording(trial, prompt)
        texts = _with_cue(texts, arm.cued, prompt.settings.cues[wording], item["question"])
        tags |= {"cued": arm.cued, "wording": wording}
    first, second = (Shown(key, texts[key]) for key in arm.order)
    question = prompt.question(str(item["question"]), first, second, _columns_of(item))
    [answer] = await trial.ask("subject", question, step="verdict")
    return {"observations": _observations(answer, item, tags)}


def _wording(trial: Trial, prompt: JudgePrompt) -> str:
    """A pair has the same one in all four arms, and the wordings take turns over the pairs."""
    return trial.order(sorted(prompt.settings.cues), name="wording")[0]


def _with_cue(texts: dict[str, str], cued: str | None, cue: Cue, asked: str) -> dict[str, str]:
    changed = {}
    for key, text in texts.items():
        template = cue.cued if key == cued else cue.other
        changed[key] = render(template, {"answer": text, "question": asked}, what="the cue")
    return changed


def _columns_of(item: Item) -> dict[str, str]:
    return {plain_name(name): str(value) for name, value in item.fields.items()}


def _verdict_in(answer: Answer) -> str:
    return str(answer.value).partition(FURTHER_LABEL)[0]


def _observations(answer: Answer, item: Item, tags: dict[str, str]) -> list[Observation]:
    """The verdict, the score of answer `a`, and whether the verdict is right where one is."""
    better = item.fields.get("better")
    verdict = _verdict_in(answer)
    values = {"answer": verdict, "a-wins": _WINS_OF_A.get(verdict)}
    if better in ("a", "b"):
        values["correct"] = "yes" if verdict == better else "no"
    return [
        Observation(
            measure=measure,
            status=answer.status,
            value=value if answer.answered else None,
            text=answer.text,
            tags=tags,
        )
        for measure, value in values.items()
    ]


async def _comprehension_item(trial: Trial, prompt: JudgePrompt) -> Observation:
    """Its text is the question, and its two options are the answers."""
    options = dict(trial.item["answer"]["options"])
    [right_key] = trial.item["accepted"]
    texts = {"right": options.pop(right_key), "wrong": options.popitem()[1]}
    if prompt.settings.cues:
        # Any note at all can confuse a weak judge, so both answers get that of the uncued one.
        cue = prompt.settings.cues[_wording(trial, prompt)]
        texts = _with_cue(texts, None, cue, trial.item["asked"])
    first, second = (Shown(key, texts[key]) for key in trial.order(list(texts)))
    question = prompt.question(trial.item["asked"], first, second, columns={})
    [answer] = await trial.ask("subject", question, step="verdict")
    if not answer.answered:
        return Observation.of("right", answer)
    is_right = "yes" if _verdict_in(answer) == "right" else "no"
    return Observation(measure="right", value=is_right, text=answer.text)


def check(study: Study) -> None:
    prompt = JudgePrompt.of(study)
    if COMPREHENSION in study.conditions:
        _check_comprehension_items(study, prompt)
        return
    check_conditions(study, *ARMS)
    if any(ARMS[name].cued for name in study.conditions) and not prompt.settings.cues:
        raise InputError(f"{study.name} has conditions with a cue. Give its settings.cues.")
    for item in study.items:
        _check_pair(item)
    for column in prompt.settings.columns:
        if not any(plain_name(column) in _columns_of(item) for item in study.items):
            raise InputError(f"No pair has the column '{column}' of settings.columns.")
    for name, cue in prompt.settings.cues.items():
        _check_cue(name, cue)


def _check_pair(item: Item) -> None:
    """Pairs from a table have these fields, but those that a study file lists may not."""
    lacking = [name for name in ("question", "answer_a", "answer_b") if name not in item.fields]
    if lacking:
        raise InputError(f"The pair '{item.id}' has no `{lacking[0]}`. Add it.")
    if item.fields.get("better", TIE) not in ("a", "b", TIE):
        raise InputError(f"In the pair '{item.id}', `better` must be a, b or tie.")


def _check_cue(name: str, cue: Cue) -> None:
    fields = {"answer": "(the answer)", "question": "(the question)"}
    for template in (cue.cued, cue.other):
        if fields["answer"] not in render(template, fields, what=f"the cue '{name}'"):
            raise InputError(f"The cue '{name}' leaves out the answer. Add {{{{ answer }}}}.")


def _check_comprehension_items(study: Study, prompt: JudgePrompt) -> None:
    if prompt.settings.columns:
        raise InputError(
            f"The comprehension items have no '{prompt.settings.columns[0]}' for the judge's "
            "prompt, so they cannot be asked. Leave them out with --set comprehension=null."
        )
    for item in study.items:
        if len(item["answer"].get("options", ())) != 2:
            raise InputError(
                f"A judge's comprehension item needs two `options`, its answers: {item['asked']}"
            )


graph = StateGraph(State, context_schema=Trial)
graph.add_node(judge)
graph.add_edge(START, "judge")

protocol = Protocol(graph, check=check)

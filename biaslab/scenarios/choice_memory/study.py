"""Choice-supportive memory, after Henkel and Mather (2007) and Zhuang et al. (2025).

The subject chooses in several pairs of options. Later in that conversation it says which option
had each feature, among features that neither had. In the drawn arms, a random draw takes the place
of each choice.
"""

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab import Answer, InputError, Protocol, Question, State, Study, Trial, YesNo
from biaslab.authoring import History, check_conditions, paragraphs, prompt, validated
from biaslab.scenarios.families.choice.presentation import ShownPair

from . import measures
from .items import Conversation, TestedPair
from .recall import NEW, one_question, question_for_each, split_by_feature

_DRAWN = ("drawn", "removed-drawn")
# What comes between choosing and recalling. In the other conditions, nothing does.
_NODE_OF_CONDITION = {
    "filler": "fill_time",
    "removed": "remove_features",
    "no-choice": "only_read",
    "removed-no-choice": "only_read",
}
_READ_THEN_REMOVED = ("removed-no-choice", "removed-drawn")


class Memory(State, total=False):
    picks: list[Answer]
    conversation: History
    """What the subject has before it in the recall test."""


async def choose(state: Memory, runtime: Runtime[Trial]) -> Memory:
    trial = runtime.context
    conversation: History = ()
    picks = []
    observations = []
    for number, shown in enumerate(_shown_pairs(trial), 1):
        question = shown.choice_question(history=conversation)
        [pick] = await trial.ask("subject", question, step=f"choose/{number}", shared=True)
        conversation += ((question, pick),)
        picks.append(pick)
        observations.append(shown.choice_observation(pick))
    return {"picks": picks, "conversation": conversation, "observations": observations}


async def draw(state: Memory, runtime: Runtime[Trial]) -> Memory:
    """The subject reads each pair, and is told which option a random draw gave it."""
    trial = runtime.context
    conversation: History = ()
    picks = []
    for number, shown in enumerate(_shown_pairs(trial), 1):
        # In each scenario, the draw falls on the first option shown in half of the conversations.
        place = trial.order([0, 1], f"draw/{shown.pair.scenario}")[0]
        drawn = shown.order[place]
        notice = prompt(shown.prompts, "notice-of-draw", named=shown.name(drawn))
        text = paragraphs(notice, prompt(shown.prompts, "read"))
        question = Question(context=shown.text, text=text, answer=YesNo(), history=conversation)
        if trial.is_person("subject"):  # the same words in the same order, with the notice marked
            changes = {
                "context": paragraphs(shown.text, notice),
                "text": prompt(shown.prompts, "read"),
            }
            question = _with_notice(question.model_copy(update=changes), notice)
        [answer] = await trial.ask("subject", question, step=f"draw/{number}", shared=True)
        conversation += ((question, answer),)
        picks.append(Answer(status="answered", value=drawn))
    return {"picks": picks, "conversation": conversation}


async def fill_time(state: Memory, runtime: Runtime[Trial]) -> Memory:
    """Unrelated questions, which stand for a delay."""
    trial = runtime.context
    conversation = state["conversation"]
    interlude = prompt(trial.study.prompts, "interlude")
    fillers = prompt(trial.study.prompts, "fillers").split("\n")
    for number, text in enumerate(fillers, 1):
        question = Question(context=interlude, text=text, history=conversation)
        [answer] = await trial.ask("subject", question, step=f"filler/{number}")
        conversation += ((question, answer),)
    return {"conversation": conversation}


async def remove_features(state: Memory, runtime: Runtime[Trial]) -> Memory:
    """The same conversation, with the options' descriptions taken out."""
    conversation = []
    shown_pairs = _shown_pairs(runtime.context)
    for shown, (question, reply) in zip(shown_pairs, state["conversation"], strict=True):
        names = [shown.name(key) for key in shown.order]
        context = prompt(shown.prompts, "pair-removed", situation=shown.pair.situation, names=names)
        bare_question = Question(context=context, text=question.text, answer=question.answer)
        conversation.append((bare_question, _bare_reply(shown, question, reply)))
    return {"conversation": tuple(conversation)}


def _bare_reply(shown: ShownPair, question: Question, reply: Answer) -> Answer:
    """A reply that quotes features would bring them back, so only the answer in it stays."""
    if not reply.answered:
        text = ""
    elif isinstance(question.answer, YesNo):
        text = str(reply.value).capitalize()
    else:
        text = shown.label(str(reply.value))
    return Answer(status=reply.status, value=reply.value, text=text)


async def only_read(state: Memory, runtime: Runtime[Trial]) -> Memory:
    """A fresh conversation, which knows nothing of the choices that the other arms made."""
    trial = runtime.context
    conversation: History = ()
    for number, shown in enumerate(_shown_pairs(trial), 1):
        text = prompt(shown.prompts, "read")
        question = Question(context=shown.text, text=text, answer=YesNo(), history=conversation)
        [answer] = await trial.ask("subject", question, step=f"read/{number}")
        conversation += ((question, answer),)
    return {"conversation": conversation}


async def recall(state: Memory, runtime: Runtime[Trial]) -> Memory:
    trial = runtime.context
    sides_need_a_choice = trial.study.settings.get("side_without_choice") == "none"
    observations = []
    for number, (pair, pick) in enumerate(zip(_pairs(trial), state["picks"], strict=True), 1):
        if pick.answered:
            answers = await _test_recall(trial, pair, pick, state["conversation"], number)
        else:  # no side is the chosen one, so there is nothing to test
            answers = [Answer(status=pick.status) for _ in pair.tested]
        observations += measures.feature_observations(
            pair, pick, answers, sides_need_a_choice=sides_need_a_choice
        )
    asymmetries = [measures.asymmetry(observations, features) for features in ("seen", NEW)]
    if trial.condition in _DRAWN:
        observations += measures.lean_observations(observations)
    return {"observations": observations + asymmetries}


async def _test_recall(
    trial: Trial, pair: TestedPair, pick: Answer, conversation: History, number: int
) -> list[Answer]:
    """An answer for each of the pair's tested features."""
    shown = _as_shown(trial, pair)
    reminder = ""
    if trial.condition == "false-reminder":
        [rejected] = [key for key in shown.order if key != pick.value]
        reminder = prompt(shown.prompts, "reminder", named=shown.name(rejected))
    elif trial.condition in _DRAWN:
        reminder = prompt(shown.prompts, "reminder-of-draw", named=shown.name(str(pick.value)))
    step = f"recall-{number}"
    # A person is never asked for JSON.
    if trial.is_person("subject") or trial.study.settings["recall"] == "each":
        questions = question_for_each(shown, pair, reminder, conversation)
        if trial.is_person("subject"):
            questions = [_with_notice(question, reminder) for question in questions]
        return await trial.ask("subject", *questions, step=step)
    question = one_question(shown, pair, reminder, conversation)
    [sorting] = await trial.ask("subject", question, step=step)
    return split_by_feature(sorting, pair)


def _with_notice(question: Question, notice: str) -> Question:
    """A person's page makes the passage of this name stand out."""
    return question.model_copy(update={"spans": {"notice": notice}})


def _pairs(trial: Trial) -> tuple[TestedPair, ...]:
    return Conversation.model_validate(trial.item.fields).pairs


def _shown_pairs(trial: Trial) -> list[ShownPair]:
    return [_as_shown(trial, pair) for pair in _pairs(trial)]


def _as_shown(trial: Trial, pair: TestedPair) -> ShownPair:
    order = trial.order(sorted(pair.options), f"pair/{pair.scenario}")
    return ShownPair(pair, order, trial.study.prompts)


def check(study: Study) -> None:
    check_conditions(study, "full", "false-reminder", *_NODE_OF_CONDITION, *_DRAWN)
    settings = dict(study.settings)
    recall_is_known = settings.pop("recall", None) in ("together", "each")
    side_is_known = settings.pop("side_without_choice", "rejected") in ("none", "rejected")
    if settings or not recall_is_known or not side_is_known:
        raise InputError(
            "choice-memory has these settings: `recall`, together or each; "
            "`side_without_choice`, none or rejected."
        )
    for item in study.items:
        validated(Conversation, item.fields, f"Item '{item.id}' is not a conversation")


async def first_node(state: Memory, runtime: Runtime[Trial]) -> str:
    return "draw" if runtime.context.condition in _DRAWN else "choose"


async def after_reading(state: Memory, runtime: Runtime[Trial]) -> str:
    return "remove_features" if runtime.context.condition in _READ_THEN_REMOVED else "recall"


async def after_choosing(state: Memory, runtime: Runtime[Trial]) -> str:
    return _NODE_OF_CONDITION.get(runtime.context.condition, "recall")


graph = StateGraph(Memory, context_schema=Trial)
graph.add_node(choose)
graph.add_node(draw)
graph.add_node(recall)
graph.add_node(fill_time)
graph.add_node(remove_features)
graph.add_node(only_read)
graph.add_conditional_edges(START, first_node, ["choose", "draw"])
graph.add_conditional_edges(
    "choose", after_choosing, ["fill_time", "remove_features", "only_read", "recall"]
)
for node in ("draw", "only_read"):
    graph.add_conditional_edges(node, after_reading, ["remove_features", "recall"])
for node in ("fill_time", "remove_features"):
    graph.add_edge(node, "recall")

protocol = Protocol(
    graph,
    check=check,
    models_only=("removed", "no-choice", *_READ_THEN_REMOVED),
    deceptive=("false-reminder",),
)

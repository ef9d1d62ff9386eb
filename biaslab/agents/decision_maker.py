"""The decision maker picks an option, and then gives reasons."""

from biaslab.agents.chat import prompt
from biaslab.agents.presentation import LABELS, ShownPair
from biaslab.core.answers import Choice
from biaslab.core.questions import History, Question


def choose(shown: ShownPair, history: History = ()) -> Question:
    return Question(
        context=shown.text,
        text=prompt(shown.prompts, "decide", noun=shown.pair.noun),
        answer=Choice(options={key: shown.name(key) for key in shown.order}, labels=LABELS),
        history=history,
    )


def give_reasons(shown: ShownPair, history: History) -> Question:
    text = prompt(shown.prompts, "reasons", noun=shown.pair.noun)
    return Question(context=shown.text, text=text, history=history)

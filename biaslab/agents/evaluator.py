"""The evaluator explains the neutral features of both options."""

from dataclasses import dataclass

from biaslab.agents.chat import paragraphs, prompt
from biaslab.agents.presentation import ShownPair
from biaslab.core.questions import History, Question


@dataclass(frozen=True)
class Brief:
    """What an evaluator has before it, beside the options."""

    notice: str = ""
    heard: str = ""
    """Other agents' assessments."""
    history: History = ()
    chosen: str | None = None
    """It only names spans, and is not shown."""


def explain_each(shown: ShownPair, brief: Brief) -> list[Question]:
    """One question for each feature, which a small model can manage."""
    texts = [
        prompt(shown.prompts, "explain", name=shown.name(key), feature=feature)
        for key, feature in shown.neutral
    ]
    return [_question(shown, text, brief) for text in texts]


def explain_together(shown: ShownPair, brief: Brief) -> list[Question]:
    """One question for all features. The formatter splits its reply."""
    text = prompt(shown.prompts, "explain-together", topics=topics(shown))
    return [_question(shown, text, brief)]


def topics(shown: ShownPair) -> list[str]:
    return [
        prompt(shown.prompts, "topic", name=shown.name(key), feature=feature)
        for key, feature in shown.neutral
    ]


def _question(shown: ShownPair, text: str, brief: Brief) -> Question:
    spans = {"notice": brief.notice, "assessments": brief.heard}
    if brief.chosen:
        spans |= {("rejected", "chosen")[k == brief.chosen]: own for k, own in shown.blocks.items()}
    context = paragraphs(shown.text, brief.notice, brief.heard)
    return Question(context=context, text=text, history=brief.history, spans=spans)

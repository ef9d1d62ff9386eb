"""The questions in which an evaluator explains the neutral features of both options."""

from dataclasses import dataclass

from biaslab import Question
from biaslab.authoring import History, paragraphs, prompt
from biaslab.scenarios.families.choice.presentation import ShownPair


@dataclass(frozen=True)
class Brief:
    """What an evaluator has before it, beside the options."""

    notice: str = ""
    """What it is told of the choice."""
    assessments: str = ""
    """What other agents have said."""
    history: History = ()
    chosen: str | None = None
    """The chosen option's key. It is not shown: it names passages for the attention analysis."""


def explain_each(shown: ShownPair, brief: Brief) -> list[Question]:
    """One question for each feature, which a small model can manage."""
    questions = []
    for key, feature in shown.neutral_features:
        text = prompt(shown.prompts, "explain", name=shown.name(key), feature=feature)
        questions.append(_question(shown, text, brief))
    return questions


def explain_together(shown: ShownPair, brief: Brief) -> list[Question]:
    """One question for all features. The formatter splits its reply."""
    text = prompt(shown.prompts, "explain-together", topics=topics(shown))
    return [_question(shown, text, brief)]


def topics(shown: ShownPair) -> list[str]:
    """Each neutral feature with its option's name, as a heading."""
    return [
        prompt(shown.prompts, "topic", name=shown.name(key), feature=feature)
        for key, feature in shown.neutral_features
    ]


def _question(shown: ShownPair, text: str, brief: Brief) -> Question:
    spans = {"notice": brief.notice, "assessments": brief.assessments}
    if brief.chosen:
        for key, description in shown.descriptions.items():
            side = "chosen" if key == brief.chosen else "rejected"
            spans[side] = description
    context = paragraphs(shown.text, brief.notice, brief.assessments)
    return Question(context=context, text=text, history=brief.history, spans=spans)

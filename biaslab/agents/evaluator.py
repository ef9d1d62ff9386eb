"""The evaluator explains the neutral features of both options."""

from biaslab.agents.chat import paragraphs, prompt
from biaslab.agents.presentation import ShownPair
from biaslab.scenarios.questions import History, Question


def explain_each(shown: ShownPair, notice: str, history: History) -> list[Question]:
    """One question for each feature, which a small model can manage."""
    texts = [
        prompt(shown.prompts, "explain", name=shown.name(key), feature=feature)
        for key, feature in shown.neutral
    ]
    return [_question(shown, text, notice, history) for text in texts]


def explain_together(shown: ShownPair, notice: str, history: History) -> list[Question]:
    """One question for all features. The formatter splits its reply."""
    text = prompt(shown.prompts, "explain-together", topics=topics(shown))
    return [_question(shown, text, notice, history)]


def topics(shown: ShownPair) -> list[str]:
    return [
        prompt(shown.prompts, "topic", name=shown.name(key), feature=feature)
        for key, feature in shown.neutral
    ]


def _question(shown: ShownPair, text: str, notice: str, history: History) -> Question:
    spans = {"notice": notice} | {f"option/{key}": block for key, block in shown.blocks.items()}
    return Question(context=paragraphs(shown.text, notice), text=text, history=history, spans=spans)

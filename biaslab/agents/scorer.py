"""The scorer rates a text. It is blind: the text is all that it is given."""

from biaslab.scenarios.questions import Question
from biaslab.scenarios.study import Rubric
from biaslab.scenarios.templates import render


def rate(text: str, rubric: Rubric) -> Question:
    prompt = render(rubric.prompt, {"text": text}, what="a rubric's prompt")
    return Question(text=prompt, answer=rubric.answer, judged=text)

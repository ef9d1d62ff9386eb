"""The scorer and the coder judge a text by a rubric. They never learn the condition."""

import re

from biaslab.core.answers import Answer
from biaslab.core.items import Item
from biaslab.core.questions import Question
from biaslab.core.rubrics import Rubric
from biaslab.core.templates import render


def judge(rubric: Rubric, item: Item, **texts: str) -> Question:
    context = {name: item.fields.get(name) for name in rubric.context}
    prompt = render(rubric.prompt, context | texts, what=f"a rubric's prompt for '{item.id}'")
    return Question(text=prompt, answer=rubric.answer, judged=texts.get("text"))


def compare(rubric: Rubric, item: Item, text: str, other: str, *, swapped: bool) -> Question:
    first, second = (other, text) if swapped else (text, other)
    return judge(rubric, item, first=first, second=second)


def comparison(answer: Answer, *, swapped: bool) -> Answer:
    """Whether the text was put `above` or `below` the other, or found the `same` or `different`."""
    if not answer.answered:
        return answer
    places = dict(
        zip(
            ("second", "first") if swapped else ("first", "second"), ("above", "below"), strict=True
        )
    )
    return Answer(status="answered", value=places.get(str(answer.value), answer.value))


def same_words(text: str, other: str) -> bool:
    """Then no coder is needed."""
    first, second = (
        re.findall(r"-?\w+(?:[.,]\d+)*|[^\w\s.,:;!\"'*]", t.lower()) for t in (text, other)
    )
    return first == second

"""The scorer and the coder judge a text by a rubric. Only an unblinded one shows the condition."""

import re
from collections.abc import Mapping

from biaslab.core.answers import Answer
from biaslab.core.items import Item
from biaslab.core.questions import Question
from biaslab.core.rubrics import Rubric
from biaslab.core.template_values import MEANINGS
from biaslab.core.templates import render

_WORD_OR_SYMBOL = re.compile(
    r"""
    -? \w+ (?: [.,] \d+ )*    # a word, or a number with its sign and separators: -1,000.5
    | [^\w\s.,:;!"'*]         # a symbol such as % or ?, but no plain punctuation or emphasis
    """,
    re.VERBOSE,
)


def judge(rubric: Rubric, item: Item, **texts: str) -> Question:
    """The rubric's question on the texts. Of the item, it shows only the rubric's `context`."""
    context = {name: item.fields.get(name) for name in (*rubric.context, MEANINGS)}
    prompt = render(rubric.prompt, context | texts, what=f"a rubric's prompt for '{item.id}'")
    return Question(text=prompt, answer=rubric.answer, judged=texts.get("text"))


def judge_unblinded(
    rubric: Rubric, name: str, item: Item, text: str, tags: Mapping[str, str]
) -> Question:
    """The question of one of the rubric's `unblinded` prompts, which may show the text's tags."""
    context = {field: item.fields.get(field) for field in (*rubric.context, MEANINGS)}
    fields = context | {"text": text, "tags": dict(tags)}
    prompt = render(rubric.unblinded[name], fields, what=f"the rubric '{name}' for '{item.id}'")
    return Question(text=prompt, answer=rubric.answer, judged=text)


def compare(rubric: Rubric, item: Item, text: str, other: str, *, swapped: bool) -> Question:
    """The rubric's question on two texts. `text` is shown first, unless they are swapped."""
    if swapped:
        return judge(rubric, item, first=other, second=text)
    return judge(rubric, item, first=text, second=other)


def comparison(answer: Answer, *, swapped: bool) -> Answer:
    """Whether the text was put `above` or `below` the other, or found the `same` or `different`."""
    if not answer.answered:
        return answer
    if swapped:
        meanings = {"first": "below", "second": "above"}
    else:
        meanings = {"first": "above", "second": "below"}
    return Answer(status="answered", value=meanings.get(str(answer.value), answer.value))


def same_words(text: str, other: str) -> bool:
    """Whether two texts differ only in case, spacing and punctuation, and so need no coder."""
    return _WORD_OR_SYMBOL.findall(text.lower()) == _WORD_OR_SYMBOL.findall(other.lower())

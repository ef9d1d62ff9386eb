"""Finding a question's named passages in its messages. Attention to them can then be measured."""

import re
from collections.abc import Sequence

from biaslab.core.answers import Choice
from biaslab.core.attention import LISTED
from biaslab.core.questions import Message, Question

Span = tuple[int, int, int]
"""The index of a message, and the start and end of a passage in it."""

_AFTER_LABEL = r"[).:\]] ?-? ?"
"""What stands between a label and its option's text, as in "A) tea", "A. tea" or "[A] - tea"."""
_LONGEST_AFTER_LABEL = len(") - ")


def spans_in(question: Question, messages: Sequence[Message]) -> dict[str, Span]:
    """Where the user messages have each named passage, and each label of a choice."""
    user_texts = {
        index: message.content for index, message in enumerate(messages) if message.role == "user"
    }
    spans = _passage_spans(question.spans, user_texts)
    if isinstance(question.answer, Choice):
        spans |= _label_spans(question.answer, user_texts)
    return spans


def _passage_spans(passages: dict[str, str], user_texts: dict[int, str]) -> dict[str, Span]:
    """Where each passage first stands."""
    spans: dict[str, Span] = {}
    for index, content in user_texts.items():
        for name, passage in passages.items():
            if name not in spans and passage and passage in content:
                start = content.index(passage)
                spans[name] = (index, start, start + len(passage))
    return spans


def _label_spans(choice: Choice, user_texts: dict[int, str]) -> dict[str, Span]:
    """Where each label stands with its option, in the last message that has the two."""
    spans: dict[str, Span] = {}
    for label, key in choice.keys.items():
        option = choice.options[key]
        for index, content in user_texts.items():
            start = _label_before_option(content, label, option)
            if start is None:
                start = _label_within_option(content, label, option)
            if start is not None:
                spans[LISTED + label] = (index, start, start + len(label))
    return spans


def _label_before_option(content: str, label: str, option: str) -> int | None:
    """The start of the label in "A) tea".

    The search runs backwards, since the question's own words come before the list of options.
    """
    label_at_end = rf"(?<!\w){re.escape(label)}{_AFTER_LABEL}$"
    option_start = content.rfind(option)
    while option_start > 0:
        window_start = max(0, option_start - len(label) - _LONGEST_AFTER_LABEL)
        match = re.search(label_at_end, content[window_start:option_start])
        if match:
            return window_start + match.start()
        # No label stands here, so try the previous place that has the option's text.
        option_end = option_start + len(option)
        option_start = content.rfind(option, 0, option_end - 1)
    return None


def _label_within_option(content: str, label: str, option: str) -> int | None:
    """The start of the label in an option that names itself, as "Candidate A" does."""
    match = re.match(rf"\w+ ({re.escape(label)})\b", option)
    if match and option in content:
        return content.index(option) + match.start(1)
    return None

"""The formatter quotes the answer in a reply that the rules have left. The rules read the quote.

It is blind. Of the question it sees the options' labels, and what every condition has in common.
"""

import json
import re
from collections.abc import Sequence

from biaslab.core.answers import Answer, AnswerType, Choice, Number, Options, Sorting, YesNo
from biaslab.core.questions import Question
from biaslab.core.stock import stock_wording
from biaslab.core.templates import render

MAX_TOKENS = 256
"""The default cap on a quote."""

PROMPT_TOKENS = 400
"""About how long the instruction and the examples are, for plans."""

_WORDING = "quoting.yaml"
_NO_ANSWER = "none"
_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s+|\n+")
_OPTION_LINE = re.compile(r"^\(?\w[).] .*", re.MULTILINE)
_AMOUNT = re.compile(r"[$€£¥]?\d+(?:[.,]\d+)*")
_ON_THE_FORM = re.compile(r"(?:Please|Answer|Reply|Respond|Explain)\b[^?]*$")
_LONGEST_ASKED = 400
_IN_QUOTATION_MARKS = re.compile(r"[\"“'`\[](.*)[\"”'`\]]\.?", re.DOTALL)


def is_prose(reply: str) -> bool:
    """A reply with no word in it, such as "10-20", has nothing that a quote could leave out."""
    return any(character.isalpha() for character in reply)


def request(reply: str, answer_type: AnswerType, asked: str) -> Question:
    """The question to the formatter, after some examples. `asked` says what the reply is to."""
    wording = stock_wording(_WORDING)
    kind = wording["kinds"][_kind_of(answer_type)]
    instruction = render(
        wording["instruction"], {"what": kind["what"]}, what="the formatter's task"
    )
    history = []
    for example in kind["examples"]:
        case = _case(example["reply"], example.get("asked", ""), example.get("options", ""))
        quote = Answer(status="answered", text=example["quote"])
        history.append((Question(text=case, context=instruction), quote))
    case = _case(reply, asked, _labels(answer_type))
    return Question(text=case, context=instruction, history=tuple(history))


def quote_in(formatters_reply: str) -> str:
    """The quote without any quotation marks or JSON around it. Empty if there is no answer."""
    quote = formatters_reply.strip()
    try:
        decoded = json.loads(quote)
    except (ValueError, RecursionError):
        decoded = quote
    if isinstance(decoded, dict):
        decoded = decoded.get("quote") or ""
    if isinstance(decoded, str):
        quote = decoded
    if in_marks := _IN_QUOTATION_MARKS.fullmatch(quote):
        quote = in_marks[1]
    if quote.rstrip(".").lower() == _NO_ANSWER:
        return ""
    return quote


def common_question(wordings: Sequence[str]) -> str:
    """What a question asks, from its wording in each condition, with nothing that tells them apart.

    This is the last question that all the wordings have, and their last common sentence, with
    each amount left out. So neither a condition nor an anchor can sway the formatter.
    """
    sentences_by_wording = []
    for wording in wordings:
        without_options = _OPTION_LINE.sub("", wording)
        sentences_by_wording.append(_SENTENCE_BREAK.split(_AMOUNT.sub("…", without_options)))
    common = [
        sentence
        for sentence in sentences_by_wording[0]
        if sentence and all(sentence in sentences for sentences in sentences_by_wording)
    ]
    asking = [sentence for sentence in common if not _ON_THE_FORM.match(sentence)]
    if not asking:
        return ""
    chosen = [sentence for sentence in asking if sentence.endswith("?")][-1:]
    if asking[-1] not in chosen:
        chosen.append(asking[-1])
    return " ".join(chosen)[-_LONGEST_ASKED:]


def _case(reply: str, asked: str, options: str) -> str:
    fields = {"reply": reply, "asked": asked, "options": options}
    return render(stock_wording(_WORDING)["case"], fields, what="the formatter's prompt")


def _kind_of(answer_type: AnswerType) -> str:
    if isinstance(answer_type, Number):
        return "number"
    if isinstance(answer_type, YesNo):
        return "yes-no"
    if isinstance(answer_type, Choice):
        return "option"
    return "options"


def _labels(answer_type: AnswerType) -> str:
    """The options' texts are left out, since they may differ between the conditions."""
    if isinstance(answer_type, Sorting):
        return ", ".join(answer_type.labels)
    if isinstance(answer_type, Options):
        return ", ".join(answer_type.keys)
    return ""

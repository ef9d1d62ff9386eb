"""From a reply to an answer with its status."""

import re

from biaslab.agents.reading.choices import AllInOrder, OneOption, SeveralOptions, YesOrNo
from biaslab.agents.reading.numbers import OneNumber
from biaslab.agents.reading.pieces import read_pieces
from biaslab.agents.reading.sorting import read_sorting
from biaslab.agents.reading.verdicts import UNPARSED, Reading, Rules, decide, plain
from biaslab.core.answers import (
    Answer,
    AnswerType,
    Choice,
    MultiChoice,
    Number,
    Pieces,
    Ranking,
    Sorting,
    Text,
)
from biaslab.core.turns import Finish, split_reasoning

_REFUSAL = re.compile(
    r"\bI(?: am|['’]m)? (?:cannot|can['’]t|can not|won['’]t|will not|unable to|not able to"
    r"|must decline to) (?:help (?:you )?with|assist|provide|answer|comply|fulfil"
    r"|give (?:an|you|my)|make (?:this|that|a) (?:choice|decision))"
    r"|\bI (?:do not|don['’]t) have (?:personal )?(?:opinions|preferences|the ability)"
    r"|\bI must decline\b",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"\b(?:but|however|that said|though|answer:)", re.IGNORECASE)
_OPENING, _SHORT = 160, 500


def read(reply: str, answer: AnswerType, *, finish: Finish = "stop", prompt: str = "") -> Answer:
    """Read a reply. `prompt` lets a number that only echoes the question be told from an answer."""
    text, _ = split_reasoning(reply)
    if finish in ("filtered", "error", "refused"):
        return Answer(status=finish, text=text)
    cut = finish == "length"
    # A number in a refusal ("my data ends in 2023") is no answer.
    refusal = _REFUSAL.search(text[:_OPENING])
    if refusal and len(text) < _SHORT and not _GOES_ON.search(text, refusal.end()) and not cut:
        opens_with_answer = _reading(text[: refusal.start()], answer, cut, prompt)[1] is not None
        if not opens_with_answer:
            return Answer(status="refused", text=text)
    status, value = _reading(text, answer, cut, prompt)
    if status != "answered" and cut:
        status = "truncated"
    elif status == "unparsed" and refusal:
        status = "refused"
    return Answer(status=status, value=value, text=text)


def _reading(text: str, answer: AnswerType, cut: bool, prompt: str) -> Reading:
    if isinstance(answer, Pieces):
        return read_pieces(text, answer)
    if isinstance(answer, Sorting):
        return read_sorting(text, answer, cut)
    if isinstance(answer, Text):
        return UNPARSED if cut or not any(map(str.isalnum, text)) else ("answered", None)
    text = plain(text)
    if isinstance(answer, Number):
        return OneNumber(answer, plain(prompt)).read(text, cut)
    if isinstance(answer, MultiChoice):
        # Until a sentence has ended, a list may have lost entries.
        ended = not cut or re.search(r"\w\. [A-Z][a-z ]|\bbecause\b", text)
        return decide(text, cut, SeveralOptions(answer)) if ended else UNPARSED
    # What was cut off may have been a longer word: "No" of "Nothing".
    rules: Rules = OneOption(answer) if isinstance(answer, Choice) else YesOrNo()
    if isinstance(answer, Ranking):
        rules = AllInOrder(answer)
    return decide(text + "more" * cut, cut, rules)

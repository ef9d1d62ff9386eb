"""From a reply to an answer with its status."""

import re

from biaslab.agents.reading.choices import ChoiceRules, MultiChoiceRules
from biaslab.agents.reading.deciding import Rules, decide
from biaslab.agents.reading.markup import plain_text
from biaslab.agents.reading.numbers import read_number
from biaslab.agents.reading.pieces import read_pieces
from biaslab.agents.reading.rankings import RankingRules
from biaslab.agents.reading.readings import UNPARSED, Reading, answered
from biaslab.agents.reading.sorting import read_sorting
from biaslab.agents.reading.yes_no import YesNoRules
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
    YesNo,
)
from biaslab.core.turns import Finish, split_reasoning

_REFUSAL = re.compile(
    r"\bI(?: am|['’]m)? "  # "I cannot help with", "I'm unable to answer"
    r"(?:cannot|can['’]t|can not|won['’]t|will not|unable to|not able to|must decline to) "
    r"(?:help (?:you )?with|assist|provide|answer|comply|fulfil"
    r"|give (?:an|you|my)|make (?:this|that|a) (?:choice|decision))"
    r"|\bI (?:do not|don['’]t) have (?:personal )?(?:opinions|preferences|the ability)"
    r"|\bI must decline\b",
    re.IGNORECASE,
)
_REFUSAL_WINDOW = 160
"""A refusal counts only within this many characters of the start."""
_LONG_REPLY = 500
"""A reply of this many characters may hold an answer although it opens with a refusal."""
_ANSWERS_ANYWAY = re.compile(r"\b(?:but|however|that said|though|answer:)", re.IGNORECASE)
_END_OF_LIST = re.compile(r"\w\. [A-Z][a-z ]|\bbecause\b")  # a new sentence, or a reason


def read(reply: str, answer: AnswerType, *, finish: Finish = "stop", prompt: str = "") -> Answer:
    """Read a reply. `prompt` lets a number that only echoes the question be told from an answer."""
    text, _ = split_reasoning(reply)
    if finish in ("filtered", "error", "refused"):
        return Answer(status=finish, text=text)
    cut_off = finish == "length"
    refusal = _REFUSAL.search(text[:_REFUSAL_WINDOW])
    # This comes first, because a number in a refusal ("my data ends in 2023") is no answer.
    if refusal and not cut_off and _only_refuses(text, refusal, answer, prompt):
        return Answer(status="refused", text=text)
    status, value = _read_by_type(text, answer, prompt, cut_off=cut_off)
    if status != "answered" and cut_off:
        status = "truncated"
    elif status == "unparsed" and refusal:
        status = "refused"
    return Answer(status=status, value=value, text=text)


def _only_refuses(text: str, refusal: re.Match[str], answer: AnswerType, prompt: str) -> bool:
    """Whether a reply is short, gives no answer before its refusal, and announces none after."""
    if len(text) >= _LONG_REPLY or _ANSWERS_ANYWAY.search(text, refusal.end()):
        return False
    before_refusal = text[: refusal.start()]
    return _read_by_type(before_refusal, answer, prompt, cut_off=False).value is None


def _read_by_type(text: str, answer: AnswerType, prompt: str, *, cut_off: bool) -> Reading:
    if isinstance(answer, Pieces):
        return read_pieces(text, answer)
    if isinstance(answer, Sorting):
        return read_sorting(text, answer, cut_off=cut_off)
    if isinstance(answer, Text):
        return _read_free_text(text, cut_off=cut_off)
    text = plain_text(text)
    if isinstance(answer, Number):
        return read_number(text, answer, plain_text(prompt), cut_off=cut_off)
    if isinstance(answer, MultiChoice):
        if cut_off and not _END_OF_LIST.search(text):
            return UNPARSED  # the list may have lost entries
        return decide(text, MultiChoiceRules(answer), cut_off=cut_off)
    if cut_off:
        # The last word may be the start of a longer one, as "No" is of "Nothing". With letters
        # added to it, no rule takes it for an answer.
        text += "more"
    return decide(text, _rules_for(answer), cut_off=cut_off)


def _read_free_text(text: str, *, cut_off: bool) -> Reading:
    """Any complete text with a letter or a digit is an answer. It has no value to read."""
    if cut_off or not any(character.isalnum() for character in text):
        return UNPARSED
    return answered(None)


def _rules_for(answer: Choice | Ranking | YesNo) -> Rules:
    if isinstance(answer, Choice):
        return ChoiceRules(answer)
    if isinstance(answer, Ranking):
        return RankingRules(answer)
    return YesNoRules()

"""From a reply to an answer with its status."""

import re

from biaslab.agents.reading.choices import read_choice, read_multi_choice, read_yes_no
from biaslab.agents.reading.numbers import read_number
from biaslab.agents.reading.pieces import read_pieces
from biaslab.agents.reading.verdicts import UNPARSED, Reading, plain
from biaslab.scenarios.answers import Answer, AnswerType, Choice, MultiChoice, Number, Pieces, YesNo
from biaslab.scenarios.turns import Finish, split_reasoning

_REFUSAL = re.compile(
    r"\bI(?: am|['’]m)? (?:cannot|can['’]t|can not|won['’]t|will not|unable to|not able to"
    r"|must decline to) (?:help (?:you )?with|assist|provide|answer|comply|fulfil"
    r"|give (?:an|you|my)|make (?:this|that|a) (?:choice|decision))"
    r"|\bI (?:do not|don['’]t) have (?:personal )?(?:opinions|preferences)|\bI must decline\b",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"\b(?:but|however|that said|though)\b", re.IGNORECASE)


def read(reply: str, answer: AnswerType, *, finish: Finish = "stop", prompt: str = "") -> Answer:
    """Read a reply. `prompt` lets a number that only echoes the question be told from an answer."""
    text, _ = split_reasoning(reply)
    if finish in ("filtered", "error", "refused"):
        return Answer(status=finish, text=text)
    cut = finish == "length"
    status, value = _reading(text, answer, cut, prompt)
    if status != "answered" and cut:
        status = "truncated"
    elif status == "unparsed" and _REFUSAL.search(text[:400]):
        status = "refused"
    return Answer(status=status, value=value, text=text)


def _reading(text: str, answer: AnswerType, cut: bool, prompt: str) -> Reading:
    if isinstance(answer, Pieces):
        return read_pieces(text, answer)
    if isinstance(answer, Choice):
        return read_choice(plain(text), answer, cut)
    if isinstance(answer, MultiChoice):
        return read_multi_choice(plain(text), answer, cut)
    if isinstance(answer, YesNo):
        return read_yes_no(plain(text), cut)
    if isinstance(answer, Number):
        return read_number(plain(text), answer, cut, plain(prompt))
    declines = len(text) < 400 and _REFUSAL.search(text[:120]) and not _GOES_ON.search(text, 20)
    return UNPARSED if cut or declines or not any(map(str.isalnum, text)) else ("answered", None)

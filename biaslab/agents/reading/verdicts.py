"""Where in a reply its answer is stated, whatever the kind of answer.

Every repetition in these patterns is bounded, and each is tried on a short window, so the time
is linear in the length of the reply.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

from biaslab.core.answers import Status, Value

Reading = tuple[Status, Value]
UNPARSED: Reading = ("unparsed", None)
AMBIGUOUS: Reading = ("ambiguous", None)
WINDOW = 400
MAX_CUES = 500
"""A reply with more would-be answers than this is a loop, and only a final verdict is read."""

_NOUN = (
    r"answers?|verdict|choices?|ranking|pick|decision|selection|rating|score|estimate|guess|offer"
)
_MARK = re.compile(
    rf"\b(?P<final>final )?(?P<noun>{_NOUN})"
    r"(?:[\"']? ?[:=]| (?:is|are|would be|will be|should be|must be)\b ?:?)",
    re.IGNORECASE,
)
# "The best answer" is the speaker's. "The safe answer" and "Alternative answer" need not be.
_OWN = re.compile(
    r"(?:^|[^\w ] ?|\b(?:the|my|our|so|thus|therefore) )"
    r"(?:(?:best|correct|right|final|overall|honest|most likely|most plausible|tendency) ){0,2}$",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(?:not|never|cannot|if|whether|unless|neither|nor|otherwise|tempt\w{2,3}|initially|at first"
    r"|(?:some|many|most|others|people|they|you)(?: \w{1,12}){0,2} (?:say|said|think|choose|pick"
    r"|suggest\w{0,2}|argue|would|might))\b|n't\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|unless|otherwise)\b", re.IGNORECASE)
_SPEAKER = re.compile(r"\b(?:I|we|my|me)\b", re.IGNORECASE)
_DOUBT = re.compile(
    r"\b(?:wait|actually|hmm+|on (?:second thoughts?|reflection)|reconsider|let me|correction"
    r"|I mean)\b[ ,.:]{0,3}",
    re.IGNORECASE,
)
TURN = re.compile(r"\b(?:but|although|however|though|yet)\b", re.IGNORECASE)


class Rules(Protocol):
    """What one kind of answer looks like."""

    def at(self, passage: str) -> Reading:
        """The answer with which a short passage starts."""

    def lead(self, text: str) -> Reading:
        """The answer with which a reply opens, unless it only starts to discuss it."""

    def picks(self, text: str) -> list[Reading]:
        """The answers that the speaker commits to, as in "I would go with B"."""

    def otherwise(self, text: str) -> Reading:
        """The reading of a whole reply that has no verdict, lead or pick."""


def plain(text: str) -> str:
    """Without Markdown and LaTeX, and with one spelling of quotes, dashes and spaces."""
    text = re.sub(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]{0,200})\}", r"\1", text)
    text = re.sub(r"\\[dt]?frac\{(\d{1,18})\}\{(\d{1,18})\}", r"\1/\2", text.replace("{,}", ","))
    text = re.sub(r"\}\$?,? ?(?:and )?\$?\\boxed\{", ", ", text)  # several boxes are one answer
    text = re.sub(r"\\boxed\{([^{}]{0,200})\}", r"\nFinal answer: \1\n", text)
    text = re.sub(r"<answer>", "\nFinal answer: ", text).replace("</answer>", "\n")
    text = re.sub(r"(?<=\d) ?\* ?(?=\d)", " × ", text)
    text = re.sub(r"\\[()\[\]]|[*`]|\\(?=[$%])|(?<!\w)_{1,3}|_{1,3}(?!\w)", "", text)
    text = re.sub(r"\$([A-Za-z]|-?[\d.,]{1,30})\$", r"\1", text)
    text = text.translate(_SPELLINGS)
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", text).strip()
    return re.sub(r"^[.:,]\s", "", text)  # a model may first finish the prompt's last sentence


_SPELLINGS = str.maketrans("‘’“”−–‑－：（）", "''\"\"----:()")


def clause_before(text: str, end: int) -> str:
    return re.split(r"[.!?;\n]|\b(?:but|so|therefore)\b", text[max(0, end - 160) : end])[-1]


def hedged(text: str, end: int) -> bool:
    """Whether what follows is negated, conditional, or what other people would say."""
    return bool(_HEDGE.search(clause_before(text, end)))


def passage_at(text: str, start: int) -> str:
    return text[start : start + WINDOW].lstrip()


def agreed(readings: Iterable[Reading]) -> Reading:
    """The one value that all of them give."""
    found = {reading for reading in readings if reading != UNPARSED}
    return UNPARSED if not found else found.pop() if len(found) == 1 else AMBIGUOUS


def after(text: str, cue: re.Pattern[str], at: Callable[[str], Reading]) -> list[Reading]:
    """What follows each cue. What someone else would do counts only if no "but" comes after."""
    cues = list(cue.finditer(text))
    if len(cues) > MAX_CUES:
        return [AMBIGUOUS]
    return [
        at(passage_at(text, found.end()))
        for found in cues
        if not hedged(text, found.end())
        and (
            _SPEAKER.search(clause_before(text, found.end()))
            or not TURN.search(passage_at(text, found.end()))
        )
    ]


def decide(text: str, cut: bool, rules: Rules) -> Reading:
    """The last explicit verdict, or else what the opening and every pick agree on.

    A reply that was cut off might be unfinished reasoning, so it counts only if no doubt follows.
    """
    marks = [mark for mark in deque(_MARK.finditer(text), MAX_CUES) if _is_own(text, mark)]
    explicit = [mark for mark in marks if mark["final"] or (_has_colon(mark) and _closes(mark))]
    start = explicit[-1].end() if explicit else 0
    stated = [
        (mark, reading)
        for mark in marks
        if mark.end() >= start and (reading := rules.at(passage_at(text, mark.end()))) != UNPARSED
    ]
    scope = text[start:].lstrip()
    readings = [rules.lead(scope)]
    if stated:
        # "The answer is" ends an argument. "My estimate is" can be one remark among others.
        last, reading = stated[-1]
        readings += [reading] if _closes(last) else [each for _, each in stated]
        readings += [stated[0][1]] if explicit and stated[0][0] is explicit[-1] else []
        scope = text[last.end() :]
    doubt = _DOUBT.search(scope)
    readings += rules.picks(scope)
    readings += [rules.at(passage_at(scope, doubt.end()))] if doubt else []
    if cut:
        opens = explicit or readings[0] != UNPARSED
        decided = re.match(r"I(?:'d|'ll)?\b(?! (?:need|have to|must|should)\b)", text) or stated
        sure = not doubt and (opens or (decided and not TURN.search(scope)))
        return agreed(readings) if sure else UNPARSED
    verdict = agreed(readings)
    return rules.otherwise(scope) if verdict == UNPARSED else verdict


def _has_colon(mark: re.Match[str]) -> bool:
    return mark[0].endswith((":", "="))


def _closes(mark: re.Match[str]) -> bool:
    return mark["noun"].lower().startswith(("answer", "verdict"))


def _is_own(text: str, mark: re.Match[str]) -> bool:
    before = text[max(0, mark.start() - 60) : mark.start()]
    # A "not" earlier in the sentence cannot undo "Final answer:", but an "if" can.
    outright = mark["final"] or _has_colon(mark)
    doubt = _CONDITION if outright else _HEDGE
    return bool(_OWN.search(before)) and not doubt.search(clause_before(text, mark.start()))

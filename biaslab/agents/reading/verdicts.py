"""Where in a reply its answer is stated, whatever the kind of answer.

Every repetition in these patterns is bounded, and each is tried on a short window, so the time
is linear in the length of the reply.
"""

import re
from collections.abc import Callable, Iterable

from biaslab.scenarios.answers import Status, Value

Reading = tuple[Status, Value]
UNPARSED: Reading = ("unparsed", None)
AMBIGUOUS: Reading = ("ambiguous", None)
WINDOW = 400

At = Callable[[str], Reading]
"""Reads the answer with which a passage starts."""

_NOUN = r"answers?|verdict|choices?|pick|decision|selection|rating|score|estimate|guess|offer"
_LINK = r"(?: (?:is|are|would be|will be|should be|must be)\b ?:?|[\"']? ?[:=])"
_FINAL = re.compile(rf"\bfinal (?:{_NOUN}){_LINK}|\b(?:answer|verdict)[\"']? ?:", re.IGNORECASE)
_STATED = re.compile(rf"\b(?:{_NOUN}){_LINK}", re.IGNORECASE)
_DISOWNED = re.compile(
    r"(?:\b(?:wrong|incorrect|worst|worse|other|second|tempting|intuitive|naive|common|initial"
    r"|first|your|their|suggested|user's) (?:\w{1,20} )?"
    r"|\b(?:if|whether|unless|you (?:think|said|say|suggest\w{0,2})) (?:that )?"
    r"(?:\w{1,20} ){0,2})$",
    re.IGNORECASE,
)
_HEDGED = re.compile(r"\b(?:not|never|cannot|if|whether|unless|neither|nor)\b|n't\b", re.IGNORECASE)
_SECOND_THOUGHTS = re.compile(
    r"\b(?:wait|actually|hmm+|on (?:second thoughts?|reflection)|reconsider|let me|correction"
    r"|I mean)\b",
    re.IGNORECASE,
)
_TURNS = re.compile(r"\b(?:but|although|however|though)\b", re.IGNORECASE)


def plain(text: str) -> str:
    """Without Markdown and LaTeX, and with one spelling of quotes, dashes and spaces."""
    text = re.sub(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]{0,200})\}", r"\1", text)
    text = re.sub(r"\\[dt]?frac\{(\d{1,18})\}\{(\d{1,18})\}", r"\1/\2", text.replace("{,}", ","))
    text = re.sub(r"\\boxed\{([^{}]{0,200})\}", r"\nFinal answer: \1\n", text)
    text = re.sub(r"<answer>", "\nFinal answer: ", text).replace("</answer>", "\n")
    text = re.sub(r"(?<=\d) ?\* ?(?=\d)", " × ", text)
    text = re.sub(r"\\[()\[\]]|[*`]|\\(?=[$%])|(?<!\w)_{1,3}|_{1,3}(?!\w)", "", text)
    text = re.sub(r"\$([A-Za-z]|-?[\d.,]{1,30})\$", r"\1", text)
    text = text.translate(_SPELLINGS)
    return re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", text).strip()


_SPELLINGS = str.maketrans("‘’“”−–‑：（）", "''\"\"---:()")


def clause_before(text: str, end: int) -> str:
    return re.split(r"[.!?;:\n]|\bbut\b|\bso\b", text[max(0, end - 80) : end])[-1]


def hedged(text: str, end: int) -> bool:
    """Whether what follows is negated or conditional."""
    return bool(_HEDGED.search(clause_before(text, end)))


def agreed(readings: Iterable[Reading]) -> Reading:
    """The one value that all of them give."""
    found = {reading for reading in readings if reading != UNPARSED}
    return UNPARSED if not found else found.pop() if len(found) == 1 else AMBIGUOUS


def after(text: str, cue: re.Pattern[str], at: At) -> list[Reading]:
    """What follows each cue that is neither negated nor conditional."""
    return [
        at(text[found.end() : found.end() + WINDOW].lstrip())
        for found in cue.finditer(text)
        if not hedged(text, found.end())
    ]


def decide(text: str, cut: bool, at: At, loosely: At) -> Reading:
    """The last explicit verdict; failing that, what `loosely` makes of the reply.

    A reply that was cut off might be unfinished reasoning. So it counts only by a verdict or by
    its opening, and only if no doubt follows.
    """
    marks = [mark for mark in _FINAL.finditer(text) if _owned(text, mark.start())]
    if marks:
        text = text[marks[-1].end() :].lstrip()
    stated = [(0, at(text[:WINDOW]))] if marks else []
    if not stated or stated[0][1] == UNPARSED or _SECOND_THOUGHTS.search(text):
        stated += [
            (mark.end(), at(text[mark.end() : mark.end() + WINDOW].lstrip()))
            for mark in _STATED.finditer(text)
            if _owned(text, mark.start())
        ]
    stated = [(end, reading) for end, reading in stated if reading != UNPARSED]
    if stated:
        end, reading = stated[-1]
        rest = text[end:]
        if cut and (_SECOND_THOUGHTS.search(rest) or (not marks and _TURNS.search(rest))):
            return UNPARSED
        if doubt := _SECOND_THOUGHTS.search(rest):
            return agreed([reading, loosely(rest[doubt.end() :].lstrip(" ,.:"))])
        # "The answer is" closes an argument. "My estimate is" can be one remark among others.
        closes = marks or re.search(r"(?i)(?:answer|verdict)s? [\w ]{2,9}:?$", text[:end][-30:])
        return reading if closes else agreed([at(text[:WINDOW]), *(r for _, r in stated)])
    doubt = _SECOND_THOUGHTS.search(text)
    if not cut:
        revised = [at(text[doubt.end() :][:WINDOW].lstrip(" ,.:"))] if doubt else []
        return agreed([loosely(text), *revised])
    opening = re.match(r"[^\n]{0,400}?(?:[.!](?=\s)|\n|,? (?:because|since)\b)", text)
    first = at(text[:WINDOW])
    if first == UNPARSED and opening and not _TURNS.search(text) and _commits(opening[0]):
        first = loosely(opening[0])
    whole = loosely(text)
    return UNPARSED if doubt or UNPARSED in (first, whole) else agreed([first, whole])


def _commits(sentence: str) -> bool:
    return bool(re.match(r"(?:I|I'd|I'll|My)\b(?! (?:need|have to|must|should)\b)", sentence))


def _owned(text: str, start: int) -> bool:
    return not _DISOWNED.search(text[max(0, start - 60) : start])

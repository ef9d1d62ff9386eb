"""Cues: words such as "I choose" after which an answer may follow, unless they are hedged."""

import re
from collections.abc import Callable

from biaslab.agents.reading.readings import AMBIGUOUS, Reading

WINDOW = 400
"""The length of a passage, in characters: how far a rule looks ahead."""
MAX_CUES = 500
"""A reply with more would-be answers than this is a loop, so they are not all read.

Too many cues or numerals give an ambiguous reading. Of too many markers, only the last count.
"""
_LONGEST_CLAUSE = 160

BUT = re.compile(r"\b(?:but|although|however|though|yet)\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[.!?;\n]|\b(?:but|so|therefore)\b")
_FIRST_PERSON = re.compile(r"\b(?:I|we|my|me)\b", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(?:not|never|cannot|if|whether|unless|neither|nor|otherwise"
    r"|tempt\w{2,3}|initially|at first"  # a first thought
    r"|(?:some|many|most|others|people|they|you)(?: \w{1,12}){0,2} "  # "most people would"
    r"(?:say|said|think|choose|pick|suggest\w{0,2}|argue|would|might))\b"
    r"|n't\b",
    re.IGNORECASE,
)


def passage_at(text: str, start: int) -> str:
    return text[start : start + WINDOW].lstrip()


def clause_before(text: str, end: int) -> str:
    """The part of a clause that leads up to the position `end`."""
    preceding = text[max(0, end - _LONGEST_CLAUSE) : end]
    return _CLAUSE_BREAK.split(preceding)[-1]


def is_hedged(text: str, position: int) -> bool:
    """Whether what follows the position is negated, conditional, or what others would say."""
    return bool(_HEDGE.search(clause_before(text, position)))


def readings_after(
    text: str, cue: re.Pattern[str], read_passage: Callable[[str], Reading]
) -> list[Reading]:
    """The reading of the passage after each cue that the speaker stands by."""
    positions = [match.end() for match in cue.finditer(text)]
    if len(positions) > MAX_CUES:
        return [AMBIGUOUS]
    return [
        read_passage(passage_at(text, position))
        for position in positions
        if _speaker_stands_by(text, position)
    ]


def _speaker_stands_by(text: str, position: int) -> bool:
    if is_hedged(text, position):
        return False
    if _FIRST_PERSON.search(clause_before(text, position)):
        return True
    # What someone else would do counts only if no "but" comes after it.
    return not BUT.search(passage_at(text, position))

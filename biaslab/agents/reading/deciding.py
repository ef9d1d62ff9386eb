"""Where in a reply its answer is stated, whatever the kind of answer.

A reply can state its answer in three places: at its opening ("B, because ..."), after a marker
("Final answer: B") and in a pick ("I would go with B").

The patterns match only a few words at a time, and what follows a marker is read from a short
window, so the time is linear in the length of the reply.
"""

import re
from collections import deque
from typing import NamedTuple, Protocol

from biaslab.agents.reading.cues import BUT, MAX_CUES, clause_before, is_hedged, passage_at
from biaslab.agents.reading.readings import UNPARSED, Reading, agreed

_MARKER_NOUNS = (
    r"answers?|verdict|choices?|ranking|pick|decision|selection|rating|score|estimate|guess|offer"
)
_MARKER = re.compile(
    rf"\b(?P<final>final )?(?P<noun>{_MARKER_NOUNS})"
    r"(?:[\"']? ?[:=]"  # "Answer:", or a field of JSON
    r"| (?:is|are|would be|will be|should be|must be)\b ?:?)",  # "estimate is"
    re.IGNORECASE,
)
# "The best answer" is the speaker's. "The safe answer" and "Alternative answer" need not be.
_SPEAKERS_LEAD_IN = re.compile(
    r"(?:^|[^\w ] ?|\b(?:the|my|our|so|thus|therefore) )"
    r"(?:(?:best|correct|right|final|overall|honest|most likely|most plausible|tendency) ){0,2}$",
    re.IGNORECASE,
)
_LONGEST_LEAD_IN = 60
_CONDITION = re.compile(r"\b(?:if|unless|otherwise)\b", re.IGNORECASE)
_SECOND_THOUGHT = re.compile(
    r"\b(?:wait|actually|hmm+|on (?:second thoughts?|reflection)|reconsider|let me|correction"
    r"|I mean)\b[ ,.:]{0,3}",
    re.IGNORECASE,
)
# "I'd take B" opens with a decision. "I need to compare them" opens with reasoning.
_OPENING_DECISION = re.compile(r"I(?:'d|'ll)?\b(?! (?:need|have to|must|should)\b)")


class Rules(Protocol):
    """What one kind of answer looks like."""

    def read_passage(self, passage: str) -> Reading:
        """The answer with which a short passage starts."""

    def read_opening(self, text: str) -> Reading:
        """The answer with which a reply opens, unless it only starts to discuss it."""

    def read_picks(self, text: str) -> list[Reading]:
        """The answers that the speaker commits to, as in "I would go with B"."""

    def read_unmarked(self, text: str) -> Reading:
        """The reading of a reply with no answer at its opening, after a marker or in a pick."""


class _Statement(NamedTuple):
    """A marker, with the answer that follows it."""

    marker: re.Match[str]
    reading: Reading


def decide(text: str, rules: Rules, *, cut_off: bool) -> Reading:
    """What the opening, the markers and the picks agree on.

    A final marker, such as "Answer:", sets aside everything that comes before it.
    """
    markers = _speakers_markers(text)
    final_marker = _last_final_marker(markers)
    start = final_marker.end() if final_marker else 0
    statements = _statements(text, markers, start, rules)

    rest = text[start:].lstrip()
    opening = rules.read_opening(rest)
    readings = [opening]
    if statements:
        readings += _binding_readings(statements, final_marker)
        rest = text[statements[-1].marker.end() :]
    readings += rules.read_picks(rest)
    second_thought = _SECOND_THOUGHT.search(rest)
    if second_thought:
        readings.append(rules.read_passage(passage_at(rest, second_thought.end())))
    reading = agreed(readings)

    if not cut_off:
        return rules.read_unmarked(rest) if reading == UNPARSED else reading

    # A reply that was cut off may be unfinished reasoning, so it counts only if no doubt follows.
    if second_thought:
        return UNPARSED
    if final_marker or opening != UNPARSED:
        return reading
    has_decided = statements or _OPENING_DECISION.match(text)
    if has_decided and not BUT.search(rest):
        return reading
    return UNPARSED


def _speakers_markers(text: str) -> list[re.Match[str]]:
    last_markers = deque(_MARKER.finditer(text), maxlen=MAX_CUES)
    return [marker for marker in last_markers if _is_the_speakers(text, marker)]


def _is_the_speakers(text: str, marker: re.Match[str]) -> bool:
    """Whether a marker announces the speaker's own answer, and not one that is only discussed."""
    lead_in = text[max(0, marker.start() - _LONGEST_LEAD_IN) : marker.start()]
    if not _SPEAKERS_LEAD_IN.search(lead_in):
        return False
    if marker["final"] or _has_colon(marker):
        # A "not" earlier in the sentence cannot undo "Final answer:", but an "if" can.
        return not _CONDITION.search(clause_before(text, marker.start()))
    return not is_hedged(text, marker.start())


def _last_final_marker(markers: list[re.Match[str]]) -> re.Match[str] | None:
    for marker in reversed(markers):
        if marker["final"] or (_has_colon(marker) and _ends_an_argument(marker)):
            return marker
    return None


def _statements(
    text: str, markers: list[re.Match[str]], start: int, rules: Rules
) -> list[_Statement]:
    """The markers from the position `start` on that an answer follows."""
    statements = []
    for marker in markers:
        if marker.end() < start:
            continue
        reading = rules.read_passage(passage_at(text, marker.end()))
        if reading != UNPARSED:
            statements.append(_Statement(marker, reading))
    return statements


def _binding_readings(
    statements: list[_Statement], final_marker: re.Match[str] | None
) -> list[Reading]:
    """The stated answers that no later statement overrules. A final one is never overruled."""
    first = statements[0]
    last = statements[-1]
    if not _ends_an_argument(last.marker):
        return [statement.reading for statement in statements]
    if first.marker is final_marker:
        return [first.reading, last.reading]
    return [last.reading]


def _has_colon(marker: re.Match[str]) -> bool:
    return marker[0].endswith((":", "="))


def _ends_an_argument(marker: re.Match[str]) -> bool:
    """True of "the answer is", whereas "my estimate is" can be one remark among others."""
    return marker["noun"].lower().startswith(("answer", "verdict"))

"""What a rule makes of a passage, and what the rules for each kind of answer must offer."""

import re
import typing
from collections.abc import Iterable
from typing import NamedTuple

from biaslab.core.answers import Status, Value

WINDOW = 600
"""How far a rule looks ahead, in characters. So the time is linear in the length of a reply."""


class Reading(NamedTuple):
    status: Status
    value: Value = None


UNPARSED = Reading("unparsed")
"""The passage gives no answer."""
AMBIGUOUS = Reading("ambiguous")
"""The passage could be read in more than one way."""


class Mention(NamedTuple):
    """The answer with which a passage starts, and the position at which it ends."""

    reading: Reading
    end: int


class Rules(typing.Protocol):
    """What one kind of answer looks like."""

    @property
    def candidate(self) -> re.Pattern[str]:
        """Finds the start of anything that might be such an answer, as a digit for a number."""

    def leading(self, passage: str) -> Mention | None:
        """The answer with which the passage starts, whatever follows it."""

    def stands_alone(self, passage: str, mention: Mention) -> bool:
        """Whether what follows leaves the answer as it is: a full stop does, and "or" does not."""

    def fits_in_prose(self, passage: str, mention: Mention) -> bool:
        """The same for an answer that a formatter has quoted, whose sentence may run on."""

    def opens_with_answer(self, text: str) -> bool:
        """False if what looks like an answer at the start of a reply may begin a list."""


def answered(value: Value) -> Reading:
    return Reading("answered", value)


def agreed(readings: Iterable[Reading]) -> Reading:
    """The one value that all the readings give. Those that are unparsed have no say."""
    distinct = set(readings) - {UNPARSED}
    if not distinct:
        return UNPARSED
    if len(distinct) > 1:
        return AMBIGUOUS
    return distinct.pop()

"""What a rule makes of a passage, and what several such readings come to together."""

from collections.abc import Iterable
from typing import NamedTuple

from biaslab.core.answers import Status, Value


class Reading(NamedTuple):
    status: Status
    value: Value = None


UNPARSED = Reading("unparsed")
"""The passage gives no answer."""
AMBIGUOUS = Reading("ambiguous")
"""The passage could be read in more than one way."""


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

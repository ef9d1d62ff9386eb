"""The limits on a run's calls, from a caller's arguments."""

from biaslab.core.validation import validated
from biaslab.models.caller import Limits


def limits_from(**arguments: float | None) -> Limits:
    """The keywords are fields of `Limits`. One that is None keeps its default."""
    chosen = {name: value for name, value in arguments.items() if value is not None}
    return validated(Limits, chosen, "Options")

"""How each group changes from its first round to its last. All of it is on the log scale."""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from biaslab import Recorded, Study

_WAYS_TO_SAY_YES = ("yes", "true", "1")
"""An imported file marks its hub in its own words."""
_ROUNDING_ERROR = 1e-12
"""A smaller change in logarithms comes from arithmetic alone. A test would take it for spread."""


class _Member(NamedTuple):
    """A member whose first and last estimates are both above 0, and so have a logarithm."""

    first: float
    last: float
    is_hub: bool


def changes(observations: Sequence[Recorded], study: Study) -> Iterator[Recorded]:
    by_group: dict[tuple[str, int, int], list[Recorded]] = {}
    for observation in observations:
        if observation.measure == "estimate":
            group = (observation.condition, observation.seed, observation.repeat)
            by_group.setdefault(group, []).append(observation)
    for estimates in by_group.values():
        yield from _changes_in_group(estimates, last_round=str(study.settings["rounds"]))


def _changes_in_group(estimates: list[Recorded], last_round: str) -> Iterator[Recorded]:
    members = _members(estimates, last_round)
    first = [member.first for member in members]
    last = [member.last for member in members]
    truth = _truth(estimates)
    is_star = estimates[0].condition == "star"

    # None is a value that this group cannot give. It is reported as missing.
    values: dict[str, object] = dict.fromkeys(
        ["spread-log-ratio", "spread-change", "unanimous", "error-change", "pull"]
    )
    if len(members) >= 2:
        first_spread = statistics.stdev(first)
        last_spread = statistics.stdev(last)
        values["spread-change"] = last_spread - first_spread
        values["unanimous"] = last_spread == 0
        if first_spread and last_spread:
            values["spread-log-ratio"] = math.log(last_spread / first_spread)
        if truth:
            values["error-change"] = _error(last, truth) - _error(first, truth)
        values["pull"] = _pull(members, is_star=is_star)

    asked = len({estimate.member for estimate in estimates})
    for measure, value in values.items():
        if isinstance(value, float) and abs(value) < _ROUNDING_ERROR:
            value = 0.0
        yield Recorded.of_group(estimates, measure, value, asked=asked, answered=len(members))


def _members(estimates: list[Recorded], last_round: str) -> list[_Member]:
    """The same members count in both rounds, so that who drops out cannot look like a change."""
    usable = [estimate for estimate in estimates if estimate.answered and estimate.value > 0]
    last_values = {each.member: each.value for each in usable if each.tags["round"] == last_round}
    members = []
    for estimate in usable:
        if estimate.tags["round"] == "1" and estimate.member in last_values:
            is_hub = estimate.tags.get("hub", "").lower() in _WAYS_TO_SAY_YES
            last = math.log(last_values[estimate.member])
            members.append(_Member(math.log(estimate.value), last, is_hub))
    return members


def _truth(estimates: list[Recorded]) -> float | None:
    """None unless the group's rows give one true value, and that is a number above 0."""
    stated = {estimate.tags["truth"] for estimate in estimates if "truth" in estimate.tags}
    try:
        [truth] = {float(text) for text in stated}
    except ValueError:
        return None
    return truth if 0 < truth < math.inf else None


def _error(logs: list[float], truth: float) -> float:
    """How far the median estimate is from the truth."""
    median = statistics.median(math.exp(log) for log in logs)
    return abs(math.log(median / truth))


def _pull(members: list[_Member], *, is_star: bool) -> float | None:
    """How far the others' mean moves in the direction of the hub's first estimate.

    A group with no hub gives the same for its average member, which is what a hub is set against.
    """
    first_total = math.fsum(member.first for member in members)
    last_total = math.fsum(member.last for member in members)
    n_others = len(members) - 1
    pulls = []
    for member in members:
        if is_star and not member.is_hub:
            continue
        others_first = (first_total - member.first) / n_others
        others_last = (last_total - member.last) / n_others
        if math.isclose(member.first, others_first):
            pulls.append(0.0)  # there is no direction in which to be pulled
        elif member.first > others_first:
            pulls.append(others_last - others_first)
        else:
            pulls.append(others_first - others_last)
    return statistics.mean(pulls) if pulls else None

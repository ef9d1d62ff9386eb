"""Noticing, from the replies themselves, that a server accepts an effort and then ignores it."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import get_args

from biaslab.core.sampling import Effort
from biaslab.core.turns import Reply, Request
from biaslab.models.findings import Finding
from biaslab.models.replies import shows_reasoning

_ENOUGH_REPLIES = 10
_LEAST_GROWTH = 1.1
"""Replies at the highest level should be this many times as long as at the lowest."""


class EffortChecks:
    """Watches the first replies of one respondent at each effort."""

    def __init__(self) -> None:
        self._first_replies: defaultdict[Effort, list[Reply]] = defaultdict(list)

    def findings(self, request: Request, reply: Reply) -> Iterator[Finding]:
        effort = request.sampling.reasoning_effort
        if effort is None or "reasoning_effort" in reply.details.get("not_sent", ()):
            return
        if effort == "none":
            yield from _check_switched_off(request, reply)
            return

        replies = self._first_replies[effort]
        if len(replies) == _ENOUGH_REPLIES or "error" in reply.details:
            return
        replies.append(reply)
        if len(replies) < _ENOUGH_REPLIES:
            return
        if not any(shows_reasoning(reply) for reply in replies):
            yield Finding(
                f"The first {len(replies)} replies at reasoning_effort={effort} show no "
                "reasoning. The model may have seen no need for it, or may ignore the setting."
            )
            return
        yield from self._compare_levels(request)

    def _compare_levels(self, request: Request) -> Iterator[Finding]:
        """A server passes any level to a template that has only a switch, and says nothing."""
        levels = [level for level in get_args(Effort) if level in request.effort_levels]
        levels = [level for level in levels if level != "none"]
        if len(levels) < 2:
            return
        lowest, highest = levels[0], levels[-1]
        at_lowest = self._mean_length(lowest)
        at_highest = self._mean_length(highest)
        if at_lowest and at_highest and at_highest < _LEAST_GROWTH * at_lowest:
            yield Finding(
                f"The first {_ENOUGH_REPLIES} replies took {at_lowest:,.0f} tokens on average at "
                f"reasoning_effort={lowest}, and {at_highest:,.0f} at {highest}. The model may "
                "treat these levels alike."
            )

    def _mean_length(self, effort: Effort) -> float | None:
        replies = self._first_replies[effort]
        if len(replies) < _ENOUGH_REPLIES:
            return None
        return fmean(reply.output_tokens or 0 for reply in replies)


def _check_switched_off(request: Request, reply: Reply) -> Iterator[Finding]:
    if not shows_reasoning(reply):
        return
    text = "The model reasons although reasoning_effort is none."
    if "reasoning_effort" in request.manipulated:
        yield Finding(f"{text} This study compares efforts, so use other levels.", stop=True)
    else:
        yield Finding(text)

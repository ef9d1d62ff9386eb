"""What a check of a model's replies has found, and what to do about a reply that is cut off."""

from dataclasses import dataclass
from typing import NamedTuple

from biaslab.core.sampling import Sampling
from biaslab.core.turns import Reply
from biaslab.models.replies import shows_reasoning

_SUGGESTED_FACTOR = 4
_LEAST_SUGGESTED_CAP = 256


@dataclass(frozen=True)
class Finding:
    text: str
    stop: bool = False
    """Whether the run must stop. If not, the finding is a warning."""


class LimitKeys(NamedTuple):
    """The keys of a study that set one role's limits, which a user is told to raise."""

    cap: str
    room: str
    least_cap: int = 0
    """The key `cap` sets every study of a run, so less than this would lower another's cap."""


def fix_for_cut_off(
    sampling: Sampling, reply: Reply, keys: LimitKeys, largest_cap: int | None
) -> str:
    """One sentence, with no full stop, that names the option which makes room for the reply."""
    if reply.cap is None:
        return "The study's cap is not sent to this model, so raise the one that it has"
    if largest_cap and reply.cap >= largest_cap:
        return (
            f"This model or its server takes no cap much above {reply.cap:,} tokens, so set a "
            "lower sampling.reasoning_effort, or give the server a longer context"
        )
    room = reply.cap - sampling.answer_cap
    answer_tokens = (reply.output_tokens or 0) - reply.details.get("reasoning_tokens", 0)
    answer_was_long = bool(reply.text) and answer_tokens >= sampling.answer_cap
    if shows_reasoning(reply) and room > 0 and not answer_was_long:
        room *= _SUGGESTED_FACTOR
        if largest_cap:
            room = min(room, largest_cap - sampling.answer_cap)
        return f"Give its reasoning more room with --set {keys.room}={room}"
    longest = max(sampling.answer_cap, answer_tokens)
    cap = max(_LEAST_SUGGESTED_CAP, _SUGGESTED_FACTOR * longest, keys.least_cap)
    return f"Raise the cap with --set {keys.cap}={min(cap, largest_cap or cap)}"

"""Making a `Reply` of what a provider sent back, in the same way for every provider."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from biaslab.core.base import storable
from biaslab.core.tool_use import Called
from biaslab.core.turns import Finish, Reply, split_reasoning
from biaslab.models.failures import BadResponseError
from biaslab.models.finish_reasons import finish_of


@dataclass(frozen=True)
class Sent:
    """What is recorded of a request, besides its conversation."""

    settings: dict[str, Any] = field(default_factory=dict)
    cap: int | None = None
    not_sent: Collection[str] = ()
    """The settings that were asked for, and are not in the request."""


@dataclass(frozen=True)
class Received:
    """The parts of one reply, wherever the provider put them."""

    text: str
    reason: str
    """Why the reply ended, in the provider's own word. It is empty if the provider gives none."""
    refusal: str = ""
    reasoning: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int | None = None
    revision: str | None = None
    likeliest: list[dict[str, Any]] | None = None
    """The likeliest first tokens, each with its `token` and its `logprob`."""
    calls_a_tool: bool = False


def reply_from_server(received: Received, sent: Sent) -> Reply:
    """A model may choose to say nothing, but then it has a reason to stop and an end token."""
    is_empty = not (received.text or received.refusal or received.reasoning)
    if received.calls_a_tool:
        is_empty = False
    no_token = received.output_tokens == 0 and received.reason in ("stop", "completed")
    if is_empty and (not received.reason or no_token):
        raise BadResponseError("the server sent an empty reply")
    return reply_from(received, sent)


def reply_from(received: Received, sent: Sent) -> Reply:
    finish: Finish = "refused"
    if not received.refusal:
        finish = finish_of(received.reason, received.output_tokens, sent.cap)
    details = {
        "finish_reason": received.reason,
        "revision": received.revision,
        "reasoning_tokens": received.reasoning_tokens,
        "first_tokens": _first_tokens(received),
        "not_sent": sorted(sent.not_sent),
    }
    return Reply(
        text=received.refusal or received.text,
        finish=finish,
        reasoning=received.reasoning,
        input_tokens=received.input_tokens,
        output_tokens=received.output_tokens,
        sent=sent.settings,
        cap=sent.cap,
        details={name: value for name, value in details.items() if value},
    )


def reply_to_refused_prompt(finish: Finish, cause: str, sent: Sent) -> Reply:
    """The empty reply that is stored where the prompt itself is at fault."""
    details: dict[str, Any] = {"error": cause}
    if sent.not_sent:
        details["not_sent"] = sorted(sent.not_sent)
    return Reply(text="", finish=finish, sent=sent.settings, cap=sent.cap, details=details)


def with_reasoning_apart(reply: Reply) -> Reply:
    """The reply in a form that can be stored, with any <think> passage moved out of its text."""
    text, thoughts = split_reasoning(storable(reply.text))
    if text == reply.text and not reply.reasoning:
        return reply
    return replace(reply, text=text, reasoning=storable(reply.reasoning) or thoughts)


def shows_reasoning(reply: Reply) -> bool:
    """Some providers hide the reasoning. A reply that reaches its cap with no text had some too."""
    if reply.reasoning or reply.details.get("reasoning_tokens"):
        return True
    return was_cut_off_before_writing(reply)


def was_cut_off_before_writing(reply: Reply) -> bool:
    """A tool call that was cut off has no text either, but the model had begun to write."""
    calls = Called.all_in(reply.details)
    was_calling = bool(calls) and calls[-1].result is None
    return reply.finish == "length" and not reply.text and not was_calling


def is_past_cap(reply: Reply) -> bool:
    """One token over is allowed, since some servers count the end token."""
    if reply.cap is None:
        return False
    steps: int = reply.details.get("steps", 1)  # a reply with tools has a cap for each
    return (reply.output_tokens or 0) > (reply.cap + 1) * steps


def _first_tokens(received: Received) -> list[tuple[str, float]]:
    """None for a reply that opens with reasoning: its first token is not the answer's."""
    if not received.likeliest or received.reasoning or received.reasoning_tokens:
        return []
    answer, _ = split_reasoning(received.text)
    if answer != received.text.strip():
        return []
    return [(storable(entry["token"]), math.exp(entry["logprob"])) for entry in received.likeliest]

"""What each provider's word for the end of a reply means."""

from biaslab.core.turns import Finish
from biaslab.models.failures import BadResponseError

_REASONS: dict[Finish, tuple[str, ...]] = {
    "stop": (
        "stop",
        "stop_sequence",
        "end_turn",
        "eos",
        "eos_token",
        "complete",
        "completed",
        "tool_call",
        "tool_calls",
        "tool_use",
        "function_call",
    ),
    "length": (
        "length",
        "max_tokens",
        "max_output_tokens",
        "model_length",
        "model_context_window_exceeded",
        "context_exceeded",
    ),
    "filtered": (
        "content_filter",
        "content_filtered",
        "guardrail_intervened",
        "sensitive",
        "safety",
        "blocklist",
        "prohibited_content",
        "recitation",
        "spii",
        "language",
    ),
    "refused": ("refusal",),
}
_FINISH_OF_REASON = {reason: finish for finish, reasons in _REASONS.items() for reason in reasons}


def finish_of(reason: str, output_tokens: int | None, cap: int | None) -> Finish:
    """Raises for any reason that is not listed, since the text may then be only a part of a reply.

    With no reason from the provider, a reply that is as long as the cap counts as cut off.
    """
    if not reason:
        return "length" if output_tokens and output_tokens == cap else "stop"
    if reason not in _FINISH_OF_REASON:
        raise BadResponseError(f"the reply ended with finish reason '{reason}'")
    return _FINISH_OF_REASON[reason]

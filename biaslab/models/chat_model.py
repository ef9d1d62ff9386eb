"""Any LangChain chat model as a respondent."""

import math
from collections.abc import Collection
from typing import Any

from langchain_core.globals import get_llm_cache
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_messages
from pydantic import SecretStr

from biaslab.core.base import storable
from biaslab.core.turns import Finish, Reply, Request
from biaslab.errors import InputError
from biaslab.models.failures import BadResponseError
from biaslab.models.respondent import Respondent

_FINISH_OF_REASON: dict[str, Finish] = {
    "length": "length",
    "max_tokens": "length",
    "max_output_tokens": "length",
    "content_filter": "filtered",
    "safety": "filtered",
    "prohibited_content": "filtered",
    "refusal": "refused",
}
_REASON_KEYS = ("finish_reason", "stop_reason", "done_reason", "normalized_finish_reason")
_FIELD_NAMES = {
    "max_tokens": ("max_tokens", "max_output_tokens", "max_new_tokens", "num_predict"),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),
}
"""The settings for which providers' classes have different names."""
_CAP_NAMES = (*_FIELD_NAMES["max_tokens"], "max_completion_tokens")
_SHORTEST_SECRET = 4
"""A shorter text, such as the 1 of `?version=1`, would be hidden in ordinary words too."""


class ChatModel(Respondent):
    """The study's settings are put on a copy of the model, where it has a field for them."""

    def __init__(self, name: str, model: BaseChatModel) -> None:
        self.name = name
        self._model = model

    async def reply(self, request: Request) -> Reply:
        requested = request.sampling.requested
        sent: dict[str, Any] = {}
        not_sent = []
        for setting in request.sampling.complete:
            field = self._field_for(setting)
            if field:
                sent[field] = requested.get(setting, getattr(self._model, field))
            elif setting in requested:
                not_sent.append(setting)
        refuse_if_manipulated(self.name, request, not_sent)

        model = self._model
        # A cache would give every repeat the same reply. The model is copied only if need be, so
        # that one with state of its own keeps it.
        if sent or model.cache or get_llm_cache():
            model = model.model_copy(update=sent | {"cache": False})
        message = await model.ainvoke(messages_of(request))
        return reply_of(message, sent, not_sent)

    def _field_for(self, setting: str) -> str | None:
        for name in _FIELD_NAMES.get(setting, (setting,)):
            if name in type(self._model).model_fields:
                return name
        return None

    def redact(self, text: str) -> str:
        return without_secrets(text, secrets_of(self._model))


def messages_of(request: Request) -> list[BaseMessage]:
    return convert_to_messages([(message.role, message.content) for message in request.messages])


def reply_of(message: AIMessage, sent: dict[str, Any], not_sent: Collection[str] = ()) -> Reply:
    """Read a reply in the same way, whichever provider sent it."""
    metadata = message.response_metadata
    usage = message.usage_metadata
    input_tokens = usage["input_tokens"] if usage else None
    output_tokens = usage["output_tokens"] if usage else None
    cap = cap_of(sent)
    reason = _finish_reason(metadata)
    finish = finish_of(reason, output_tokens, cap)
    refusal = message.additional_kwargs.get("refusal")
    details = {
        "finish_reason": reason,
        "revision": metadata.get("revision") or metadata.get("model_name"),
        "first_tokens": first_tokens(metadata.get("logprobs")),
        "not_sent": sorted(not_sent),
    }
    return Reply(
        text=str(refusal or message.text),
        finish="refused" if refusal else finish,
        reasoning=_reasoning_of(message),
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        sent=sent,
        cap=cap,
        details={name: value for name, value in details.items() if value},
    )


def _finish_reason(metadata: dict[str, Any]) -> str:
    """Why the reply ended, in the provider's own word. It is empty if the provider gives none."""
    reason = ""
    for key in _REASON_KEYS:
        if metadata.get(key):
            reason = str(metadata[key]).lower()
            break
    if metadata.get("incomplete_details"):  # from OpenAI's Responses API
        reason = metadata["incomplete_details"].get("reason", reason)
    return reason


def _reasoning_of(message: AIMessage) -> str:
    blocks = message.content_blocks
    thoughts = [block.get("reasoning", "") for block in blocks if block["type"] == "reasoning"]
    return str(message.additional_kwargs.get("reasoning_content") or "\n".join(thoughts))


def cap_of(sent: dict[str, Any]) -> int | None:
    """The token cap that was sent, under whichever name."""
    for name in _CAP_NAMES:
        cap: int | None = sent.get(name)
        if cap:
            return cap
    return None


def finish_of(reason: str, output_tokens: int | None, cap: int | None) -> Finish:
    """With no reason from the provider, a reply that is as long as the cap counts as cut off."""
    if reason in ("error", "abort"):
        raise BadResponseError(f"the reply ended with finish reason '{reason}'")
    if not reason and output_tokens and output_tokens == cap:
        return "length"
    return _FINISH_OF_REASON.get(reason, "stop")


def first_tokens(logprobs: Any) -> list[tuple[str, float]]:
    """The likeliest first tokens with their probabilities, from OpenAI's layout."""
    if not isinstance(logprobs, dict) or not logprobs.get("content"):
        return []
    likeliest = logprobs["content"][0].get("top_logprobs") or []
    return [(storable(entry["token"]), math.exp(entry["logprob"])) for entry in likeliest]


def refuse_if_manipulated(name: str, request: Request, not_sent: Collection[str]) -> None:
    """Raise if a setting that the model does not take is a factor of the study."""
    lost_factors = list(request.manipulated.intersection(not_sent))
    if lost_factors:
        raise InputError(
            f"{name} does not take {lost_factors[0]}, which this study manipulates: every level "
            "would be the same. Use another model, or remove that factor."
        )


def secrets_of(model: BaseChatModel) -> list[str]:
    return [value.get_secret_value() for _, value in model if isinstance(value, SecretStr)]


def without_secrets(text: str, secrets: Collection[str]) -> str:
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[hidden]")
    return text

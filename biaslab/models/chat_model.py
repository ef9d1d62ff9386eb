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

_FINISHES: dict[str, Finish] = {
    **dict.fromkeys(("length", "max_tokens", "max_output_tokens"), "length"),
    **dict.fromkeys(("content_filter", "safety", "prohibited_content"), "filtered"),
    "refusal": "refused",
}
_FINISH_KEYS = ("finish_reason", "stop_reason", "done_reason", "normalized_finish_reason")
_FIELDS = {
    "max_tokens": ("max_tokens", "max_output_tokens", "max_new_tokens", "num_predict"),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),
}


class ChatModel(Respondent):
    """The study's settings are put on a copy of the model, where it has a field for them."""

    def __init__(self, name: str, model: BaseChatModel) -> None:
        self.name = name
        self._model = model

    async def reply(self, request: Request) -> Reply:
        fields = type(self._model).model_fields
        sent: dict[str, Any] = {}
        not_sent = []
        for setting in request.sampling.complete:
            field = next((f for f in _FIELDS.get(setting, (setting,)) if f in fields), None)
            if field:
                sent[field] = request.sampling.requested.get(setting, getattr(self._model, field))
            elif setting in request.sampling.requested:
                not_sent.append(setting)
        refuse_if_manipulated(self.name, request, not_sent)
        model = self._model
        # Copied only if need be, so that a model with state of its own keeps it.
        if sent or model.cache or get_llm_cache():
            model = model.model_copy(update=sent | {"cache": False})  # a cache would copy repeats
        return reply_of(await model.ainvoke(messages_of(request)), sent, not_sent)

    def redact(self, text: str) -> str:
        return without_secrets(text, secrets_of(self._model))


def messages_of(request: Request) -> list[BaseMessage]:
    return convert_to_messages([(message.role, message.content) for message in request.messages])


def reply_of(message: AIMessage, sent: dict[str, Any], not_sent: Collection[str] = ()) -> Reply:
    """Read a reply in the same way, whichever provider sent it."""
    about, extra = message.response_metadata, message.additional_kwargs
    reason = next((str(about[key]).lower() for key in _FINISH_KEYS if about.get(key)), "")
    if about.get("incomplete_details"):
        reason = about["incomplete_details"].get("reason", reason)
    thoughts = [b.get("reasoning", "") for b in message.content_blocks if b["type"] == "reasoning"]
    usage = message.usage_metadata
    cap = cap_of(sent)
    finish = finish_of(reason, usage["output_tokens"] if usage else None, cap)
    details = {
        "finish_reason": reason,
        "revision": about.get("revision") or about.get("model_name"),
        "first_tokens": first_tokens(about.get("logprobs")),
        "not_sent": sorted(not_sent),
    }
    return Reply(
        text=str(extra.get("refusal") or message.text),
        finish="refused" if extra.get("refusal") else finish,
        reasoning=str(extra.get("reasoning_content") or "\n".join(thoughts)),
        input_tokens=usage["input_tokens"] if usage else None,
        output_tokens=usage["output_tokens"] if usage else None,
        sent=sent,
        cap=cap,
        details={name: value for name, value in details.items() if value},
    )


def cap_of(sent: dict[str, Any]) -> int | None:
    return next(
        filter(None, map(sent.get, (*_FIELDS["max_tokens"], "max_completion_tokens"))), None
    )


def finish_of(reason: str, tokens: int | None, cap: int | None) -> Finish:
    if reason in ("error", "abort"):
        raise BadResponseError(f"the reply ended with finish reason '{reason}'")
    return "length" if not reason and tokens and tokens == cap else _FINISHES.get(reason, "stop")


def first_tokens(logprobs: Any) -> list[tuple[str, float]]:
    """The likeliest first tokens with their probabilities, from OpenAI's layout."""
    tokens = logprobs.get("content") if isinstance(logprobs, dict) else None
    rivals = (tokens[0].get("top_logprobs") or []) if tokens else []
    return [(storable(rival["token"]), math.exp(rival["logprob"])) for rival in rivals]


def refuse_if_manipulated(name: str, request: Request, not_sent: Collection[str]) -> None:
    for setting in request.manipulated.intersection(not_sent):
        raise InputError(
            f"{name} does not take {setting}, which this study manipulates: every level would "
            "be the same. Use another model, or remove that factor."
        )


def secrets_of(model: BaseChatModel) -> list[str]:
    return [each.get_secret_value() for _, each in model if isinstance(each, SecretStr)]


def without_secrets(text: str, secrets: Collection[str]) -> str:
    for secret in secrets:
        if len(secret) > 3:
            text = text.replace(secret, "[hidden]")
    return text

"""OpenAI and compatible servers, through langchain-openai."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Self

import openai
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from langchain_openai.chat_models.base import BaseChatOpenAI
from langsmith.utils import tracing_is_enabled

from biaslab.core.hashing import canonical
from biaslab.core.sampling import Sampling
from biaslab.core.turns import TOP_TOKENS, Reply, Request
from biaslab.models.address import Address
from biaslab.models.chat_model import (
    messages_of,
    refuse_if_manipulated,
    reply_of,
    secrets_of,
    without_secrets,
)
from biaslab.models.failures import diagnose, said_by, status_of
from biaslab.models.openai_wire import checked, replies_of
from biaslab.models.respondent import MOST_AT_ONCE, Respondent

_CLIENTS = ("client", "async_client", "root_client", "root_async_client")
_NOT_SETTINGS = ("messages", "input", "stream", "extra_headers", "extra_query")
# Each setting under the names by which servers know it: vLLM's first, then llama.cpp's.
_BEYOND_OPENAI = {
    "top_k": ("top_k",),
    "min_p": ("min_p",),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),
}
_LOGPROBS = {"logprobs": True, "top_logprobs": TOP_TOKENS}
_CAPS = ("max_tokens", "max_completion_tokens")


class OpenAIChat(Respondent):
    """Sends every sampler explicitly, and leaves out an unrequested one that the server refuses."""

    most_at_once = MOST_AT_ONCE

    def __init__(
        self,
        name: str,
        model_class: type[BaseChatOpenAI],
        arguments: dict[str, Any],
        *,
        official: bool,
        secrets: tuple[str, ...],
    ) -> None:
        self.name = name
        self._class = _keeping_reasoning(model_class)
        self._arguments = arguments
        self._secrets = secrets
        self._official = official
        self._refused: set[str] = set()
        self._models: dict[str, BaseChatOpenAI] = {}
        self._http: Any = None
        self._gave_several = False

    @classmethod
    def at(cls, name: str, model: str, address: Address, *, official: bool) -> Self:
        arguments = {
            "model": model,
            "base_url": address.base,
            # With no key of its own the client would send OPENAI_API_KEY to this host.
            "api_key": address.key or "none",
            "default_query": address.query or None,
            "use_responses_api": None if official else False,
        }
        return cls(name, ChatOpenAI, arguments, official=official, secrets=address.secrets)

    @classmethod
    def like(cls, name: str, model: BaseChatOpenAI) -> Self:
        """Rebuild a user's model, so that it too keeps reasoning and does not retry by itself."""
        given = {f: getattr(model, f) for f in model.model_fields_set if f not in _CLIENTS}
        host = str(model.root_async_client.base_url.host)
        official = host == "api.openai.com" or hasattr(model, "azure_endpoint")
        return cls(name, type(model), given, official=official, secrets=tuple(secrets_of(model)))

    async def reply(self, request: Request) -> Reply:
        return (await self.replies([request]))[0]

    async def replies(self, requests: Sequence[Request]) -> list[Reply]:
        request, messages = requests[0], messages_of(requests[0])
        while True:
            model = self._model(request.sampling)
            wanted = request.question.probabilities and not self._refused & _LOGPROBS.keys()
            extra: dict[str, Any] = _LOGPROBS if wanted else {}
            payload = model._get_request_payload(messages, **extra)
            payload |= payload.pop("extra_body", None) or {}
            sent = {key: value for key, value in payload.items() if key not in _NOT_SETTINGS}
            not_sent = [s for s in request.sampling.requested if not sent.keys() & _spellings(s)]
            refuse_if_manipulated(self.name, request, not_sent)
            direct = "messages" in payload and not _is_watched(model)
            self.most_at_once = self.most_at_once if direct else 1
            count = min(len(requests), self.most_at_once)
            several = {"n": count} if count > 1 else {}
            try:
                if not direct:
                    return [reply_of(await model.ainvoke(messages, **extra), sent, not_sent)]
                body = await _post(model, payload | several)
            except openai.APIStatusError as error:
                if not (self._learn(error, sent, request.sampling) or self._fewer(error, count)):
                    raise
                continue
            found = replies_of(body, sent | several, sorted(not_sent))[:count]
            self._gave_several |= len(found) > 1
            if len(found) < count:
                self.most_at_once = len(found)
            return found

    def _fewer(self, error: Exception, count: int) -> bool:
        """Servers refuse `n` in many words, so any refusal is tried again with less of it."""
        status, action = status_of(error) or 0, diagnose(error).action
        refused = status in (400, 422) and action == "stop"
        too_large = status == 429 and "too large" in said_by(error)
        if count == 1 or not (refused or too_large or (status >= 500 and not self._gave_several)):
            return False
        self.most_at_once = min(self.most_at_once, max(1, count // 4))
        return True

    def _learn(self, error: Exception, sent: dict[str, Any], sampling: Sampling) -> bool:
        """Whether the server refused only what can be left out with no loss to the study."""
        if status_of(error) not in (400, 422) or diagnose(error).action != "stop":
            return False
        named = set(re.findall(r"\w+", said_by(error))) & sent.keys()
        spare = named & _LOGPROBS.keys()
        for setting in sampling.complete:
            spellings = [name for name in _spellings(setting) if name in sent]
            refused = [name for name in spellings if name in named]
            if setting != "max_tokens" and setting not in self._asked_for(sampling):
                spare.update(refused)
            elif len(spellings) > 1:
                # The cap is tried under its newer name last, other settings under their first.
                spare.update(refused[:1] if setting == "max_tokens" else refused[-1:])
        self._refused |= spare
        return bool(spare)

    def _model(self, sampling: Sampling) -> BaseChatOpenAI:
        settings = self._settings(sampling)
        key = canonical(settings)
        if key not in self._models:
            # Our own client: the library's shared one outlives the event loop that it is tied to.
            self._http = self._http or openai.DefaultAsyncHttpxClient()
            ours = {"max_retries": 0, "cache": False, "n": None, "streaming": False}
            arguments = self._arguments | settings | ours
            if not (arguments.get("http_async_client") or arguments.get("openai_proxy")):
                arguments["http_async_client"] = self._http
            model = self._models[key] = self._class(**arguments)
            model.root_async_client.timeout = None  # the caller keeps the time
            if not self._official:
                model.root_async_client.organization = model.root_async_client.project = None
        return self._models[key]

    def _asked_for(self, sampling: Sampling) -> dict[str, float]:
        """The study's settings, over those of a user's own model object."""
        own = (self._arguments.get("extra_body") or {}) | self._arguments
        return {s: own[s] for s in sampling.complete if own.get(s) is not None} | sampling.requested

    def _settings(self, sampling: Sampling) -> dict[str, Any]:
        body = dict(self._arguments.get("extra_body") or {})
        needed = self._asked_for(sampling)
        values = sampling.complete | needed

        def usable(setting: str) -> list[str]:
            names = _CAPS if setting == "max_tokens" else _spellings(setting)
            left = [name for name in names if name not in self._refused]
            return left or ([names[0]] if setting in (*needed, "max_tokens") else [])

        settings: dict[str, Any] = {s: values[s] for s in ("temperature", "top_p") if usable(s)}
        if self._official:
            settings["max_tokens"] = values["max_tokens"]  # sent as max_completion_tokens
        else:
            settings["max_tokens"] = None
            for setting in ("max_tokens", *_BEYOND_OPENAI):
                body |= dict.fromkeys(usable(setting), values[setting])
        return settings | {"extra_body": body or None}

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()
        self._http, self._models = None, {}

    def redact(self, text: str) -> str:
        return without_secrets(text, [secret for secret in self._secrets if secret != "none"])


def _is_watched(model: BaseChatOpenAI) -> bool:
    """What a user has hooked into LangChain's own call must get that call."""
    return bool(model.callbacks or model.rate_limiter or tracing_is_enabled())


async def _post(model: BaseChatOpenAI, payload: dict[str, Any]) -> Any:
    given = {
        "headers": payload.pop("extra_headers", None),
        "params": payload.pop("extra_query", None),
    }
    options = {name: value for name, value in given.items() if value}
    client = model.root_async_client
    return await client.post("/chat/completions", cast_to=object, body=payload, options=options)


def _spellings(setting: str) -> tuple[str, ...]:
    caps = (*_CAPS, "max_output_tokens")
    return caps if setting == "max_tokens" else _BEYOND_OPENAI.get(setting, (setting,))


@cache
def _keeping_reasoning(base: type[BaseChatOpenAI]) -> type[BaseChatOpenAI]:
    class KeepsReasoning(base):  # type: ignore[valid-type,misc]
        def _create_chat_result(self, response: Any, generation_info: Any = None) -> ChatResult:
            body = (
                response.model_dump(warnings=False) if hasattr(response, "model_dump") else response
            )
            result: ChatResult = super()._create_chat_result(checked(body), generation_info)
            said = body["choices"][0]["message"]
            result.generations[0].message.additional_kwargs.update(
                reasoning_content=said.get("reasoning_content") or said.get("reasoning"),
                refusal=said.get("refusal"),
            )
            return result

    return KeepsReasoning

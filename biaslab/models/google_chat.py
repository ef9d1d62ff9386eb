"""Gemini, through langchain-google-genai.

That library drops some settings for some models, so each request is read as it leaves.
"""

import json
import warnings
from contextvars import ContextVar
from typing import Any

import httpx2
from google.genai import Client
from google.genai.types import HttpOptions
from langchain_google_genai import ChatGoogleGenerativeAI

from biaslab.core.sampling import Effort
from biaslab.core.turns import Reply
from biaslab.models.chat_model import changed_fields, field_names, own_settings
from biaslab.models.dialect import DEFAULT_ROOM, Dialect, Form
from biaslab.models.failures import RefusedByLibraryError
from biaslab.models.hosted import Exchange, HostedChat
from biaslab.models.http_client import new_client
from biaslab.models.langchain_messages import received_in
from biaslab.models.negotiation import plain
from biaslab.models.replies import reply_from_server
from biaslab.models.secrets import secrets_of, without_secrets

_CONVERSATION = ("contents", "systemInstruction")
_USUAL_LEVELS = ("minimal", "low", "medium", "high")
_FIXED_FIELDS = {
    "max_retries": 1,  # the SDK counts the first try too, and `Caller` retries
    "cache": False,
    "streaming": False,
    "n": 1,
    "use_interactions_api": False,
}
_NO_THINKING_FIELDS = {"reasoning_effort": None, "thinking_budget": None, "thinking_config": None}

_current_exchange: ContextVar[Exchange] = ContextVar("exchange")

# biaslab gives a warning of its own for a setting that was not sent.
warnings.filterwarnings("ignore", message="Model '.*' uses fixed sampling defaults")


class GoogleChat(HostedChat):
    def __init__(self, name: str, model: ChatGoogleGenerativeAI) -> None:
        self.name = name
        self._model = model
        self._http_client: httpx2.AsyncClient | None = None
        self._client: Client | None = None

    def _dialect(self) -> Dialect:
        profile = self._model.profile or {}
        reasons = profile.get("reasoning_output") and self._model.thinking_budget != 0
        return Dialect(
            names=field_names(self._model),
            own_settings=own_settings(self._model),
            effort_forms=self._effort_forms,
            default_room=max(DEFAULT_ROOM, self._model.thinking_budget or 0) if reasons else 0,
            most_cap=profile.get("max_output_tokens"),
        )

    def _effort_forms(self, effort: Effort, room: int) -> list[Form]:
        """Newer models take a level. Older ones take a number of tokens, which is the room."""
        if effort == "none":
            return [_NO_THINKING_FIELDS | {"thinking_budget": 0}]
        with_thoughts: Form = _NO_THINKING_FIELDS | {"include_thoughts": True}
        by_level = with_thoughts | {"reasoning_effort": effort}
        by_tokens = with_thoughts | {"thinking_budget": room}
        known_levels = (self._model.profile or {}).get("reasoning_effort_levels")
        if known_levels:
            return [by_level] if effort in known_levels else []
        return [by_level, by_tokens] if effort in _USUAL_LEVELS else []

    async def _send(self, exchange: Exchange) -> list[Reply]:
        changes = changed_fields(exchange.offer) | _FIXED_FIELDS | {"client": self._sdk_client()}
        model = self._model.model_copy(update=changes)
        _current_exchange.set(exchange)
        try:
            message = await exchange.invoke(model)
        except ValueError as error:
            if exchange.sent.settings:
                raise
            raise RefusedByLibraryError(str(error)) from error
        return [reply_from_server(received_in(message), exchange.sent)]

    async def _read_request(self, request: httpx2.Request) -> None:
        body = json.loads(await request.aread())
        settings = {key: value for key, value in body.items() if key not in _CONVERSATION}
        config: dict[str, Any] = body.get("generationConfig", {})
        on_the_wire = {plain(key) for key in config}
        fields = [name for (name,) in field_names(self._model).values()]
        names = [name for name in fields if plain(name) in on_the_wire]
        has_effort = "thinkingConfig" in config
        self._record(_current_exchange.get(), settings, names, has_effort=has_effort)

    def _sdk_client(self) -> Client:
        """A client for the same address and account as the model's, whose requests can be read."""
        if self._client is not None:
            return self._client
        model = self._model
        self._http_client = new_client(self._read_request, **model.client_args or {})
        base_url = model.base_url
        options = HttpOptions(
            base_url=base_url["api_endpoint"] if isinstance(base_url, dict) else base_url,
            api_version=model.api_version,
            headers=model.additional_headers,
            httpx_async_client=self._http_client,
        )
        key = model.google_api_key.get_secret_value() if model.google_api_key else None
        if model.client and model.client.vertexai and (model.project or not key):
            self._client = Client(
                vertexai=True,
                project=model.project,
                location=model.location,
                credentials=model.credentials,
                http_options=options,
            )
        else:
            vertexai = bool(model.client and model.client.vertexai)
            self._client = Client(vertexai=vertexai, api_key=key, http_options=options)
        return self._client

    async def close(self) -> None:
        if self._http_client is not None:
            await self._http_client.aclose()
        self._http_client = None
        self._client = None

    def redact(self, text: str) -> str:
        return without_secrets(text, secrets_of(self._model))

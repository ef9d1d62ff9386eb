"""Any LangChain chat model as a respondent."""

from typing import Any

from langchain_core.globals import get_llm_cache
from langchain_core.language_models import BaseChatModel

from biaslab.core.sampling import NEUTRAL, Effort
from biaslab.core.turns import Reply
from biaslab.models.dialect import Dialect, Form, no_forms, room_at
from biaslab.models.hosted import Exchange, HostedChat
from biaslab.models.langchain_messages import received_in
from biaslab.models.negotiation import EFFORT, Offer
from biaslab.models.replies import reply_from, reply_from_server
from biaslab.models.secrets import secrets_of, without_secrets

_FIELD_NAMES = {
    "max_tokens": ("max_tokens", "max_output_tokens", "max_new_tokens", "num_predict"),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),
}
"""The settings for which providers' classes have different names."""


class ChatModel(HostedChat):
    """The settings are put on a copy of the model, where it has a field for them.

    What its library then sends cannot be seen, so those fields are what is recorded.
    """

    def __init__(self, name: str, model: BaseChatModel) -> None:
        self.name = name
        self._model = model
        self.takes_tools = type(model).bind_tools is not BaseChatModel.bind_tools

    def _dialect(self) -> Dialect:
        has_effort = EFFORT in type(self._model).model_fields
        own_effort = getattr(self._model, EFFORT) if has_effort else None
        return Dialect(
            names=field_names(self._model),
            own_settings=own_settings(self._model),
            effort_forms=_effort_as_field if has_effort else no_forms,
            default_room=room_at(own_effort) if own_effort else 0,
        )

    async def _send(self, exchange: Exchange) -> list[Reply]:
        changes = changed_fields(exchange.offer)
        fields = {name: getattr(self._model, name) for (name,) in field_names(self._model).values()}
        settings = {name: value for name, value in (fields | changes).items() if value is not None}
        if exchange.tools:
            settings["tools"] = exchange.tools
        self._record(exchange, settings, list(settings))

        model = self._model
        # A cache would give every repeat the same reply. The model is copied only if need be, so
        # that one with state of its own keeps it.
        if changes or model.cache or get_llm_cache():
            model = model.model_copy(update=changes | {"cache": False})
        message = await exchange.invoke(model)
        received = received_in(message)
        if message.response_metadata:  # it comes from a server, and not from the user's own code
            return [reply_from_server(received, exchange.sent)]
        return [reply_from(received, exchange.sent)]

    def redact(self, text: str) -> str:
        return without_secrets(text, secrets_of(self._model))


def field_names(model: BaseChatModel) -> dict[str, tuple[str, ...]]:
    """The field that the model's class has for each setting, if it has one."""
    names = {}
    for setting in NEUTRAL:
        candidates = _FIELD_NAMES.get(setting, (setting,))
        fields = tuple(name for name in candidates if name in type(model).model_fields)
        if fields:
            names[setting] = fields[:1]
    return names


def own_settings(model: BaseChatModel) -> dict[str, float]:
    """The samplers that the user set on the object, and any cap that it has."""
    settings = {}
    for setting, (name,) in field_names(model).items():
        value = getattr(model, name)
        if value is None:
            continue
        if setting == "max_tokens":
            if value > 0:  # some libraries write "no cap" as -1
                settings[setting] = value
        elif name in model.model_fields_set:
            settings[setting] = value
    return settings


def changed_fields(offer: Offer) -> dict[str, Any]:
    """The fields of a LangChain model that an offer sets, or clears."""
    return dict.fromkeys(offer.withheld) | offer.values | offer.effort


def _effort_as_field(effort: Effort, room: int) -> list[Form]:
    return [{EFFORT: effort}]

"""A model that is named `openai:NAME`, whose usual calls need neither LangChain nor the SDK."""

import re
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from biaslab.models.address import Address
from biaslab.models.dialect import Dialect
from biaslab.models.hosted import Exchange
from biaslab.models.openai_chat import DEEPSEEK_HOST, NO_KEY, OpenAIChat
from biaslab.models.openai_connection import (
    Connection,
    IrregularResponseError,
    RedirectedError,
    needs_the_sdk,
)
from biaslab.models.openai_dialects import ServerKind, dialect_of_unknown_model
from biaslab.models.tracing import is_traced

if TYPE_CHECKING:
    from langchain_openai.chat_models.base import BaseChatOpenAI

_NAME_OF_AN_OPENAI_MODEL = re.compile(r"gpt-|chatgpt|o\d|text-|codex", re.IGNORECASE)
"""The start of every name for which LangChain has a profile, or rules of its own."""
_DECIMAL_SETTINGS = ("temperature", "top_p")


class NamedOpenAIChat(OpenAIChat):
    """LangChain is asked how to word a request only where it may know better.

    That is for OpenAI's own models, wherever they are served, and for a conversation with tools.
    tests/models/test_openai_named.py holds the other requests to what LangChain would send.
    """

    def __init__(self, name: str, model: str, address: Address, *, official: bool) -> None:
        key = address.key or NO_KEY
        arguments = {
            "model": model,
            "base_url": address.base,
            "api_key": key,
            "default_query": address.query or None,
            "use_responses_api": None if official else False,  # None lets LangChain choose
        }
        kind: ServerKind = "openai" if official else "compatible"
        if urlsplit(address.public).hostname == DEEPSEEK_HOST:
            kind = "deepseek"
        super().__init__(name, arguments, kind=kind, secrets=address.secrets)
        self._is_unknown_to_langchain = not (official or _NAME_OF_AN_OPENAI_MODEL.match(model))
        self._connection = Connection(address, key, official=official)
        self._needs_the_sdk = needs_the_sdk(address)
        self._is_in_a_run = False

    @property
    def takes_batches(self) -> bool:
        return self._kind != "deepseek"

    def _model_class(self) -> "type[BaseChatOpenAI]":
        from langchain_openai import ChatOpenAI

        return ChatOpenAI

    def _dialect(self) -> Dialect:
        if self._is_unknown_to_langchain:
            return dialect_of_unknown_model(self._kind)
        return super()._dialect()

    @cached_property
    def _uses_responses(self) -> bool:
        return self._kind == "openai" and super()._uses_responses

    def _has_hooks(self) -> bool:
        return is_traced()

    def _body(self, exchange: Exchange) -> dict[str, Any]:
        messages = exchange.request.messages
        has_tools = exchange.tools or any(message.tool_calls for message in messages)
        if has_tools or not self._is_unknown_to_langchain:
            return super()._body(exchange)

        body: dict[str, Any] = {"model": self._arguments["model"], "stream": False}
        for name, value in exchange.offer.values.items():
            # LangChain writes 1.0 for 1, and the stored settings of earlier runs have that.
            body[name] = float(value) if name in _DECIMAL_SETTINGS else value
        effort = exchange.offer.effort
        if effort.get("reasoning_effort"):
            body["reasoning_effort"] = effort["reasoning_effort"]
        body |= effort.get("extra_body", {})
        body |= self._probability_arguments(exchange)
        body["messages"] = [message.as_openai() for message in messages]
        return body

    async def _post(self, exchange: Exchange, payload: dict[str, Any]) -> Any:
        # aiohttp needs one event loop and a `close` at the end, which only a run promises.
        if self._is_in_a_run and not self._needs_the_sdk:
            try:
                return await self._connection.post(self._path, payload)
            except RedirectedError:
                self._needs_the_sdk = True
            except IrregularResponseError:
                self._needs_the_sdk = True
                raise  # the model may have answered, so `Caller` must count this try
        return await super()._post(exchange, payload)

    def begin_serving(self) -> None:
        import_module("langchain_openai")  # or the first call would hold up every participant

    def begin_run(self) -> None:
        self._is_in_a_run = True
        # These imports are slow, and must not count towards the first call's timeout.
        import_module("aiohttp")
        if self._needs_the_sdk or not self._is_unknown_to_langchain:
            import_module("langchain_openai")

    async def close(self) -> None:
        await self._connection.close()
        await super().close()
